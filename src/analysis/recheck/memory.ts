import type { Foothold } from '../../planner/ground/foothold.js';
import type { Link } from '../../planner/map/reach.js';
import type { Node } from '../../planner/search/node.js';
import { type CheckContext, mayHold } from '../check-context.js';
import type { KnownTour } from '../collect/collecting.js';
import type { GoalReachability } from '../softlocks/goal-reachability.js';
import type { Timing, Timings } from '../timing/forgiving-route.js';
import { needsTiming } from '../timing/measure-way.js';

/** What a check has worked out beside its graph. */
export interface Workings {
  readonly timings?: Timings;
  readonly tour?: KnownTour;
  readonly reachability?: GoalReachability;
}

/** What a check leaves for the next one. The graph and the bounds, which the next cannot use, are let go. */
export interface Memory {
  /** The ends of the runs that the result rests on. */
  readonly proofs: readonly Node[];
  readonly windows: readonly { start: Node; end: Node; wins: boolean; timing: Timing }[];
  readonly tour: KnownTour | undefined;
  /** The footholds that were not reached, and those of them that were not ruled out either. */
  readonly missed: readonly Foothold[];
  readonly givenUp: readonly Foothold[];
}

export function memoryOf(checking: CheckContext, { timings = new Map(), tour, reachability }: Workings): Memory {
  const { places, firstAt, touches } = checking.reach;
  const isOfUse = (way: Link) => reachability?.isWayHome(way) || !needsTiming(way) || timings.has(way);
  const ways = places.flatMap(({ exits }) => exits.filter(isOfUse));
  const missed = checking.planning.footholds.lasting.filter(({ id }) => !firstAt[id]);
  return {
    proofs: [...ways.map(({ end }) => end), ...firstAt, ...touches.values()].filter((node) => node !== undefined),
    windows: [...timings].map(([{ start, end, destination }, timing]) => ({
      start,
      end,
      wins: typeof destination === 'number',
      timing,
    })),
    tour: tour && { stops: tour.stops, end: tour.end },
    missed,
    givenUp: missed.filter((one) => mayHold(checking.bound, one)),
  };
}
