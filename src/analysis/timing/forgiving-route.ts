import FlatQueue from 'flatqueue';
import { endOf, type Platform } from '../../planner/ground/foothold.js';
import type { Link, Place } from '../../planner/map/reach.js';
import { amendMoves, doubted } from '../../planner/moves/amend.js';
import { FORGIVING } from '../../tuning/analysis.js';
import type { CheckContext } from '../check-context.js';
import { needsTiming, type Stopwatch } from './measure-way.js';

/** With more, the search for a gentle route costs far more than asking first whether it is needed. */
const MANY_FOOTHOLDS = 1000;

/** A window that is not `thorough` may yet prove wider. It is 0 for a move that cannot be rehearsed. */
export interface Timing {
  readonly window: number;
  readonly thorough: boolean;
  /** Whether a way round it has been looked for. */
  readonly isSearchedRound?: boolean;
}

export type Timings = Map<Link, Timing>;

const platformOf = ({ destination }: Link) => (typeof destination === 'number' ? undefined : destination.platform);

/** The route through the graph whose narrowest windows are widest. Windows are measured only as it comes to rely on them. */
export class ForgivingRoute {
  constructor(
    private readonly checking: CheckContext,
    private readonly stopwatch: Stopwatch,
    /** Every move that is narrower than this is searched round, and not only the narrowest. */
    private readonly tight: number,
    private readonly timings: Timings,
  ) {}

  windowOf(way: Link): number {
    return this.timings.get(way)?.window ?? 0;
  }

  find(): Link[] {
    const { checking, timings } = this;
    const footholds = checking.planning.footholds.all.length;
    const limit =
      checking.spent + checking.allowance(FORGIVING.budget.ticks + FORGIVING.budget.perFoothold * footholds);
    if (timings.size === 0 && !(footholds > MANY_FOOTHOLDS && this.isAmple()))
      this.searchGently(FORGIVING.budget.gentle + FORGIVING.budget.gentlePerFoothold * footholds);
    for (let hasSearchedFar = false; ; ) {
      const path = this.bestPath();
      const fresh = path.filter((way) => needsTiming(way) && !timings.has(way));
      for (const way of fresh) this.measure(way, false);
      const narrow = path.filter((way) => this.isNarrow(way));
      const rough = narrow.filter((way) => !timings.get(way)?.thorough);
      const isOver = checking.spent > limit;
      if (!isOver && fresh.some((way) => this.isNarrow(way))) continue;
      for (const way of rough) this.measure(way, true);
      if (isOver) return path;
      if (rough.length > 0) continue;

      const least = narrow.reduce((min, way) => Math.min(min, this.windowOf(way)), Infinity);
      const due = narrow.filter(
        (way) => !timings.get(way)?.isSearchedRound && this.windowOf(way) <= Math.max(least, this.tight - 1),
      );
      for (const way of due) this.searchRound(path, way);
      if (due.length > 0) continue;
      if (least >= this.tight || hasSearchedFar) return path;
      hasSearchedFar = true;
      this.searchWithout(path, this.tight - 1, 0, path.length, FORGIVING.budget.far);
    }
  }

  /** Whether the best route so far has only ample windows, so that no other can be more forgiving. */
  private isAmple(): boolean {
    for (const way of this.bestPath().filter(needsTiming)) {
      this.measure(way, false);
      if (this.windowOf(way) >= this.stopwatch.widest) continue;
      this.timings.clear();
      return false;
    }
    return true;
  }

  private measure(way: Link, thorough: boolean): void {
    this.timings.set(way, { window: this.stopwatch.windowOf(way, thorough), thorough });
  }

  private isNarrow(way: Link): boolean {
    const window = this.windowOf(way);
    return window > 0 && window < this.stopwatch.widest;
  }

  /** About what share of the player's reach a leap between two platforms asks for. It only orders guesses. */
  private strainOf(from: Platform, to: Platform): number {
    const { across, up } = this.checking.planning.arcs.range;
    const gap = Math.max(0, to.minX - from.maxX, from.minX - to.maxX);
    const rise = Math.max(-up / 2, endOf(to, -1).y - endOf(from, 1).y);
    return gap / Math.max(1, across) + (0.3 * rise) / Math.max(1, up);
  }

  /** One narrower move costs more than many wider ones. A move that is not measured yet is judged by its length. */
  private costOf(way: Link): number {
    if (!needsTiming(way)) return 0.1;
    const { widest } = this.stopwatch;
    const window = this.timings.get(way)?.window;
    const to = platformOf(way);
    if (window === undefined)
      return (
        1.2 +
        (to
          ? Math.min(40, 100 * Math.max(0, this.strainOf(way.origin.platform, to) - FORGIVING.gentle.strain / 2) ** 2)
          : 0)
      );
    if (window === 0) return 50;
    return window < widest ? 100 * 3 ** (Math.min(24, widest) * (1 - window / widest)) : 1;
  }

  private bestPath(): Link[] {
    const [first] = this.checking.reach.places;
    const queue = new FlatQueue<{ way: Link; cost: number }>();
    const cameBy = new Map<Place | undefined, Link | undefined>([[first, undefined]]);
    for (const way of first?.exits ?? []) queue.push({ way, cost: this.costOf(way) }, this.costOf(way));
    for (let entry = queue.pop(); entry; entry = queue.pop()) {
      const { destination } = entry.way;
      if (typeof destination === 'number') {
        const path: Link[] = [];
        for (let way: Link | undefined = entry.way; way; way = cameBy.get(way.origin)) path.push(way);
        return path.reverse();
      }
      if (cameBy.has(destination)) continue;
      cameBy.set(destination, entry.way);
      for (const way of destination.exits) {
        const cost = entry.cost + this.costOf(way);
        queue.push({ way, cost }, cost);
      }
    }
    return [];
  }

  /** The planner's moves, with long leaps put off, and without those that `isBanned` names. */
  private gentleMoves(isBanned: (from: Platform, to: Platform) => boolean = () => false) {
    return amendMoves((action, { foothold }) => {
      const [from, to] = [foothold?.platform, action.to?.platform];
      if (!from || !to || from === to) return action;
      return isBanned(from, to)
        ? undefined
        : doubted(action, FORGIVING.gentle.doubt * Math.max(0, this.strainOf(from, to) - FORGIVING.gentle.strain));
    }, this.checking.graph.moves);
  }

  /** The atlas is full of the longest leaps, since they are quickest. This adds a route of short ones. */
  private searchGently(ticks: number): void {
    const { checking } = this;
    checking.findPath({ until: 'any', things: checking.goals, moves: this.gentleMoves(), rawInputs: false }, ticks);
  }

  private searchRound(path: readonly Link[], way: Link): void {
    this.timings.set(way, { window: this.windowOf(way), thorough: true, isSearchedRound: true });
    const at = path.indexOf(way);
    for (const from of new Set([at, Math.max(0, at - FORGIVING.span)]))
      this.searchWithout(path, this.windowOf(way), from, at, FORGIVING.budget.near);
  }

  /** Searches from one move of a path to beyond another, without the moves that are known to be no wider than `window`. */
  private searchWithout(path: readonly Link[], window: number, from: number, past: number, ticks: number): void {
    const { checking } = this;
    const isKnown = (way: Link, there: Platform) =>
      platformOf(way) === there && this.isNarrow(way) && this.windowOf(way) <= window;
    const moves = this.gentleMoves((here, there) =>
      checking.reach.placesOn(here).some(({ exits }) => exits.some((way) => isKnown(way, there))),
    );
    const footholds = path.slice(past, past + FORGIVING.span + 1).flatMap((way) => platformOf(way)?.footholds ?? []);
    const things = past + FORGIVING.span + 1 >= path.length ? checking.goals : [];
    const start = (path[from] as Link).origin.node;
    checking.findPath({ until: 'any', things, footholds, from: start, moves, rawInputs: false }, ticks);
  }
}
