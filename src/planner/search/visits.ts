import { Button } from '../../game/input.js';
import type { Pin, Rope } from '../../game/observation.js';
import { Can } from '../../sim/actor/compiled-profile.js';
import { GRAIN } from '../../tuning/search.js';
import { type Context, covers } from '../context.js';
import type { Foothold, Platform } from '../ground/foothold.js';
import { PHASE_TICKS, phaseOf, speedClassOf } from '../motion-class.js';
import type { PlanningContext } from '../planning-context.js';
import type { Node } from './node.js';

/** What an arrival has over the earlier ones at its place, most valuable first. */
export type Novelty = 'place' | 'sooner' | 'speed' | 'time' | 'none';

export interface Sample {
  readonly context: Context;
  readonly cost: number;
  readonly tick: number;
  readonly vx: number;
  readonly sprinting: boolean;
  readonly abilities: number;
}

interface Visit {
  readonly context: Context;
  readonly speedClass: number;
  cost: number;
  /** The phases of the foothold's period at which it has been there. */
  readonly phases: Set<number> | undefined;
}

/** Where a search has been, and how: in which context, how fast, and when in the level's period. */
export class Visits<S> {
  /** The first node at each foothold. */
  readonly first: (Node<S> | undefined)[];
  /** The first node at each foothold in each context, in the order of their finding. */
  readonly firstInContext: Node<S>[] = [];
  private readonly atFoothold: (Visit[] | undefined)[];
  private readonly onPlatform = new Map<Platform, Context[]>();
  private readonly elsewhere = new Set<string>();
  private readonly onRope = new Map<string, number>();

  constructor(
    private readonly planning: PlanningContext,
    /** The ticks that an arrival must save to count as sooner. */
    private readonly worthSaving: number,
  ) {
    this.first = new Array(planning.footholds.all.length).fill(undefined);
    this.atFoothold = new Array(planning.footholds.all.length).fill(undefined);
  }

  has(foothold: Foothold, context: Context): boolean {
    return this.atFoothold[foothold.id]?.some((visit) => covers(visit.context, context)) ?? false;
  }

  hasPlatform(platform: Platform, context: Context): boolean {
    return this.onPlatform.get(platform)?.some((other) => covers(other, context)) ?? false;
  }

  noveltyOf(foothold: Foothold, arrival: Sample): Novelty {
    const speedClass = speedClassOf(this.planning, arrival);
    const phase = phaseOf(this.planning, foothold, arrival.tick);
    let [least, hasSpeedClass, hasPhase] = [Infinity, false, false];
    for (const visit of this.atFoothold[foothold.id] ?? []) {
      if (!covers(visit.context, arrival.context)) continue;
      least = Math.min(least, visit.cost);
      if (visit.speedClass !== speedClass) continue;
      hasSpeedClass = true;
      hasPhase ||= visit.phases?.has(phase) ?? true;
    }
    if (least === Infinity) return 'place';
    if (arrival.cost < least - this.worthSaving) return 'sooner';
    return !hasSpeedClass ? 'speed' : hasPhase ? 'none' : 'time';
  }

  /** Notes a node, and says what is new about it. */
  add(node: Node<S>): Novelty {
    const { foothold, state, context, cost } = node;
    const struck = this.struckNear(node);
    if (!foothold) return this.addElsewhere(node, struck);
    const arrival = {
      context,
      cost,
      tick: state.tick,
      vx: state.vx,
      sprinting: state.sprinting,
      abilities: state.abilities,
    };
    const isNewStep = struck !== '' && this.addElsewhere(node, struck) === 'place';
    const novelty = isNewStep ? 'place' : this.noveltyOf(foothold, arrival);
    if (novelty === 'none') return novelty;
    this.first[foothold.id] ??= node;
    if (novelty === 'place') this.firstInContext.push(node);
    const { platform } = foothold;
    if (!this.hasPlatform(platform, context))
      this.onPlatform.set(platform, [...(this.onPlatform.get(platform) ?? []), context]);
    const visits = this.atFoothold[foothold.id] ?? [];
    this.atFoothold[foothold.id] = visits;
    const speedClass = speedClassOf(this.planning, arrival);
    let visit = visits.find((other) => other.context === context && other.speedClass === speedClass);
    if (!visit) {
      visit = { context, speedClass, cost, phases: this.planning.periodAt(foothold) > 0 ? new Set() : undefined };
      visits.push(visit);
    }
    visit.cost = Math.min(visit.cost, cost);
    visit.phases?.add(phaseOf(this.planning, foothold, state.tick));
    return novelty;
  }

  /** What a node has struck, broken or stomped nearby. They matter only there, so they are no part of its context. */
  private struckNear({ state }: Node<S>): string {
    const { spent } = state.level;
    if (spent.length === 0) return '';
    const near = this.planning.touchables.within(
      state.x - GRAIN.struckNear,
      state.y - GRAIN.struckNear,
      state.x + GRAIN.struckNear,
      state.y + GRAIN.struckNear,
    );
    return near
      .flatMap(({ thing, thingIndex }) => (!thing.once && spent.includes(thingIndex) ? [thingIndex] : []))
      .sort()
      .join();
  }

  /** A manoeuvre on the rope ends where it joins an earlier one, or stops changing. */
  private addOnRope({ state, context }: Node<S>, rope: Rope): Novelty {
    // While the next shot must be waited for, the same swing is worth making again.
    const cooling = state.ready & Can.grapple ? 0 : 1 + (state.tick >> 5);
    const anchor = rope.pins[0] as Pin;
    const phase = this.planning.geometry.colliders[anchor.piece]?.moves ? Math.floor(state.tick / PHASE_TICKS) : 0;
    const tie = `${context.id} ${Math.round(anchor.x)} ${Math.round(anchor.y)} ${rope.pins.length} ${phase}`;
    const place = `${Math.round(3 * state.x)} ${Math.round(4 * state.y)} ${Math.round(state.vx)}`;
    const key = `${tie} ${place} ${Math.round(4 * rope.length)} ${state.held & Button.up} ${cooling}`;
    const count = this.onRope.get(key) ?? 0;
    this.onRope.set(key, count + 1);
    return count < 2 ? 'place' : 'none';
  }

  private addElsewhere(node: Node<S>, struck: string): Novelty {
    const { state, context, parent } = node;
    if (state.rope && parent?.state.rope) return this.addOnRope(node, state.rope);
    const anchor = state.rope?.pins[0];
    const motion = `${Math.sign(Math.round(state.vx / 4))} ${Math.round(state.vy / 5)}`;
    const spare = `${state.wall} ${state.airJumpsUsed} ${state.airDashesUsed} ${state.grounded}`;
    const tie = anchor ? `${anchor.piece} ${Math.round(anchor.x)} ${Math.round(anchor.y)}` : '';
    const key = `${context.id} ${struck} ${Math.floor(state.x)} ${Math.floor(state.y)} ${motion} ${spare} ${tie}`;
    if (this.elsewhere.has(key)) return 'none';
    this.elsewhere.add(key);
    return 'place';
  }
}
