import type { Level, TargetKind, Thing } from '../level/level.js';
import { cellOfThing } from '../level/places.js';
import type { Effort } from '../planner/effort.js';
import type { Move } from '../planner/plan-action.js';
import { confirmRoute } from '../planner/route.js';
import type { Profile } from '../sim/profile/profile.js';
import { COVER_PATIENCE, HEAD_START } from '../tuning/analysis.js';
import { CheckContext } from './check-context.js';
import { coverAfterRespawns } from './explore/respawns.js';
import { humanRoute, preferring } from './human-route.js';
import type { Answer, CheckResult, TargetResult } from './result.js';

function targetOf(level: Level, index: number, answer: Answer): TargetResult {
  const thing = level.things[index] as Thing;
  return { kind: thing.kind as TargetKind, thing: index, cell: cellOfThing(level.grid, thing), ...answer };
}

/** The verdict on a target that the searches are done with. Its route is tidied, and a goal's is played again from tick 0. */
export function verdictOn(checking: CheckContext, thing: number, spent: number): TargetResult {
  const { reach, planning, level, goals } = checking;
  const touch = reach.touches.get(thing);
  if (touch) {
    const route = checking.routes.to(checking.tidier.tidied(touch, thing));
    if (goals.includes(thing)) confirmRoute(planning, route, thing);
    return targetOf(level, thing, { verdict: 'reachable', route });
  }
  if (checking.bound.mayTouch(thing)) checking.refineBound();
  return checking.bound.mayTouch(thing)
    ? targetOf(level, thing, { verdict: 'unknown', spent })
    : targetOf(level, thing, { verdict: 'unreachable', shortfall: checking.bound.shortfallOf(thing) });
}

/** Searches for one route to any of some things. Gives the one that is touched, else one that is not ruled out. */
export function seekAny(checking: CheckContext, things: readonly number[], budget = checking.budget): number {
  const { graph, planning, isPossible } = checking;
  const search = graph.search({ until: 'any', things, budget, isPossible });
  let possible = things;
  const isAnyPossible = () => {
    search.abandon(possible.filter((thing) => !checking.bound.mayTouch(thing)));
    possible = possible.filter((thing) => checking.bound.mayTouch(thing));
    return possible.length > 0;
  };
  const perFoothold = planning.profile.grapple.enabled ? HEAD_START.withRope : HEAD_START.perFoothold;
  if (graph.run(search, HEAD_START.ticks + perFoothold * planning.footholds.all.length) !== 'met') {
    if (isAnyPossible() && graph.run(search, COVER_PATIENCE.refine) !== 'met') {
      checking.refineBound();
      if (isAnyPossible()) graph.run(search);
    }
  }
  const [[touched, node] = []] = search.goals.touched;
  // After an edit the graph may have a mended route already. This one is the same as a whole check's.
  if (touched !== undefined && node?.state.hits === 0) checking.reach.touches.set(touched, node);
  return (touched ?? possible[0] ?? things[0]) as number;
}

/** The best verdict that any of some things gets. */
export function reachAny(checking: CheckContext, things: readonly number[], budget?: number): TargetResult {
  const before = checking.spent;
  let thing = seekAny(checking, things, budget);
  if (!checking.reach.touches.has(thing)) {
    coverAfterRespawns(checking, { things, footholds: [] });
    thing = things.find((one) => checking.reach.touches.has(one)) ?? thing;
  }
  return verdictOn(checking, thing, checking.spent - before);
}

/** Only the route to the goal, or the proof that there is none. With `human`, it is one that a person can play. */
export function checkRoute(
  level: Level,
  profile: Profile,
  options: { readonly effort?: Effort; readonly moves?: readonly Move[]; readonly human?: boolean } = {},
): CheckResult {
  const checking = new CheckContext(level, profile, options.effort ?? 'normal', options.moves);
  const goal = checking.goals.length > 0 ? reachAny(checking, checking.goals) : undefined;
  const human =
    options.human && goal?.verdict === 'reachable' ? humanRoute(checking, goal.route, goal.thing, 'whole') : undefined;
  const result: CheckResult = {
    level,
    profile,
    verdict: goal?.verdict ?? 'no-goal',
    targets: goal ? [goal] : [],
    footholds: [],
    findings: [],
    areas: [],
    spent: { ticks: checking.spent, budget: checking.budget },
  };
  return human ? preferring(result, human) : result;
}
