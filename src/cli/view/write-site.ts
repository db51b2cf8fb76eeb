import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { LevelEntry } from '../../formats/open/level-opener.js';
import { InputError } from '../../level/input-error.js';
import { onDisk, readHead } from '../../node/read-file.js';
import { SITE_FORMAT } from '../../viewer/open/viewed-level.js';
import { readViewed } from './read-viewed.js';
import { namesOf, type SiteOptions, siteIndex, viewerFiles } from './server.js';

function assertOurs(folder: string): void {
  const index = join(folder, 'levels.json');
  const isFree = !existsSync(folder) || onDisk(folder, 'read', () => readdirSync(folder)).length === 0;
  if (isFree || (existsSync(index) && readHead(index).includes(`"${SITE_FORMAT.format}"`))) return;
  throw new InputError('This folder holds something other than an earlier site, so it is kept. Name a new one.', {
    file: folder,
  });
}

/** Writes the viewer with some levels, as files that any web server can serve. Gives the errors of levels that are broken. */
export async function writeSite(
  folder: string,
  entries: readonly LevelEntry[],
  options: SiteOptions,
): Promise<string[]> {
  assertOurs(folder);
  const write = (name: string, content: string) =>
    onDisk(join(folder, name), 'written', () => {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), content);
    });
  // First, so that a folder whose writing was cut short is still known to be ours.
  write('levels.json', siteIndex(entries, options, false));
  for (const [name, content] of viewerFiles()) write(name, content);
  const errors: string[] = [];
  const names = namesOf(entries);
  for (const [index, entry] of entries.entries()) {
    const { level } = await readViewed(entry, options);
    if ('error' in level) errors.push(level.error);
    write(
      `levels/${index}.json`,
      JSON.stringify('error' in level ? level : { opened: { ...level.opened, file: names[index] } }),
    );
  }
  // An earlier site may have had more levels, which must not stay published.
  for (let index = entries.length; existsSync(join(folder, `levels/${index}.json`)); index++)
    rmSync(join(folder, `levels/${index}.json`));
  return errors;
}
