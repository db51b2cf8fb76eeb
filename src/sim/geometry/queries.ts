import type { Convex } from './convex.js';
import { GRIP, SKIN } from './hull.js';

/** The outward normal of the face that the last query met. Shared, so that queries allocate nothing. */
export const face = { x: 0.5, y: 0.5 };

/** Per face of an obstacle or of the hull: its normal, and how far the hull is from the obstacle along it. */
const axes = new Float64Array(3 * 24);

function fillAxes(hull: Convex, x: number, y: number, obstacle: Convex): number {
  let end = 0;
  for (let i = 0; i < obstacle.xs.length; i++) {
    const normalX = obstacle.normalXs[i] as number;
    const normalY = obstacle.normalYs[i] as number;
    const centre = (x - (obstacle.xs[i] as number)) * normalX + (y - (obstacle.ys[i] as number)) * normalY;
    axes[end++] = normalX;
    axes[end++] = normalY;
    axes[end++] = centre - hull.extent(-normalX, -normalY);
  }
  for (let i = 0; i < hull.xs.length; i++) {
    const normalX = 0 - (hull.normalXs[i] as number);
    const normalY = 0 - (hull.normalYs[i] as number);
    const nearest = (x + (hull.xs[i] as number)) * normalX + (y + (hull.ys[i] as number)) * normalY;
    axes[end++] = normalX;
    axes[end++] = normalY;
    axes[end++] = nearest - obstacle.extent(normalX, normalY);
  }
  return end;
}

function gapAcross(hull: Convex, x: number, box: Convex): number {
  return Math.max(x - box.maxX, box.minX - x) - hull.maxX;
}

function gapUp(hull: Convex, y: number, box: Convex): number {
  return Math.max(y - box.maxY, box.minY - y) - hull.maxY;
}

function boxSeparation(hull: Convex, x: number, y: number, box: Convex): number {
  const across = gapAcross(hull, x, box);
  const up = gapUp(hull, y, box);
  face.x = across <= up ? 0 : x - box.maxX > box.minX - x ? 1 : -1;
  face.y = across > up ? 0 : y - box.maxY > box.minY - y ? 1 : -1;
  return Math.max(across, up);
}

/** The widest gap between a hull at (x, y) and an obstacle along any face's normal; negative where they overlap. */
export function separation(hull: Convex, x: number, y: number, obstacle: Convex): number {
  if (hull.isBox && obstacle.isBox) return boxSeparation(hull, x, y, obstacle);
  const end = fillAxes(hull, x, y, obstacle);
  let widest = 0;
  for (let i = 3; i < end; i += 3) if ((axes[i + 2] as number) > (axes[widest + 2] as number)) widest = i;
  face.x = axes[widest] as number;
  face.y = axes[widest + 1] as number;
  return axes[widest + 2] as number;
}

/** Whether a hull at (x, y) is nearer to an obstacle than `gap`. */
export function isWithin(hull: Convex, x: number, y: number, obstacle: Convex, gap: number): boolean {
  const reachX = hull.maxX + gap;
  const reachY = hull.maxY + gap;
  if (x + reachX <= obstacle.minX || x - reachX >= obstacle.maxX) return false;
  if (y + reachY <= obstacle.minY || y - reachY >= obstacle.maxY) return false;
  return (hull.isBox && obstacle.isBox) || separation(hull, x, y, obstacle) < gap;
}

/** planck's continuous collision stops a hull that comes this near. */
export const IMPACT_GAP = 0.00625;

/** Whether the hull is off a corner, clear of both its faces, so that sliding along either would pass it. */
export function onlyGrazes(hull: Convex, x: number, y: number, obstacle: Convex): boolean {
  if (separation(hull, x, y, obstacle) <= IMPACT_GAP) return false;
  if (hull.isBox && obstacle.isBox) return Math.min(gapAcross(hull, x, obstacle), gapUp(hull, y, obstacle)) > GRIP;
  const end = 3 * (hull.xs.length + obstacle.xs.length);
  for (let i = 0; i < end; i += 3) {
    const isOtherFace = (axes[i] as number) * face.x + (axes[i + 1] as number) * face.y < 0.9999;
    if (isOtherFace && (axes[i + 2] as number) > GRIP) return true;
  }
  return false;
}

/** A hull about to be moved in a straight line. */
export interface Cast {
  readonly hull: Convex;
  x: number;
  y: number;
  /** A unit vector. */
  directionX: number;
  directionY: number;
  /** A face that opposes the move by at least this cosine stops it a skin away; others let it slide closer. */
  readonly squareness: number;
}

/**
 * How far a hull goes before it rests against an obstacle, or Infinity if it passes.
 * Slightly negative if it is already inside the skin. A hull that starts inside the obstacle passes.
 */
export function castHull(cast: Cast, obstacle: Convex): number {
  const end = fillAxes(cast.hull, cast.x, cast.y, obstacle);
  let rest = -Infinity;
  let touch = -Infinity;
  let glance = -Infinity;
  let exit = Infinity;
  let square = 0;
  let oblique = 0;
  for (let i = 0; i < end; i += 3) {
    const closing = -((axes[i] as number) * cast.directionX + (axes[i + 1] as number) * cast.directionY);
    const isSquare = closing >= cast.squareness;
    const gap = (axes[i + 2] as number) - (isSquare ? SKIN : GRIP);
    if (closing < -1e-9) exit = Math.min(exit, gap / closing);
    else if (closing <= 1e-9) {
      if (gap > 0) return Infinity;
    } else if (isSquare) {
      touch = Math.max(touch, (gap + SKIN) / closing);
      if (gap / closing > rest) {
        rest = gap / closing;
        square = i;
      }
    } else if (gap / closing > glance) {
      glance = gap / closing;
      oblique = i;
    }
  }
  if (Math.max(rest, glance) > exit || exit < 0) return Infinity;
  if ((axes[(rest >= glance ? square : oblique) + 2] as number) < 0) return Infinity;
  // The face is chosen as if there were no skin: a peak under the very edge of a foot is still stood on.
  const entered = glance <= touch ? square : oblique;
  face.x = axes[entered] as number;
  face.y = axes[entered + 1] as number;
  return glance <= touch ? rest : glance;
}

/** Whether a hull that goes straight from one place to another gets well inside an obstacle on the way. */
export function sweepsInto(hull: Convex, x: number, y: number, toX: number, toY: number, obstacle: Convex): boolean {
  if (Math.max(x, toX) + hull.maxX < obstacle.minX || Math.min(x, toX) - hull.maxX > obstacle.maxX) return false;
  if (Math.max(y, toY) + hull.maxY < obstacle.minY || Math.min(y, toY) - hull.maxY > obstacle.maxY) return false;
  let enter = 0;
  let exit = 1;
  for (let i = 0, end = fillAxes(hull, x, y, obstacle); i < end; i += 3) {
    const gap = (axes[i + 2] as number) + SKIN / 2;
    const closing = (axes[i] as number) * (x - toX) + (axes[i + 1] as number) * (y - toY);
    if (closing > 0) enter = Math.max(enter, gap / closing);
    else if (closing < 0) exit = Math.min(exit, gap / closing);
    else if (gap > 0) return false;
  }
  return enter < exit;
}

/** The share of the line from (x, y) by (dx, dy) at which it enters an obstacle: 0 from inside, Infinity for a miss. */
export function castRay(x: number, y: number, dx: number, dy: number, obstacle: Convex): number {
  // A line along a face counts as entering, or it would slip through the seam between two tiles.
  if (Math.max(x, x + dx) < obstacle.minX || Math.min(x, x + dx) > obstacle.maxX) return Infinity;
  if (Math.max(y, y + dy) < obstacle.minY || Math.min(y, y + dy) > obstacle.maxY) return Infinity;
  let enter = -Infinity;
  let exit = 1;
  let entered = 0;
  for (let i = 0; i < obstacle.xs.length; i++) {
    const normalX = obstacle.normalXs[i] as number;
    const normalY = obstacle.normalYs[i] as number;
    const gap = (x - (obstacle.xs[i] as number)) * normalX + (y - (obstacle.ys[i] as number)) * normalY;
    const closing = -(dx * normalX + dy * normalY);
    if (closing > 0) {
      if (gap / closing > enter) {
        enter = gap / closing;
        entered = i;
      }
    } else if (closing < 0) exit = Math.min(exit, gap / closing);
    else if (gap > 0) return Infinity;
  }
  if (enter > exit || exit <= 0) return Infinity;
  face.x = obstacle.normalXs[entered] as number;
  face.y = obstacle.normalYs[entered] as number;
  return Math.max(0, enter);
}

/** The height of an obstacle's highest point between two x's, or of its nearer end if it is not between them. */
export function topBetween(obstacle: Convex, left: number, right: number): number {
  if (obstacle.isBox) return obstacle.maxY;
  const from = Math.min(left, obstacle.maxX);
  const to = Math.max(right, obstacle.minX);
  const { xs, ys } = obstacle;
  let top = -Infinity;
  for (let i = 0; i < xs.length; i++) {
    // Anticlockwise, the edges on top run from right to left.
    const rightX = xs[i] as number;
    const leftX = xs[(i + 1) % xs.length] as number;
    if (leftX >= rightX || rightX < from || leftX > to) continue;
    const leftY = ys[(i + 1) % xs.length] as number;
    const slope = ((ys[i] as number) - leftY) / (rightX - leftX);
    top = Math.max(top, leftY + slope * ((slope > 0 ? Math.min(to, rightX) : Math.max(from, leftX)) - leftX));
  }
  return top;
}
