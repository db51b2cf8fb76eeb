import type { Box } from '../../level/level.js';
import { isNearAny } from '../../level/places.js';
import type { Link } from '../../planner/map/reach.js';
import { type Node, nodesTo } from '../../planner/search/node.js';
import type { CheckContext } from '../check-context.js';
import type { KnownTour } from '../collect/collecting.js';
import { type Stop, takenIn } from '../collect/tour-legs.js';
import { mend } from '../explore/mend.js';
import { everythingIn, stillWanted, type Wanted } from '../explore/wanted.js';
import type { Timings } from '../timing/forgiving-route.js';
import type { Memory } from './memory.js';
import { isAlike, ProofReplayer } from './proof-replayer.js';

/** What of an earlier check still holds, beside what is now in the reach. */
export interface Recalled {
  readonly timings: Timings;
  readonly tour: KnownTour | undefined;
  /** What is worth a search from the start, if it is still missing. */
  readonly wanted: Wanted;
}

/** The tour as far as it still goes. */
function carryTour({ level }: CheckContext, carrier: ProofReplayer, { stops, end }: KnownTour): KnownTour {
  const kept: Stop[] = [];
  const stopAt = (old: Node): Stop | undefined => {
    const node = carrier.carry(old, true);
    const since = kept.at(-1)?.node;
    const nodes = node ? nodesTo(node, since) : [];
    if (!node || (since && (nodes[0]?.parent ?? node) !== since)) return undefined;
    return {
      node,
      ...takenIn(
        level,
        nodes.flatMap(({ touched }) => touched),
      ),
    };
  };
  for (const old of stops) {
    const stop = stopAt(old.node);
    if (!stop || stop.wins !== old.wins) return { stops: kept };
    kept.push(stop);
  }
  const last = end && stopAt(end);
  return { stops: kept, end: last?.wins ? last.node : undefined };
}

/** A window holds if the edit is clear of the move and its run-up. */
function carryTimings(
  checking: CheckContext,
  carrier: ProofReplayer,
  { windows }: Memory,
  edit: readonly Box[],
): Timings {
  const { reach, planning } = checking;
  const [across, up] = [
    Math.min(planning.steering.runUpLength, 8) + 5,
    planning.arcs.range.up + planning.profile.body.height,
  ];
  const kept: Timings = new Map();
  for (const { start, end, wins, timing } of windows) {
    const [from, landing] = [carrier.twinOf(start.foothold)?.platform, carrier.twinOf(end.foothold)?.platform];
    if (!from || isNearAny(edit, [start.state, end.state], across, up)) continue;
    const isTwin = ({ destination }: Link) =>
      typeof destination === 'number' ? wins : !wins && destination.platform === landing;
    const way = reach
      .placesOn(from)
      .find(({ context }) => isAlike(context, start.context))
      ?.exits.find(isTwin);
    if (way) kept.set(way, timing);
  }
  return kept;
}

/** Fills a new check's graph with all that an earlier check proved and that survives an edit. */
export function recall(checking: CheckContext, memory: Memory, edit: readonly Box[]): Recalled {
  const carrier = new ProofReplayer(checking);
  const tour = memory.tour && carryTour(checking, carrier, memory.tour);
  for (const node of memory.proofs) carrier.carry(node);

  // Footholds that were given up stay so, unless the edit is near them or has opened the way to others.
  const { across } = checking.planning.arcs.range;
  const givenUp = memory.givenUp.filter((one) => !isNearAny(edit, [one], 2 * across, Infinity));
  const hopeless = new Set(givenUp.map((one) => carrier.twinOf(one)));
  const all = everythingIn(checking);
  const isGoal = (thing: number) => checking.goals.includes(thing);
  const hopeful = {
    things: all.things.filter((thing) => !isGoal(thing)),
    footholds: all.footholds.filter((one) => !hopeless.has(one)),
  };
  mend(checking, hopeful);
  const left = stillWanted(checking, hopeful);
  if (left.things.length + left.footholds.length > 0) checking.requireBound();
  const isAnyNew = memory.missed.some((one) => checking.reach.firstAt[carrier.twinOf(one)?.id ?? -1]);
  return {
    timings: carryTimings(checking, carrier, memory, edit),
    tour,
    wanted: isAnyNew ? all : { things: all.things, footholds: hopeful.footholds },
  };
}
