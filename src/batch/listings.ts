import { join } from 'node:path';
import { type OnDraft, prepareToWrite, writeWhole } from '../node/whole-file.js';
import type { IndexRow } from '../report/pages/index-page.js';

/** Gives an account of a whole batch, once it is done. */
export type Listing = (rows: readonly IndexRow[], onDraft?: OnDraft) => void;

/** A place that cannot be written is refused now, before any level is done. */
function listingAt(path: string, render: (rows: readonly IndexRow[]) => string): Listing {
  prepareToWrite(path, render([]));
  return (rows, onDraft) => writeWhole(path, render(rows), onDraft);
}

export async function indexListing(root: string, figures: readonly string[], onDraft?: OnDraft): Promise<Listing> {
  const { indexPage } = await import('../report/pages/index-page.js');
  const { pageScript, SCRIPT } = await import('./page-files.js');
  const listing = listingAt(join(root, 'index.html'), (rows) => indexPage(rows, figures, SCRIPT));
  writeWhole(join(root, SCRIPT), pageScript(), onDraft);
  return listing;
}

export async function csvListing(path: string, figures: readonly string[]): Promise<Listing> {
  const { csvHeader, csvRow } = await import('../report/csv-summary.js');
  return listingAt(path, (rows) => csvHeader(figures) + rows.map((row) => csvRow(row, figures)).join(''));
}

export async function junitListing(path: string): Promise<Listing> {
  return listingAt(path, (await import('../report/junit.js')).junitXml);
}
