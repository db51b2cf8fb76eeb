import type { CheckResult, Need, RoomResult, Way } from '../analysis/result.js';
import { joined } from '../analysis/words.js';
import { counted, listed, quote } from '../formats/wording.js';
import { cellInRoom } from '../level/rooms.js';

/** The indices of the rooms that are reached, the soonest first. */
export function orderOfRooms(rooms: readonly RoomResult[]): number[] {
  const times = rooms.flatMap((room, index) => (room.verdict === 'reachable' ? { index, ticks: room.ticks } : []));
  return times.sort((a, b) => a.ticks - b.ticks).map(({ index }) => index);
}

export function needsText(needs: readonly Need[]): string {
  const textOf = (need: Need) =>
    'ability' in need
      ? need.ability
      : 'signal' in need
        ? `the signal ${quote(need.signal)}`
        : `the key${need.key && ` ${quote(need.key)}`}`;
  return joined(needs.map(textOf));
}

export function wayText(way: Way): string {
  if (way.verdict !== 'reachable') return '';
  const moves = new Set(way.route.steps.flatMap((step) => step.moves));
  if (moves.size > 1) moves.delete('walk');
  const needs = way.needs.length > 0 ? `; needs ${needsText(way.needs)}${way.proved ? '' : ' (less may do)'}` : '';
  return [...moves].join(', ') + needs;
}

/** The lines that a game adds to a report's head. */
export function gameFactsOf({ level, game, targets }: CheckResult): [label: string, text: string][] {
  if (!game) return [];
  const order = orderOfRooms(game.rooms).map((index) => level.rooms?.[index]?.name ?? '');
  const items = targets
    .flatMap((target) => (target.verdict === 'reachable' && ['key', 'pickup'].includes(target.kind) ? target : []))
    .sort((a, b) => a.route.ticks - b.route.ticks)
    .map(({ thing, cell }) => {
      const { lock = '', grants } = level.things[thing] ?? {};
      return `${needsText([grants ? { ability: grants } : { key: lock }])} in ${cellInRoom(level, cell)?.room.name ?? 'no room'}`;
    });
  const ways = game.rooms.flatMap(({ entrances }) => entrances.flatMap(({ ways }) => ways));
  const count = (fits: (way: Way) => boolean, text: string) =>
    ways.some(fits) ? [`${ways.filter(fits).length} ${text}`] : [];
  const kinds = [
    ...count((way) => way.verdict === 'reachable' && way.needs.length === 0, 'open'),
    ...count((way) => way.verdict === 'reachable' && way.needs.length > 0, 'with a key, an ability or a signal'),
    ...count(({ verdict }) => verdict === 'unreachable', 'shut'),
    ...count(({ verdict }) => verdict === 'unknown', 'unknown'),
  ];
  const uses = { needed: 'is needed', skippable: 'can be skipped', unknown: 'may or may not be needed' };
  const facts: [string, string][] = [
    ['Rooms', `${order.length} of ${game.rooms.length} are reached, soonest first: ${listed(order, 12)}.`],
    ['Items', items.length > 0 ? `Soonest first: ${listed(items, 12)}.` : ''],
    ['Skills', game.abilities.map(({ ability, use }) => `${ability} ${uses[use]}`).join('; ')],
    [
      'Ways',
      `${counted(ways.length, 'way')} from an entrance to an exit: ${kinds.join(', ')}. --out and --json give each room's table.`,
    ],
  ];
  return facts.filter(([, text]) => text !== '');
}
