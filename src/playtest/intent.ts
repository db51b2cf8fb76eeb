import type { Input } from '../game/input.js';
import { MoveFlags, movesOf } from '../game/move-flags.js';
import type { Pin } from '../game/observation.js';
import type { LevelState } from '../level/level-state.js';
import { type Foothold, isRestful } from '../planner/ground/foothold.js';
import { type Node, nodesTo } from '../planner/search/node.js';
import { type Crossing, crossingTo, hookOf } from './crossing.js';
import type { Path } from './pathfinder.js';

/** One input for each tick. */
export type InputSequence = readonly Readonly<Input>[];

/** What a player means to do next: one manoeuvre with the walk up to it, as far as a foothold, a rope or the goal. */
export interface Intent {
  /** Should it still be in the air when these run out, it holds the last. */
  readonly sequence: InputSequence;
  readonly moves: readonly string[];
  readonly to: Foothold | undefined;
  /** The thing that it is for, and the level as it should leave it. */
  readonly thing: number | undefined;
  readonly level: LevelState;
  /** The way by rope that it is a part of. It then ends at `to`, or on a `hook`, or only waits, as for the right part of a swing. */
  readonly crossing?: Crossing;
  readonly hook?: Pin;
  readonly isWaiting?: boolean;
}

/** A landing may come this many seconds later than planned. */
export const OVERTIME = 0.75;

const STROLLING = MoveFlags.ride | MoveFlags.climb;

/** Slips will have spoilt the rest of a way by rope by the time that the next one is tied. */
function toFirstRope(intent: Intent, end: Node, first: Node): Intent | undefined {
  const crossing = crossingTo(end);
  const held = crossing?.flights[0]?.nodes.at(-1);
  if (!held) return undefined;
  const { tick, level } = held.state;
  return {
    ...intent,
    sequence: intent.sequence.slice(0, tick - first.state.tick),
    level,
    crossing,
    hook: hookOf(held),
  };
}

/** The beginning of some ways, each of which starts where the last one ends. The rest only shows that there is more. */
export function intentOf(ways: readonly Path[]): Intent | undefined {
  const sequence: Readonly<Input>[] = [];
  const last = ways.at(-1)?.end as Node;
  const first = nodesTo(ways[0]?.end as Node)[0]?.parent ?? (ways[0]?.end as Node);
  let [did, thing]: [number, number | undefined] = [0, undefined];
  let stroll: Intent | undefined;
  for (const way of ways) {
    for (const node of nodesTo(way.end)) {
      for (const held of node.inputs) for (let tick = 0; tick < held.ticks; tick++) sequence.push(held);
      did |= node.did;
      if (node === way.end) thing ??= way.thing;
      const to = isRestful(node.foothold) ? node.foothold : undefined;
      if (!to && node !== last) continue;
      const intent = { sequence, moves: movesOf(did & ~MoveFlags.ride), to, thing, level: node.state.level };
      if (thing === undefined && way === ways[0]) {
        const roped = toFirstRope(intent, node, first);
        if (roped) return roped;
      }
      if (!first.foothold || did & ~STROLLING || thing !== undefined) return intent;
      // A plain walk is planned again halfway: before the braking at its end, and in time to see a jump coming.
      if (2 * sequence.length >= last.state.tick - first.state.tick) stroll ??= { ...intent, sequence: [...sequence] };
      did = 0;
    }
  }
  return stroll;
}

/** The tape with its last input held for some ticks more. */
export function heldOn(sequence: InputSequence, ticks: number): InputSequence {
  const last = { buttons: sequence.at(-1)?.buttons ?? 0, aim: 0 };
  return [...sequence, ...new Array<Input>(ticks).fill(last)];
}
