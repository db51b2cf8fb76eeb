import { kindOf } from '../../level/kinds.js';
import type { Box } from '../../level/level.js';
import { sweptBoundsOf } from '../../level/places.js';
import type { ActorState } from '../../sim/actor/actor-state.js';
import { Can } from '../../sim/actor/compiled-profile.js';
import type { Foothold } from '../ground/foothold.js';
import type { PlanningContext } from '../planning-context.js';
import { STILL } from '../steering.js';
import type { Contexts } from './context.js';
import type { Node } from './node.js';

/** What a search is for: one route to `any` of these, or a route to each of them. */
export interface Objective {
  readonly until: 'any' | 'all';
  /** Indices among the level's things. */
  readonly things?: readonly number[];
  /** With `any`, a foothold counts only once the actor stands still on it. */
  readonly footholds?: readonly Foothold[];
}

export function isStanding(foothold: Foothold, state: Readonly<ActorState>): boolean {
  return state.climbing || (state.grounded && (foothold.platform.collider.moves || Math.abs(state.vx) < STILL));
}

/** What a search still wants, and the nodes at which it got the rest. */
export class Goals {
  readonly things: Set<number>;
  readonly footholds: Set<Foothold>;
  readonly touched = new Map<number, Node>();
  /** For `any`: the node that met the objective. */
  found: Node | undefined;
  readonly isForAny: boolean;

  constructor(
    private readonly planning: PlanningContext,
    private readonly contexts: Contexts,
    objective: Objective,
  ) {
    this.isForAny = objective.until === 'any';
    this.things = new Set(objective.things);
    this.footholds = new Set(objective.footholds);
  }

  get isMet(): boolean {
    return this.isForAny ? this.found !== undefined : this.things.size + this.footholds.size === 0;
  }

  /** Where what is still wanted lies. */
  get places(): Box[] {
    const { things } = this.planning.level;
    const boxes = [...this.things].flatMap((index) => (things[index] ? [sweptBoundsOf(things[index])] : []));
    return [...boxes, ...[...this.footholds].map(({ x, y }): Box => [x - 0.1, y + 0.1, 0.2, 0.2])];
  }

  touch(thing: number, node: Node): void {
    this.things.delete(thing);
    this.touched.set(thing, node);
    if (this.isForAny) this.found ??= node;
  }

  arrive(node: Node): void {
    const { foothold, state } = node;
    if (!foothold || !this.footholds.has(foothold)) return;
    if (!this.isForAny) this.footholds.delete(foothold);
    else if (isStanding(foothold, state)) this.found ??= node;
  }

  /** @internal Whether touching a thing from a node meets an aim, or changes what can be done next. */
  isWorthTouching(index: number, { snapshot: { level }, state }: Node): boolean {
    if (this.things.has(index)) return true;
    const thing = this.planning.level.things[index];
    switch (thing?.kind) {
      case 'key':
        return this.contexts.locks.includes(thing.lock ?? '') && !level.unlocked.includes(thing.lock ?? '');
      case 'pickup':
        return (
          !!thing.grants &&
          !(state.abilities & Can[thing.grants]) &&
          !this.planning.profile.without.includes(thing.grants)
        );
      case 'switch':
        return (
          !level.spent.includes(index) &&
          !state.inside.includes(index) &&
          (thing.signals ?? []).some((signal) => this.contexts.signals.has(signal))
        );
      default:
        if (thing && kindOf(thing).opensWays) return !state.inside.includes(index);
        return thing?.hidden === true && !level.spent.includes(index);
    }
  }
}
