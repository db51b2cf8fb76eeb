import { record } from '../../game/input.js';
import { MoveFlags } from '../../game/move-flags.js';
import type { PlanningContext } from '../../planner/planning-context.js';
import { type Route, routeTo } from '../../planner/route.js';
import { type Node, nodesTo } from '../../planner/search/node.js';

/** About one landing in so many keeps its route for others to begin with. */
const ONE_IN = 16;

/** A landing ends a step whatever follows it, so a route can be cut there. */
function isJunction({ foothold, did, state }: Node): boolean {
  return foothold !== undefined && (did & MoveFlags.jump) !== 0 && (state.tick >> 6) % ONE_IN === 0;
}

/** Makes routes that share their beginnings, since a long level's targets would each repeat most of the level. */
export class Routes {
  private readonly known = new Map<Node, Route>();

  constructor(
    private readonly planning: PlanningContext,
    start: Node,
  ) {
    this.known.set(start, routeTo(planning, start));
  }

  to(last: Node): Route {
    let since = last;
    while (since.parent && !this.known.has(since)) since = since.parent;
    let route = this.known.get(since) as Route;
    for (const node of nodesTo(last, since)) {
      if (node !== last && !isJunction(node)) continue;
      route = joined(route, routeTo(this.planning, node, since));
      if (isJunction(node)) this.known.set(node, route);
      since = node;
    }
    return route;
  }
}

function joined(first: Route, next: Route): Route {
  const inputs = [...first.inputs];
  for (const held of next.inputs) record(inputs, held, held.ticks);
  const steps = next.steps.map((step) => ({ ...step, startTick: step.startTick + first.ticks }));
  const deaths = (first.deaths ?? 0) + (next.deaths ?? 0);
  return {
    ticks: first.ticks + next.ticks,
    hurt: first.hurt || next.hurt,
    ...(deaths > 0 && { deaths }),
    steps: first.steps.concat(steps),
    inputs,
  };
}
