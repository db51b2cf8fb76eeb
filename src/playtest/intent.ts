import type { Input } from '../game/input.js';
import type { LevelState } from '../level/level-state.js';
import type { Foothold } from '../planner/ground/foothold.js';
import { MoveFlags, movesOf } from '../planner/search/did.js';
import type { Node } from '../planner/search/node.js';
import type { Way } from './scout.js';
import { isRestful } from './waypoints.js';

/** One input for each tick. */
export type InputSequence = readonly Readonly<Input>[];

/** What a player means to do next: one manoeuvre with the walk up to it, as far as a foothold or the goal. */
export interface Intent {
  /** Should it still be in the air when these run out, it holds the last. */
  readonly tape: InputSequence;
  readonly moves: readonly string[];
  readonly to: Foothold | undefined;
  /** The thing that it is for, and the level as it should leave it. */
  readonly thing: number | undefined;
  readonly level: LevelState;
}

/** A landing may come this many seconds later than planned. */
export const OVERTIME = 0.75;

const STROLLING = MoveFlags.ride | MoveFlags.climb;

/** The beginning of some ways, each of which starts where the last one ends. The rest only shows that there is more. */
export function intentOf(ways: readonly Way[]): Intent | undefined {
  const tape: Readonly<Input>[] = [];
  const [first, last] = [ways[0]?.nodes[0] as Node, ways.at(-1)?.nodes.at(-1) as Node];
  let [did, thing]: [number, number | undefined] = [0, undefined];
  let stroll: Intent | undefined;
  for (const way of ways) {
    for (const node of way.nodes.slice(1)) {
      for (const held of node.inputs) for (let tick = 0; tick < held.ticks; tick++) tape.push(held);
      did |= node.did;
      if (node === way.nodes.at(-1)) thing ??= way.thing;
      const to = isRestful(node.foothold) ? node.foothold : undefined;
      if (!to && node !== last) continue;
      const intent = { tape, moves: movesOf(did & ~MoveFlags.ride, undefined), to, thing, level: node.snapshot.level };
      if (!first.foothold || did & ~STROLLING || thing !== undefined) return intent;
      // A plain walk is planned again halfway: before the braking at its end, and in time to see a jump coming.
      if (2 * tape.length >= last.snapshot.tick - first.snapshot.tick) stroll ??= { ...intent, tape: [...tape] };
      did = 0;
    }
  }
  return stroll;
}

/** The tape with its last input held for some ticks more. */
export function heldOn(tape: InputSequence, ticks: number): InputSequence {
  const last = { buttons: tape.at(-1)?.buttons ?? 0, aim: 0 };
  return [...tape, ...new Array<Input>(ticks).fill(last)];
}
