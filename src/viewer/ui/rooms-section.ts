import type { CheckResult } from '../../analysis/result.js';
import { needsText, orderOfRooms } from '../../report/game-wording.js';
import { roomsSvg } from '../../report/pages/rooms-page.js';
import { html } from '../../report/player/dom.js';
import type { Workbench } from '../workbench/workbench.js';
import { row } from './parts.js';

/** The run into a room is shown from this many seconds before it arrives. */
const LEAD_IN = 1;

/** For a game of several rooms: their map and their list. A click shows a room, and the soonest way into it. */
export function roomsSection(bench: Workbench, result: CheckResult): HTMLElement[] {
  const { session, director } = bench;
  const { level, game, profile } = result;
  if (!game || !level.rooms) return [];
  const enter = (index: number) => {
    const [room, visit] = [level.rooms?.[index], game.rooms[index]];
    if (!room) return;
    if (visit?.verdict === 'reachable' && !session.isChecking) {
      const holding = visit.holding.length > 0 ? `, holding ${needsText(visit.holding)}` : '';
      director.watch(`Into ${room.name}${holding}`, visit.inputs);
      director.show.seek(director.show.length - LEAD_IN / profile.tick);
    }
    const [x, y, width, height] = room.box;
    bench.lookOver([x - 2, y - 2, width + 4, height + 4]);
  };
  const click = (event: Event) => {
    // The address of the page names the level, and must stay.
    event.preventDefault();
    const link = (event.target as Element).closest('a')?.getAttribute('href');
    if (link) enter(Number(link.replace('#room-', '')));
  };
  const order = orderOfRooms(game.rooms);
  const items = [...new Set([...order, ...game.rooms.keys()])].map((index, at) => {
    const name = `${at < order.length ? `${at + 1}. ` : ''}${level.rooms?.[index]?.name}`;
    return row(name, () => enter(index), undefined, game.rooms[index]?.verdict);
  });
  return [
    html('h2', {}, 'Rooms, soonest first'),
    Object.assign(html('div', { class: 'rooms', click }), { innerHTML: roomsSvg(result, 2) }),
    html('ul', { 'aria-label': 'Rooms' }, ...items),
  ];
}
