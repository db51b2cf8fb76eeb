import { stringify } from 'csv-stringify/browser/esm/sync';
import { labelOf } from '../formats/replay/replay-file.js';
import { plainText } from './escape.js';
import type { Summary } from './summary.js';

/** How every summary begins, whatever its figures. */
const CSV_START = 'file,verdict,detail,';

const FORMAT = 'foothold-summary/1';

/** They come after `format`, so that no column of an earlier release moves. */
const LATER = ['score'];

const columnsOf = (figures: readonly string[]) => [
  ...figures.filter((name) => !LATER.includes(name)),
  'format',
  ...LATER.filter((name) => figures.includes(name)),
];

export function csvHeader(figures: readonly string[]): string {
  return `${CSV_START}${columnsOf(figures).join(',')}\n`;
}

/** A row in which no text can run as a spreadsheet formula. */
export function csvRow({ verdict, detail, figures, ...level }: Summary, columns: readonly string[]): string {
  const row = [
    plainText(labelOf(level)),
    verdict,
    plainText(detail),
    ...columnsOf(columns).map((column) => (column === 'format' ? FORMAT : figures[column])),
  ];
  // Text with a semicolon is quoted too, since some locales split on it.
  return stringify([row], { escape_formulas: true, quoted_match: ';' });
}
