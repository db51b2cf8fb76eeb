import { relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Status } from '../../batch/job.js';
import { type LevelEntry, LevelOpener } from '../../formats/open/level-opener.js';
import { InputError } from '../../level/input-error.js';
import { DISK } from '../../node/disk.js';
import { findLevels, statOf } from '../find-levels.js';
import { complain, print, say } from '../output.js';
import { type SiteOptions, serveViewer } from '../view/server.js';
import { writeSite } from '../view/write-site.js';

type Options = SiteOptions & { readonly port: number; readonly open: boolean; readonly out?: string };

const OWN_LEVELS = fileURLToPath(new URL('../../../levels', import.meta.url));
const SHOWCASE = /grand-tour\.\w+$/;

async function entriesOf(names: readonly string[], options: Options): Promise<LevelEntry[]> {
  const { entries } = await findLevels(
    names.length > 0 ? names : [relative('.', OWN_LEVELS) || '.'],
    new LevelOpener(options, DISK),
    true,
    names.length > 0 ? say : () => {},
  );
  const found: LevelEntry[] = [];
  for await (const entry of entries) {
    // A file that is broken may be mended while the viewer is open, but a wrong name never is.
    const isFile = statOf(entry.file)?.isFile();
    if ('error' in entry && !isFile) throw entry.error;
    if (!isFile && !('text' in entry)) throw new InputError('There is no such file.', { file: entry.file });
    found.push('error' in entry ? { file: entry.file } : entry);
  }
  return names.length > 0 ? found : found.sort((a, b) => Number(SHOWCASE.test(b.file)) - Number(SHOWCASE.test(a.file)));
}

export async function view(names: readonly string[], options: Options): Promise<Status> {
  const entries = await entriesOf(names, options);
  if (options.out !== undefined) {
    const errors = await writeSite(options.out, entries, options);
    for (const error of errors) complain(error);
    say(`The site is in ${options.out}. Any web server can serve that folder.`);
    return errors.length > 0 ? Status.badInput : Status.passed;
  }
  const server = await serveViewer(entries, options, options.port);
  const stopped = new Promise((resolve) => process.once('SIGINT', resolve).once('SIGTERM', resolve));
  await print(`${server.url}\n`);
  say('The viewer is at that address. It reloads a level when it is saved. Ctrl-C stops it.');
  // Where there is no browser to open, the address has been printed.
  if (options.open && process.stdout.isTTY)
    import('open').then(({ default: open }) => open(server.url)).catch(() => {});
  await stopped;
  await server.close();
  return Status.passed;
}
