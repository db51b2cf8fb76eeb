import { InputError } from '../level/input-error.js';
import type { Level } from '../level/level.js';
import type { Profile } from '../sim/profile/profile.js';
import type { Effort } from './effort.js';
import { findRoute, type RouteResult } from './find-route.js';
import type { Move } from './plan-action.js';
import { PlanningContext } from './planning-context.js';
import type { Weights } from './search/trials.js';
import { checkWeights } from './weights.js';

export interface PlanRouteOptions {
  /** The search's budget, `normal` if absent. */
  readonly effort?: Effort;
  /** The moves to plan with, `BUILT_IN_MOVES` if absent. */
  readonly moves?: readonly Move[];
  /** How much a tick of each move counts, by its name: `{ jump: 3 }` walks where it can. Absent moves count 1. */
  readonly weights?: Weights;
  /** Indices among the level's things, any of which ends the route. The goals if absent. */
  readonly to?: readonly number[];
}

/** One route from a level's start, replayed in a new world before it is returned. */
export function planRoute(level: Level, profile: Profile, { to, ...options }: PlanRouteOptions = {}): RouteResult {
  checkWeights(options.weights, options.moves);
  const stray = to?.find((thing) => !level.things[thing]);
  if (stray !== undefined) throw new InputError(`${level.name} has no thing ${stray}.`);
  return findRoute(new PlanningContext(level, profile), options, to);
}
