import type { Easing, Path, Point } from './level.js';

/** The speed halfway between two ends, against the mean. */
const PEAKS: Readonly<Record<Easing, number>> = { sine: Math.PI / 2, quad: 2, cubic: 3 };

export function topSpeedOf(path: Path | undefined): number {
  return path ? path.speed * (path.ease ? PEAKS[path.ease] : 1) : 0;
}

/** The points of a path in the order in which they are first passed, with the one that closes a loop. */
export function stopsOf(path: Path | undefined): readonly Point[] {
  return path?.loop ? [...path.points, ...path.points.slice(0, 1)] : (path?.points ?? []);
}
