import { labelOf } from '../../formats/replay/replay-file.js';
import { markupText } from '../escape.js';
import { hedgeText, type Summary, totalsText } from '../summary.js';
import { linkTo, PAGE_END, pageStart, statusBadge, tableRow, tableStart, withScript } from './html-page.js';

const headingOf = (figure: string) => figure.replaceAll('_', ' ').replace(/^./, (first) => first.toUpperCase());

export interface IndexRow extends Summary {
  /** The path of the level's own page. */
  readonly page?: string;
}

/** The sortable table of many levels. `figures` are its further columns, and `script` is the path of the pages' script. */
export function indexPage(rows: readonly IndexRow[], figures: readonly string[], script: string): string {
  const totals = new Map<string, number>();
  for (const { verdict } of rows) totals.set(verdict, (totals.get(verdict) ?? 0) + 1);
  const rowOf = (row: IndexRow) =>
    tableRow([
      statusBadge(row.verdict),
      row.page ? linkTo(row.page, labelOf(row)) : markupText(labelOf(row)),
      markupText(row.detail + hedgeText(row)),
      ...figures.map((figure) => markupText(String(row.figures[figure] ?? ''))),
    ]);
  return [
    withScript(pageStart('Levels'), { path: script }),
    `<header><h1>${markupText(totalsText(totals))}</h1></header>\n`,
    tableStart(['Verdict', 'Level', 'Outcome', ...figures.map(headingOf)]),
    rows.map(rowOf).join(''),
    `</table>\n${PAGE_END}`,
  ].join('');
}
