import { InputError } from '../level/input-error.js';
import { type Level, thingsOf } from '../level/level.js';
import type { Effort } from '../planner/effort.js';
import { PlanMap } from '../planner/map/plan-map.js';
import type { Move } from '../planner/plan-action.js';
import type { Profile } from '../sim/profile/profile.js';
import { World } from '../sim/world.js';
import type { Persona, PersonaName } from './persona.js';
import { PlanCache } from './plan-cache.js';
import { type PlayedRun, playRun } from './play-run.js';
import { checkOptions } from './read-persona.js';
import type { PlaytestResult } from './result.js';
import { Tally } from './tally.js';

export interface PlaytestOptions {
  /** A built-in name, or figures. Those that are left out are the `average` persona's. */
  readonly persona?: PersonaName | Partial<Persona>;
  readonly runs?: number;
  readonly seed?: number;
  readonly effort?: Effort;
  /** The moves to plan with, `BUILT_IN_MOVES` if absent. */
  readonly moves?: readonly Move[];
  /** Told of each run as it ends, with its inputs. */
  readonly onRun?: (run: PlayedRun) => void;
}

/** Gives the function that plays any run of a playtest by its number. Runs share plans, but none affects another. */
export function runPlayer(level: Level, profile: Profile, options: PlaytestOptions = {}): (run: number) => PlayedRun {
  const { persona, seed, effort } = checkOptions(options);
  if (thingsOf(level, 'goal').length === 0)
    throw new InputError('A playtest needs a goal, and the level has none. Name one with --goal COL,ROW or right.');
  const plans = new PlanCache(new PlanMap(level, profile, { moves: options.moves }).graph, persona, seed, effort);
  const world = new World(level, profile);
  const start = world.snapshot();
  return (run) => playRun(plans, world, start, run);
}

/** Plays a level many times with bots that have a persona's limits. The same seed gives the same result. */
export function playtest(level: Level, profile: Profile, options: PlaytestOptions = {}): PlaytestResult {
  const { persona, seed } = checkOptions(options);
  const { runs = 100, onRun } = options;
  if (!Number.isInteger(runs) || runs < 1) throw new RangeError(`A playtest needs at least 1 run, not ${runs}.`);
  const play = runPlayer(level, profile, options);
  const tally = new Tally(level.grid, profile.tick);
  for (let run = 0; run < runs; run++) {
    const played = play(run);
    tally.add(played.record);
    onRun?.(played);
  }
  return tally.result(persona, seed);
}
