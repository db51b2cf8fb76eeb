import type { Foothold, Platform } from '../../planner/ground/foothold.js';
import type { Chart } from '../../planner/map/chart.js';
import { DROPPING } from '../../tuning/live.js';
import type { BaseBot } from '../bot.js';
import { distanceBetween, type Goal, goalAt, goalOn } from '../goal.js';
import type { Observer } from '../observer.js';
import { Deck } from './deck.js';
import { Door } from './door.js';
import { Itinerary, type Passage, type Place } from './itinerary.js';
import type { Scene } from './scene.js';

/** Where a bot is bound for now: its goal, or the key of a door on the way there. */
export interface Course {
  readonly itinerary: Itinerary;
  readonly goal: Goal | Deck;
  readonly keyOf?: Door;
}

type Outcome<Found> = Found | 'pending' | undefined;

/** After a search has failed, another is worth it only from so many tiles nearer. */
const NEARER = 2;

export const placeOf = (goal: Goal | Deck): Place => (goal instanceof Deck ? goal : goal.foothold);
const surfaceOf = (place: Place): Platform | Deck => (place instanceof Deck ? place : place.platform);

/** One bot's choice among the passages, with the keys that they take and what has not worked for it. */
export class Router {
  private graph: Chart | undefined;
  /** For each platform that a search has failed to get to, from how near. */
  private readonly failedFrom = new Map<Platform, number>();
  private shunned: { from: Platform | Deck; to: Platform | Deck; until: number }[] = [];
  private fetching: { door: Door; for: Platform | Deck } | undefined;

  constructor(
    private readonly scene: Scene,
    private readonly bot: BaseBot,
    private readonly observer: Observer,
  ) {}

  /** By what is known if it can, else by way of a key, else in the hope of a search. */
  plan(start: Place, goal: Goal | Deck, hopes = true): Outcome<Course> {
    const { observer, scene } = this;
    if (this.graph !== observer.graph) this.failedFrom.clear();
    this.graph = observer.graph;
    const usable = this.usable([]);
    const hope = (from: Foothold, to: Foothold): boolean =>
      distanceBetween(from, to) < (this.failedFrom.get(to.platform) ?? Infinity) - NEARER;
    const known = Itinerary.plan(observer, start, placeOf(goal), usable);
    if (known) return known === 'pending' ? known : { itinerary: known, goal };
    // A door that has just opened may not be in the graph yet.
    if (observer.map.isBehind) return 'pending';
    const keyed = this.byKey(start, placeOf(goal), usable);
    if (keyed || !hopes) return keyed;
    // While a deck may yet show a way, it searches from where it is, but sets off on no other hope.
    const isWaiting = scene.isLearning && !(start instanceof Deck);
    const hoped = Itinerary.plan(observer, start, placeOf(goal), isWaiting ? [] : usable, hope);
    if (hoped) return hoped === 'pending' ? hoped : { itinerary: hoped, goal };
    return isWaiting ? undefined : this.byKey(start, placeOf(goal), usable, hope);
  }

  /** Of the wanted footholds that lie first after some passage, the one that it can get to soonest. */
  nearest(here: Foothold, isWanted: (foothold: Foothold) => boolean): Foothold | 'no' | 'pending' {
    const { graph, layer, map } = this.observer;
    let [best, least]: [Foothold | undefined, number] = [undefined, Infinity];
    for (const exit of new Set(this.scene.passages.map(({ to }) => to))) {
      if (exit instanceof Deck) continue;
      const first = graph
        .flow(layer, exit, 'outward')
        .choose((each, cost) => (isWanted(each) ? cost : Infinity), map.budget);
      if (first === 'no') continue;
      const course = first === 'pending' ? first : this.plan(here, goalOn(first), false);
      if (first === 'pending' || course === 'pending') return 'pending';
      const worth = course?.itinerary.worthAt(here) ?? Infinity;
      if (worth < least) [best, least] = [first, worth];
    }
    return best ?? (this.scene.isLearning ? 'pending' : 'no');
  }

  noteFailedSearch(from: Foothold, to: Foothold): void {
    this.failedFrom.set(to.platform, Math.min(distanceBetween(from, to), this.failedFrom.get(to.platform) ?? Infinity));
  }

  /** Leaves a passage alone for a while. */
  shun({ from, to }: Passage): void {
    const { budget, profile } = this.observer.map;
    this.shunned = this.shunned.filter(({ until }) => until > budget.frame);
    this.shunned.push({
      from: surfaceOf(from),
      to: surfaceOf(to),
      until: budget.frame + DROPPING.seconds / profile.tick,
    });
  }

  /** The passages that it can take now, and those of some doors whose keys it would first fetch. */
  private usable(unlocked: readonly Door[]): Passage[] {
    const { bot, shunned } = this;
    const { frame } = this.observer.map.budget;
    return this.scene.passages.filter(({ from, to, owner }) => {
      if (shunned.some((each) => each.until > frame && each.from === surfaceOf(from) && each.to === surfaceOf(to)))
        return false;
      return owner instanceof Door
        ? unlocked.includes(owner) || owner.stanceOf(bot) === 'push'
        : (owner?.serves(bot) ?? true);
    });
  }

  private perchOf({ key }: Door): Goal | undefined {
    const { x, y, height } = key?.sighting ?? { x: Number.NaN, y: 0, height: 0 };
    const goal = goalAt(this.observer.graph, { x, y: y + height / 2 });
    return typeof goal === 'string' ? undefined : goal;
  }

  private byKey(
    start: Place,
    goal: Place,
    usable: readonly Passage[],
    hope?: (from: Foothold, to: Foothold) => boolean,
  ): Outcome<Course> {
    const locked = this.scene.doors.filter((door) => door.stanceOf(this.bot) === 'fetch' && this.perchOf(door));
    if (locked.length === 0) return undefined;
    const courseTo = (door: Door): Outcome<Course> => {
      const perch = this.perchOf(door) as Goal;
      const itinerary = Itinerary.plan(this.observer, start, perch.foothold, usable, hope);
      return typeof itinerary === 'object' ? { itinerary, goal: perch, keyOf: door } : itinerary;
    };
    const { fetching } = this;
    const kept = fetching?.for === surfaceOf(goal) && locked.includes(fetching.door) && courseTo(fetching.door);
    if (kept) return kept;
    const plan = (from: Place, to: Place, doors: readonly Door[]) =>
      Itinerary.plan(this.observer, from, to, this.usable(doors), hope);
    const needed = this.doorsTo(goal, locked, (to, doors) => plan(start, to, doors));
    if (typeof needed !== 'object') return needed;
    // Of the keys that it can get now, it takes the nearest that leaves it a way to the others.
    let [best, least]: [Course | undefined, number] = [undefined, Infinity];
    for (const door of needed) {
      const course = courseTo(door);
      if (course === 'pending') return course;
      if (!course) continue;
      const onward = needed.map((other) => plan(placeOf(course.goal), (this.perchOf(other) as Goal).foothold, locked));
      if (onward.includes('pending')) return 'pending';
      const cost = course.itinerary.worthAt(start) + (onward.includes(undefined) ? 1e6 : 0);
      if (cost < least) [best, least] = [course, cost];
    }
    this.fetching = best?.keyOf && { door: best.keyOf, for: surfaceOf(goal) };
    return best;
  }

  /** The locked doors on the way to a place, and on the ways to their keys. A door whose key cannot be had is left out. */
  private doorsTo(
    place: Place,
    locked: readonly Door[],
    plan: (to: Place, doors: readonly Door[]) => Outcome<Itinerary>,
  ): Outcome<Door[]> {
    const itinerary = plan(place, locked);
    if (typeof itinerary !== 'object') return itinerary;
    const doors = locked.filter((door) => itinerary.passages.some(({ owner }) => owner === door));
    const needed = new Set(doors);
    for (const door of doors) {
      const others = locked.filter((other) => other !== door);
      const perch = (this.perchOf(door) as Goal).foothold;
      // A key behind doors that are on the way already takes no more, and is not planned for again.
      const isCovered = plan(
        perch,
        others.filter((other) => needed.has(other)),
      );
      const before = isCovered === 'pending' ? isCovered : isCovered ? [] : this.doorsTo(perch, others, plan);
      if (before === 'pending') return before;
      if (!before) return this.doorsTo(place, others, plan);
      for (const each of before) needed.add(each);
    }
    return [...needed];
  }
}
