import picocolors from 'picocolors';
import type { Look } from '../level/kinds.js';
import type { Cell, Level } from '../level/level.js';
import { cellAt } from '../level/places.js';
import { LOOK_ORDER, LOOKS, type LookName } from './looks.js';
import type { Overlay } from './overlay.js';
import { rasterize } from './rasterize.js';
import { wrapItems } from './wording.js';

/** What a terminal can show. */
export interface Terminal {
  readonly columns: number;
  readonly colour: boolean;
}

type Mark = Omit<Look, 'fill'>;

/** Cells that a caller wants marked over everything else. */
export interface ExtraMark extends Mark {
  readonly cells: readonly Cell[];
}

const ROUTE: Mark = { label: 'route', glyph: '*', colour: 'cyan' };
const UNKNOWN: Mark = { label: 'foothold not reached', glyph: '?', colour: 'yellow' };
const UNREACHABLE: Mark = { label: 'foothold unreachable', glyph: '!', colour: 'red' };
const MISSED: Mark = { label: 'target not reached', glyph: '@', colour: 'red' };
const START: Mark = { label: 'start', glyph: 'S', colour: 'green' };

const FIRST_OBJECT = LOOK_ORDER.indexOf('door');
const looks = (names: readonly LookName[]): Mark[] => names.map((name) => LOOKS[name]);

/** Where several marks fall on one character, the last of these shows. */
const MARKS: readonly Mark[] = [
  ...looks(LOOK_ORDER.slice(0, FIRST_OBJECT)),
  UNKNOWN,
  UNREACHABLE,
  ROUTE,
  ...looks(LOOK_ORDER.slice(FIRST_OBJECT).filter((name) => name !== 'goal')),
  MISSED,
  LOOKS.goal,
  START,
];

/** A map that would take more lines than this is shrunk. */
const MOST_LINES = 96;
const RULER_STEP = 10;

/** The fewest cells to a character at which the bands of the map fit `MOST_LINES`. */
function scaleFor(cols: number, rows: number, width: number): number {
  const linesAt = (scale: number) => Math.ceil(Math.ceil(cols / scale) / width) * (Math.ceil(rows / scale) + 1);
  let scale = 1;
  while (linesAt(scale) > MOST_LINES) scale++;
  return scale;
}

/** The rank of the mark that shows in each character, row by row, and 0 for none. */
function paintRanks(
  level: Level,
  overlays: readonly Overlay[],
  extra: readonly ExtraMark[],
  scale: number,
): Uint8Array[] {
  const ranks = new Map([...MARKS, ...extra].map((mark, index) => [mark, index + 1]));
  const { grid } = level;
  const across = Math.ceil(grid.cols / scale);
  const lines = Array.from({ length: Math.ceil(grid.rows / scale) }, () => new Uint8Array(across));
  const paint = ([col, row]: Cell, mark: Mark) => {
    const line = lines[Math.floor(row / scale)];
    const at = Math.floor(col / scale);
    if (line && col >= 0 && col < grid.cols) line[at] = Math.max(line[at] ?? 0, ranks.get(mark) ?? 0);
  };
  rasterize(level, (cell, look) => paint(cell, LOOKS[look]));
  paint(cellAt(grid, level.start[0], level.start[1] + 0.01), START);
  for (const overlay of overlays) {
    if (overlay.type === 'route') for (const [x, y] of overlay.points) paint(cellAt(grid, x, y), ROUTE);
    else if (overlay.type === 'finding' || overlay.verdict === 'reachable') continue;
    else if (overlay.type === 'target') paint(overlay.cell, MISSED);
    else paint(overlay.cell, overlay.verdict === 'unknown' ? UNKNOWN : UNREACHABLE);
  }
  for (const mark of extra) for (const cell of mark.cells) paint(cell, mark);
  return lines;
}

function rulerOf(first: number, count: number, scale: number): string {
  let ruler = '';
  for (let at = 0; at < count; at += RULER_STEP) {
    const label = `|${(first + at) * scale}`;
    if (at + label.length <= count || at === 0) ruler = ruler.padEnd(at) + label;
  }
  return ruler;
}

/** Draws a level as lines of text with a legend, no wider than the terminal. Wide levels wrap, and huge ones shrink. */
export function drawTerminalMap(
  level: Level,
  terminal: Terminal,
  overlays: readonly Overlay[] = [],
  extra: readonly ExtraMark[] = [],
): string[] {
  const marks = [...MARKS, ...extra];
  const { cols, rows } = level.grid;
  const colours = picocolors.createColors(terminal.colour);
  const gutter = String(rows - 1).length + 1;
  const room = Math.max(RULER_STEP, terminal.columns - gutter);
  const width = cols <= room ? room : room - (room % RULER_STEP);
  const scale = scaleFor(cols, rows, width);
  const ranks = paintRanks(level, overlays, extra, scale);

  const shown = new Set<Mark>();
  const textOf = (line: Uint8Array): string => {
    let text = '';
    for (let from = 0, to = 0; from < line.length; from = to) {
      while (line[to] === line[from]) to++;
      const mark = marks[(line[from] ?? 0) - 1];
      if (mark) shown.add(mark);
      text += mark ? colours[mark.colour](mark.glyph.repeat(to - from)) : ' '.repeat(to - from);
    }
    return text;
  };

  const lines: string[] = [];
  const across = Math.ceil(cols / scale);
  for (let first = 0; first < across; first += width) {
    lines.push(' '.repeat(gutter) + colours.dim(rulerOf(first, Math.min(width, across - first), scale)));
    ranks.forEach((line, row) => {
      const number = colours.dim(String(row * scale).padStart(gutter - 1));
      lines.push(`${number} ${textOf(line.subarray(first, first + width))}`.trimEnd());
    });
  }

  const legend = marks
    .filter((mark) => shown.has(mark))
    .reverse()
    .map((mark) => `${mark.glyph} ${mark.label}`);
  if (scale > 1) legend.push(`(shrunk ${scale} to 1)`);
  return [...lines, ...wrapItems(legend, terminal.columns, '  ').map(colours.dim)];
}
