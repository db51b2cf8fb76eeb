import type { LevelState } from '../level/level-state.js';
import { hasAllOf } from '../planner/context.js';
import type { Effort } from '../planner/effort.js';
import type { Foothold } from '../planner/ground/foothold.js';
import { type Edge, isStill } from '../planner/map/edge.js';
import { enclosuresOf } from '../planner/map/enclosures.js';
import type { Flow } from '../planner/map/flow.js';
import { FAILURES, MISSES } from '../tuning/bots.js';
import { type DeadEnd, deadEndAt, noteDeadEnd } from './dead-ends.js';
import type { EdgeFollower } from './edge-follower.js';
import type { Errand, Errands, Headway } from './errands.js';
import type { Leg } from './legs.js';
import { Quest } from './quest.js';
import { recover } from './recover.js';
import { legsAlong, rehearse } from './rehearse.js';
import type { ShadowObserver } from './shadow-observer.js';
import type { Ways } from './ways.js';

/** Runs a bot's own searches, one at a time, and hands the legs that they find to the follower. */
export class Searches implements Errands {
  private errand: Errand | undefined = undefined;
  private quest: Quest | undefined = undefined;
  private repeats = 0;
  private levelOfLegs: LevelState | undefined = undefined;

  constructor(
    private readonly observer: ShadowObserver,
    private readonly follower: EdgeFollower,
    private readonly ways: Ways,
    private readonly effort: Effort,
  ) {}

  drop(): void {
    this.errand = this.quest = undefined;
  }

  /** The tiles have changed under any search. If that keeps happening, the bot must make do with the map. */
  interrupt(): void {
    if (this.quest) this.follower.failures.noteRoute(false, this.observer.map.budget.frame);
  }

  private isBusyWith(name: string): boolean {
    return this.errand?.name === name && (this.quest !== undefined || this.follower.legs.length > 0);
  }

  goOn(goal?: Foothold): boolean {
    const { follower, observer } = this;
    if (follower.legs.length === 0 || (goal && this.errand?.goal !== goal)) return false;
    // Another engine drifts from a route, and other actors change the level under it.
    const isSure = (observer.isExact && observer.level === this.levelOfLegs) || !observer.map.budget.hasRoom;
    const ahead = observer.isExact ? follower.legs : follower.legs.slice(0, FAILURES.legsAhead);
    if (isSure || rehearse(ahead, observer, observer.isExact)) this.takeLeg();
    else follower.legs = [];
    return follower.pilot !== undefined;
  }

  recover(heading: number, costOf: (foothold: Foothold) => number): void {
    this.begin(undefined, recover(this.observer, heading, costOf));
  }

  /** Rehearses the edges from here to the next safe foothold, and searches for a way there if they would fail just now. */
  pass(plan: Flow, first: Edge): Headway {
    const { follower, observer } = this;
    const { budget } = observer.map;
    const way = plan.wayOf(first.from);
    const isSafe = (edge: Edge, index: number) =>
      index > 0 &&
      (!edge.isTimed ||
        (edge.grade === 'exact' &&
          edge.from.platform.collider.isFixed &&
          isStill(edge.from) &&
          observer.graph.planning.periodAt(edge.from) === 0));
    const safeAfter = way.findIndex(isSafe);
    const edges = safeAfter < 0 ? way : way.slice(0, safeAfter);
    const { to, toLayer } = edges.at(-1) as Edge;
    const objective = { until: 'any', footholds: [to], context: toLayer.context } as const;
    const errand = { name: `past to ${to.id} ${toLayer.context.setting}`, objective, goal: plan.root, isDetour: true };
    if (!this.isBusyWith(errand.name) && edges.every(({ grade }) => grade !== 'exact')) {
      if (!budget.hasRoom || !edges.every((edge) => observer.graph.rest.actionOf(edge, budget))) return 'planning';
      const legs = legsAlong(edges, observer.graph.planning);
      const end = follower.failures.distrustsSearches ? undefined : rehearse(legs, observer, false);
      if (end && hasAllOf(observer.graph.layers.of(end).context, toLayer.context)) return this.begin(errand, legs);
    }
    const headway = this.seek(errand);
    if (headway !== 'hopeless') return headway;
    follower.failures.noteMiss(first, budget.frame, MISSES.failedDetour);
    return 'planning';
  }

  /** Sets off along legs that needed no search. */
  private begin(errand: Errand | undefined, legs: Leg[]): 'moving' {
    this.errand = errand;
    this.quest = undefined;
    this.follower.legs = legs;
    this.takeLeg();
    return 'moving';
  }

  deadEndOf(name: string): DeadEnd | undefined {
    const { map, layer } = this.observer;
    return deadEndAt(layer, this.keyOf(name), this.follower.here as Foothold, map.budget.frame);
  }

  seek(errand: Errand): Headway {
    const { follower, observer } = this;
    const { goal, isDetour } = errand;
    if (goal && !isDetour && enclosuresOf(observer.graph.planning).areApart(follower.here as Foothold, goal))
      return 'hopeless';
    if (this.serves(errand) && this.goOn()) return 'moving';
    const isAgain = this.errand?.name === errand.name;
    if (
      follower.failures.distrustsSearches ||
      this.deadEndOf(errand.name) ||
      (isAgain && this.repeats >= FAILURES.mostRepeats)
    )
      return 'hopeless';
    // A search is seen through even if the goal moves on, or a restless target would keep any from ending.
    const goesOn = isAgain || (errand.goal && !errand.isDetour && !this.errand?.isDetour);
    if (!this.quest || !goesOn) {
      if (follower.braking) return 'planning';
      if (!isAgain) this.repeats = 0;
      this.errand = errand;
      this.quest = new Quest(observer, errand.objective, this.effort);
    }
    return this.advance(this.quest, errand);
  }

  private advance(quest: Quest, wanted: Errand): Headway {
    const { follower, observer } = this;
    const { frame } = observer.map.budget;
    const outcome = quest.advance();
    if (outcome === 'pending') return 'planning';
    this.quest = undefined;
    if (outcome === 'failed') {
      const reached = [follower.here as Foothold, ...quest.reached];
      noteDeadEnd(observer.layer, this.keyOf((this.errand as Errand).name), reached, frame + quest.framesOfCertainty);
    } else if (outcome === 'late' || outcome.length === 0) follower.failures.noteRoute(false, frame);
    else if (this.serves(wanted)) return this.begin(this.errand, outcome);
    return 'planning';
  }

  /** Whether the errand under way is the one that is wanted now, or ends where the map leads on to its goal. */
  private serves({ name, goal, isDetour }: Errand): boolean {
    const { errand } = this;
    if (errand?.name === name) return true;
    return !!goal && !!errand?.goal && !isDetour && !errand.isDetour && this.ways.join(errand.goal, goal);
  }

  private takeLeg(): void {
    this.levelOfLegs = this.observer.level;
    this.follower.takeLeg();
    if (this.follower.legs.length === 0) this.repeats++;
  }

  private keyOf(name: string): string {
    return `${name} ${this.effort} ${this.observer.interacts}`;
  }
}
