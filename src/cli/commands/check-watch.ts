import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { watch } from 'chokidar';
import { Checker } from '../../analysis/checker.js';
import { checkTask } from '../../batch/check-task.js';
import { explain, failureOf } from '../../batch/failure.js';
import type { CheckJob, Runner, Status } from '../../batch/job.js';
import { LevelOpener } from '../../formats/open/level-opener.js';
import { labelOf } from '../../formats/replay/replay-file.js';
import { InputError } from '../../level/input-error.js';
import { isInside, notingDisk } from '../../node/disk.js';
import { findLevels, isPattern, matchesOf, statOf } from '../find-levels.js';
import type { CheckFlags } from '../options.js';
import { complain, say } from '../output.js';
import { type LevelCommand, runLevels } from '../run-levels.js';
import { Watcher } from '../watcher.js';

/** How many levels' proofs are kept between runs. */
const MOST_REMEMBERED = 64;
/** The milliseconds between two looks at what a pattern matches. */
const PATTERN_PAUSE = 500;

/** Does jobs on this thread, with one checker for each level, so that an edit costs only what it changed. */
function rememberingRunner(): Runner {
  const checkers = new Map<string, Checker>();
  return {
    window: 1,
    async run(job) {
      const checker = checkers.get(labelOf(job)) ?? new Checker();
      if (checkers.size < MOST_REMEMBERED) checkers.set(labelOf(job), checker);
      try {
        return checkTask(job as CheckJob, (level, profile, options) => checker.check(level, profile, options));
      } catch (error) {
        return failureOf(job.file, error);
      }
    },
    close: () => Promise.resolve(),
  };
}

function refuseMisuse(names: readonly string[], options: CheckFlags): void {
  const flag = (['queue', 'resume', 'jobs', 'timeout', 'memory'] as const).find((name) => options[name] !== undefined);
  if (flag) throw new InputError(`--watch checks on one thread and remembers by itself, so leave out --${flag}.`);
  if (names.includes('-')) throw new InputError('--watch needs files: standard input cannot be watched.');
  const [missing] = names.filter((name) => !isPattern(name) && !existsSync(name));
  if (missing !== undefined) throw new InputError('There is no such file.', { file: missing });
}

/** Checks, and checks again after every save, until the process is ended. Bad input is reported and waited out. */
export async function watchLevels(
  names: readonly string[],
  options: CheckFlags,
  command: LevelCommand,
): Promise<Status> {
  refuseMisuse(names, options);
  const runner = rememberingRunner();
  const outputs = [options.out, options.csv, options.junit].flatMap((path) =>
    path === undefined ? [] : resolve(path),
  );
  const sources = new Set<string>();
  const isOwn = (path: string) =>
    !sources.has(resolve(path)) && outputs.some((output) => isInside(output, resolve(path)));
  const isHidden = (path: string) => /(^|[\\/])(node_modules|\.[^\\/.][^\\/]*)$/.test(path);
  const isNamed = (path: string) => names.some((name) => resolve(name) === resolve(path));

  /** Notes the files that the levels are read from, as far as reading gets. */
  async function findSources(): Promise<void> {
    try {
      const opener = new LevelOpener(options, notingDisk(sources));
      // The check reports what is wrong with a file.
      for await (const entry of (await findLevels(names, opener, true, () => {})).entries)
        await opener.open(entry).catch(() => {});
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }

  let [isStale, wake]: [boolean, () => void] = [false, () => {}];
  const watcher = new Watcher(() => {
    isStale = true;
    wake();
  });
  // A folder may gain levels.
  const folders = names.filter((name) => statOf(name)?.isDirectory());
  for (const folder of folders) {
    const tree = watch(folder, { ignoreInitial: true, ignored: (path) => !isNamed(path) && isHidden(path) })
      .on('error', (error) => complain(explain(error).message))
      .on('all', (_event, path) => isOwn(path) || watcher.noteChange(0));
    await new Promise<void>((ready) => tree.once('ready', ready));
  }
  // So may a pattern, even in folders that are not there yet.
  for (const pattern of names.filter(isPattern)) {
    const list = async () => (await matchesOf(pattern)).filter((file) => !isOwn(file)).join();
    const look = async (before: string) => {
      const now = await list();
      if (now !== before) watcher.noteChange(0);
      setTimeout(look, PATTERN_PAUSE, now);
    };
    setTimeout(look, PATTERN_PAUSE, await list());
  }

  for (;;) {
    isStale = false;
    await findSources();
    watcher.watch(0, sources);
    if (process.stdout.isTTY && !options.json) console.clear();
    await runLevels(names, options, { ...command, runner }).catch((error) => complain(explain(error).message));
    say('Watching for changes. Press Ctrl-C to stop.');
    if (!isStale) await new Promise<void>((resume) => (wake = resume));
  }
}
