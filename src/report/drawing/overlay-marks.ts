import type { Verdict } from '../../analysis/result.js';
import type { Cell, Grid, Point } from '../../level/level.js';
import { boxOfCell } from '../../level/places.js';
import type { Overlay } from '../overlay.js';
import { middleOf } from './level-marks.js';
import { around, circle, cross, type Drawing, emptyDrawing, INK, label, line, type Mark } from './mark.js';

/** How many runs ended in one cell. */
export interface Deaths {
  readonly cell: Cell;
  readonly count: number;
}

export interface MoveStyle {
  readonly name: string;
  readonly colour: string;
  readonly width: number;
  readonly dash?: readonly [number, number];
}

const ON_FOOT: MoveStyle = { name: 'on foot', colour: INK.blue, width: 0.1 };
const OTHER_MOVE: MoveStyle = { name: 'other move', colour: INK.green, width: 0.12, dash: [0.7, 0.25] };
/** The first that a step has among its moves is how it is drawn. */
const MOVE_STYLES: readonly (readonly [moves: readonly string[], style: MoveStyle])[] = [
  [['grapple'], { name: 'grapple', colour: INK.pink, width: 0.16, dash: [0.01, 0.3] }],
  [['swim'], { name: 'swim', colour: INK.green, width: 0.14, dash: [0.01, 0.28] }],
  [['push'], { name: 'push', colour: INK.green, width: 0.12 }],
  [['glide'], { name: 'glide', colour: INK.white, width: 0.08, dash: [0.7, 0.2] }],
  [['dash'], { name: 'dash', colour: INK.orange, width: 0.2, dash: [0.5, 0.35] }],
  [['jump', 'fall', 'drop', 'spring'], { name: 'jump or fall', colour: '#ccd6e4', width: 0.08, dash: [0.22, 0.22] }],
  [['ride'], { name: 'ride', colour: INK.blue, width: 0.1, dash: [0.5, 0.3] }],
  [['walk', 'climb', 'wait', 'crawl', 'ledgeGrab'], ON_FOOT],
];

const SEVERITY_COLOURS = { error: INK.red, warning: INK.orange, info: INK.blue } as const;

export function styleOfMoves(moves: readonly string[]): MoveStyle {
  return MOVE_STYLES.find(([named]) => named.some((move) => moves.includes(move)))?.[1] ?? OTHER_MOVE;
}

function footholdMarks([x, y]: Point, verdict: Verdict): Mark[] {
  if (verdict === 'reachable') return [circle([x, y + 0.16], 0.11, { fill: INK.green })];
  if (verdict === 'unknown') return [circle([x, y + 0.25], 0.15, { stroke: INK.yellow, width: 0.07 })];
  return cross([x, y + 0.26], 0.15, INK.red, 0.08);
}

function missedMark(at: Point, verdict: Verdict, radius: number): Mark {
  const isOpen = verdict === 'unknown';
  return circle(at, radius, {
    stroke: isOpen ? INK.yellow : INK.red,
    width: 0.09,
    dash: isOpen ? [0.2, 0.2] : undefined,
  });
}

function addFinding({ marks, legend }: Drawing, grid: Grid, overlay: Extract<Overlay, { type: 'finding' }>): void {
  const [first] = overlay.cells;
  if (!first) return;
  const colour = SEVERITY_COLOURS[overlay.severity];
  const [x, y] = boxOfCell(grid, first);
  legend.set('finding, by number', [label([0.5, 0.5], '1', SEVERITY_COLOURS.warning)]);
  marks.push(
    line(around([x, y], [0.7, 0.75, 1.2, 1.4]), colour, 0.06),
    label([x + 1.2, y + 1.4], String(overlay.number), colour, `${overlay.severity}: ${overlay.message}`),
  );
}

function addOverlay(drawing: Drawing, grid: Grid, overlay: Overlay): void {
  const { marks, legend } = drawing;
  if (overlay.type === 'route') {
    const { name, colour, width, dash } = styleOfMoves(overlay.moves);
    legend.set(name, [line(around([0, 0.5], [0, 0, 1, 0]), colour, width, { dash })]);
    if (overlay.points.length > 1)
      marks.push(line(overlay.points, colour, width, { dash, opacity: 0.85, title: overlay.moves.join(', ') }));
  } else if (overlay.type === 'foothold') {
    const name = `${overlay.verdict} foothold`;
    if (!legend.has(name)) legend.set(name, footholdMarks([0.5, 0.3], overlay.verdict));
    marks.push(...footholdMarks(overlay.feet, overlay.verdict));
  } else if (overlay.type === 'finding') addFinding(drawing, grid, overlay);
  else if (overlay.verdict !== 'reachable') {
    legend.set(`${overlay.verdict} target`, [missedMark([0.5, 0.5], overlay.verdict, 0.42)]);
    marks.push(missedMark(middleOf(boxOfCell(grid, overlay.cell)), overlay.verdict, 0.66));
  }
}

export function drawOverlays(grid: Grid, overlays: readonly Overlay[]): Drawing {
  const drawing = emptyDrawing();
  for (const overlay of overlays) addOverlay(drawing, grid, overlay);
  return drawing;
}

/** A disc for each cell, larger with more deaths, and their number. */
export function drawDeaths(grid: Grid, deaths: readonly Deaths[]): Drawing {
  const drawing = emptyDrawing();
  const most = deaths.reduce((greatest, { count }) => Math.max(greatest, count), 0);
  const disc = (at: Point, radius: number, title?: string) =>
    circle(at, radius, { fill: INK.red, opacity: 0.4, title });
  const placed = deaths.map(({ cell: [col, row], count }) => ({
    at: middleOf(boxOfCell(grid, [col, Math.min(row, grid.rows - 1)])),
    count,
  }));
  for (const { at, count } of placed)
    drawing.marks.push(disc(at, 0.35 + Math.sqrt(count / most), `${count} died here`));
  const taken = new Set<string>();
  for (const { at, count } of placed.filter((one) => one.count >= most / 4).sort((a, b) => b.count - a.count)) {
    // Labels side by side would cover each other's digits, so the lesser one goes higher.
    let [x, y] = at;
    while ([-1, 0, 1].some((aside) => taken.has(`${[x + aside, y]}`))) y++;
    taken.add(`${[x, y]}`);
    drawing.marks.push(label([x, y], String(count), INK.red));
  }
  if (most > 0) drawing.legend.set('deaths, with their count', [disc([0.5, 0.5], 0.5)]);
  return drawing;
}
