import { movesOf } from '../game/move-flags.js';
import type { Observation } from '../game/observation.js';
import { playback } from '../game/pilot.js';
import { simulate } from '../game/simulate.js';
import type { Foothold } from '../planner/ground/foothold.js';
import { type Edge, moveOf } from '../planner/map/edge.js';
import type { Vec } from '../planner/map/units.js';
import { walkTo } from '../planner/moves/walk.js';
import type { PlanAction } from '../planner/plan-action.js';
import type { PlanningContext } from '../planner/planning-context.js';
import { type Node, nodesTo } from '../planner/search/node.js';
import { endsWell, type Leg } from './legs.js';
import type { ShadowObserver } from './shadow-observer.js';

const LEEWAY = { exact: 1e-6, steered: 1.2 };
const LONGEST_LEG = 2000;

function isSafe(foothold: Foothold | undefined): boolean {
  return foothold !== undefined && !foothold.platform.collider.thing.crumble;
}

/** The route that a search found. In the planner's own physics its inputs are played back; in others, its actions steer. */
export function legsTo(last: Node, { compiled }: PlanningContext, isExact: boolean): Leg[] {
  const feetOf = ({ state }: Node): Vec => ({ x: state.x, y: state.y - compiled.halfHeight });
  return nodesTo(last).map((node) => {
    const { action, inputs } = node;
    const parent = node.parent as Node;
    return {
      move: moveOf({ move: action?.move ?? (movesOf(node.did)[0] as string), did: node.did }),
      from: feetOf(parent),
      to: feetOf(node),
      leeway: isExact ? LEEWAY.exact : node === last ? Infinity : LEEWAY.steered,
      isOptional: isSafe(parent.foothold),
      start: () => (isExact || !action ? playback(inputs) : action.start()),
    };
  });
}

/** Some edges of a map in a row, whose actions are known, with their walks joined. */
export function legsAlong(edges: readonly Edge[], planning: PlanningContext): Leg[] {
  const legs: Leg[] = [];
  for (const { from, to, move, action } of edges) {
    const walked = move === 'walk' && legs.at(-1)?.move === 'walk' ? legs.pop() : undefined;
    const taken = walked ? walkTo(planning, to, 0) : (action as PlanAction);
    const isOptional = walked?.isOptional ?? isSafe(from);
    legs.push({ move, from: walked?.from ?? from, to, leeway: LEEWAY.steered, isOptional, start: () => taken.start() });
  }
  return legs;
}

/** Where some legs end from just where the actor is now, if they work. `mayHurt` lets them cost health. */
export function rehearse(legs: readonly Leg[], observer: ShadowObserver, mayHurt: boolean): Observation | undefined {
  const { standIn, graph, map } = observer;
  standIn.restore(observer.moment);
  for (const leg of legs) {
    const { end, ticks } = simulate(standIn, { pilot: leg.start(), limit: LONGEST_LEG, mayHurt });
    map.budget.spent += ticks;
    if (typeof end === 'string' || !endsWell(leg, end.state.x, end.state.y - graph.planning.compiled.halfHeight))
      return undefined;
  }
  return standIn.observe();
}
