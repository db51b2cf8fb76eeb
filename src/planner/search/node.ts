import type { HeldInput } from '../../game/input.js';
import type { ActorState } from '../../sim/actor/actor-state.js';
import type { Snapshot } from '../../sim/world.js';
import type { Foothold } from '../ground/foothold.js';
import type { PlanAction } from '../plan-action.js';
import type { Context } from './context.js';

/** A real state of the world that recorded inputs have led to. A route is a chain of them. */
export interface Node {
  readonly parent: Node | undefined;
  /** Absent for the first node, and where the inputs came from the search of raw inputs. */
  readonly action: PlanAction | undefined;
  readonly inputs: readonly HeldInput[];
  /** What the controller did on the way from the parent, as bits of `Did`. */
  readonly did: number;
  readonly snapshot: Snapshot;
  readonly state: Readonly<ActorState>;
  readonly foothold: Foothold | undefined;
  readonly context: Context;
  /** Ticks from the start, weighted by move. */
  readonly cost: number;
}
