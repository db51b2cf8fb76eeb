import { record } from '../../game/input.js';
import type { PlanningContext } from '../../planner/planning-context.js';
import { type Route, routeTo } from '../../planner/route.js';
import { MoveFlags } from '../../planner/search/did.js';
import type { Node } from '../../planner/search/node.js';

/** About one landing in so many keeps its route for others to begin with. */
const ONE_IN = 16;

/** A landing ends a step whatever follows it, so a route can be cut there. */
function isJunction({ foothold, did, snapshot }: Node): boolean {
  return foothold !== undefined && (did & MoveFlags.jump) !== 0 && (snapshot.tick >> 6) % ONE_IN === 0;
}

/** Makes routes that share their beginnings, since a long level's targets would each repeat most of the level. */
export class Routes {
  private readonly known = new Map<Node, Route>();

  constructor(private readonly planning: PlanningContext) {}

  to(last: Node): Route {
    const chain: Node[] = [];
    let start = last;
    for (; start.parent && !this.known.has(start); start = start.parent) chain.push(start);
    let route = this.known.get(start) ?? routeTo(this.planning, start);
    let collider: Node = { ...start, parent: undefined };
    for (const node of chain.reverse()) {
      collider = { ...node, parent: collider };
      if (node !== last && !isJunction(node)) continue;
      route = joined(route, routeTo(this.planning, collider));
      if (isJunction(node)) this.known.set(node, route);
      collider = { ...node, parent: undefined };
    }
    return route;
  }
}

function joined(first: Route, next: Route): Route {
  const inputs = [...first.inputs];
  for (const held of next.inputs) record(inputs, held, held.ticks);
  const steps = next.steps.map((step) => ({ ...step, startTick: step.startTick + first.ticks }));
  return { ticks: first.ticks + next.ticks, hurt: first.hurt || next.hurt, steps: first.steps.concat(steps), inputs };
}
