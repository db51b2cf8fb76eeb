import type { Observation } from '../../game/observation.js';
import { kindOf } from '../../level/kinds.js';
import type { Box } from '../../level/level.js';
import { approachOf } from '../../level/places.js';
import { Can } from '../../sim/actor/compiled-profile.js';
import { type Context, hasAllOf } from '../context.js';
import type { Foothold } from '../ground/foothold.js';
import { mayDeal } from '../moves/smash.js';
import type { PlanningContext } from '../planning-context.js';
import { STILL } from '../steering.js';
import type { Node } from './node.js';

/** What a search is for: one route to `any` of these, or a route to each of them. */
export interface Objective {
  readonly until: 'any' | 'all';
  /** Indices among the level's things. */
  readonly things?: readonly number[];
  /** With `any`, a foothold counts only once the actor stands still on it. */
  readonly footholds?: readonly Foothold[];
  /** With `any`, footholds that need only be passed, at any speed. */
  readonly passing?: readonly Foothold[];
  /** With `any`, the keys, abilities and switches with which a foothold must be reached. */
  readonly context?: Context;
}

/** An objective that is never met, for a search that is run only for what it comes across. */
export const WANDER: Objective = { until: 'all', things: [-1] };

export function isStanding(foothold: Foothold, state: Observation): boolean {
  return state.climbing || (state.grounded && (foothold.platform.collider.moves || Math.abs(state.vx) < STILL));
}

/** What a search still wants, and the nodes at which it got the rest. */
export class Goals<S> {
  readonly things: Set<number>;
  readonly footholds: Set<Foothold>;
  readonly touched = new Map<number, Node<S>>();
  /** For `any`: the node that met the objective. */
  found: Node<S> | undefined;
  readonly isForAny: boolean;

  constructor(
    private readonly planning: PlanningContext,
    private readonly objective: Objective,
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
    return this.boxesOf(this.things, this.footholds);
  }

  /** That, and whatever else a run has not reached yet, since it may be the way there. */
  frontier(run: Node<S>, isOpen: (foothold: Foothold) => boolean): Box[] {
    const { touchables, footholds } = this.planning;
    const things = touchables.items.flatMap(({ thing, thingIndex }) =>
      !thing.hidden && !thing.breaks && this.isWorthTouching(thingIndex, run) ? [thingIndex] : [],
    );
    return [...this.places, ...this.boxesOf(things, footholds.all.filter(isOpen))];
  }

  private boxesOf(wanted: Iterable<number>, footholds: Iterable<Foothold>): Box[] {
    const { things } = this.planning.level;
    const boxes = [...wanted].flatMap((index) => (things[index] ? [approachOf(things[index])] : []));
    return [...boxes, ...[...footholds].map(({ x, y }): Box => [x - 0.1, y + 0.1, 0.2, 0.2])];
  }

  touch(thing: number, node: Node<S>): void {
    this.things.delete(thing);
    this.touched.set(thing, node);
    if (this.isForAny) this.found ??= node;
  }

  arrive(node: Node<S>): void {
    const { foothold, state } = node;
    const { passing, context } = this.objective;
    if (!foothold || (context && !hasAllOf(node.context, context))) return;
    if (passing?.includes(foothold)) this.found ??= node;
    if (!this.footholds.has(foothold)) return;
    if (!this.isForAny) this.footholds.delete(foothold);
    else if (isStanding(foothold, state)) this.found ??= node;
  }

  /** Whether touching a thing from a node meets an aim, or changes what can be done next. */
  isWorthTouching(index: number, { state }: Node<S>): boolean {
    const { level } = state;
    if (this.things.has(index)) return true;
    const thing = this.planning.level.things[index];
    switch (thing?.kind) {
      case 'key':
        return this.planning.contexts.locks.includes(thing.lock ?? '') && !level.unlocked.includes(thing.lock ?? '');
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
          (thing.signals ?? []).some((signal) => this.planning.contexts.signals.has(signal))
        );
      default:
        if (thing && kindOf(thing).opensWays) return !state.inside.includes(index);
        if (thing?.breaks && !thing.breaks.some((blow) => mayDeal(state, thing, blow))) return false;
        return Boolean(thing?.hidden || thing?.breaks) && !level.spent.includes(index);
    }
  }
}
