import { movesOf } from '../game/move-flags.js';
import { playback } from '../game/pilot.js';
import type { Steps } from '../game/steps.js';
import { type Context, hasAllOf } from '../planner/context.js';
import type { Foothold } from '../planner/ground/foothold.js';
import { type Edge, moveOf } from '../planner/map/edge.js';
import { playInSlices } from '../planner/map/slices.js';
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

/** What is asked of a rehearsal, besides that each leg ends where it should. */
export interface Check {
  readonly mayHurt?: boolean;
  /** The keys and switches that it must end with. */
  readonly context?: Context;
}

type Stage = Pick<ShadowObserver, 'standIn' | 'graph' | 'moment'>;

/** Whether some legs work from a moment. */
export function* rehearsal(
  legs: readonly Leg[],
  { standIn, graph, moment }: Stage,
  { mayHurt, context }: Check,
): Steps<boolean> {
  standIn.restore(moment);
  for (const leg of legs) {
    const { end } = yield* playInSlices(standIn, { pilot: leg.start(), limit: LONGEST_LEG, mayHurt }, graph.budget);
    if (typeof end === 'string' || !endsWell(leg, end.state.x, end.state.y - graph.planning.compiled.halfHeight))
      return false;
  }
  return !context || hasAllOf(graph.planning.contexts.of(standIn.observe()), context);
}

/** The same from just where the actor is now. Undefined if they have worked as far as this frame has room for. */
export function rehearse(legs: readonly Leg[], observer: ShadowObserver, check: Check): boolean | undefined {
  const { budget } = observer.map;
  return budget.hasRoom ? budget.resultOf(rehearsal(legs, observer, check)) : undefined;
}
