import { meaningOf } from './columns.js';
import type { Table } from './table.js';

const DELIMITERS = [',', ';', '\t', '|', ' '];
/** A header is looked for under this many lines of titles and comments. */
const HEADER_LINES = 40;

interface Line {
  readonly cells: string[];
  readonly number: number;
}

function split(text: string, delimiter: string): Line[] {
  const gap = delimiter === ' ' ? '[ \\t]+' : `\\${delimiter}`;
  const space = delimiter === ' ' ? '' : ' *';
  const cell = new RegExp(
    `(?:${space}"([^"]*(?:""[^"]*)*)"${space}|([^\\n${gap.replace(/[[\]+]/g, '')}]*))(${gap}|\\n|$)`,
    'y',
  );
  const source = delimiter === ' ' ? text.replace(/^ +| +$/gm, '') : text;
  const lines: Line[] = [];
  let [cells, number, first] = [[] as string[], 1, 1];
  for (let match = cell.exec(source); match; match = cell.exec(source)) {
    const [, quoted, plain = '', end] = match;
    cells.push((quoted?.replaceAll('""', '"') ?? plain).trim());
    if (quoted?.includes('\n')) number += quoted.split('\n').length - 1;
    if (end !== '\n' && end !== '') continue;
    if (cells.some(Boolean)) lines.push({ cells, number: first });
    if (end === '') break;
    [cells, first] = [[], ++number];
  }
  return lines;
}

/** Reads delimited text. The header is the line near the top that names the most columns that we know. */
export function csvTable(text: string, file: string, givenNames: readonly string[]): Table {
  const head = text.split('\n', HEADER_LINES).join('\n');
  let best = { delimiter: ',', number: 0, known: -1 };
  for (const delimiter of DELIMITERS) {
    for (const { cells, number } of split(head, delimiter)) {
      const known = new Set(cells.map((name) => (givenNames.includes(name) ? name : meaningOf(name)?.meaning)));
      known.delete(undefined);
      if (known.size > best.known) best = { delimiter, number, known: known.size };
    }
  }
  const [header, ...below] = split(text, best.delimiter).filter(({ number }) => number >= best.number);
  const names = header?.cells ?? [];
  // Comments, a footer, and the header again where two logs were joined.
  const isData = ({ cells }: Line) =>
    !/^(#|\/\/)/.test(cells[0] ?? '') && cells.filter((cell) => /^[-+−]?[.,]?\d/.test(cell)).length >= 2;
  const lines = below.filter(isData);
  return {
    names,
    rows: lines.map(({ cells }) => cells),
    about: {},
    prefersDecimalComma: best.delimiter === ';',
    placeOf: (row) => ({ file, line: lines[row]?.number }),
  };
}
