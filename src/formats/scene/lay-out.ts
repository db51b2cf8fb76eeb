import type { Box, Point } from '../../level/level.js';
import { boundsOf, outlineOf } from '../../level/places.js';
import { HEADROOM } from './fill-outside.js';

/** In cells. Nothing crosses such a gap. */
const GAP: Point = [3, HEADROOM + 2];

export function boundsOfAll(boxes: readonly Box[]): Box {
  return boundsOf({ polygon: boxes.flatMap((box) => outlineOf({ box })) });
}

/** Whether two rooms share a stretch of border, or overlap. */
export function touch(a: Box, b: Box): boolean {
  const across = Math.min(a[0] + a[2], b[0] + b[2]) - Math.max(a[0], b[0]);
  const down = Math.min(a[1] + a[3], b[1] + b[3]) - Math.max(a[1], b[1]);
  return across >= 0 && down >= 0 && across + down > 0;
}

/** Sets out parts of a game that have no place beside each other, in rows. Gives each one's shift: the first stays. */
export function layOut(parts: readonly Box[], cell: Point): Point[] {
  const [left = 0, top = 0] = parts[0] ?? [];
  const sizes = parts.map(
    ([, , width, height]): Point => [Math.ceil(width / cell[0]) + GAP[0], Math.ceil(height / cell[1]) + GAP[1]],
  );
  const widest = Math.max(
    ...sizes.map(([cols]) => cols),
    1.3 * Math.sqrt(sizes.reduce((sum, [cols, rows]) => sum + cols * rows, 0)),
  );
  let [col, row, tallest] = [0, 0, 0];
  return parts.map(([x, y], at) => {
    const [cols, rows] = sizes[at] as Point;
    if (col > 0 && col + cols > widest) [col, row, tallest] = [0, row + tallest, 0];
    const shift: Point = [left + col * cell[0] - x, top + row * cell[1] - y];
    [col, tallest] = [col + cols, Math.max(tallest, rows)];
    return shift;
  });
}
