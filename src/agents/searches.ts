import type { Steps } from '../game/steps.js';
import type { LevelState } from '../level/level-state.js';
import type { Effort } from '../planner/effort.js';
import type { Foothold } from '../planner/ground/foothold.js';
import { type Edge, isStill } from '../planner/map/edge.js';
import type { Flow } from '../planner/map/flow.js';
import { FAILURES, MISSES, OWN_SEARCH } from '../tuning/bots.js';
import { type DeadEnd, deadEndAt, noteDeadEnd } from './dead-ends.js';
import type { EdgeFollower } from './edge-follower.js';
import type { Errand, Errands, Headway } from './errands.js';
import { distanceBetween, type Goal, goalOn } from './goal.js';
import type { Leg } from './legs.js';
import { Meanwhile } from './meanwhile.js';
import { Quest } from './quest.js';
import { recover } from './recover.js';
import { type Check, legsAlong, rehearse } from './rehearse.js';
import type { ShadowObserver } from './shadow-observer.js';
import type { Ways } from './ways.js';

/** Runs a bot's own searches, one at a time, and hands the legs that they find to the follower. */
export class Searches implements Errands {
  private errand: Errand | undefined = undefined;
  private quest: Quest | undefined = undefined;
  private readonly meanwhile: Meanwhile;
  private isApproaching = false;
  private repeats = 0;
  private levelOfLegs: LevelState | undefined = undefined;

  constructor(
    private readonly observer: ShadowObserver,
    private readonly follower: EdgeFollower,
    private readonly ways: Ways,
    private readonly effort: Effort,
  ) {
    this.meanwhile = new Meanwhile(observer, follower, ways);
  }

  drop(): void {
    this.errand = this.quest = undefined;
  }

  carryOver(): void {
    const { errand } = this;
    this.levelOfLegs = undefined;
    if (errand?.goal) this.errand = { ...errand, goal: this.observer.graph.lookup.at(errand.goal) };
  }

  private isBusyWith(name: string): boolean {
    return this.errand?.name === name && (this.quest !== undefined || this.follower.legs.length > 0);
  }

  goOn(goal?: Foothold): boolean {
    const { follower, observer } = this;
    if (follower.legs.length === 0 || (goal && this.errand?.goal !== goal)) return false;
    // Another engine drifts from a route, and other actors change the level under it.
    const isSure = observer.isExact && observer.level === this.levelOfLegs;
    const ahead = observer.isExact ? follower.legs : follower.legs.slice(0, FAILURES.legsAhead);
    if (isSure || rehearse(ahead, observer, { mayHurt: observer.isExact }) !== false) this.takeLeg();
    else follower.legs = [];
    return follower.pilot !== undefined;
  }

  recover(heading: number, costOf: (foothold: Foothold) => number): void {
    this.begin(
      undefined,
      this.observer.map.budget.urgently(() => recover(this.observer, heading, costOf)),
    );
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
    const name = `past to ${to.x} ${to.y} ${toLayer.context.gains} ${toLayer.context.signals}`;
    const errand = { name, objective, goal: plan.root, isDetour: true };
    const check = { context: toLayer.context };
    let untried: Leg[] | undefined;
    if (!this.isBusyWith(name) && edges.every(({ grade }) => grade !== 'exact')) {
      if (!budget.hasRoom || !edges.every((edge) => observer.graph.rest.actionOf(edge, budget))) return 'planning';
      const legs = legsAlong(edges, observer.graph.planning);
      const works = !follower.failures.distrustsSearches && rehearse(legs, observer, check);
      if (works) return this.begin(errand, legs);
      if (works === undefined) untried = legs;
    }
    const headway = this.seek(errand, untried, check);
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

  seek(errand: Errand, untried?: Leg[], check?: Check): Headway {
    const { follower, observer } = this;
    const { goal, isDetour } = errand;
    const isApart =
      goal && !isDetour
        ? observer.graph.enclosures.areApart(follower.here as Foothold, goal, observer.map.budget)
        : false;
    if (isApart !== false) return isApart ? 'hopeless' : 'planning';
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
      this.quest = new Quest(observer, errand.objective, this.effort, untried, check);
    }
    return this.advance(this.quest, errand);
  }

  seekFromAfar(errand: Errand, goal: Goal, approach: (outpost: Goal) => Headway): Headway {
    const { chores, budget } = this.observer.map;
    const here = this.follower.here as Foothold;
    const key = this.keyOf(errand.name);
    const chore = this.isBusyWith(errand.name) || this.deadEndOf(errand.name) ? undefined : chores.get(key);
    if (chore) chore.askedAt = budget.frame;
    const headway = chore ? 'planning' : this.seek(errand);
    const { quest, errand: own } = this;
    if (headway !== 'planning' || this.isApproaching || !(chore || quest?.isSlow)) return headway;
    const outpost = this.meanwhile.outpostFor(goal, here, budget);
    if (!outpost) return headway;
    if (!chore && quest && own) {
      if (distanceBetween(outpost, goal) > distanceBetween(here, goal) - OWN_SEARCH.worthGoing) return headway;
      const work = this.seeThrough(quest, own, here);
      if (!chores.has(this.keyOf(own.name))) chores.set(this.keyOf(own.name), { work, askedAt: budget.frame });
      this.drop();
    }
    this.isApproaching = true;
    const approaching = approach(goalOn(outpost, goal.x));
    this.isApproaching = false;
    return approaching === 'moving' ? 'moving' : 'planning';
  }

  waitFor(plan: Flow, goal: Goal): Headway {
    const here = this.follower.here as Foothold;
    return this.goOn() || (!this.quest && this.meanwhile.stroll(goal, here, plan)) ? 'moving' : 'planning';
  }

  private advance(quest: Quest, wanted: Errand): Headway {
    const { follower, observer } = this;
    const { budget, chores } = observer.map;
    const outcome = quest.advance();
    if (outcome === 'pending') return 'planning';
    this.quest = undefined;
    if (outcome === 'outdated') return 'planning';
    if (outcome === 'failed') this.noteFailure(quest, this.errand as Errand, follower.here as Foothold);
    else if (outcome === 'late' || outcome.length === 0) follower.failures.noteRoute(false, budget.frame);
    else {
      const work = this.tellMap(quest);
      if (!budget.urgently(() => budget.advance(work)))
        chores.set(`found ${wanted.name}`, { work, askedAt: budget.frame });
      if (this.serves(wanted)) return this.begin(this.errand, outcome);
    }
    return 'planning';
  }

  /** Ends a search that its bot has walked away from. The map then knows the way, or that there is none. */
  private *seeThrough(quest: Quest, errand: Errand, from: Foothold): Steps {
    yield* quest.remainder();
    if (quest.searched?.search.found) yield* this.tellMap(quest);
    else this.noteFailure(quest, errand, this.observer.graph.lookup.at(from) ?? from);
  }

  private *tellMap({ searched }: Quest): Steps {
    if (!searched?.search.found) return;
    searched.graph.addRun(searched.search.found);
    yield* this.observer.map.graph.learnFrom(searched.graph);
  }

  private noteFailure(quest: Quest, { name }: Errand, from: Foothold): void {
    const { layer, map } = this.observer;
    noteDeadEnd(layer, this.keyOf(name), [from, ...quest.reached], map.budget.frame + quest.framesOfCertainty);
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
