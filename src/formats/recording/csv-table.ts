import { parse } from 'csv-parse/browser/esm/sync';
import { InputError } from '../../level/input-error.js';
import { columnRoleOf } from './columns.js';
import type { Table } from './table.js';

const DELIMITERS = [',', ';', '\t', '|', ' '];
/** A header is looked for under this many lines of titles and comments. */
const HEADER_LINES = 40;

interface CsvLine {
  readonly cells: string[];
  readonly number: number;
}

/** The lines that are not blank, up to a quote that is never closed. */
function split(text: string, delimiter: string): { lines: CsvLine[]; isWhole: boolean } {
  const lines: CsvLine[] = [];
  let isWhole = true;
  parse(delimiter === ' ' ? text.replace(/[ \t]+/g, ' ').replace(/^ | $/gm, '') : text, {
    delimiter,
    record_delimiter: '\n',
    ltrim: delimiter.trim() !== '',
    // Titles and comments have any number of cells, and quotes anywhere.
    relax_column_count: true,
    relax_quotes: true,
    skip_records_with_error: true,
    on_skip: () => {
      isWhole = false;
      return undefined;
    },
    on_record: (written: string[], { lines: number }) => {
      // A cell with spaces after its closing quote comes with its quotes.
      const cells = written.map((cell) => cell.trim().replace(/^"(.*)"$/, '$1'));
      if (cells.some(Boolean)) lines.push({ cells, number });
      return null;
    },
  });
  return { lines, isWhole };
}

/** Reads delimited text. The header is the line near the top that names the most columns that we know. */
export function csvTable(text: string, file: string, givenNames: readonly string[]): Table {
  const head = text.split('\n', HEADER_LINES).join('\n');
  let best = { delimiter: ',', number: 0, known: -1 };
  for (const delimiter of DELIMITERS) {
    for (const { cells, number } of split(head, delimiter).lines) {
      const known = new Set(cells.map((name) => (givenNames.includes(name) ? name : columnRoleOf(name)?.meaning)));
      known.delete(undefined);
      if (known.size > best.known) best = { delimiter, number, known: known.size };
    }
  }
  const all = split(text, best.delimiter);
  if (!all.isWhole) {
    const line = (all.lines.at(-1)?.number ?? 0) + 1;
    throw new InputError('A quote is never closed. If the log was cut short, delete its last line.', { file, line });
  }
  const [header, ...below] = all.lines.filter(({ number }) => number >= best.number);
  const names = header?.cells ?? [];
  // Comments, a footer, and the header again where two logs were joined.
  const isData = ({ cells }: CsvLine) =>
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
