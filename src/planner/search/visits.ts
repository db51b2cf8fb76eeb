import { Button } from '../../game/input.js';
import type { Pin, Rope } from '../../sim/actor/actor-state.js';
import { Can } from '../../sim/actor/compiled-profile.js';
import type { Foothold } from '../ground/foothold.js';
import { PHASE_TICKS } from '../moves/wait.js';
import type { PlanningContext } from '../planning-context.js';
import { type Context, covers } from './context.js';
import type { Node } from './node.js';

/** What an arrival has over the earlier ones at its place, most valuable first. */
export type Novelty = 'place' | 'sooner' | 'speed' | 'time' | 'none';

export interface Arrival {
  readonly context: Context;
  readonly cost: number;
  readonly tick: number;
  readonly vx: number;
  readonly sprinting: boolean;
}

interface Visit {
  readonly context: Context;
  readonly speedClass: number;
  cost: number;
  /** The phases of the foothold's period at which it has been there. */
  readonly phases: Set<number> | undefined;
}

const SPEED_STEPS = 3;
/** A hidden block that was struck this near may be a new step. */
const NEAR = 8;

/** Where a search has been, and how: in which context, how fast, and when in the level's period. */
export class Visits {
  /** The first node at each foothold. */
  readonly first: (Node | undefined)[];
  /** The first node at each foothold in each context, in the order of their finding. */
  readonly firstInContext: Node[] = [];
  private readonly atFoothold: (Visit[] | undefined)[];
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

  noveltyOf(foothold: Foothold, arrival: Arrival): Novelty {
    const speedClass = this.speedClassOf(arrival);
    const phase = this.phaseOf(foothold, arrival.tick);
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
  add(node: Node): Novelty {
    const { foothold, state, context, cost, snapshot } = node;
    const struck = this.struckNear(node);
    if (!foothold) return this.addElsewhere(node, struck);
    const arrival = { context, cost, tick: snapshot.tick, vx: state.vx, sprinting: state.sprint > 0 };
    const isNewStep = struck !== '' && this.addElsewhere(node, struck) === 'place';
    const novelty = isNewStep ? 'place' : this.noveltyOf(foothold, arrival);
    if (novelty === 'none') return novelty;
    this.first[foothold.id] ??= node;
    if (novelty === 'place') this.firstInContext.push(node);
    const visits = this.atFoothold[foothold.id] ?? [];
    this.atFoothold[foothold.id] = visits;
    const speedClass = this.speedClassOf(arrival);
    let visit = visits.find((other) => other.context === context && other.speedClass === speedClass);
    if (!visit) {
      visit = { context, speedClass, cost, phases: this.planning.periodAt(foothold) > 0 ? new Set() : undefined };
      visits.push(visit);
    }
    visit.cost = Math.min(visit.cost, cost);
    visit.phases?.add(this.phaseOf(foothold, snapshot.tick));
    return novelty;
  }

  /** The hidden blocks near a node that it has struck. They matter only there, so they are no part of its context. */
  private struckNear({ snapshot, state }: Node): string {
    const { spent } = snapshot.level;
    if (spent.length === 0) return '';
    const near = this.planning.touchables.within(state.x - NEAR, state.y - NEAR, state.x + NEAR, state.y + NEAR);
    return near
      .flatMap(({ thing, thingIndex }) => (thing.hidden && spent.includes(thingIndex) ? [thingIndex] : []))
      .sort()
      .join();
  }

  /** A manoeuvre on the rope ends where it joins an earlier one, or stops changing. */
  private addOnRope({ state, context, snapshot }: Node, rope: Rope): Novelty {
    const anchor = rope.pins[0] as Pin;
    const phase = this.planning.world.geometry.colliders[anchor.piece]?.moves
      ? Math.floor(snapshot.tick / PHASE_TICKS)
      : 0;
    const tie = `${context.id} ${Math.round(anchor.x)} ${Math.round(anchor.y)} ${rope.pins.length} ${phase}`;
    const place = `${Math.round(3 * state.x)} ${Math.round(4 * state.y)} ${Math.round(state.vx)}`;
    const key = `${tie} ${place} ${Math.round(4 * rope.length)} ${state.held & Button.up} ${state.grappleCooldown >> 5}`;
    const count = this.onRope.get(key) ?? 0;
    this.onRope.set(key, count + 1);
    return count < 2 ? 'place' : 'none';
  }

  private addElsewhere(node: Node, struck: string): Novelty {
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

  /** Speed matters only where it takes time to build; a sprint, only where it cannot be started at will. */
  private speedClassOf({ vx, sprinting, context }: Arrival): number {
    const { steering } = this.planning;
    const sprint = sprinting && context.gains & BigInt(Can.dash) ? 100 : 0;
    if (!steering.hasMomentum) return sprint;
    const share = vx / steering.handling(true, sprinting).top;
    return sprint + Math.max(-SPEED_STEPS, Math.min(SPEED_STEPS, Math.trunc(share * (SPEED_STEPS + 0.4))));
  }

  private phaseOf(foothold: Foothold, tick: number): number {
    const period = this.planning.periodAt(foothold);
    return period > 0 ? Math.floor(tick / PHASE_TICKS) % Math.ceil(period / PHASE_TICKS + 1) : 0;
  }
}
