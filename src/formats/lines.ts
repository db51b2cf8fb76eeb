import type { Point } from '../level/level.js';

/** The offset that leads from one point to another. */
export function between(from: Point, to: Point): Point {
  return [to[0] - from[0], to[1] - from[1]];
}

export function distance(from: Point, to: Point): number {
  return Math.hypot(...between(from, to));
}

export function lengthOf(line: readonly Point[]): number {
  return line.reduce((sum, point, at) => sum + distance(line[at - 1] ?? point, point), 0);
}
