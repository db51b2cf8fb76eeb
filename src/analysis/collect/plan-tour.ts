import type { Thing } from '../../level/level.js';
import { boundsOf } from '../../level/places.js';
import { lastFooting, type Node } from '../../planner/search/node.js';
import { TOUR } from '../../tuning/analysis.js';
import type { CheckContext } from '../check-context.js';
import type { Stop, TourLeg, TourLegs } from './tour-legs.js';

export interface TourPlan {
  readonly stops: readonly Stop[];
  /** The collectibles that no run was found to take and get away with, and how the last try ended. */
  readonly missed: ReadonlyMap<number, Exclude<TourLeg, { status: 'taken' }>>;
}

const takenBy = (stops: readonly Stop[]) => new Set(stops.flatMap(({ takes }) => takes));

class TourPlanner {
  private readonly limit: number;
  private readonly first: Stop;
  private readonly missed = new Map<number, Exclude<TourLeg, { status: 'taken' }>>();

  /** `collectibles` are those that are reachable, soonest first. */
  constructor(
    private readonly checking: CheckContext,
    private readonly legs: TourLegs,
    private readonly collectibles: readonly number[],
  ) {
    this.limit =
      checking.spent + checking.allowance(TOUR.budget.ticks + TOUR.budget.perCollectible * collectibles.length);
    this.first = { node: checking.graph.start, takes: [], wins: false };
  }

  /** One greedy tour; then for each collectible that it misses, another that turns off for it, and the better wins. */
  plan(begun: readonly Stop[]): TourPlan {
    let best = this.carryOn([this.first, ...begun]);
    let taken = takenBy(best);
    const tried = new Set<number>();
    let retried = 0;
    for (const collectible of this.collectibles) {
      if (taken.has(collectible) || tried.has(collectible) || this.checking.spent > this.limit) continue;
      const own = this.ownWayTo(collectible);
      if (!own || retried > this.checking.allowance(TOUR.retryTicks)) continue;
      const before = this.checking.spent;
      const other = this.carryOn(this.turnOffFor(best, collectible) ?? [this.first, own]);
      retried += this.checking.spent - before;
      for (const thing of [...taken, ...takenBy(other)]) tried.add(thing);
      if (takenBy(other).size > taken.size) [best, taken] = [other, takenBy(other)];
    }
    return { stops: best, missed: new Map([...this.missed].filter(([thing]) => !taken.has(thing))) };
  }

  private carryOn(begun: readonly Stop[]): Stop[] {
    const { checking } = this;
    const stops = [...begun];
    const taken = takenBy(stops);
    const due = new Set(this.collectibles.filter((thing) => !taken.has(thing) && !this.missed.has(thing)));
    let boundedAt: Node | undefined;
    let last: { readonly thing: number; readonly from: Node; readonly stop: Stop } | undefined;
    if (stops.at(-1)?.wins) return stops;
    while (due.size > 0 && checking.spent < this.limit) {
      const { node } = stops.at(-1) as Stop;
      const next = this.nextOf(due, node);
      due.delete(next);
      const walked = this.legs.walkThrough(node, next, due);
      const leg = walked ? ({ status: 'taken', stop: walked } as const) : this.legs.take(node, next);
      if (leg.status === 'taken' && leg.stop.wins) last = { thing: next, from: node, stop: leg.stop };
      else if (leg.status === 'taken') {
        stops.push(leg.stop);
        for (const thing of leg.stop.takes) due.delete(thing);
      } else if (leg.status === 'not-found' && boundedAt !== node && due.size > 0) {
        boundedAt = node;
        const bound = checking.boundFrom(node.saved);
        for (const thing of due) if (!bound.mayTouch(thing)) due.delete(thing);
      }
    }
    if (!last) return stops;
    // What can be taken only on the way into a goal comes last.
    const { node } = stops.at(-1) as Stop;
    const leg = node === last.from ? ({ status: 'taken', stop: last.stop } as const) : this.legs.take(node, last.thing);
    return leg.status === 'taken' ? [...stops, leg.stop] : stops;
  }

  private distanceTo(thing: number, { state }: Node): number {
    const [x, y] = boundsOf(this.checking.level.things[thing] as Thing);
    return Math.hypot(x - state.x, y - state.y);
  }

  private nextOf(due: ReadonlySet<number>, node: Node): number {
    let [nearest, least, seen] = [-1, Infinity, 0];
    for (const thing of due) {
      const distance = this.distanceTo(thing, node);
      if (distance < least) [nearest, least] = [thing, distance];
      if (++seen === TOUR.lookAhead) break;
    }
    return nearest;
  }

  /** One run from the start that takes a collectible by its own route, and gets away with it. */
  private ownWayTo(collectible: number): Stop | undefined {
    const { checking, legs, first } = this;
    const before = lastFooting(lastFooting(checking.reach.touches.get(collectible)?.parent)?.parent) ?? first.node;
    const lead = legs.stopAt(first.node, before);
    const own = legs.take(lead.wins ? first.node : before, collectible);
    if (own.status === 'taken') return { ...own.stop, takes: [...(lead.wins ? [] : lead.takes), ...own.stop.takes] };
    this.missed.set(collectible, own);
    return undefined;
  }

  /** A tour that follows another for as long as it can, and ends with a collectible that the other missed. */
  private turnOffFor(stops: readonly Stop[], collectible: number): Stop[] | undefined {
    const { checking, legs } = this;
    const safe = stops.slice(0, stops.findLastIndex(({ wins }) => !wins) + 1);
    const mayTouch = (at: number) =>
      checking.boundFrom((safe[at] as Stop).node.saved, [collectible]).mayTouch(collectible);
    let [low, high] = [0, safe.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      [low, high] = mayTouch(middle) ? [middle, high] : [low, middle - 1];
    }
    // The last stop that it can be had from may be far beyond it, so the nearest is tried next.
    const distances = safe.slice(0, low + 1).map(({ node }) => this.distanceTo(collectible, node));
    for (const at of new Set([low, distances.indexOf(distances.reduce((one, other) => Math.min(one, other)))])) {
      const leg = at > 0 ? legs.take((safe[at] as Stop).node, collectible) : undefined;
      if (leg?.status === 'taken') return [...safe.slice(0, at + 1), leg.stop];
    }
    return undefined;
  }
}

/** `begun` are stops that are known already, such as those of the tour before an edit. */
export function planTour(
  checking: CheckContext,
  legs: TourLegs,
  collectibles: readonly number[],
  begun: readonly Stop[],
): TourPlan {
  return new TourPlanner(checking, legs, collectibles).plan(begun);
}
