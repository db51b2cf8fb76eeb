import { InputError } from '../../level/input-error.js';
import { BUILT_IN_LEGENDS } from '../legend/built-in.js';
import type { Legend, Meaning } from '../legend/legend.js';
import { checkCellCount } from '../limits.js';
import { isUnreadable, quote, UNREADABLE_FIX } from '../wording.js';

/** The rows of a text level, without the blank lines around them or the white space at their ends. */
export interface TextGrid {
  readonly lines: readonly string[];
  readonly cols: number;
  /** The line of the file that holds row 0, from 1. */
  readonly firstLine: number;
}

const SURROGATE = /[\uD800-\uDBFF]/;

export function splitTextGrid(text: string, file: string, characters: ReadonlyMap<string, Meaning>): TextGrid {
  const spaceIsBlank = characters.get(' ')?.roles.every((role) => role === 'empty') ?? true;
  const lines: string[] = [];
  let [cols, firstLine] = [0, 0];
  for (let from = 0, lineNumber = 1; from < text.length; lineNumber++) {
    const found = text.indexOf('\n', from);
    const end = found === -1 ? text.length : found;
    const line = spaceIsBlank ? text.slice(from, end).trimEnd() : text.slice(from, end);
    from = end + 1;
    if (line === '') continue;
    firstLine ||= lineNumber;
    const row = lineNumber - firstLine;
    cols = Math.max(cols, SURROGATE.test(line) ? countCharacters(line) : line.length);
    checkCellCount(`Up to line ${lineNumber}, the level`, cols, row + 1, { file });
    while (lines.length < row) lines.push('');
    lines.push(line);
  }
  if (lines.length === 0) throw new InputError('The file is empty.', { file });
  return { lines, cols, firstLine };
}

function countCharacters(line: string): number {
  let count = 0;
  for (const _ of line) count++;
  return count;
}

/** Says that a character is unknown, and which legend or change would make it known. */
export function describeUnknown(character: string, grid: TextGrid, legendName: string): string {
  if (character === '\t') return 'A tab has no fixed width. Replace it with one character for each cell.';
  if (isUnreadable(character)) return `This cell ${UNREADABLE_FIX}`;
  const code = character.codePointAt(0) ?? 0;
  const named = code > 126 ? ` (U+${code.toString(16).toUpperCase().padStart(4, '0')})` : '';
  const problem = `${quote(character)}${named} is not in the legend${legendName === 'default' ? '' : ` ${quote(legendName)}`}.`;
  const fitting = legendThatFits(grid.lines.join(''));
  if (fitting) {
    const kind = fitting.name === 'default' ? 'a level in the default legend' : 'a Mario level';
    return `${problem} It looks like ${kind}: try --legend ${fitting.name}.`;
  }
  return `${problem} Change it, or give it a role in the config's legend or in a file for --legend.`;
}

/** The built-in legend that knows all of these characters. */
export function legendThatFits(characters: string): Legend | undefined {
  const used = new Set(characters);
  // Mario's characters cover much of the alphabet, but all of its levels have "-" for air.
  const candidates = BUILT_IN_LEGENDS.filter(({ name }) => name === 'default' || used.has('-'));
  return candidates.find((legend) => [...used].every((mark) => legend.characters?.has(mark)));
}
