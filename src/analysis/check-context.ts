import { type Bound, computeBound } from '../bound/bound.js';
import { type Level, type Thing, thingsOf } from '../level/level.js';
import { sweptBoundsOf } from '../level/places.js';
import { budgetOf, type Effort } from '../planner/effort.js';
import type { Foothold } from '../planner/ground/foothold.js';
import type { Graph, GraphRequest } from '../planner/map/graph.js';
import { PlanMap } from '../planner/map/plan-map.js';
import type { Reach } from '../planner/map/reach.js';
import { thrifty } from '../planner/moves/thrifty.js';
import { walkTo } from '../planner/moves/walk.js';
import type { Move } from '../planner/plan-action.js';
import type { PlanningContext } from '../planner/planning-context.js';
import { avoiding } from '../planner/search/avoiding.js';
import { isStanding } from '../planner/search/goals.js';
import { type Node, nodesTo } from '../planner/search/node.js';
import { Tidier } from '../planner/tidy.js';
import type { Profile } from '../sim/profile/profile.js';
import type { Snapshot } from '../sim/world.js';
import { Routes } from './explore/routes.js';
import { clearOfScripted } from './scripted.js';

export const SCALES: Readonly<Record<Effort, number>> = { quick: 0.2, normal: 1, deep: 10 };

/** On a slope or a ladder, the feet are anywhere within half a tile of a foothold's height. */
const RISES = Array.from({ length: 15 }, (_, step) => 0.08 * (step - 7));

/**
 * Whether a bound allows a body on a foothold. Only a "no" is a proof.
 * @internal
 */
export function mayHold(bound: Bound, { minX, maxX, y, platform }: Foothold): boolean {
  if (platform.collider.moves && bound.mayTouch(platform.collider.thingIndex)) return true;
  if (platform.kind === 'flat') return bound.mayStand(minX, maxX, y);
  return RISES.some((rise) => bound.mayStand(minX, maxX, y + rise));
}

/** What the analyses of one level and one player share. */
export class CheckContext {
  readonly planning: PlanningContext;
  readonly graph: Graph;
  readonly reach: Reach;
  readonly thriftyMoves: readonly Move[];
  readonly routes: Routes;
  readonly tidier: Tidier;
  readonly goals: readonly number[];
  /** The most that one search may spend. */
  readonly budget: number;
  private fromStart: Bound | undefined;
  isRefined = false;
  private readonly afterTouch = new Map<number, Bound>();

  constructor(
    readonly level: Level,
    readonly profile: Profile,
    readonly effort: Effort,
    readonly moves?: readonly Move[],
  ) {
    this.graph = new PlanMap(clearOfScripted(level), profile, { moves }).graph;
    this.planning = this.graph.planning;
    this.reach = this.graph.reach;
    this.thriftyMoves = thrifty(this.graph.moves);
    this.routes = new Routes(this.planning, this.graph.start);
    this.tidier = new Tidier(this.planning);
    this.goals = thingsOf(level, 'goal');
    this.budget = budgetOf(this.planning, effort);
  }

  /** The ticks simulated so far. */
  get spent(): number {
    return this.graph.budget.spent;
  }

  set spent(ticks: number) {
    this.graph.budget.spent = ticks;
  }

  /** The same questions of a changed level, or for a changed player. */
  variant(level: Level, profile: Profile, effort = this.effort): CheckContext {
    return new CheckContext(level, profile, effort, this.moves);
  }

  /** The bound from the start. A level in which all is found never needs it. */
  get bound(): Bound {
    return this.requireBound();
  }

  requireBound(): Bound {
    this.fromStart ??= computeBound(this.level, this.profile);
    return this.fromStart;
  }

  /** Follows the bound with its fine pass, which is dear, so it is for when a target stays open. A quick check has none. */
  refineBound(): void {
    if (!this.isRefined && this.effort !== 'quick') this.fromStart = this.bound.refined();
    this.isRefined = true;
  }

  get isBounded(): boolean {
    return this.fromStart !== undefined;
  }

  /** The bound from one real state. With `until`, it stops as soon as one of those things may be touched. */
  boundFrom(from: Snapshot, until?: readonly number[], respawns = false): Bound {
    return computeBound(this.level, this.profile, { from, until, respawns });
  }

  /** The bound from every state that touches a thing. */
  boundAfter(thing: number): Bound {
    const bound = this.afterTouch.get(thing) ?? computeBound(this.level, this.profile, { from: { touching: thing } });
    this.afterTouch.set(thing, bound);
    return bound;
  }

  /** Whether a run has touched a goal, since a node or since its start. */
  hasWon(node: Node, since?: Node): boolean {
    return nodesTo(node, since).some(({ touched }) => touched.some((thing) => this.goals.includes(thing)));
  }

  /** A search's cost function that keeps it clear of the goals, which would end the run. */
  get avoidingGoals(): GraphRequest['costOf'] {
    return avoiding(
      this.planning,
      this.goals.map((goal) => sweptBoundsOf(this.level.things[goal] as Thing)),
    );
  }

  /** Whether a foothold is not ruled out by a bound that is already at hand. */
  get isPossible(): (foothold: Foothold) => boolean {
    return (foothold) => !this.fromStart || mayHold(this.fromStart, foothold);
  }

  /** Searches the graph for a way, with the ticks that this effort allows for so many at the normal one. */
  findPath(request: GraphRequest, ticks: number): Node | undefined {
    return this.graph.findPath(request, this.allowance(ticks));
  }

  /** The same run, a little later, standing still on the same platform. Absent if it cannot stop there. */
  settled(node: Node): Node | undefined {
    const { foothold } = node;
    if (!foothold || isStanding(foothold, node.state)) return foothold && node;
    const stopped = this.graph.play(node, walkTo(this.planning, foothold, this.planning.steering.lag).start());
    return stopped?.foothold?.platform === foothold.platform ? stopped : undefined;
  }

  /** What this effort allows for work that gets so many ticks at the normal one. Ropes take longer to try. */
  allowance(ticks: number): number {
    return ticks * SCALES[this.effort] * (this.profile.grapple.enabled ? 4 : 1);
  }
}
