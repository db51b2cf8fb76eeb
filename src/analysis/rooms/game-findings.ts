import { counted, listed, quote } from '../../formats/wording.js';
import { type Level, thingsOf } from '../../level/level.js';
import { cellAt } from '../../level/places.js';
import { roomAt } from '../../level/rooms.js';
import type { Place } from '../../planner/map/reach.js';
import { lastFooting } from '../../planner/search/node.js';
import { ROOM_WAY, WHAT_IF } from '../../tuning/analysis.js';
import { type CheckContext, mayHold } from '../check-context.js';
import type { AbilityUse, Finding, LostArea, RoomResult } from '../result.js';
import { whatIf, withoutAbilities } from '../what-if.js';
import { cellOfIndex, thingText } from '../words.js';
import { roomOf } from './progress.js';
import { abilitiesGiven } from './ways.js';

export function lostDoorFindings({ grid, lostDoors = [] }: Level): Finding[] {
  return lostDoors.map(({ name, feet: [x, y], problem, isGoal }) => ({
    kind: 'door-to-nowhere',
    severity: isGoal ? 'warning' : 'error',
    cells: [cellAt(grid, x, y + 0.01)],
    message: `The door${name && ` ${quote(name)}`} ${problem}.${isGoal ? ' It is taken for the goal.' : ''}`,
  }));
}

export function roomFindings({ grid, rooms = [] }: Level, results: readonly RoomResult[]): Finding[] {
  return (['unreachable', 'unknown'] as const).flatMap((verdict): Finding | [] => {
    const missed = rooms.filter((_, index) => results[index]?.verdict === verdict);
    if (missed.length === 0) return [];
    const which = `${counted(missed.length, 'room')}: ${listed(
      missed.map(({ name }) => quote(name)),
      6,
    )}`;
    return {
      kind: `${verdict}-room`,
      severity: verdict === 'unreachable' ? 'warning' : 'info',
      cells: missed.map(({ box: [x, y, width, height] }) => cellAt(grid, x + width / 2, y + height / 2)),
      message:
        verdict === 'unreachable'
          ? `No inputs lead into ${which}.`
          : `No way was found, and none is ruled out, into ${which}.`,
      proved: verdict === 'unreachable',
    };
  });
}

/** Whether the graph knows a way from a place to footing in another room. */
function leadsOut(checking: CheckContext, first: Place): boolean {
  const places = new Set([first]);
  for (const { node, exits } of places) {
    if (roomOf(checking, node.state) !== roomOf(checking, first.node.state)) return true;
    for (const { destination } of exits) if (typeof destination !== 'number') places.add(destination);
  }
  return false;
}

/**
 * Rooms that a run enters and can never leave, in a game that was not won, where no search for traps has told of them.
 * `told` are the places that other findings have named already.
 */
export function shutInFindings(checking: CheckContext, told: readonly LostArea[]): Finding[] {
  const { level, reach, goals, planning } = checking;
  const named = new Set(told.flatMap(({ kind, cells }) => (kind === 'one-way' ? [] : cells.map(String))));
  const findings = new Map<number, Finding>();
  for (const place of [...reach.places]) {
    const { node } = place;
    const [room, before, cell] = [roomOf(checking, node.state), lastFooting(node.parent), node.foothold?.cell];
    if (!before || !cell || room < 0 || roomOf(checking, before.state) === room || findings.has(room)) continue;
    if (named.has(String(cell)) || leadsOut(checking, place)) continue;
    const footholds = planning.footholds.all.filter(({ x, y }) => roomAt(level, [x, y + 0.01]) !== room);
    if (
      checking.findPath(
        { until: 'any', from: node, passing: footholds, footholds: before.foothold?.platform.footholds },
        ROOM_WAY.out,
      )
    )
      continue;
    const bound = checking.boundFrom(node.saved, goals);
    if (goals.some((goal) => bound.mayTouch(goal)) || footholds.some((foothold) => mayHold(bound, foothold))) continue;
    const fate = bound.mayDie ? 'unless they die' : 'and cannot even die';
    findings.set(room, {
      kind: bound.mayDie ? 'dead-end' : 'softlock',
      // A game with no goal must end somewhere.
      severity: !bound.mayDie && goals.length > 0 ? 'error' : 'warning',
      cells: [cell],
      message: `A player who enters ${quote(level.rooms?.[room]?.name ?? '')} here is shut in, ${fate}.`,
      proved: true,
      inputs: checking.routes.to(node).inputs,
    });
  }
  return [...findings.values()];
}

/** For each ability that the game gives out, whether it can be won without. */
export function judgeAbilities(checking: CheckContext): { abilities: AbilityUse[]; findings: Finding[] } {
  const { level } = checking;
  const findings: Finding[] = [];
  const abilities = abilitiesGiven(checking).map((ability): AbilityUse => {
    const profile = withoutAbilities(checking.profile, [ability]);
    const result = whatIf(checking, { profile, ticks: WHAT_IF.skip * Math.ceil((level.rooms?.length ?? 1) / 10) });
    if (result.verdict !== 'reachable') return { ability, use: result.verdict === 'unknown' ? 'unknown' : 'needed' };
    const pickup = thingsOf(level, 'pickup').find((index) => level.things[index]?.grants === ability) as number;
    findings.push({
      kind: 'skip',
      severity: 'info',
      cells: [cellOfIndex(level, pickup)],
      message: `The game can be won without "${ability}", which ${thingText(level, pickup)} gives.`,
      proved: true,
      inputs: result.route.inputs,
      profile,
    });
    return { ability, use: 'skippable' };
  });
  return { abilities, findings };
}
