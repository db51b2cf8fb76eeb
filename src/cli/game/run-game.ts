import { join } from 'node:path';
import { failureOf, withLevelName } from '../../batch/failure.js';
import { type Outcome, type OutputPlace, Status } from '../../batch/job.js';
import { uniqueNames } from '../../batch/unique-names.js';
import { writeFiles } from '../../batch/write-files.js';
import { Session } from '../../external/link/session.js';
import type { Work } from '../../external/link/work.js';
import type { GameOptions } from '../../external/start-search.js';
import { LevelOpener } from '../../formats/open/level-opener.js';
import { labelOf } from '../../formats/replay/replay-file.js';
import { counted } from '../../formats/wording.js';
import { InputError } from '../../level/input-error.js';
import { DISK, withSlashes } from '../../node/disk.js';
import { withGame } from '../../node/game/with-game.js';
import type { IndexRow } from '../../report/pages/index-page.js';
import { totalsText } from '../../report/summary.js';
import type { Terminal } from '../../report/terminal-map.js';
import type { CheckFlags } from '../options.js';
import { print, say, terminalOf } from '../output.js';
import { Progress } from '../progress.js';
import { type LevelCommand, listingsOf, show } from '../run-levels.js';

/** One level of a game, and what is wanted of it. */
export interface GameJob extends GameOptions {
  readonly file: string;
  readonly levelName?: string;
  readonly terminal?: Terminal;
  readonly output?: OutputPlace;
}

export interface GameCommand extends Pick<LevelCommand, 'placeOf' | 'wholeProjects' | 'hasPages' | 'figures'> {
  play(session: Session, job: GameJob): Work<Outcome>;
}

/** What reports name in place of a level's file. The command itself may hold what should not be passed around. */
const NO_FILE = 'game';
const EACH_LEVEL = '*';

const REFUSED = {
  queue: 'A queued job never starts a program.',
  resume: 'Foothold cannot tell whether a game has changed since.',
  watch: 'Foothold does not know the files of a game.',
  fixes: 'Foothold cannot change a game.',
  abilities: 'Take a button away with --without instead.',
  start: 'A proof begins where the game resets.',
} as const;

/** Opens the level file that stands in for what a game's hello leaves out. */
export async function hintsOf(files: readonly string[], options: Partial<CheckFlags>): Promise<GameOptions> {
  for (const [name, why] of Object.entries(REFUSED))
    if (options[name as keyof typeof REFUSED]) throw new InputError(`--${name} cannot be used with --game. ${why}`);
  const [file, second] = files;
  if (second !== undefined)
    throw new InputError('A game plays one level file at a time. For several, have its hello list "levels".');
  const { effort, goal, human, profile: named, set } = options;
  const level = options.level === EACH_LEVEL || /\.(txt|tmx|tmj)$/i.test(file ?? '') ? undefined : options.level;
  const opener = new LevelOpener({ ...options, level, without: undefined }, DISK);
  const read = file === undefined ? undefined : await opener.read({ file }, true);
  const unjudged = read?.demands.expect?.length ? ["The config's expectations are not judged in a game."] : [];
  const given = read && { level: read.level, notes: [...read.notes, ...unjudged] };
  const profile = named || set ? (await opener.open({ file: NO_FILE, text: 'S\n#' })).profile : undefined;
  return { effort, goal, human, given, profile };
}

/** Runs a command on a game's level, or on each of them, and gives the worst exit status. */
export async function runGame(files: readonly string[], options: CheckFlags, command: GameCommand): Promise<Status> {
  const hints = await hintsOf(files, options);
  const file = files[0] ?? NO_FILE;
  const { game = '', gameTimeout: patience, jobs: copies, timeout, without, out, level } = options;
  const wantsAll = files.length === 0 && (level === EACH_LEVEL || (level === undefined && command.wholeProjects));
  const nameFor = uniqueNames();
  const rows: IndexRow[] = [];
  const totals = new Map<string, number>();
  const progress = await Progress.start(1);
  let status: Status = Status.passed;

  /** Gives the names of the game's levels instead, if they are all wanted and not yet known. */
  async function playLevel(levelName: string | undefined, isSingle: boolean): Promise<readonly string[]> {
    const terminal = !options.json && (isSingle || options.details) ? terminalOf() : undefined;
    const output =
      out === undefined ? undefined : command.placeOf(withSlashes(out), nameFor(levelName ?? NO_FILE), isSingle);
    const job = { ...hints, file, levelName, name: levelName ?? hints.given?.level.name, terminal, output };
    const began = performance.now();
    const copy = { command: game, levelName, isNameShared: files.length > 0, without, copies, patience, timeout };
    let outcome: Outcome;
    try {
      const played = await withGame(copy, function* (source) {
        const session = yield* Session.open(source);
        const { levels = [] } = session.hello;
        if (wantsAll && isSingle && levels.length > 1) return levels;
        progress.slowest = () => ({
          label: labelOf(job),
          stage: `${session.stage}, ${counted(session.spent, 'tick')}`,
          seconds: (performance.now() - began) / 1000,
        });
        return yield* command.play(session, job);
      });
      if (Array.isArray(played)) return played;
      outcome = played;
      if (output) await writeFiles(output, outcome);
    } catch (error) {
      outcome = failureOf(file, error);
    }
    progress.slowest = () => undefined;
    progress.clear();
    outcome = withLevelName(outcome, levelName);
    const { verdict } = outcome.summary;
    totals.set(verdict, (totals.get(verdict) ?? 0) + 1);
    rows.push({ ...outcome.summary, page: verdict === 'error' ? undefined : output?.main });
    if (outcome.status > status) status = outcome.status;
    await show(outcome, options, isSingle);
    return [];
  }

  try {
    const pages = command.hasPages ? out : undefined;
    const listings = await listingsOf(options, undefined, command.figures);
    const names = await playLevel(level === EACH_LEVEL ? undefined : level, true);
    if (names.length > 0) listings.push(...(await listingsOf({}, pages, command.figures)));
    for (const name of names) await playLevel(name, false);
    for (const listing of listings) listing(rows);
    if (names.length > 0 && options.json) say(totalsText(totals));
    else if (names.length > 0) await print(`\n${totalsText(totals)}\n`);
    if (pages !== undefined && (names.length > 0 || !totals.has('error')))
      say(`The report is in ${join(pages, 'index.html')}`);
    return status;
  } finally {
    progress.stop();
  }
}
