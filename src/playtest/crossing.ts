import { MoveFlags, movesOf } from '../game/move-flags.js';
import type { Pin } from '../game/observation.js';
import type { Foothold } from '../planner/ground/foothold.js';
import { footingOf, lastFooting, type Node, nodesTo } from '../planner/search/node.js';
import { MENDING } from '../tuning/playtests.js';

/** From one hold, the ground or a rope, to the next. */
export interface Flight {
  /** Where it let go, and the ticks for which it had hung there. */
  readonly from: Node;
  readonly hung: number;
  readonly nodes: readonly Node[];
}

/** A way by rope from one foothold to another, as it was once found. A player mends it to fit, and does not search anew. */
export interface Crossing {
  /** The last steps on the platform that it leaves. */
  readonly runUp: readonly Node[];
  readonly flights: readonly Flight[];
  readonly moves: readonly string[];
  readonly to: Foothold | undefined;
}

const apart = (one: Pin | undefined, other: Pin | undefined): number =>
  one && other ? Math.abs(one.x - other.x) + Math.abs(one.y - other.y) : Infinity;

/** Whether two ropes hang from much the same place. */
export const isSameHook = (one: Pin | undefined, other: Pin | undefined): boolean =>
  apart(one, other) < MENDING.sameHook;

/** The flight from the hook that is nearest to one. A crossing may use both ends of a small block. */
export function flightFrom({ flights }: Crossing, hook: Pin | undefined): Flight | undefined {
  const distances = flights.map(({ from }) => apart(hookOf(from), hook));
  const least = Math.min(...distances);
  return least < MENDING.sameHook ? flights[distances.lastIndexOf(least)] : undefined;
}

export const hookOf = (node: Node | undefined): Pin | undefined => node?.state.rope?.pins[0];

function isHanging(node: Node): boolean {
  const [hook, before] = [hookOf(node), hookOf(node.parent)];
  return !!hook && hook.x === before?.x && hook.y === before.y;
}

function runUpTo(launch: Node): Node[] {
  const steps: Node[] = [];
  const platform = footingOf(launch)?.platform;
  for (let node = launch; platform && node.parent?.foothold?.platform === platform; node = node.parent)
    if (steps.unshift(node) === MENDING.runUpSteps) break;
  return steps;
}

/** The way to a node from the last footing before it, if a rope is used on it. */
export function crossingTo(end: Node): Crossing | undefined {
  const nodes = nodesTo(end, lastFooting(end.parent));
  const launch = nodes[0]?.parent;
  if (!launch || ![launch, ...nodes].some(hookOf)) return undefined;
  const flights: { from: Node; hung: number; nodes: Node[] }[] = [];
  let tied = launch;
  for (const node of nodes) {
    if (isHanging(node)) continue;
    const from = node.parent as Node;
    if (from === launch || hookOf(from)) flights.push({ from, hung: from.state.tick - tied.state.tick, nodes: [] });
    flights.at(-1)?.nodes.push(node);
    tied = node;
  }
  const moves = movesOf(nodes.reduce((did, node) => did | node.did, 0) & ~MoveFlags.ride);
  return { runUp: runUpTo(launch), flights, moves, to: footingOf(end) };
}
