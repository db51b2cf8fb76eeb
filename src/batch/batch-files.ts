import { isAbsolute, join, relative } from 'node:path';
import { assertReplaceable, WholeFile, writeWhole } from '../node/whole-file.js';
import type { Summary } from '../report/summary.js';
import type { JobOutput, Outcome, OutputFile } from './job.js';

/** A file with a part for each level, which grows on disk and not in memory. */
export interface Listing {
  add(summary: Summary, output?: JobOutput): void;
  finish(totals: ReadonlyMap<string, number>): void;
  discard(): void;
}

export async function openIndexPage(root: string, figures: readonly string[]): Promise<Listing> {
  const indexPage = (await import('./page-files.js')).indexPageAt(root, figures);
  const file = new WholeFile(join(root, 'index.html'), indexPage.start());
  return {
    add: (summary, output) =>
      file.append(indexPage.row(summary, summary.verdict === 'error' ? undefined : output?.main)),
    finish(totals) {
      file.append(indexPage.end(totals));
      file.finish();
    },
    discard: () => file.discard(),
  };
}

export async function openCsv(path: string, figures: readonly string[]): Promise<Listing> {
  const { csvHeader, csvRow } = await import('../report/csv-summary.js');
  const file = new WholeFile(path, csvHeader(figures));
  return {
    add: (summary) => file.append(csvRow(summary, figures)),
    finish: () => file.finish(),
    discard: () => file.discard(),
  };
}

/** Writes an outcome's files, or none of them if one would replace a file of the user's. Gives them as written. */
export async function writeFiles(output: JobOutput, outcome: Outcome): Promise<readonly OutputFile[]> {
  const { root, main } = output;
  const files = main.endsWith('.html')
    ? (await import('./page-files.js')).withPageFiles(output, outcome)
    : outcome.files;
  const placed = files.map(({ path, content }) => {
    // Outcomes may come from other machines.
    const inside = relative(root, join(root, path));
    if (isAbsolute(inside) || inside.split(/[\\/]/)[0] === '..') throw new Error(`${path} lies outside ${root}`);
    assertReplaceable(join(root, path), content);
    return { path: join(root, path), content };
  });
  for (const { path, content } of placed) writeWhole(path, content);
  return files;
}
