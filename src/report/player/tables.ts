import { html } from './dom.js';

/** A cell with more characters than this is a sentence, and is not squeezed into a narrow column. */
const SHORT = 40;

const collator = new Intl.Collator(undefined, { numeric: true });

function compare(a: string, b: string): number {
  const [first, second] = [Number.parseFloat(a), Number.parseFloat(b)];
  return first - second || collator.compare(a, b);
}

function sortBy(table: HTMLTableElement, heading: HTMLTableCellElement): void {
  const sign = heading.getAttribute('aria-sort') === 'ascending' ? -1 : 1;
  const [head, ...rows] = table.rows;
  for (const cell of head?.cells ?? []) cell.removeAttribute('aria-sort');
  heading.setAttribute('aria-sort', sign > 0 ? 'ascending' : 'descending');
  const keyed = rows.map((row) => ({ row, key: row.cells[heading.cellIndex]?.textContent ?? '' }));
  // Empty cells come last either way.
  keyed.sort((a, b) => Number(!a.key) - Number(!b.key) || sign * compare(a.key, b.key));
  for (const { row } of keyed) row.parentElement?.append(row);
}

/** A table that is too wide for the page becomes a list of cards, whose cells carry their headings. */
function fit(table: HTMLTableElement): void {
  table.classList.remove('cards');
  table.classList.toggle('cards', table.scrollWidth > table.clientWidth);
}

/** Turns every heading of every table into a button that sorts by its column, and keeps the tables within the page. */
export function enlivenTables(): void {
  const tables = [...document.querySelectorAll('table')];
  for (const table of tables) {
    const [, ...rows] = table.rows;
    for (const cell of table.querySelectorAll('td'))
      cell.classList.toggle('long', cell.innerHTML.length > SHORT && cell.children.length === 0);
    for (const heading of table.querySelectorAll('th')) {
      const name = heading.textContent;
      if (!name) continue;
      heading.replaceChildren(html('button', { type: 'button', click: () => sortBy(table, heading) }, name));
      for (const { cells } of rows) cells[heading.cellIndex]?.setAttribute('data-label', name);
    }
  }
  tables.forEach(fit);
  window.addEventListener('resize', () => tables.forEach(fit));
}
