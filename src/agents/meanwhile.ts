import type { Foothold } from '../planner/ground/foothold.js';
import type { Budget } from '../planner/map/budget.js';
import { isStill } from '../planner/map/edge.js';
import type { Flow } from '../planner/map/flow.js';
import { STROLL } from '../tuning/bots.js';
import type { EdgeFollower } from './edge-follower.js';
import { distanceBetween, type Goal } from './goal.js';
import type { Observer } from './observer.js';
import type { Ways } from './ways.js';

/** What a bot does while it waits for a plan or a search. It does only what it can undo. */
export class Meanwhile {
  private waitingSince = 0;
  private lastAsked = -Infinity;
  private outpost: { readonly goal: Foothold; readonly foothold: Foothold } | undefined;

  constructor(
    private readonly observer: Observer,
    private readonly follower: EdgeFollower,
    private readonly ways: Ways,
  ) {}

  /** Walks along its platform: the way that a plan's guesses lead, or before there are any, toward the goal. */
  stroll(goal: Goal, here: Foothold, plan: Flow): boolean {
    const { frame } = this.observer.map.budget;
    // A step takes some frames, in which nobody asks.
    if (frame - this.lastAsked > 3 * STROLL.after) this.waitingSince = frame;
    this.lastAsked = frame;
    const { platform } = here;
    const isBlind = plan.costs.length === 0;
    if (platform.kind === 'ladder') return false;
    if (isBlind && goal.foothold.platform !== platform && frame - this.waitingSince < STROLL.after) return false;
    const onward = (from: Foothold): Foothold | undefined => {
      const edge = plan.edges[from.id];
      if (!isBlind) return edge?.move === 'walk' && edge.to.platform === platform ? edge.to : undefined;
      return Math.abs(goal.x - from.x) > 1 ? platform.footholds[from.index + Math.sign(goal.x - from.x)] : undefined;
    };
    const path: Foothold[] = [];
    for (let next = onward(here); next && path.length < STROLL.ahead && this.isQuiet(next); next = onward(next))
      path.push(next);
    if (path[0]) this.follower.stroll(here, path[0], (path.at(-1) as Foothold).x);
    return path.length > 0;
  }

  /** The nearest place to a goal that the map leads to, and back from. Undefined until there has been room to find it. */
  outpostFor(goal: Goal, here: Foothold, budget: Budget): Foothold | undefined {
    if (this.outpost?.goal === goal.foothold) return this.outpost.foothold;
    if (!isStill(here)) return undefined;
    const back = this.ways.to(here);
    const score = (foothold: Foothold): number =>
      back.costs[foothold.id] === Infinity ? Infinity : distanceBetween(foothold, goal);
    const foothold = back.refresh(budget) ? this.ways.from(here).choose(score, budget) : 'pending';
    if (typeof foothold === 'string' || back.confirm(foothold, budget) !== 'yes') return undefined;
    this.outpost = { goal: goal.foothold, foothold };
    return foothold;
  }

  /** Whether nothing at a foothold moves, gives way, carries a body off or changes the level. */
  private isQuiet({ minX, maxX, y }: Foothold): boolean {
    const { geometry, profile } = this.observer.graph.planning;
    const { width, height } = profile.body;
    return !geometry
      .search(minX - width, y - 0.1, maxX + width, y + height)
      .some(
        ({ isFixed, kind, role }) =>
          (!isFixed && role !== 'sensor') || (kind.harms && !isFixed) || kind.opensWays || kind.isMedium,
      );
  }
}
