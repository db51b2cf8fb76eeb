import { Button } from '../../game/input.js';
import type { Pilot } from '../../game/pilot.js';
import { endOf, type Foothold, footholdNear } from '../../planner/ground/foothold.js';
import { isStill } from '../../planner/map/edge.js';
import { STILL } from '../../planner/steering.js';
import { clamp } from '../../sim/geometry/trig.js';
import { PACK, POUNCE, STEADY } from '../../tuning/bots.js';
import type { BotStatus } from '../actor.js';
import { distanceBetween, type Goal, goalOn } from '../goal.js';
import type { Navigator } from '../navigator.js';
import type { Observer } from '../observer.js';
import type { Prey } from '../running/pounce.js';
import type { TrackedTarget } from '../tracked-target.js';
import { Chase, type ChaseOptions } from './chase.js';
import { Pack } from './pack.js';
import { wayRound } from './way-round.js';

/** A chase that leaps into its target's path, and that minds the other chasers. */
export class Hunt extends Chase {
  private readonly ownPack: Pack;
  private pack: Pack;
  private readonly spreads: boolean;
  private readonly pounces: boolean;
  private navigator: Navigator | undefined = undefined;
  private rank = 0;
  /** The pack's epoch when it last touched the target, and the place that it has taken since. */
  private touchedIn = -1;
  private place: Goal | undefined = undefined;
  /** It gives way only for as long as this is not far ahead of the frame. */
  private waitedUntil = 0;
  private bound: Goal | undefined = undefined;
  private via: Foothold | undefined = undefined;
  private viaUntil = 0;
  private pounce: Pilot | undefined = undefined;
  /** The path that it last tried to pounce on, and when. */
  private stalked: Prey['path'] | undefined = undefined;
  private stalkedAt = 0;

  constructor(tracked: TrackedTarget, options: ChaseOptions) {
    super(tracked, options);
    this.pack = this.ownPack = Pack.of(tracked.sighting);
    this.pounces = this.predicts && (options.pounce ?? true);
    this.spreads = options.spread ?? true;
  }

  override watch(observer: Observer): BotStatus | undefined {
    const status = super.watch(observer);
    if (status && status !== 'arrived') return status;
    const { frame } = observer.map.budget;
    const pack = this.ownPack.join(observer.map);
    if (pack !== this.pack) this.touchedIn = -1;
    this.pack = pack;
    this.rank = pack.muster(observer, frame);
    if (this.touchedIn !== pack.epoch) this.place = undefined;
    if (status) this.touchedIn = pack.epoch;
    else if (this.place) return 'arrived';
    else if (this.pounces && pack.pouncedAt !== frame) this.stalk(observer, frame);
    return status;
  }

  override decide(navigator: Navigator): BotStatus {
    this.navigator = navigator;
    const { pack } = this;
    const { here } = navigator.follower;
    if (!this.spreads || pack.size < 2 || !here) return super.decide(navigator);
    const goal = this.tracked.whereabouts(this.predicts);
    if (typeof goal === 'string') return goal;
    if (this.touchedIn === pack.epoch && this.tracked.sighting.grounded) {
      if (here.platform === goal.foothold.platform) this.place ??= pack.takePlace(navigator.observer, goal);
      const { graph } = navigator.observer;
      // A change of tiles makes all footholds anew.
      if (this.place && graph.planning.footholds.all[this.place.foothold.id] !== this.place.foothold) {
        const foothold = graph.lookup.at(this.place);
        this.place = foothold && goalOn(foothold, this.place.x);
      }
      if (this.place) return navigator.headFor(this.place);
    } else if (this.givesWay(navigator, here)) return 'moving';
    const via = this.rank % 2 === 1 && this.rank < PACK.elders ? this.flank(navigator, here, goal) : undefined;
    if (via && navigator.headFor(goalOn(via)) === 'moving') return 'moving';
    return via && this.via ? 'planning' : super.decide(navigator);
  }

  /**
   * A target that is still far off will have moved again before they meet, so one small move of its is no reason to
   * change course. A chaser that did would turn to and fro between two ways.
   */
  protected override meeting(navigator: Navigator, here: Foothold, landing: Goal): Goal {
    const { bound } = this;
    const { plan, observer } = navigator;
    if (bound && plan?.root === bound.foothold && here.platform !== landing.foothold.platform) {
      const left = plan.costs[here.id] ?? 0;
      const { run, tick } = observer.map.profile;
      const moved = distanceBetween(bound, landing) / (run.speed * tick);
      const isNear = moved < STEADY.across * left && (plan.costs[landing.foothold.id] ?? Infinity) < STEADY.back * left;
      if (isNear && left > STEADY.least && left < Infinity) return bound;
    }
    this.bound = this.ahead(navigator, here, landing) ?? landing;
    return this.bound;
  }

  /** For a target that runs, as far along its platform as it will have got by the time that they can meet. */
  private ahead(navigator: Navigator, here: Foothold, goal: Goal): Goal | undefined {
    const { sighting } = this.tracked;
    const { platform } = goal.foothold;
    if (!sighting.grounded) return super.meeting(navigator, here, goal);
    if (
      Math.abs(sighting.vx) < STILL ||
      platform === here.platform ||
      platform.kind !== 'flat' ||
      !isStill(goal.foothold)
    )
      return undefined;
    const { observer } = navigator;
    const seconds = distanceBetween(here, sighting) / observer.map.profile.run.speed;
    const x = clamp(
      sighting.x + sighting.vx * Math.min(seconds, POUNCE.lead),
      endOf(platform, -1).x,
      endOf(platform, 1).x,
    );
    return goalOn(footholdNear(platform, x), x);
  }

  private givesWay({ follower, observer }: Navigator, here: Foothold): boolean {
    const { frame } = observer.map.budget;
    const isPatient =
      this.waitedUntil < frame + PACK.patience && !follower.run?.isCommitted && follower.legs.length === 0;
    if (!this.pack.isOnHeels(observer, here) || !isPatient || !isStill(here) || here.platform.collider.thing.crumble)
      return false;
    this.waitedUntil = Math.max(frame, this.waitedUntil) + PACK.wait.ticks / PACK.wait.share;
    follower.pause(PACK.wait.ticks);
    return true;
  }

  /** The foothold to go by, for one that would only be following an elder. */
  private flank(navigator: Navigator, here: Foothold, goal: Goal): Foothold | undefined {
    const { pack, via } = this;
    const { observer, ways } = navigator;
    const { budget, profile } = observer.map;
    const { frame } = budget;
    if (frame < this.viaUntil && !via) return undefined;
    const plan = isStill(goal.foothold) && isStill(here) ? ways.to(goal.foothold) : undefined;
    if (plan?.confirm(here, budget) !== 'yes') return undefined;
    if (via) {
      const isOnWay = here.platform === via.platform || plan.wayOf(here).some(({ to }) => to.platform === via.platform);
      const isLeft =
        observer.graph.planning.footholds.all[via.id] !== via || ways.to(via).confirm(here, budget) === 'no';
      const isPointless = distanceBetween(here, goal) < PACK.company / 2 || frame > this.viaUntil;
      if (isOnWay || isLeft || isPointless) this.via = undefined;
      return this.via;
    }
    const isFollowing = pack.elders.some(
      (elder, rank) =>
        rank < this.rank && rank % 2 === 0 && distanceBetween(elder.state, observer.state) < PACK.company,
    );
    if (isFollowing && pack.flankedAt === frame) return undefined;
    pack.flankedAt = frame;
    const found = isFollowing ? wayRound(navigator, here, plan) : 'no';
    if (found === 'pending') return undefined;
    this.via = found === 'no' ? undefined : found;
    const ticks = this.via
      ? PACK.detour.share * (plan.costs[here.id] as number) + PACK.detour.ticks
      : PACK.rethink / profile.tick;
    this.viaUntil = frame + ticks;
    return this.via;
  }

  /** Breaks off a run or a walk for a pounce, if one would touch the target and end well. */
  private stalk({ state, map, feet }: Observer, frame: number): void {
    const { navigator, tracked } = this;
    const { sighting } = tracked;
    if (!navigator || Math.abs(sighting.x - state.x) + Math.abs(sighting.y - feet) > POUNCE.within) return;
    const { follower, guide } = navigator;
    const goal = tracked.whereabouts(true);
    const prey = tracked.prey;
    const isPouncing = this.pounce !== undefined && follower.pilot === this.pounce;
    if (typeof goal === 'string' || !prey) return;
    if (prey.path === this.stalked && (isPouncing || frame - this.stalkedAt < POUNCE.every)) return;
    if (frame - this.stalkedAt < POUNCE.least || state.launching || state.rope || guide?.hasControl) return;
    if (!(isPouncing || follower.isFree) || !isStill(goal.foothold) || !map.budget.hasRoom) return;
    this.pack.pouncedAt = this.stalkedAt = frame;
    this.stalked = prey.path;
    const plan = navigator.ways.to(goal.foothold);
    const accepts = (end: Foothold) =>
      plan.confirm(end, map.budget) === 'yes' && (plan.costs[end.id] as number) < POUNCE.wayBack;
    const [pounce, end] = follower.run?.pounceOn(prey, follower.here?.platform, accepts) ?? [];
    if (!pounce || !end) {
      if (isPouncing && state.grounded && !follower.braking) follower.abandon();
      return;
    }
    const move = { [Button.jump]: 'jump', [Button.dash]: 'dash', [Button.down]: 'drop', [Button.up]: 'climb' }[
      pounce.spring[0]
    ];
    follower.abandon();
    follower.legs = [
      {
        move: move ?? (state.supported ? 'walk' : 'fall'),
        from: { x: state.x, y: feet },
        to: end,
        leeway: Infinity,
        isOptional: true,
        start: () => pounce,
      },
    ];
    follower.takeLeg();
    this.pounce = pounce;
  }
}
