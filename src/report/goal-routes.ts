import { bestGoalOf, type CheckResult, type GamePlay } from '../analysis/result.js';
import type { Route } from '../planner/route.js';

export interface GoalRoute {
  readonly of: 'person' | 'fastest';
  readonly title: string;
  readonly route: Route;
  readonly inGame?: GamePlay;
}

/** The routes to the goal in the order in which they are shown: a person's, and then the fastest. */
export function goalRoutesOf(result: CheckResult): GoalRoute[] {
  const { human } = result;
  const goal = bestGoalOf(result);
  const routes: GoalRoute[] = [];
  if (human?.found)
    routes.push({ of: 'person', title: 'To the goal, as a person would', route: human.route, inGame: human.inGame });
  if (goal && goal.route !== routes[0]?.route) {
    // The planner's route is only near the fastest, and a person's now and then beats it.
    const how = goal.route.ticks <= (routes[0]?.route.ticks ?? Infinity) ? 'the fastest found' : "the planner's own";
    routes.push({ of: 'fastest', title: `To the goal, ${how}`, route: goal.route, inGame: goal.inGame });
  }
  return routes;
}

export function hardSpotText({ human }: CheckResult): string | undefined {
  if (human?.found !== false) return undefined;
  return `No route for a person was found. The hard spot is from [${human.from.join(', ')}] to [${human.to.join(', ')}].`;
}
