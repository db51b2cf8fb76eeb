import type { Edge } from '../../planner/map/edge.js';
import type { Vec } from '../../planner/map/units.js';
import { clamp } from '../../sim/geometry/trig.js';
import { LIVE_PATIENCE } from '../../tuning/live.js';
import { distanceBetween } from '../goal.js';
import type { Navigator } from '../navigator.js';
import { Deck } from './deck.js';
import type { Place } from './itinerary.js';
import type { Menace } from './peril.js';

/** An edge that a threat guards counts as missed so many times, which makes it dear but not impossible. */
const MISSES = 3;
/** A threat guards what is within so many tiles. */
const GUARDED = 0.3;
/** A way that has grown by so many ticks is another way. */
const DETOUR = 400;
/** A platform is waited for this many of its rounds. */
const ROUNDS = 4;
/** In tiles: ground counts as new by squares of this side, so that a dodge to and fro soon finds none. */
const PATCH = 3;
/** A target paces about within so many tiles. */
const PACING = 8;

/** Keeps count of how long a bot has got no nearer to its goal. */
export class HoldUp {
  private least = Infinity;
  private since = 0;
  /** Where it has been on the way to its goal, and its steps in danger since that was last somewhere new. */
  private readonly trodden = new Set<string>();
  private besieged = 0;
  /** The height at which it last stood, since the air above old ground is not new. */
  private floor = 0;
  private goal: Vec | undefined;

  constructor(private readonly navigator: Navigator) {}

  get seconds(): number {
    const { budget, profile } = this.navigator.observer.map;
    return this.least === Infinity ? 0 : (budget.frame - this.since) * profile.tick;
  }

  /** Told by new ground and not by the way's cost, which every dodge and every try at a way round changes. */
  get isHopeless(): boolean {
    return this.besieged * this.navigator.observer.map.profile.tick > LIVE_PATIENCE.threat;
  }

  noteStep(isEndangered: boolean): void {
    const { follower, observer } = this.navigator;
    this.floor = follower.here?.y ?? this.floor;
    if (isEndangered) this.besieged++;
    const { size } = this.trodden;
    this.trodden.add(`${Math.floor(observer.state.x / PATCH)},${Math.floor(this.floor / PATCH)}`);
    if (this.trodden.size > size) this.besieged = 0;
  }

  /** Takes a new goal. A target that only paces about is the same one. */
  aimAt(goal: Vec, isTarget: boolean): void {
    this.restart();
    if (isTarget && this.goal && distanceBetween(goal, this.goal) < PACING) return;
    this.goal = goal;
    this.forgetGround();
  }

  forgetGround(): void {
    if (this.trodden.size > 0) this.trodden.clear();
    this.besieged = 0;
  }

  /** Takes the ticks that it is from its goal. */
  note(worth: number): void {
    if (worth > this.least - 1 && worth < this.least + DETOUR) return;
    this.least = worth;
    this.since = this.navigator.observer.map.budget.frame;
  }

  private restart(): void {
    this.least = Infinity;
  }

  /** Says whether it has been so long, and then counts anew. */
  giveUpAfter(seconds: number): boolean {
    const isUp = this.seconds > seconds;
    if (isUp) this.restart();
    return isUp;
  }

  hasWaitedFor(...places: Place[]): boolean {
    const steps = Math.max(...places.map((place) => (place instanceof Deck ? place.track.round : 0)));
    return this.giveUpAfter(
      Math.max(LIVE_PATIENCE.platform, ROUNDS * steps * this.navigator.observer.map.profile.tick),
    );
  }

  /** Makes the edges of a way that pass threats dear to this bot, and every edge on to ground that one of them guards. */
  goRound(menaces: readonly Menace[], way: readonly Edge[]): void {
    const { follower, observer } = this.navigator;
    for (const { threat, course, hunts } of menaces) {
      const { x, y } = threat.sighting;
      // One that flies after the bot will be on any other way too.
      if (hunts > 0.5 && !threat.walks) continue;
      const [from, to] = hunts > 0.5 && Number.isFinite(threat.span[0]) ? threat.span : [x, x];
      const reach = course.halfWidth + observer.map.profile.body.width / 2 + GUARDED;
      const isNear = (at: Vec, to: number): boolean =>
        Math.abs(at.x - to) < reach && Math.abs(at.y - y) < course.height + 1;
      const isGuarded = (at: Vec): boolean => isNear(at, clamp(at.x, from, to));
      const passing = way.filter((edge) => {
        const nearest = clamp(x, Math.min(edge.from.x, edge.to.x), Math.max(edge.from.x, edge.to.x));
        return isNear({ x: nearest, y: edge.to.y }, x) || (isGuarded(edge.to) && !isGuarded(edge.from));
      });
      if (passing.every((edge) => follower.failures.surcharges?.has(edge))) continue;
      const entering = observer.graph.planning.footholds
        .within(from - reach, y - reach, to + reach, y + reach)
        .flatMap(({ footholds }) => footholds.filter(isGuarded))
        .flatMap(({ id }) => observer.layer.incoming[id]?.filter((edge) => !isGuarded(edge.from)) ?? []);
      follower.failures.noteMisses([...passing, ...entering], observer.map.budget.frame, MISSES);
      this.restart();
    }
  }
}
