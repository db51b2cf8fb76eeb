import { constants } from 'node:os';
import { join, posix } from 'node:path';
import { failureOf, withLevelName } from '../batch/failure.js';
import type { Job, JobOutput, LevelJob, Outcome, Runner, Status } from '../batch/job.js';
import type { Journal } from '../batch/journal.js';
import type { Listing } from '../batch/listings.js';
import { runBatch } from '../batch/run-batch.js';
import { uniqueNames } from '../batch/unique-names.js';
import { LevelOpener, type LevelOptions, type OpenedLevel, type PlayerOptions } from '../formats/open/level-opener.js';
import { stemOf } from '../formats/paths.js';
import { levelFingerprint } from '../formats/replay/replay-file.js';
import { DISK, withSlashes } from '../node/disk.js';
import { jsonLine } from '../report/escape.js';
import { summaryLine, totalsText } from '../report/summary.js';
import { chooseRunner, inlineRunner, mayBeSlow, spareThread } from './choose-runner.js';
import { findLevels, type Levels } from './find-levels.js';
import type { Entry } from './level-lines.js';
import type { BatchOptions, CheckFlags } from './options.js';
import { complain, print, say, terminalOf } from './output.js';
import { Progress } from './progress.js';
import { originSeenFrom } from './replay-paths.js';

/** What sets one command over many levels apart from another. */
export interface LevelCommand {
  readonly jobOf: (common: LevelJob, opened: OpenedLevel) => Job;
  /** Whether it takes every level of a project without being asked to. */
  readonly wholeProjects?: boolean;
  /** Where a level's files go, given `--out`, a name that is the level's alone, and whether it is the only level. */
  readonly placeOf: (out: string, name: string, isOnly: boolean) => Omit<JobOutput, 'origin'>;
  /** Whether each level's main file is a page, for an index to link to. */
  readonly hasPages: boolean;
  /** The figures of its summaries, for the CSV. */
  readonly figures: readonly string[];
  /** Does the jobs, whatever the options say: one that remembers levels from run to run, say. */
  readonly runner?: Runner;
  /** How the work on an only level is shared out: its steps, the threads that they are worth, and how to do them. */
  readonly parts?: {
    readonly count: number;
    readonly threads: number;
    run(job: Job, runner: Runner, advance: (steps: number) => void): Promise<Outcome>;
  };
}

type Options = LevelOptions & PlayerOptions & BatchOptions & Pick<CheckFlags, 'junit' | 'github'>;

export const pagePlace: LevelCommand['placeOf'] = (root, folder, isOnly) => ({
  root,
  folder,
  main: isOnly ? 'index.html' : `${folder}/index.html`,
});

export const replayPlace: LevelCommand['placeOf'] = (out, name, isOnly) =>
  isOnly
    ? { root: posix.dirname(out), folder: '', main: posix.basename(out) }
    : { root: out, folder: name, main: `${name}/goal.replay.json` };

const SIGNALS = ['SIGINT', 'SIGTERM'] as const;

/** Levels are read here, one at a time and only as fast as they are done, so that a job needs no disk. */
function jobsOf(
  { entries, isSingle }: Levels,
  opener: LevelOpener,
  options: Options,
  command: LevelCommand,
): AsyncIterable<Job | Outcome> {
  const nameFor = uniqueNames();
  const terminal = !options.json && (isSingle || options.details) ? terminalOf() : undefined;

  function outputOf(out: string, name: string, { source, level, profileSource }: OpenedLevel): JobOutput {
    const place = command.placeOf(withSlashes(out), name, isSingle);
    const origin = { level: { ...source, fingerprint: levelFingerprint(level) }, profile: profileSource };
    return { ...place, origin: originSeenFrom(join(place.root, place.folder), origin) };
  }

  async function jobOf(entry: Entry): Promise<Job | Outcome> {
    if ('error' in entry) return failureOf(entry.file, entry.error);
    const { file, levelName } = entry;
    // A bad level takes its name too, so that mending it renames no other's folder.
    const name =
      options.out === undefined ? '' : nameFor(levelName === undefined ? stemOf(file) : `${stemOf(file)}-${levelName}`);
    try {
      const opened = await opener.open(entry);
      const { level, notes, profile, doubts } = opened;
      const output = options.out === undefined ? undefined : outputOf(options.out, name, opened);
      return command.jobOf({ file, levelName, level, notes, profile, doubts, terminal, output }, opened);
    } catch (error) {
      return withLevelName(failureOf(file, error), levelName);
    }
  }

  return (async function* () {
    for await (const entry of entries) yield jobOf(entry);
  })();
}

export async function show({ json, summary, text }: Outcome, options: Options, isSingle: boolean): Promise<void> {
  if (summary.verdict === 'error') complain(summary.detail);
  if (options.json) await print(jsonLine(json));
  else if (text !== undefined) await print(isSingle ? text : `${text}\n`);
  else if (!isSingle) await print(summaryLine(summary, terminalOf()));
}

export async function listingsOf(
  { csv, junit, github }: Options,
  index: string | undefined,
  figures: readonly string[],
  journal?: Journal,
): Promise<Listing[]> {
  const load = () => import('../batch/listings.js');
  const listings: Listing[] = [];
  if (index !== undefined) listings.push(await (await load()).indexListing(index, figures, journal?.noteDraft));
  if (csv !== undefined) listings.push(await (await load()).csvListing(csv, figures));
  if (junit !== undefined) listings.push(await (await load()).junitListing(junit));
  if (github) listings.push((await import('./annotate.js')).annotate);
  return listings;
}

/** Runs a command on every level that the arguments name, and gives the worst exit status. */
export async function runLevels(names: readonly string[], options: Options, command: LevelCommand): Promise<Status> {
  const opener = new LevelOpener(options, DISK);
  const levels = await findLevels(names, opener, command.wholeProjects ?? false, say);
  const { isSingle, count } = levels;
  const jobs = jobsOf(levels, opener, options, command);
  // A time limit is for a whole level, so a level that has one stays whole.
  const parts = count === 1 && options.timeout === undefined ? command.parts : undefined;
  const progress = await Progress.start(parts?.count ?? count);
  const sayAboveBar = (message: string) => {
    progress.clear();
    say(message);
  };

  let journal: Journal | undefined;
  let runner: Runner = inlineRunner;
  async function tidy(): Promise<void> {
    for (const signal of SIGNALS) process.off(signal, interrupt);
    progress.stop();
    await runner.close();
  }
  function interrupt(signal: (typeof SIGNALS)[number]): void {
    tidy().finally(() => process.exit(128 + constants.signals[signal]));
  }

  try {
    const pages = command.hasPages ? options.out : undefined;
    if (options.resume !== undefined) journal = new (await import('../batch/journal.js')).Journal(options.resume);
    const listings = await listingsOf(options, isSingle ? undefined : pages, command.figures, journal);
    runner = command.runner ?? (await chooseRunner(options, parts?.threads ?? count, sayAboveBar));
    progress.slowest = () => runner.slowest?.();
    // Work on this thread would keep a handler from running, and so Ctrl-C from ending it.
    if (!command.runner && runner !== inlineRunner) for (const signal of SIGNALS) process.once(signal, interrupt);

    const take = (outcome: Outcome) => {
      progress.clear();
      return show(outcome, options, isSingle);
    };
    const advance = (steps: number) => progress.advance(steps);
    const onEnd = parts ? undefined : (isResumed: boolean) => (isResumed ? progress.skip() : advance(1));
    const run = async (job: Job) => {
      if (runner === inlineRunner && !parts && mayBeSlow(job)) runner = await spareThread();
      return parts ? parts.run(job, runner, advance) : runner.run(job);
    };
    const batch = { jobs, runner: { window: runner.window, run }, journal, listings, onEnd, take };
    const { status, totals, resumed } = await runBatch(batch);
    progress.stop();
    if (!isSingle && options.json) say(totalsText(totals));
    else if (!isSingle) await print(`\n${totalsText(totals)}\n`);
    if (resumed > 0) say(`${resumed} came from ${options.resume}.`);
    if (pages !== undefined && !(isSingle && totals.has('error'))) say(`The report is in ${join(pages, 'index.html')}`);
    return status;
  } finally {
    await tidy();
    journal?.close();
    if (count === undefined) process.stdin.destroy();
  }
}
