import picocolors from 'picocolors';
import { GUESS_LEAD, type Reading } from '../formats/draft/draft.js';
import type { LoadedLevel } from '../formats/draft/finish-level.js';
import { counted, figure } from '../formats/wording.js';
import { type Cell, type Level, THING_KINDS, type ThingKind } from '../level/level.js';
import { cellAt } from '../level/places.js';
import { TileMap } from '../level/tile-map.js';
import { plainText } from './escape.js';
import { drawTerminalMap, type Terminal } from './terminal-map.js';
import { pixelsOf, placeText, wrapItems } from './wording.js';

const INSPECTION_FORMAT = 'foothold-inspection';

const COUNTED_BY_CELL: readonly ThingKind[] = ['solid', 'oneWay', 'ladder', 'hazard'];
const START_SOURCES = { file: 'marked in the file', option: 'as given', guess: 'guessed' } as const;

/** For terrain, the cells that the kind touches. For the rest, objects. */
export function countKinds({ grid, things: all }: Level): Record<ThingKind, number> {
  const things = all.filter((thing) => !thing.outside);
  const kindOf = (thing: Level['things'][number]) => (thing.creature ? 'enemy' : thing.kind);
  const tiles = new TileMap({ grid, things: things.filter((thing) => !thing.creature) });
  const countOf = (kind: ThingKind) =>
    COUNTED_BY_CELL.includes(kind) ? tiles.count(kind) : things.filter((thing) => kindOf(thing) === kind).length;
  return Object.fromEntries(THING_KINDS.map((kind) => [kind, countOf(kind)])) as Record<ThingKind, number>;
}

/** The cell just above the feet. */
function startCellOf({ grid, start }: Level): Cell {
  return cellAt(grid, start[0], start[1] + 0.01);
}

/** What `inspect --json` prints for a level. */
export function inspectionJson(file: string, { level, readings, notes, startFrom }: LoadedLevel) {
  const { name, grid, pixels, edges } = level;
  const start = startFrom === 'none' ? null : startCellOf(level);
  return {
    format: INSPECTION_FORMAT,
    version: 1,
    level: { file, name, cols: grid.cols, rows: grid.rows, tileSize: pixels?.tile, edges },
    start,
    startPixels: start ? pixelsOf(level, start) : undefined,
    startFrom,
    counts: countKinds(level),
    readings: readings.map(({ rule: _rule, ...reading }) => reading),
    notes,
  };
}

export function inspectionText(
  file: string,
  { level, readings, notes, startFrom }: LoadedLevel,
  terminal: Terminal,
): string {
  const { bold } = picocolors.createColors(terminal.colour);
  const { grid, pixels } = level;
  const wrapped = (text: string) => wrapItems(plainText(text).split(' '), terminal.columns);
  const size = `${grid.cols} × ${grid.rows} cells${pixels ? ` of ${pixels.tile.join(' × ')} px` : ''}`;
  const start =
    startFrom === 'none'
      ? 'No start.'
      : `Start at ${placeText(level, startCellOf(level))}, ${START_SOURCES[startFrom]}.`;
  const counts = Object.entries(countKinds(level))
    .filter(([kind, count]) => count > 0 || kind === 'solid' || kind === 'goal')
    .map(
      ([kind, count]) =>
        `${kind} ${COUNTED_BY_CELL.includes(kind as ThingKind) ? counted(count, 'cell') : figure(count)}`,
    );
  const section = (title: string, rows: readonly Reading[]) =>
    rows.length > 0 ? ['', bold(title), ...tableOf(rows, terminal.columns)] : [];
  const lines = [
    ...wrapped(`${file}: ${size}. ${start}`).map(bold),
    ...wrapped(`Holds: ${counts.join(', ')}.`),
    '',
    ...drawTerminalMap(level, terminal),
    ...section(
      'Read',
      readings.filter(({ role }) => role !== 'ignored'),
    ),
    ...section(
      'Ignored',
      readings.filter(({ role }) => role === 'ignored'),
    ),
  ];
  // The table has said all that the line of guesses sums up.
  const rest = notes.filter((note) => !note.startsWith(GUESS_LEAD));
  return `${[...lines, ...(rest.length > 0 ? ['', ...rest.flatMap(wrapped)] : [])].join('\n')}\n`;
}

function tableOf(readings: readonly Reading[], columns: number): string[] {
  const roleOf = ({ role }: Reading) => (role === 'ignored' ? '' : `${role}  `);
  const amountOf = ({ count, unit }: Reading) => `${counted(count, unit)}  `;
  const widthOf = (text: (reading: Reading) => string) =>
    readings.reduce((most, reading) => Math.max(most, text(reading).length), 0);
  const [roleWidth, amountWidth] = [widthOf(roleOf), widthOf(amountOf)];
  return readings.flatMap((reading) => {
    const lead = `  ${roleOf(reading).padEnd(roleWidth)}${amountOf(reading).padStart(amountWidth)}`;
    const account = plainText(`${reading.subject}: ${reading.guessed ? 'guessed, as ' : ''}${reading.why}`);
    return wrapItems(account.split(' '), Math.max(20, columns - lead.length)).map(
      (line, index) => (index === 0 ? lead : ' '.repeat(lead.length)) + line,
    );
  });
}
