import type { Foothold } from '../planner/ground/foothold.js';
import type { Edge } from '../planner/map/edge.js';
import { FAILURES } from '../tuning/bots.js';

/** What has gone wrong for one bot. It is kept from the others, for whom the same edge may work well. */
export class FailureHistory {
  /** Ticks to add to the cost of edges. It is replaced whenever it changes, and absent while there are none. */
  surcharges: ReadonlyMap<Edge, number> | undefined = undefined;
  private readonly misses = new Map<Edge, number>();
  private failedRoutes = 0;
  private lastFrame = Infinity;

  /** Whether routes of its own searches keep failing too. */
  get distrustsSearches(): boolean {
    return this.failedRoutes >= FAILURES.mostRoutes;
  }

  noteMiss(edge: Edge, frame: number, count = 1): void {
    const misses = Math.min(FAILURES.surcharges.length - 1, (this.misses.get(edge) ?? 0) + count);
    this.misses.set(edge, misses);
    this.lastFrame = frame;
    const surcharge = FAILURES.surcharges[misses] as number;
    if (surcharge > 0) this.surcharges = new Map(this.surcharges).set(edge, surcharge);
  }

  /** Counts many edges as missed at least so often, at the cost of one change. */
  noteMisses(edges: readonly Edge[], frame: number, count: number): void {
    const surcharges = new Map(this.surcharges);
    for (const edge of edges.filter((each) => (this.misses.get(each) ?? 0) < count)) {
      this.misses.set(edge, count);
      surcharges.set(edge, FAILURES.surcharges[count] as number);
    }
    this.surcharges = surcharges;
    this.lastFrame = frame;
  }

  noteSuccess(edge: Edge): void {
    if (this.lastFrame < Infinity && !this.surcharges?.has(edge)) this.misses.delete(edge);
  }

  noteRoute(hasWorked: boolean, frame: number): void {
    this.failedRoutes = hasWorked ? 0 : this.failedRoutes + 1;
    if (!hasWorked) this.lastFrame = frame;
  }

  /** Forgets everything if nothing has gone wrong since a frame: whatever was in the way may have gone. */
  forgiveUpTo(frame: number): void {
    if (this.lastFrame > frame) return;
    this.misses.clear();
    this.surcharges = undefined;
    this.failedRoutes = 0;
    this.lastFrame = Infinity;
  }
}

/**
 * Notices a bot that comes round to the same foothold again, on its way to the same goal, although each of its actions
 * seemed to work. It keeps one marker, which it moves on at doubling intervals.
 */
export class CircleWatch {
  private goal: Foothold | undefined = undefined;
  private misses = 0;
  private last: Foothold | undefined = undefined;
  private marker: Foothold | undefined = undefined;
  private steps = 0;
  private interval = 1;

  isCircling(here: Foothold, goal: Foothold, misses: number): boolean {
    if (goal !== this.goal || misses !== this.misses) this.restart(goal, misses);
    if (here === this.last) return false;
    this.last = here;
    if (here === this.marker) {
      this.restart(goal, misses);
      return true;
    }
    if (++this.steps < this.interval) return false;
    this.marker = here;
    this.steps = 0;
    this.interval *= 2;
    return false;
  }

  restart(goal?: Foothold, misses = 0): void {
    this.goal = goal;
    this.misses = misses;
    this.marker = this.last = undefined;
    this.steps = 0;
    this.interval = 1;
  }
}
