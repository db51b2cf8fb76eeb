import { type Bound, computeBound } from '../../bound/bound.js';
import { finish } from '../../game/steps.js';
import { type Box, type Level, TARGET_KINDS, type Thing, thingsOf } from '../../level/level.js';
import { sweptBoundsOf } from '../../level/places.js';
import type { Effort } from '../../planner/effort.js';
import { findFootholds } from '../../planner/ground/find-stretches.js';
import type { Foothold } from '../../planner/ground/foothold.js';
import type { Route } from '../../planner/route.js';
import type { Profile } from '../../sim/profile/profile.js';
import { World } from '../../sim/world.js';
import { EXPLAIN } from '../../tuning/explain.js';
import { CheckContext, mayHold } from '../check-context.js';
import { reachAny, seekAny, verdictOn } from '../check-route.js';
import type { Verdict } from '../result.js';
import { unlessRefused } from './description.js';

/** One level as it is described now. */
export class Baseline {
  readonly verdict: Verdict;
  readonly checking: CheckContext;
  /** Places and targets that are out of reach now, by which a change is seen to get somewhere. */
  readonly places: readonly Foothold[] = [];
  readonly targets: readonly Box[] = [];

  constructor(level: Level, profile: Profile, effort: Effort) {
    const checking = new CheckContext(level, profile, effort);
    this.checking = checking;
    this.verdict = reachAny(checking, checking.goals).verdict;
    if (this.verdict === 'reachable') return;
    const { geometry, compiled } = checking.planning;
    const { bound } = checking;
    const missed = finish(findFootholds(geometry, compiled.crouched)).all.filter(
      (foothold) => !foothold.platform.collider.moves && !mayHold(bound, foothold),
    );
    const stride = Math.ceil(missed.length / EXPLAIN.mostPlaces);
    this.places = missed.filter((_, index) => index % stride === 0);
    this.targets = thingsOf(level, ...TARGET_KINDS)
      .filter((thing) => !bound.mayTouch(thing) && !checking.goals.includes(thing))
      .map((thing) => sweptBoundsOf(level.things[thing] as Thing));
  }
}

/** One level with some changes to its description. */
export class Trial {
  route: Route | undefined;
  private known: Bound | undefined;

  constructor(
    readonly baseline: Baseline,
    readonly level: Level,
    private readonly profile: Profile,
  ) {}

  get bound(): Bound {
    const { cols, rows } = this.level.grid;
    this.known ??= computeBound(this.level, this.profile, {
      budget: EXPLAIN.flood + EXPLAIN.floodPerCell * cols * rows,
    });
    return this.known;
  }

  /** A change may leave no room for the body at the start. */
  get canStart(): boolean {
    try {
      return Boolean(this.baseline.verdict === 'reachable' ? new World(this.level, this.profile) : this.bound);
    } catch (error) {
      return unlessRefused(error) ?? false;
    }
  }

  get mayWin(): boolean {
    return (
      this.baseline.verdict === 'reachable' || thingsOf(this.level, 'goal').some((goal) => this.bound.mayTouch(goal))
    );
  }

  /** How many of the places that were out of reach may now be had. */
  get gain(): number {
    return this.baseline.places.filter((place) => mayHold(this.bound, place)).length;
  }

  /** How many of the other targets stay out of reach. */
  get left(): number {
    return this.baseline.targets.filter((box) => !this.bound.mayOverlap(box)).length;
  }

  /** The least height by which a ledge that may now be had was missed, from right beside or under it. */
  get miss(): number | undefined {
    const misses = this.baseline.places
      .filter((place) => place.platform.kind === 'flat' && mayHold(this.bound, place))
      .map(({ minX, maxX, y }) => this.baseline.checking.bound.shortfallAt(minX, maxX, y))
      .flatMap(({ tooHigh, tooFar }) => (tooHigh > 0 && tooFar === 0 ? tooHigh : []));
    return misses.length > 0 ? Math.min(...misses) : undefined;
  }

  /** Searches for a route, with so many times the first allowance. Gives the ticks that it took. */
  search(times: number): number {
    const { checking: before, verdict } = this.baseline;
    const checking = before.variant(this.level, this.profile);
    const usual = checking.allowance(EXPLAIN.ticks + EXPLAIN.ticksPerFoothold * checking.planning.footholds.all.length);
    const allowed = times * Math.max(usual, verdict === 'reachable' ? 4 * before.spent : before.spent / 20);
    const goal = seekAny(checking, checking.goals, Math.min(checking.budget, allowed));
    const answer = checking.reach.touches.has(goal) ? verdictOn(checking, goal, 0) : undefined;
    if (answer?.verdict === 'reachable') this.route = answer.route;
    return checking.spent;
  }
}
