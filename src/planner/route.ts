import { type HeldInput, record } from '../game/input.js';
import { movesOf } from '../game/move-flags.js';
import type { Cell } from '../level/level.js';
import { cellAt } from '../level/places.js';
import { playInputs } from '../sim/play.js';
import type { PlanningContext } from './planning-context.js';
import { type Node, nodesTo } from './search/node.js';

/** One stretch of a route. */
export interface RouteStep {
  /** A jump that uses a dash lists both. */
  readonly moves: readonly string[];
  readonly startTick: number;
  readonly ticks: number;
  readonly from: Cell;
  readonly to: Cell;
}

/** Inputs that lead from where a search began to what it found, in one unbroken run. */
export interface Route {
  readonly ticks: number;
  readonly hurt: boolean;
  /** How often the player dies on the way, and goes on from a respawn. Absent if never. */
  readonly deaths?: number;
  readonly steps: readonly RouteStep[];
  readonly inputs: readonly HeldInput[];
}

const GOES_ON = ['walk', 'climb', 'wait', 'ride'];

/** The cell that holds the feet of a body whose middle is at a place. */
export function cellOfFeet(
  { level, compiled }: PlanningContext,
  { x, y }: { readonly x: number; readonly y: number },
): Cell {
  return cellAt(level.grid, x, y - compiled.halfHeight + 0.05);
}

/** A step runs from foothold to foothold, so a swing or a run of raw inputs is one. A long walk is one too. */
export function routeTo<S>(planning: PlanningContext, last: Node<S>, since?: Node<S>): Route {
  const cellOf = ({ state }: Node<S>): Cell => cellOfFeet(planning, state);
  const chain = nodesTo(last, since);
  const first = chain[0]?.parent ?? last;
  const inputs: HeldInput[] = [];
  const steps: RouteStep[] = [];
  let [from, did, name]: [Node<S>, number, string | undefined] = [first, 0, undefined];
  for (const node of chain) {
    for (const held of node.inputs) record(inputs, held, held.ticks);
    did |= node.did;
    name ??= node.action?.move;
    if (!node.foothold && node !== last) continue;
    const moves = movesOf(did, name);
    const startTick = from.state.tick - first.state.tick;
    const ticks = node.state.tick - from.state.tick;
    const before = steps.at(-1);
    if (before && moves.length === 1 && GOES_ON.includes(moves[0] as string) && before.moves.join() === moves.join()) {
      steps[steps.length - 1] = { ...before, ticks: before.ticks + ticks, to: cellOf(node) };
    } else steps.push({ moves, startTick, ticks, from: cellOf(from), to: cellOf(node) });
    [from, did, name] = [node, 0, undefined];
  }
  const deaths = last.state.deaths - first.state.deaths;
  return {
    ticks: last.state.tick - first.state.tick,
    hurt: last.state.hits > first.state.hits,
    ...(deaths > 0 && { deaths }),
    steps,
    inputs,
  };
}

/** Plays a route once more from tick 0 in a new world. If that differs from what the search saw, the fault is ours. */
export function confirmRoute({ level, profile }: PlanningContext, route: Route, thing: number): void {
  const { reached, ticks, hurt } = playInputs(level, profile, route.inputs, thing, route.deaths);
  if (!reached || ticks !== route.ticks || hurt !== route.hurt) {
    throw new Error(`A route of ${route.ticks} ticks to thing ${thing} of ${level.name} did not replay.`);
  }
}

/** `spent` is in simulated ticks. Not finding a route is no proof that there is none. */
export type RouteResult = { readonly spent: number } & (
  | { readonly status: 'found'; readonly thing: number; readonly route: Route }
  | { readonly status: 'not-found' }
);
