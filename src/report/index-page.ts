import { labelOf } from '../formats/replay/replay-file.js';
import { markupText } from './escape.js';
import { linkTo, PAGE_END, pageStart, statusBadge, tableRow, tableStart, withScript } from './html-page.js';
import { type Summary, totalsText } from './summary.js';

const headingOf = (figure: string) => figure.replaceAll('_', ' ').replace(/^./, (first) => first.toUpperCase());

/**
 * The sortable table of many levels, in parts, so that rows can be written as they come.
 * `figures` are its further columns, and `script` is the path of the pages' script.
 */
export function indexPage(figures: readonly string[], script: string) {
  return {
    start: (): string =>
      withScript(pageStart('Levels'), { path: script }) +
      tableStart(['Verdict', 'Level', 'Outcome', ...figures.map(headingOf)]),
    row: (summary: Summary, page?: string): string =>
      tableRow([
        statusBadge(summary.verdict),
        page ? linkTo(page, labelOf(summary)) : markupText(labelOf(summary)),
        markupText(summary.detail),
        ...figures.map((figure) => markupText(String(summary.figures[figure] ?? ''))),
      ]),
    // The style sheet moves the header, which needs the totals, to the top.
    end: (totals: ReadonlyMap<string, number>): string =>
      `</table>\n<header><h1>${markupText(totalsText(totals))}</h1></header>\n${PAGE_END}`,
  };
}
