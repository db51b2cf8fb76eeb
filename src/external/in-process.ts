import { type CheckOptions, check as checkLevel } from '../analysis/check.js';
import { checkRoute as checkLevelRoute } from '../analysis/check-route.js';
import type { CheckResult } from '../analysis/result.js';
import type { Cell, Level } from '../level/level.js';
import { checkEffort, type Effort } from '../planner/effort.js';
import { type PlaytestOptions, playtest as playtestLevel } from '../playtest/playtest.js';
import { checkOptions } from '../playtest/read-persona.js';
import type { PlaytestResult } from '../playtest/result.js';
import type { Profile } from '../sim/profile/profile.js';
import { checkGame } from './check-game.js';
import { linkTo, type NewGame } from './external-game.js';
import { Session } from './link/session.js';
import { runNow, type Work } from './link/work.js';
import { playtestGame } from './playtest-game.js';
import type { GameOptions } from './start-search.js';

export interface ExternalOptions {
  /** The budget, in the game's ticks: `normal` if absent. */
  readonly effort?: Effort;
  /** Stands in for the `tiles` and `targets` that the game leaves out. */
  readonly level?: Level;
  /** A cell to ask about in place of the game's goal, or `none` if it is meant to have none. */
  readonly goal?: Cell | 'none';
}

function inProcess<Result>(
  newGame: NewGame,
  { effort, level, goal }: ExternalOptions,
  work: (session: Session, options: GameOptions) => Work<Result>,
): Result {
  const session = runNow(Session.open({ open: () => linkTo(newGame()) }));
  return runNow(work(session, { effort: effort && checkEffort(effort), goal, given: level && { level, notes: [] } }));
}

/** A verdict for every target and foothold of a level, and what a designer should know of it. */
export function check(level: Level, profile: Profile, options?: CheckOptions): CheckResult;
/** The same in your own game. A target that is `reachable` has the game's inputs in `inGame`, and any other is `unknown`. */
export function check(newGame: NewGame, options?: ExternalOptions): CheckResult;
export function check(
  subject: Level | NewGame,
  second?: Profile | ExternalOptions,
  options?: CheckOptions,
): CheckResult {
  if (typeof subject !== 'function') return checkLevel(subject, second as Profile, options);
  return inProcess(subject, (second ?? {}) as ExternalOptions, (session, given) => checkGame(session, given, true))
    .result;
}

type RouteOptions = Parameters<typeof checkLevelRoute>[2];

/** Only the route to the goal, or the proof that there is none. */
export function checkRoute(level: Level, profile: Profile, options?: RouteOptions): CheckResult;
/** Only the route to the goal, in your own game. */
export function checkRoute(newGame: NewGame, options?: ExternalOptions): CheckResult;
export function checkRoute(
  subject: Level | NewGame,
  second?: Profile | ExternalOptions,
  options?: RouteOptions,
): CheckResult {
  if (typeof subject !== 'function') return checkLevelRoute(subject, second as Profile, options);
  return inProcess(subject, (second ?? {}) as ExternalOptions, (session, given) => checkGame(session, given, false))
    .result;
}

type GameRuns = ExternalOptions & Pick<PlaytestOptions, 'persona' | 'runs' | 'seed'>;

/** Plays a level many times with bots that have a persona's limits. The same seed gives the same result. */
export function playtest(level: Level, profile: Profile, options?: PlaytestOptions): PlaytestResult;
/** The same in your own game, which need not repeat itself. */
export function playtest(newGame: NewGame, options?: GameRuns): PlaytestResult;
export function playtest(
  subject: Level | NewGame,
  second?: Profile | GameRuns,
  options?: PlaytestOptions,
): PlaytestResult {
  if (typeof subject !== 'function') return playtestLevel(subject, second as Profile, options);
  const { runs = 100, ...rest } = (second ?? {}) as GameRuns;
  if (!Number.isInteger(runs) || runs < 1) throw new RangeError(`A playtest needs at least 1 run, not ${runs}.`);
  const { persona, seed } = checkOptions(rest);
  return inProcess(subject, rest, (session, given) => playtestGame(session, { ...given, persona, seed, runs })).result;
}
