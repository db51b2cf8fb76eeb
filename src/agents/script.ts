import type { HeldInput, Input } from '../game/input.js';
import type { Foothold } from '../planner/ground/foothold.js';
import type { Edge } from '../planner/map/edge.js';
import type { Vec } from '../planner/map/units.js';
import { walkTo } from '../planner/moves/walk.js';
import type { Pilot, PlanAction } from '../planner/plan-action.js';
import type { PlanningContext } from '../planner/planning-context.js';
import { chainTo } from '../planner/route.js';
import { movesOf } from '../planner/search/did.js';
import type { Node } from '../planner/search/node.js';
import type { Observer } from './observer.js';

/** One action of a route that was made for one actor at one moment. Its places are in tiles. */
export interface Leg {
  readonly move: string;
  readonly from: Vec;
  readonly to: Vec;
  /** How far from `to` it may end for the next leg to be still worth trying. */
  readonly leeway: number;
  /** Whether the actor is safe where it begins, so that it can do something else instead. */
  readonly isOptional: boolean;
  start(): Pilot;
}

const LEEWAY = { exact: 1e-6, steered: 1.2 };
const LONGEST_LEG = 2000;

export function playBack(inputs: readonly HeldInput[]): Pilot {
  let [at, ticks] = [0, 0];
  return {
    steer(_state, input) {
      while (ticks >= (inputs[at]?.ticks ?? Infinity)) [at, ticks] = [at + 1, 0];
      const held = inputs[at];
      if (!held) return 'done';
      ticks++;
      input.buttons = held.buttons;
      input.aim = held.aim;
      return 'running';
    },
  };
}

function isSafe(foothold: Foothold | undefined): boolean {
  return foothold !== undefined && !foothold.platform.collider.thing.crumble;
}

/** The route that a search found. In the planner's own physics its inputs are played back; in others, its actions steer. */
export function legsTo(last: Node, { compiled }: PlanningContext, isExact: boolean): Leg[] {
  const feetOf = ({ state }: Node): Vec => ({ x: state.x, y: state.y - compiled.halfHeight });
  return chainTo(last).flatMap((node) => {
    const { parent, action, inputs } = node;
    if (!parent) return [];
    return {
      move: action?.move ?? movesOf(node.did, undefined)[0] ?? 'walk',
      from: feetOf(parent),
      to: feetOf(node),
      leeway: isExact ? LEEWAY.exact : node === last ? Infinity : LEEWAY.steered,
      isOptional: isSafe(parent.foothold),
      start: () => (isExact || !action ? playBack(inputs) : action.start()),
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

export function endsWell({ to, leeway }: Leg, x: number, feet: number): boolean {
  return Math.abs(x - to.x) <= leeway && Math.abs(feet - to.y) <= leeway;
}

/** Whether some legs work from just where the actor is now, in the terrain's world. `mayHurt` lets them cost health. */
export function rehearse(legs: readonly Leg[], observer: Observer, mayHurt: boolean): boolean {
  const { world, compiled } = observer.borrowTerrain();
  world.restore(observer.moment);
  const { state } = world.player;
  const { deaths, hits } = state;
  const input: Input = { buttons: 0, aim: 0 };
  for (const leg of legs) {
    const pilot = leg.start();
    for (let ticks = 0; ; ticks++) {
      input.buttons = input.aim = 0;
      const progress = pilot.steer(state, input);
      if (progress === 'done') break;
      if (progress === 'failed' || ticks > LONGEST_LEG) return false;
      world.step(input);
      observer.core.budget.spent++;
      if (state.deaths > deaths || (state.hits > hits && !mayHurt)) return false;
    }
    if (!endsWell(leg, state.x, state.y - compiled.halfHeight)) return false;
  }
  return true;
}
