import type { HeldInput } from '../../game/input.js';
import { MoveFlags } from '../../game/move-flags.js';
import type { Observation } from '../../game/observation.js';
import type { Arrival } from '../../game/simulate.js';
import type { Snapshot } from '../../sim/world.js';
import type { Context } from '../context.js';
import { type Foothold, isRestful } from '../ground/foothold.js';
import type { PlanAction } from '../plan-action.js';
import type { PlanningContext } from '../planning-context.js';
/** A real state of a game that recorded inputs have led to from its parent's. A route is a chain of them. */
export interface Node<S = Snapshot> extends Arrival<S> {
  readonly parent: Node<S> | undefined;
  /** Absent for the first node, and where the inputs came from the search of raw inputs. */
  readonly action: PlanAction | undefined;
  readonly foothold: Foothold | undefined;
  readonly context: Context;
  /** Ticks from the first node, weighted by move. */
  readonly cost: number;
  /** Whether the first node of its chain is the level's start, so that it proves what can be reached. */
  readonly isFromStart: boolean;
}

export function firstNode<S>(planning: PlanningContext, saved: S, state: Observation, isFromStart = false): Node<S> {
  const [foothold, context] = [planning.footholds.locate(state), planning.contexts.of(state)];
  const [inputs, touched, parent, action] = [[], [], undefined, undefined];
  return { saved, state, inputs, did: 0, touched, parent, action, foothold, context, cost: 0, isFromStart };
}

export function nodeAfter<S>(
  planning: PlanningContext,
  parent: Node<S>,
  { saved, state, inputs, did, touched }: Arrival<S>,
  action?: PlanAction,
  weight = 1,
): Node<S> {
  const before = parent.state;
  const isSame =
    state.level.signals === before.level.signals &&
    state.level.unlocked === before.level.unlocked &&
    state.level.crates === before.level.crates &&
    state.abilities === before.abilities &&
    state.health === before.health &&
    state.key === before.key;
  return {
    saved,
    state,
    inputs,
    did: did | (parent.foothold?.platform.collider.moves ? MoveFlags.ride : 0),
    touched,
    parent,
    action,
    foothold: planning.footholds.locate(state),
    context: isSame ? parent.context : planning.contexts.of(state),
    cost: parent.cost + (state.tick - before.tick) * weight,
    isFromStart: parent.isFromStart,
  };
}

/** The nodes after `since`, or after the first, up to and including `last`. */
export function nodesTo<S>(last: Node<S>, since?: Node<S>): Node<S>[] {
  const chain: Node<S>[] = [];
  for (let node = last; node.parent && node !== since; node = node.parent) chain.push(node);
  return chain.reverse();
}

export function inputsTo<S>(last: Node<S>, since?: Node<S>): HeldInput[] {
  const inputs: HeldInput[] = [];
  for (const node of nodesTo(last, since)) for (const held of node.inputs) inputs.push(held);
  return inputs;
}

/** The foothold of a node, unless it is one that nobody stays on. */
export function footingOf({ foothold }: Node<unknown>): Foothold | undefined {
  return isRestful(foothold) ? foothold : undefined;
}

/** The last node with a footing, up to and including this one. */
export function lastFooting<S>(last: Node<S> | undefined): Node<S> | undefined {
  let node = last;
  while (node && !footingOf(node)) node = node.parent;
  return node;
}
