import { playInputs } from '../sim/play.js';
import { budgetOf, type Effort, runWithin } from './effort.js';
import type { PlanningContext } from './planning-context.js';
import { type Route, routeTo } from './route.js';
import { Search, type SearchOptions } from './search/search.js';

export interface RouteOptions extends Omit<SearchOptions, 'from'> {
  readonly effort?: Effort;
}

/** `spent` is in simulated ticks. Not finding a route is no proof that there is none. */
export type RouteResult = { readonly spent: number } & (
  | { readonly status: 'found'; readonly thing: number; readonly route: Route }
  | { readonly status: 'not-found' }
);

/** Plays a route once more from tick 0 in a new world. If that differs from what the search saw, the fault is ours. */
export function confirmRoute({ level, profile }: PlanningContext, route: Route, thing: number): void {
  const { reached, ticks, hurt } = playInputs(level, profile, route.inputs, thing);
  if (!reached || ticks !== route.ticks || hurt !== route.hurt) {
    throw new Error(`A route of ${route.ticks} ticks to thing ${thing} of ${level.name} did not replay.`);
  }
}

/** One route from the start to any of some things, by default the goals, played again in a new world. */
export function findRoute(
  planning: PlanningContext,
  options: RouteOptions = {},
  things?: readonly number[],
): RouteResult {
  const goals = things ?? planning.level.things.flatMap(({ kind }, index) => (kind === 'goal' ? [index] : []));
  if (goals.length === 0) return { status: 'not-found', spent: 0 };
  const search = new Search(planning, { until: 'any', things: goals }, options);
  runWithin(search, budgetOf(planning, options.effort ?? 'normal'));
  const [first] = search.goals.touched;
  if (!first) return { status: 'not-found', spent: search.spent };
  const route = routeTo(planning, first[1]);
  confirmRoute(planning, route, first[0]);
  return { status: 'found', thing: first[0], route, spent: search.spent };
}
