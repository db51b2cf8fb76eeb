import type { CheckResult, RoomResult, Verdict } from '../../analysis/result.js';
import { thingsWithin } from '../../analysis/rooms/room-level.js';
import { cellText } from '../../analysis/words.js';
import type { Cell, Level, Room } from '../../level/level.js';
import { boxOfCell } from '../../level/places.js';
import { cellInRoom, isInRoom } from '../../level/rooms.js';
import { frameOf, svgOfLevel, viewBoxOf } from '../drawing/svg-map.js';
import { element, SVG_ROOT, svgText, tooltip } from '../drawing/svg-shapes.js';
import { markupText } from '../escape.js';
import { needsText, orderOfRooms, wayText } from '../game-wording.js';
import { durationText } from '../wording.js';
import { linkTo, statusBadge, tableRow, tableStart } from './html-page.js';

const FILLS: Readonly<Record<Verdict | 'finding', string>> = {
  reachable: '#5fdcb6',
  unknown: '#f2c14e',
  unreachable: '#ff9470',
  finding: '#d9381e',
};

/** The findings whose first place is in each room, by their numbers. Those on whole rooms are told by colour. */
function findingsIn({ level, findings }: CheckResult, room: Room) {
  return findings.flatMap((finding, at) =>
    !finding.kind.endsWith('-room') && finding.cells[0] && cellInRoom(level, finding.cells[0])?.room === room
      ? { ...finding, number: at + 1 }
      : [],
  );
}

/** The rooms as boxes in their verdicts' colours, each a link to `#room-N`. `scale` enlarges names and lines, for a small picture. */
export function roomsSvg(result: CheckResult, scale = 1): string {
  const { level, game } = result;
  const { rooms = [], grid } = level;
  const order = orderOfRooms(game?.rooms ?? []);
  const line = (scale * Math.max(grid.cols, grid.rows)) / 500;
  const boxes = rooms.map((room, index) => {
    const [x, y, width, height] = room.box;
    const verdict = game?.rooms[index]?.verdict ?? 'unknown';
    const hasError = findingsIn(result, room).some(({ severity }) => severity === 'error');
    const label = `${hasError ? '! ' : ''}${order.includes(index) ? `${order.indexOf(index) + 1}. ` : ''}${room.name}`;
    const edge = { stroke: hasError ? FILLS.finding : '#0f141c', 'stroke-width': line * (hasError ? 4 : 1) };
    const box = element('rect', { x, y: -y - height, width, height, fill: FILLS[verdict], ...edge });
    const size = Math.min(height / 3, (1.5 * width) / label.length, 12 * line);
    const text = svgText([x + width / 2, y + height / 2], label, size, { fill: '#10151d', 'text-anchor': 'middle' });
    return element('a', { href: `#room-${index}` }, tooltip(`${room.name}: ${verdict}`) + box + text);
  });
  const passages = game?.rooms.flatMap(({ exits }) =>
    exits.map(({ cell, to }) => {
      const [x, y] = boxOfCell(grid, cell);
      return element('circle', {
        cx: x + 0.5,
        cy: -y - 0.5,
        r: 1.6 * line,
        fill: to === undefined ? '#fff' : '#1b2430',
      });
    }),
  );
  const doors = level.things.flatMap(({ kind, box, to }) => {
    if (kind !== 'teleporter' || !box || !to) return [];
    return element('line', { x1: box[0] + box[2] / 2, y1: -box[1] - box[3] / 2, x2: to[0], y2: -to[1] - 0.5 });
  });
  const over = element(
    'g',
    { stroke: '#8d7bd1', 'stroke-width': 0.7 * line, 'pointer-events': 'none' },
    [...doors, ...(passages ?? [])].join(''),
  );
  const root = {
    ...SVG_ROOT,
    viewBox: viewBoxOf(frameOf(grid)),
    'aria-label': 'The rooms',
    style: 'display:block;width:100%;max-height:70vh',
  };
  return element('svg', root, boxes.join('') + over);
}

export function roomsMap(result: CheckResult): string {
  const key = (['reachable', 'unknown', 'unreachable'] as const).map(statusBadge).join(' ');
  return `<figure>${roomsSvg(result)}
<figcaption><span>${key}</span><span>Numbers give the order of first arrival, ! an error, dots the exits and lines the doors. Pick a room to open it.</span></figcaption></figure>\n`;
}

function pictureOf(level: Level, room: Room): string {
  const [x, y, width, height] = room.box;
  const { margin = 0 } = room;
  const grid = { x: x + margin, y, cols: Math.ceil(width) - 2 * margin, rows: Math.ceil(height) };
  const things = thingsWithin(level, room.box).map(([, { to, ...thing }]) => thing);
  const hasStart = isInRoom(room, [level.start[0], level.start[1] + 0.01]);
  const alone: Level = { ...level, name: room.name, grid, things, start: hasStart ? level.start : [x - 100, y] };
  const root = { ...SVG_ROOT, viewBox: viewBoxOf(frameOf(grid)), style: 'display:block;width:100%;max-height:45vh' };
  // Only the page's main map has layers that its script changes.
  const marks = svgOfLevel(alone, new Map()).replaceAll(/ data-layer="\w+"|<!--.*?-->/g, '');
  return `<figure style="content-visibility:auto;contain-intrinsic-size:auto 45vh">${element('svg', root, marks)}</figure>`;
}

function tableOf(level: Level, { entrances, exits }: RoomResult): string {
  if (entrances.length === 0) return '<p>Nothing leads into it.</p>';
  if (exits.length === 0) return '<p>It has no exit.</p>';
  const placeOf = (room: number | undefined, otherwise: string, cell: Cell) =>
    `${level.rooms?.[room ?? -1]?.name ?? otherwise} ${cellText(cellInRoom(level, cell)?.cell ?? cell)}`;
  const rows = entrances.map(({ from, cell, ways }) =>
    tableRow([
      markupText(placeOf(from, 'the start', cell)),
      ...ways.map((way) => `${statusBadge(way.verdict)} ${markupText(wayText(way))}`),
    ]),
  );
  return `${tableStart(['From', ...exits.map(({ to, cell }) => `To ${placeOf(to, 'the goal', cell)}`)])}${rows.join('')}</table>`;
}

/** Each room's picture, findings and table of ways. `replays` are paths from the page. */
export function roomSections(result: CheckResult, replays: readonly (string | undefined)[] = []): string {
  const { level, game, profile } = result;
  const sections = level.rooms?.map((room, index) => {
    const judged = game?.rooms[index];
    if (!judged) return '';
    const holding =
      judged.verdict === 'reachable' && judged.holding.length > 0 ? `, holding ${needsText(judged.holding)}` : '';
    const arrival =
      judged.verdict === 'reachable' ? `First reached after ${durationText(judged.ticks, profile)}${holding}. ` : '';
    const replay = replays[index];
    const findings = findingsIn(result, room).map(
      ({ number, severity, kind, message }) =>
        `<p>${statusBadge(severity)} ${markupText(`${number}. ${kind}: ${message}`)}</p>`,
    );
    return `<h2 id="room-${index}">${statusBadge(judged.verdict)} ${markupText(room.name)}</h2>
<div><p>${markupText(arrival)}${replay ? `${linkTo(replay, 'The replay')} · ` : ''}<a href="#">All rooms</a></p>${findings.join('')}</div>
${pictureOf(level, room)}\n${tableOf(level, judged)}\n`;
  });
  return sections?.join('') ?? '';
}
