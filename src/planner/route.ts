import { type HeldInput, record } from '../game/input.js';
import type { Cell } from '../level/level.js';
import { cellAt } from '../level/places.js';
import type { PlanningContext } from './planning-context.js';
import { movesOf } from './search/did.js';
import type { Node } from './search/node.js';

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
  readonly steps: readonly RouteStep[];
  readonly inputs: readonly HeldInput[];
}

/** The nodes from the first of a search to this one. */
export function chainTo(last: Node): Node[] {
  const chain: Node[] = [];
  for (let node: Node | undefined = last; node; node = node.parent) chain.push(node);
  return chain.reverse();
}

const GOES_ON = ['walk', 'climb', 'wait', 'ride'];

/** A step runs from foothold to foothold, so a swing or a run of raw inputs is one. A long walk is one too. */
export function routeTo(planning: PlanningContext, last: Node): Route {
  const { grid } = planning.level;
  const cellOf = ({ state }: Node): Cell => cellAt(grid, state.x, state.y - planning.compiled.halfHeight + 0.05);
  const [first, ...chain] = chainTo(last) as [Node, ...Node[]];
  const inputs: HeldInput[] = [];
  const steps: RouteStep[] = [];
  let [from, did, name]: [Node, number, string | undefined] = [first, 0, undefined];
  for (const node of chain) {
    for (const held of node.inputs) record(inputs, held, held.ticks);
    did |= node.did;
    name ??= node.action?.move;
    if (!node.foothold && node !== last) continue;
    const moves = movesOf(did, name);
    const startTick = from.snapshot.tick - first.snapshot.tick;
    const ticks = node.snapshot.tick - from.snapshot.tick;
    const before = steps.at(-1);
    if (before && moves.length === 1 && GOES_ON.includes(moves[0] as string) && before.moves.join() === moves.join()) {
      steps[steps.length - 1] = { ...before, ticks: before.ticks + ticks, to: cellOf(node) };
    } else steps.push({ moves, startTick, ticks, from: cellOf(from), to: cellOf(node) });
    [from, did, name] = [node, 0, undefined];
  }
  return { ticks: last.snapshot.tick - first.snapshot.tick, hurt: last.state.hits > first.state.hits, steps, inputs };
}
