import { endOf, type Foothold } from '../planner/ground/foothold.js';
import { type Edge, isStill } from '../planner/map/edge.js';
import type { Flow } from '../planner/map/flow.js';
import { MISSES } from '../tuning/bots.js';
import type { BotStatus } from './actor.js';
import type { EdgeFollower } from './edge-follower.js';
import type { Errand, Errands, Headway } from './errands.js';
import { CircleWatch } from './failure-history.js';
import { distanceBetween, type Goal, goalOn } from './goal.js';
import type { Guide } from './guide-hook.js';
import type { Observer } from './observer.js';
import { Ways } from './ways.js';

/** Of two places that are about as near to a goal, the one that is sooner got to is taken. */
const TILES_PER_TICK = 1e-4;
const ON_A_MOVER = 0.4;
/** A walk that leads farther than this has gone through a teleporter, or is somebody's own move. */
const LONGEST_STEP = 2;

type Approach = 'from afar' | 'closely';

function errandTo(goal: Foothold, how: Approach): Errand {
  // Its place names a platform through any change of tiles elsewhere.
  const { x, y } = endOf(goal.platform, -1);
  return { name: `${x} ${y} ${how}`, objective: { until: 'any', footholds: [goal] }, goal };
}

/** Chooses a bot's next action toward a goal: from the shared map where that knows a way, else by a search of its own. */
export class Navigator {
  /** The plan that it last followed. */
  plan: Flow | undefined = undefined;
  /** There is one if the game reports things of its own. */
  guide: Guide | undefined = undefined;
  readonly ways: Ways;
  readonly errands: Errands;
  private readonly circleWatch = new CircleWatch();
  /** Kept, since a bot that can get no nearer asks again in every tick. */
  private nearest: { goal: Foothold; costs: Flow['costs']; foothold: Foothold | 'no' } | undefined;

  constructor(
    readonly observer: Observer,
    readonly follower: EdgeFollower,
    errandsFor: (follower: EdgeFollower, ways: Ways) => Errands,
  ) {
    this.ways = new Ways(observer, follower.failures);
    this.errands = errandsFor(follower, this.ways);
  }

  /** Forgets what it was following and searching for. */
  reset(): void {
    this.plan = undefined;
    this.errands.drop();
    this.circleWatch.restart();
  }

  /** Forgets what was of the graph before a change of tiles. */
  carryOver(): void {
    this.plan = undefined;
    this.errands.carryOver();
    this.circleWatch.restart();
  }

  /** Gives the follower an action toward a goal, or as near to it as can be. */
  headFor(goal: Goal): BotStatus {
    const guided = this.guide?.headFor(goal);
    if (guided) return guided;
    const { here } = this.follower;
    if (!here) return this.regainFooting(goal);
    const headway = this.tryFor(goal, here);
    if (headway === 'hopeless') return this.approach(goal, here);
    return headway === 'arrived' && goal.isShort ? 'no-route' : headway;
  }

  /** Steers a body that is on no foothold to the best landing. */
  regainFooting(goal?: Goal): 'moving' {
    if (this.guide?.hasControl) return 'moving';
    const { observer } = this;
    const plan = goal && isStill(goal.foothold) ? this.ways.to(goal.foothold) : undefined;
    const costs = plan?.refresh(observer.map.budget) ? plan.costs : undefined;
    const heading = goal && goal.x < observer.state.x ? -1 : 1;
    this.errands.recover(heading, (foothold) => costs?.[foothold.id] ?? 0);
    this.circleWatch.restart();
    return 'moving';
  }

  /** Heads for the nearest place that the failed search got to, or else the nearest that the map leads to. */
  private approach(goal: Goal, here: Foothold): BotStatus {
    const { observer, errands } = this;
    const near = errands.deadEndOf(errandTo(goal.foothold, 'from afar').name)?.nearestTo(goal);
    let headway = near ? this.tryFor(near, here) : 'hopeless';
    if (headway === 'hopeless') {
      const score = (foothold: Foothold, cost: number): number =>
        distanceBetween(foothold, goal) + TILES_PER_TICK * cost;
      const flow = this.ways.from(here);
      const known = this.nearest;
      const isKnown = known?.goal === goal.foothold && known.costs === flow.costs && flow.isFresh;
      const nearest = isKnown ? known.foothold : flow.choose(score, observer.map.budget);
      if (nearest === 'pending') return 'planning';
      if (!isKnown) this.nearest = { goal: goal.foothold, costs: flow.costs, foothold: nearest };
      if (nearest !== 'no') headway = this.tryFor(goalOn(nearest, goal.x), here);
    }
    // A search from afar may have spent itself on the way. From close by, it can try the last step much harder.
    if (headway === 'arrived' && distanceBetween(here, goal) < observer.graph.planning.arcs.range.across)
      headway = errands.seek(errandTo(goal.foothold, 'closely'));
    return headway === 'moving' || headway === 'planning' ? headway : 'no-route';
  }

  /** The same for one who is on a foothold, with no making do. */
  tryFor(goal: Goal, here: Foothold): Headway {
    const { observer, errands } = this;
    const { foothold } = goal;
    if (errands.goOn(foothold)) return 'moving';
    const { kind, collider } = here.platform;
    // A foothold beside a wall can be narrower than one step, so the last of a walk goes by x alone.
    const isWithinStep = collider.moves || (kind !== 'ladder' && Math.abs(goal.x - observer.state.x) < 1);
    if (here === foothold || (here.platform === foothold.platform && isWithinStep)) return this.settle(goal);
    if (isStill(here) && isStill(foothold)) {
      const plan = this.ways.to(foothold);
      const answer = plan.confirm(here, observer.map.budget);
      if (answer === 'pending') return this.follower.runOn() ? 'moving' : errands.waitFor(plan, goal);
      if (answer === 'yes') return this.follow(plan, here, goal);
    }
    this.plan = undefined;
    return errands.seekFromAfar(errandTo(foothold, 'from afar'), goal, (outpost) => this.tryFor(outpost, here));
  }

  private settle({ foothold, x }: Goal): Headway {
    const { follower, observer } = this;
    const { kind, collider } = foothold.platform;
    this.circleWatch.restart();
    follower.dropLegs();
    if (kind === 'ladder') follower.hangAt(foothold);
    else if (!collider.moves) follower.standAt(x);
    else {
      const shifted = x + observer.graph.planning.geometry.shiftOf(collider, observer.level, observer.tick)[0];
      if (Math.abs(shifted - observer.state.x) > ON_A_MOVER) follower.edgeToward(shifted);
    }
    if (!follower.pilot) return 'arrived';
    this.errands.drop();
    return 'moving';
  }

  private follow(plan: Flow, here: Foothold, goal: Goal): Headway {
    const { follower, observer } = this;
    const edge = plan.edges[here.id] as Edge;
    this.plan = plan;
    if (follower.runOn(plan, goal.x)) {
      this.errands.drop();
      follower.dropLegs();
      return 'moving';
    }
    if (this.circleWatch.isCircling(here, plan.root, follower.misses)) {
      follower.failures.noteMiss(edge, observer.map.budget.frame, MISSES.circle);
      return 'planning';
    }
    const needsCare = edge.isTimed || (edge.grade === 'fragile' && observer.isExact);
    const passing = needsCare && this.errands.pass(plan, edge);
    if (passing) return passing;
    this.errands.drop();
    follower.dropLegs();
    if (edge.move === 'walk' && distanceBetween(here, edge.to) < LONGEST_STEP) {
      follower.walk(edge, plan, goal.x);
      return 'moving';
    }
    const action = observer.graph.rest.actionOf(edge, observer.map.budget);
    if (!action) return 'planning';
    follower.takeEdge(edge, action);
    return 'moving';
  }
}
