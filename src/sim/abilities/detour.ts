import FlatQueue from 'flatqueue';
import type { Point } from '../../level/level.js';
import { castRay } from '../geometry/queries.js';
import { lengthOf } from '../geometry/trig.js';
import type { Collider } from '../things/collider.js';
import type { LevelGeometry } from '../things/level-geometry.js';

const BEND_CLEARANCE = 0.025;
/** A detour may use the corners of solids up to this far outside the box round its two ends. */
const DETOUR_MARGIN = 2;
/** Of two ways of one length, as along a row of tiles, this picks the one with fewer bends. */
const BEND_COST = 1e-6;

/** A place just outside a corner of a collider, where a rope can bend. */
export interface Corner {
  readonly collider: Collider;
  readonly at: Point;
}

/** A way from the start of a detour, by its last stop. Only the start has no `corner`. */
interface DetourNode {
  readonly corner: Corner | undefined;
  readonly before: DetourNode | undefined;
  readonly at: Point;
  readonly length: number;
}

function distance(from: Point, to: Point): number {
  return lengthOf(to[0] - from[0], to[1] - from[1]);
}

/** Ledges let a rope through, as they do the body, and so do solids that are absent or still hidden. */
function stopsRopes(geometry: LevelGeometry, collider: Collider): boolean {
  return (
    collider.role === 'solid' &&
    (collider.isFixed || (geometry.bringUpToDate(collider) && !geometry.isUnstruck(collider)))
  );
}

export function isCut(
  geometry: LevelGeometry,
  solids: readonly Collider[],
  x: number,
  y: number,
  dx: number,
  dy: number,
): boolean {
  for (let i = 0; i < solids.length; i++) {
    const collider = solids[i] as Collider;
    if (stopsRopes(geometry, collider) && castRay(x, y, dx, dy, collider) <= 1) return true;
  }
  return false;
}

export function isClear(geometry: LevelGeometry, [x, y]: Point, [toX, toY]: Point): boolean {
  const solids = geometry.solidsNear(Math.min(x, toX), Math.min(y, toY), Math.max(x, toX), Math.max(y, toY));
  return !isCut(geometry, solids, x, y, toX - x, toY - y);
}

function cornersOf(collider: Collider): Corner[] {
  return collider.xs.map((x, i) => {
    const outX = (collider.normalXs[i] as number) + (collider.normalXs.at(i - 1) as number);
    const outY = (collider.normalYs[i] as number) + (collider.normalYs.at(i - 1) as number);
    const scale = BEND_CLEARANCE / lengthOf(outX, outY);
    return { collider, at: [x + outX * scale, (collider.ys[i] as number) + outY * scale] };
  });
}

function cornersAround(geometry: LevelGeometry, [x, y]: Point, [toX, toY]: Point): Corner[] {
  const [left, right] = [Math.min(x, toX) - DETOUR_MARGIN, Math.max(x, toX) + DETOUR_MARGIN];
  const [bottom, top] = [Math.min(y, toY) - DETOUR_MARGIN, Math.max(y, toY) + DETOUR_MARGIN];
  const corners: Corner[] = [];
  for (const collider of geometry.search(left, bottom, right, top)) {
    if (!collider.isEdge && stopsRopes(geometry, collider)) corners.push(...cornersOf(collider));
  }
  return corners;
}

function cornersAlong(way: DetourNode | undefined): Corner[] {
  return way?.corner ? [...cornersAlong(way.before), way.corner] : [];
}

/**
 * The corners of the shortest way round the terrain between two points, or undefined if there is none.
 * It is A* over corners that see each other, and it tests a line of sight only when it is about to rely on it.
 */
export function shortestDetour(geometry: LevelGeometry, from: Point, to: Point): Corner[] | undefined {
  // A mover can bury either end, and then every way would be tried in vain.
  if (!isClear(geometry, from, from) || !isClear(geometry, to, to)) return undefined;
  const unreached = new Set(cornersAround(geometry, from, to));
  const queue = new FlatQueue<DetourNode>();
  queue.push({ corner: undefined, before: undefined, at: from, length: 0 }, 0);
  for (let way = queue.pop(); way; way = queue.pop()) {
    if (way.corner && !unreached.has(way.corner)) continue;
    if (way.before && !isClear(geometry, way.before.at, way.at)) continue;
    if (isClear(geometry, way.at, to)) return cornersAlong(way);
    if (way.corner) unreached.delete(way.corner);
    for (const corner of unreached) {
      const length = way.length + distance(way.at, corner.at) + BEND_COST;
      queue.push({ corner, before: way, at: corner.at, length }, length + distance(corner.at, to));
    }
  }
  return undefined;
}
