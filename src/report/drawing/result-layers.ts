import type { CheckResult, LostArea } from '../../analysis/result.js';
import type { Point } from '../../level/level.js';
import { boxOfCell, feetOfCell } from '../../level/places.js';
import type { Overlay } from '../overlay.js';
import { around, type Drawing, emptyDrawing, INK, label, line, type Mark, rectangle } from './mark.js';
import { drawOverlays } from './overlay-marks.js';

/** A window under this many seconds is a tight one. */
const TIGHT = 0.1;

const RISING = [
  [0, 0.5, 0.5, 1],
  [0, 0, 1, 1],
  [0.5, 0, 1, 0.5],
];
const FALLING = RISING.map((stripe) => stripe.map((value, at) => (at % 2 ? 1 - value : value)));
const AREAS: Readonly<Record<LostArea['kind'], { name: string; colour: string; stripes: number[][] }>> = {
  softlock: { name: 'softlock', colour: INK.pink, stripes: [...RISING, ...FALLING] },
  'dead-end': { name: 'dead end', colour: INK.orange, stripes: RISING },
  'one-way': { name: 'no way back', colour: INK.grey, stripes: FALLING },
};

function hatch(kind: LostArea['kind'], corners: readonly Point[]): Mark[] {
  const { colour, stripes } = AREAS[kind];
  return [
    ...corners.map(([x, y]) => rectangle([x, y, 1, 1], { fill: colour, opacity: 0.16 })),
    ...corners.flatMap((corner) =>
      stripes.map((stripe) => line(around(corner, stripe), colour, 0.04, { opacity: 0.7 })),
    ),
  ];
}

function drawAreas({ level, areas }: CheckResult): Drawing {
  const drawing = emptyDrawing();
  for (const { kind, cells } of areas) {
    const corners = cells.map((cell) => boxOfCell(level.grid, cell)).map(([x, y]): Point => [x, y]);
    for (const mark of hatch(kind, corners)) drawing.marks.push(mark);
    drawing.legend.set(AREAS[kind].name, hatch(kind, [[0, 0]]));
  }
  return drawing;
}

function drawWindows({ level, profile, difficulty }: CheckResult): Drawing {
  const drawing = emptyDrawing();
  for (const { moves, from, window } of difficulty?.moves ?? []) {
    if (window >= (difficulty?.widest ?? 0)) continue;
    const [x, y] = feetOfCell(level.grid, from);
    const seconds = window * profile.tick;
    const text = `${Math.round(1000 * seconds)} ms${seconds < TIGHT ? '!' : ''}`;
    const title = `${moves.join(', ')}: it works if begun on any of ${window} ticks`;
    drawing.marks.push(label([x, y - 0.7], text, seconds < TIGHT ? INK.orange : INK.grey, title));
    drawing.legend.set('timing window (! is tight)', [label([0.5, 0.5], 'ms', INK.grey)]);
  }
  return drawing;
}

const VERDICT_INKS = { reachable: INK.green, unknown: INK.yellow, unreachable: INK.red } as const;

function drawRooms({ level, game }: CheckResult): Drawing {
  const drawing = emptyDrawing();
  for (const [index, { name, box }] of level.rooms?.entries() ?? []) {
    const verdict = game?.rooms[index]?.verdict ?? 'unknown';
    const edge = { stroke: VERDICT_INKS[verdict], width: 0.08, dash: [0.6, 0.4], opacity: 0.7 } as const;
    const text = verdict === 'reachable' ? name : `${name}: ${verdict}`;
    drawing.marks.push(rectangle(box, edge), label([box[0] + box[2] / 2, box[1] + box[3] - 0.8], text, edge.stroke));
    drawing.legend.set(`${verdict} room`, [rectangle([0, 0, 1, 1], { ...edge, dash: [0.3, 0.2] })]);
  }
  return drawing;
}

/** What a check found, in layers that can be switched off one by one, bottom first. */
export function layersOf(result: CheckResult, overlays: readonly Overlay[]): Map<string, Drawing> {
  const only = (...types: Overlay['type'][]) =>
    drawOverlays(
      result.level.grid,
      overlays.filter(({ type }) => types.includes(type)),
    );
  return new Map([
    ['Rooms', drawRooms(result)],
    ['Softlocks', drawAreas(result)],
    ['Footholds', only('foothold')],
    ['Route', only('route')],
    ['Timing windows', drawWindows(result)],
    ['Findings', only('target', 'finding')],
  ]);
}
