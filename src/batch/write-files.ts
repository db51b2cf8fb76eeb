import { isAbsolute, join, relative } from 'node:path';
import { assertReplaceable, type OnDraft, writeWhole } from '../node/whole-file.js';
import type { Outcome, OutputFile, OutputPlace } from './job.js';

/** Writes an outcome's files, or none of them if one would replace a file of the user's. Gives them as written. */
export async function writeFiles(
  output: OutputPlace,
  outcome: Outcome,
  onDraft?: OnDraft,
): Promise<readonly OutputFile[]> {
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
  for (const { path, content } of placed) writeWhole(path, content, onDraft);
  return files;
}
