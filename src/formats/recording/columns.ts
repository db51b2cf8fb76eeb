import { InputError } from '../../level/input-error.js';
import { listed, quote } from '../wording.js';

/** What a column can mean, and its usual names in lower case without punctuation, the likeliest first. */
const NAMES = {
  x: ['x', 'px'],
  y: ['y', 'py'],
  frame: ['frame', 'tick', 'step', 'framecount', 'framenumber', 'frameno', 'frameindex', 'frames', 'f'],
  time: ['time', 't', 'timestamp', 'elapsed', 'elapsedtime', 'now', 'seconds', 'sec', 's', 'ms', 'millis'],
  delta: ['dt', 'delta', 'deltatime'],
  left: ['left', 'l'],
  right: ['right', 'r'],
  axis: ['axis', 'axisx', 'move', 'movex', 'inputx', 'horizontal', 'direction', 'dir'],
  jump: ['jump', 'space', 'j'],
  up: ['up'],
  down: ['down'],
  sprint: ['sprint', 'run', 'shift'],
  dash: ['dash'],
  buttons: ['buttons', 'keys', 'input', 'inputs', 'held', 'pressed'],
} as const;

export type ColumnRole = keyof typeof NAMES;
export const COLUMN_ROLES = Object.keys(NAMES) as ColumnRole[];
/** The index of the column that has each meaning. */
export type Columns = Partial<Record<ColumnRole, number>>;

const BEFORE = /^(player|hero|body|sprite|world|global|position|pos|inputs?|buttons?|btn|keys?|cursors|arrow|move|is)/;
const AFTER = /(position|pos|pixels|px|tiles|held|pressed|isdown|down|key|button|seconds|secs?|msec|ms|us|ns|s)$/;

const bare = (name: string): string => name.toLowerCase().replace(/[^a-z0-9]/g, '');

/** The name, then what is left of it without words such as "player" and "px". */
function readingsOf(name: string): string[] {
  const readings = [bare(name.replace(/[([].*?[)\]]/g, ''))];
  for (const reading of readings) {
    for (const shorter of [reading.replace(BEFORE, ''), reading.replace(AFTER, '')])
      if (shorter && !readings.includes(shorter)) readings.push(shorter);
  }
  return readings;
}

/** What a column or a button is, and how far its name is from the usual one. */
export function columnRoleOf(name: string): { meaning: ColumnRole; doubt: number } | undefined {
  for (const [depth, reading] of readingsOf(name).entries()) {
    for (const meaning of COLUMN_ROLES) {
      const rank = (NAMES[meaning] as readonly string[]).indexOf(reading);
      if (rank >= 0) return { meaning, doubt: 10 * depth + rank };
    }
  }
  return undefined;
}

/** Finds the columns by their names. `given` names some outright. */
export function findColumns(
  names: readonly string[],
  given: Partial<Record<ColumnRole, string>>,
  file: string,
): Columns {
  const columns: Columns = {};
  const taken = Object.values(given).map(bare);
  const guesses = names.map((name) => (taken.includes(bare(name)) ? undefined : columnRoleOf(name)));
  const refuse = (problem: string, meaning: ColumnRole): never => {
    const fix = `The columns are ${listed(names.map(quote), 16)}. Say which with --column ${meaning}=NAME.`;
    throw new InputError(`${problem} ${fix}`, { file });
  };
  for (const meaning of COLUMN_ROLES) {
    const name = given[meaning];
    const doubts = names.map((each, index) => {
      if (name !== undefined) return bare(each) === bare(name) ? 0 : Infinity;
      return guesses[index]?.meaning === meaning ? guesses[index].doubt : Infinity;
    });
    const least = doubts.reduce((a, b) => Math.min(a, b), Infinity);
    if (least === Infinity && name !== undefined) refuse(`No column is named ${quote(name)}.`, meaning);
    if (least === Infinity) continue;
    if (doubts.indexOf(least) !== doubts.lastIndexOf(least)) refuse(`Two columns could be ${meaning}.`, meaning);
    columns[meaning] = doubts.indexOf(least);
  }
  // Many games jump with the up key.
  if (columns.jump === undefined) [columns.jump, columns.up] = [columns.up, undefined];
  const needed: ColumnRole[] = ['x', 'y'];
  if (columns.buttons === undefined) needed.push('jump');
  if ((columns.buttons ?? columns.axis ?? columns.left) === undefined) needed.push('right');
  for (const meaning of needed) if (columns[meaning] === undefined) refuse(`No column is ${meaning}.`, meaning);
  return columns;
}
