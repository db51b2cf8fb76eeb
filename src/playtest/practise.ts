import { thingsOf } from '../level/level.js';
import type { Foothold } from '../planner/ground/foothold.js';
import type { Snapshot } from '../sim/world.js';
import { PRACTICE } from '../tuning/playtests.js';
import type { Pathfinder } from './pathfinder.js';
import { stopsOf, type Waypoint, type Waypoints } from './waypoints.js';

/** The shots on the way to some stops that are taken in mid-air, where a miss is a fall. */
function daresIn(stops: readonly Waypoint[]): number {
  const flights = stops.flatMap((stop) => (stop.kind === 'pass' && stop.by?.flights) || []);
  return flights.filter(({ nodes }) => nodes.at(-1)?.state.rope && !nodes.at(-1)?.state.supported).length;
}

/**
 * A search takes the first way by rope that it finds, however wild, and a player then repeats it in every run. So before
 * each way that has a shot in mid-air, it tries again from a few places at rest, and keeps what has the fewest.
 */
export function practised(
  pathfinder: Pathfinder,
  guide: Waypoints,
  atRest: (moment: Snapshot, foothold: Foothold) => Snapshot | undefined,
  budget: number,
): Waypoints {
  const { planning, budget: used } = pathfinder.graph;
  const things = thingsOf(planning.level, 'goal');
  const limit = used.spent + PRACTICE.inAll * budget;
  let { stops } = guide;
  for (let at = 1; at < stops.length && guide.reachesGoal; at++) {
    const launch = stops[at - 1];
    if (launch?.kind !== 'pass' || daresIn(stops.slice(at, at + 1)) === 0) continue;
    const { platform, index } = launch.foothold;
    const arrival =
      1 + stops.findLastIndex((stop, i) => i < at && (stop.kind !== 'pass' || stop.foothold.platform !== platform));
    const before = stops.slice(0, arrival + 1);
    for (const aside of PRACTICE.places) {
      const foothold = platform.footholds[index + aside];
      const from = foothold && used.spent < limit && atRest(launch.node.saved, foothold);
      const way = from && pathfinder.find(from, { things }, PRACTICE.each * budget);
      const other = way && [...before, ...stopsOf(planning, way)];
      if (other && daresIn(other) < daresIn(stops)) stops = other;
    }
    // What was tried from this platform is not tried again.
    at = stops.findIndex((stop, i) => i > arrival && stop.kind === 'pass' && stop.foothold.platform !== platform);
    if (at < 0) break;
  }
  return { ...guide, stops };
}
