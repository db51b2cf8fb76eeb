import type { Point } from '../../level/level.js';
import { convexHullOf } from '../outline.js';
import type { Stretch } from '../stretches.js';

/** A convex set of places and speeds along x, as its corners in order. It may be a line, a point or empty. */
export type Phase = readonly Point[];

export function phaseOver(left: number, right: number, speed: number): Phase {
  return convexHullOf([
    [left, -speed],
    [right, -speed],
    [right, speed],
    [left, speed],
  ]);
}

/** The range of its places, on axis 0, or of its speeds. */
export function rangeOf(phase: Phase, axis: 0 | 1 = 0): Stretch {
  let [least, most] = [Infinity, -Infinity];
  for (const corner of phase) {
    least = Math.min(least, corner[axis]);
    most = Math.max(most, corner[axis]);
  }
  return [least, most];
}

/** The part in which `perX` × place + `perSpeed` × speed is at most `limit`. */
export function clipped(phase: Phase, perX: number, perSpeed: number, limit: number): Phase {
  const excessAt = (corner: Point) => perX * corner[0] + perSpeed * corner[1] - limit;
  if (phase.every((corner) => excessAt(corner) <= 0)) return phase;
  const kept: Point[] = [];
  let from = phase[phase.length - 1] as Point;
  for (const to of phase) {
    const [before, after] = [excessAt(from), excessAt(to)];
    if (before * after < 0) {
      const share = before / (before - after);
      kept.push([from[0] + share * (to[0] - from[0]), from[1] + share * (to[1] - from[1])]);
    }
    if (after <= 0) kept.push(to);
    from = to;
  }
  return kept;
}

export function between(phase: Phase, left: number, right: number): Phase {
  return clipped(clipped(phase, -1, 0, -left), 1, 0, right);
}

/** Each body goes on at its speed. */
export function moved(phase: Phase, seconds: number): Phase {
  return phase.map((corner) => [corner[0] + corner[1] * seconds, corner[1]]);
}

/** A set that holds it, with fewer corners: the sides next to a side are drawn on to meet, where that adds little. */
export function simplified(phase: Phase, area: number): Phase {
  if (phase.length <= 6) return phase;
  const corners = [...phase];
  for (let at = 0; at < corners.length && corners.length > 6; at++) {
    const { length } = corners;
    const [a, b] = [corners[(at + length - 1) % length] as Point, corners[at] as Point];
    const [c, d] = [corners[(at + 1) % length] as Point, corners[(at + 2) % length] as Point];
    const [inX, inY, sideX, sideY] = [b[0] - a[0], b[1] - a[1], c[0] - b[0], c[1] - b[1]];
    const [outX, outY] = [d[0] - c[0], d[1] - c[1]];
    const turn = inX * outY - inY * outX;
    const share = (sideX * outY - sideY * outX) / turn;
    if (!(turn > 1e-9 && share >= 0) || share * (inX * sideY - inY * sideX) > 2 * area) continue;
    corners[at] = [b[0] + share * inX, b[1] + share * inY];
    corners.splice((at + 1) % length, 1);
  }
  return corners;
}
