import type { Level } from '../level/level.js';
import type { Profile } from '../sim/profile/profile.js';
import { type PathOptions, PlanMap, type PlanMapOptions } from './map/plan-map.js';
import type { RouteResult } from './route.js';
export interface PlanRouteOptions extends PathOptions, Pick<PlanMapOptions, 'moves' | 'weights'> {}

/** One route from a level's start, replayed in a new world before it is returned. */
export function planRoute(
  level: Level,
  profile: Profile,
  { moves, weights, ...path }: PlanRouteOptions = {},
): RouteResult {
  return new PlanMap(level, profile, { moves, weights }).findPath(path);
}
