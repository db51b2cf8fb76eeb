import { type Box, type Level, type Thing, thingsOf } from '../level/level.js';
import { sweptBoundsOf } from '../level/places.js';
import { type Foothold, isRestful } from '../planner/ground/foothold.js';
import type { PlanningContext } from '../planner/planning-context.js';
import { lastFooting, type Node, nodesTo } from '../planner/search/node.js';
import type { Snapshot } from '../sim/world.js';
import { WISHES } from '../tuning/playtests.js';
import { type Crossing, crossingTo } from './crossing.js';
import type { Path, Pathfinder } from './pathfinder.js';

/** A place to pass, or an errand: a thing to touch or a place to see, which no short cut may leave out. */
export type Waypoint =
  | { readonly kind: 'pass'; readonly foothold: Foothold; readonly node: Node; readonly by?: Crossing }
  | { readonly kind: 'see'; readonly foothold: Foothold; readonly isNeeded: false }
  | { readonly kind: 'touch'; readonly thing: number; readonly isNeeded: boolean };

/** The way through a level as a player who knows it remembers it: places in order, and how it swung between them. */
export interface Waypoints {
  readonly stops: readonly Waypoint[];
  /** Where no route was found, the stops lead only as near to a goal as the search came. */
  readonly reachesGoal: boolean;
}

/** What a player wants to do on the way, in any order. */
export interface Wishes {
  readonly things: readonly number[];
  readonly places: readonly Foothold[];
}

/** The keys, pickups and switches that were worked on the way to a node. A block that is struck in passing is no errand. */
function thingsWorked({ things }: Level, { parent, context, touched, action }: Node): number[] {
  const isLever = ({ kind }: Thing) => parent?.context !== context && ['key', 'pickup', 'switch'].includes(kind);
  return touched.filter((index) =>
    things[index]?.hidden || things[index]?.breaks ? action?.thing === index : isLever(things[index] as Thing),
  );
}

/** One with an errand on the way is searched for anew, since mending it might miss that. */
function plainCrossingTo(level: Level, end: Node): Crossing | undefined {
  const nodes = nodesTo(end, lastFooting(end.parent));
  return nodes.some((node) => thingsWorked(level, node).length > 0) ? undefined : crossingTo(end);
}

export function stopsOf(planning: PlanningContext, { end }: Pick<Path, 'end'>): Waypoint[] {
  const nodes = nodesTo(end);
  return [nodes[0]?.parent ?? end, ...nodes].flatMap((node): Waypoint[] => [
    ...thingsWorked(planning.level, node).map((thing) => ({ kind: 'touch', thing, isNeeded: true }) as const),
    ...(isRestful(node.foothold) && node.foothold !== node.parent?.foothold
      ? [{ kind: 'pass', foothold: node.foothold, node, by: plainCrossingTo(planning.level, node) } as const]
      : []),
  ]);
}

interface Visit {
  readonly stops: readonly Waypoint[];
  readonly end: Snapshot;
}

/** Goes to the nearest wish again and again. One that cannot be survived, such as a coin down a pit, is left. */
function tour(pathfinder: Pathfinder, from: Snapshot, wishes: Wishes, budget: number): Visit[] {
  const { planning } = pathfinder.graph;
  const [things, places] = [new Set(wishes.things), new Set(wishes.places)];
  const anywhere = { footholds: planning.footholds.all.filter(isRestful) };
  const visits: Visit[] = [];
  const limit = pathfinder.graph.budget.spent + WISHES.tourShare * budget;
  while (things.size + places.size > 0 && pathfinder.graph.budget.spent < limit) {
    const here = visits.at(-1)?.end ?? from;
    const way = pathfinder.find(here, { things: [...things], footholds: [...places] }, WISHES.share * budget);
    if (!way) break;
    const { foothold, saved } = way.end;
    const { thing } = way;
    if (thing === undefined) {
      places.delete(foothold as Foothold);
      const stop = { kind: 'see', foothold: foothold as Foothold, isNeeded: false } as const;
      visits.push({ stops: [...stopsOf(planning, way), stop], end: saved });
      continue;
    }
    things.delete(thing);
    const landing = pathfinder.find(saved, anywhere, WISHES.share * budget, { rawInputs: false });
    if (!landing) continue;
    const stop = { kind: 'touch', thing, isNeeded: false } as const;
    const stops = [...stopsOf(planning, way), stop, ...stopsOf(planning, landing)];
    visits.push({ stops, end: landing.end.saved });
  }
  return visits;
}

/** The way to a goal by any means, or else to the foothold nearest to one. */
function bestEffort(pathfinder: Pathfinder, from: Snapshot, budget: number): Waypoints {
  const { planning } = pathfinder.graph;
  const things = thingsOf(planning.level, 'goal');
  const boxes = planning.level.things.filter(({ kind }) => kind === 'goal').map(sweptBoundsOf);
  let [nearest, least]: [Node | undefined, number] = [undefined, Infinity];
  const onTrial = (_from: Node, _action: unknown, node: Node | string): void => {
    if (typeof node === 'string' || !isRestful(node.foothold)) return;
    const { x, y } = node.state;
    for (const [left, bottom, width, height] of boxes) {
      const distance = Math.max(0, left - x, x - left - width) + Math.max(0, bottom - y, y - bottom - height);
      if (distance < least - 0.01) [nearest, least] = [node, distance];
    }
  };
  const way = pathfinder.find(from, { things }, budget, { costOf: undefined, weights: {}, onTrial });
  const end = way?.end ?? nearest;
  return { stops: end ? stopsOf(planning, { end }) : [], reachesGoal: way !== undefined };
}

/** Finds the way to a goal, past as many of the wishes as leave it within reach. */
export function findGuide(pathfinder: Pathfinder, from: Snapshot, wishes: Wishes, budget: number): Waypoints {
  const { planning } = pathfinder.graph;
  const things = thingsOf(planning.level, 'goal');
  const visits = tour(pathfinder, from, wishes, budget);
  for (let cuts = 0; ; cuts++) {
    const way = pathfinder.find(visits.at(-1)?.end ?? from, { things }, budget / 2);
    if (way) return { stops: [...visits.flatMap(({ stops }) => stops), ...stopsOf(planning, way)], reachesGoal: true };
    if (visits.length === 0) return bestEffort(pathfinder, from, budget);
    visits.length = cuts < WISHES.mostCuts ? Math.max(0, visits.length - 3 ** cuts) : 0;
  }
}

/** A guide with a step aside for each of some checkpoints, wherever a way leads there and back on to it. */
export function withCheckpoints(
  pathfinder: Pathfinder,
  guide: Waypoints,
  things: readonly number[],
  budget: number,
): Waypoints {
  const { level } = pathfinder.graph.planning;
  const stops = [...guide.stops];
  for (const thing of things) {
    const box = sweptBoundsOf(level.things[thing] as Thing);
    const distances = stops.map((stop) => (stop.kind === 'pass' ? detourTo(box, stop.foothold) : Infinity));
    const at = distances.indexOf(distances.reduce((one, other) => Math.min(one, other)));
    const stop = stops[at];
    if (stop?.kind !== 'pass') continue;
    const near = stops.slice(at, at + 2).flatMap((one) => (one.kind === 'pass' ? [one.foothold] : []));
    const way = pathfinder.find(stop.node.saved, { things: [thing] }, WISHES.share * budget);
    if (way && pathfinder.find(way.end.saved, { footholds: near, near }, WISHES.share * budget))
      stops.splice(at + 1, 0, { kind: 'touch', thing, isNeeded: false }, { ...stop, by: undefined });
  }
  return { ...guide, stops };
}

/** How far a thing is from a foothold, in tiles. */
export function detourTo([x, y, width]: Box, foothold: Foothold): number {
  return Math.abs(foothold.x - x - width / 2) - width / 2 + Math.abs(foothold.y - y);
}
