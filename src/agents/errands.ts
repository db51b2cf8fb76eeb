import type { LevelState } from '../level/level-state.js';
import type { Effort } from '../planner/effort.js';
import type { Foothold } from '../planner/ground/foothold.js';
import type { Objective } from '../planner/search/goals.js';
import { FAILURES } from '../tuning/bots.js';
import { type DeadEnd, deadEndAt, noteDeadEnd } from './dead-ends.js';
import type { EdgeFollower } from './edge-follower.js';
import { type Leg, rehearse } from './legs.js';
import type { Observer } from './observer.js';
import { Quest } from './quest.js';
import type { Ways } from './ways.js';

/** `hopeless` means that no way is known, and none will be searched for. */
export type Headway = 'moving' | 'planning' | 'arrived' | 'hopeless';

/** Something to get to by a route of the bot's own. */
export interface Errand {
  /** The same for all who search for the same thing. */
  readonly name: string;
  readonly objective: Objective;
  /** The foothold that the bot is bound for in the end, if it is one. */
  readonly goal?: Foothold;
  /** Whether it is only a way past something on the map's own route. */
  readonly isDetour?: boolean;
}

/** Runs a bot's own searches, one at a time, and hands the legs that they find to the follower. */
export class Errands {
  private errand: Errand | undefined = undefined;
  private quest: Quest | undefined = undefined;
  private repeats = 0;
  private levelOfLegs: LevelState | undefined = undefined;

  constructor(
    private readonly observer: Observer,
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

  isBusyWith(name: string): boolean {
    return this.errand?.name === name && (this.quest !== undefined || this.follower.legs.length > 0);
  }

  /** Takes the next leg if there is one that still holds, and with a `goal`, only if it is for that. Says whether it did. */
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

  /** Sets off along legs that needed no search. */
  begin(errand: Errand | undefined, legs: Leg[]): 'moving' {
    this.errand = errand;
    this.quest = undefined;
    this.follower.legs = legs;
    this.takeLeg();
    return 'moving';
  }

  /** What a failed search for something, from the bot's foothold, got to. */
  deadEndOf(name: string): DeadEnd | undefined {
    const { map, layer } = this.observer;
    return deadEndAt(layer, this.keyOf(name), this.follower.here as Foothold, map.budget.frame);
  }

  /** Searches from the actor's own state, and follows what is found. The actor must be on a foothold. */
  seek(errand: Errand): Headway {
    const { follower, observer } = this;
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
