import type { Point } from '../../level/level.js';
import { unbrokenRuns } from '../overlay.js';
import type { Trail } from '../tiled-copy.js';
import { type PageData, unpackInputs } from './page-data.js';
import { Run } from './run.js';

/** A point that is less than this many square pixels out of line adds nothing to a path. */
const STRAIGHT = 0.05;

function corners(points: readonly Point[]): Point[] {
  const kept: Point[] = [];
  for (const [at, [x, y]] of points.entries()) {
    const [before, after] = [kept.at(-1), points[at + 1]];
    if (before && after) {
      const [inX, inY, outX, outY] = [x - before[0], y - before[1], after[0] - x, after[1] - y];
      if (Math.abs(inX * outY - inY * outX) < STRAIGHT && inX * outX + inY * outY >= 0) continue;
    }
    kept.push([x, y]);
  }
  return kept;
}

/** The ways that a page's routes and findings take, in the editor's pixels. */
export function trailsOf({ level, profile, replays }: PageData): Trail[] {
  const { grid, pixels } = level;
  if (!pixels) return [];
  const toPixels = ([x, y]: Point): Point => [
    pixels.origin[0] + (x - grid.x) * pixels.tile[0],
    pixels.origin[1] + (grid.y + grid.rows - y) * pixels.tile[1],
  ];
  return replays.flatMap(({ of, title, inputs, inGame, profile: own = profile }) => {
    if (!of) return [];
    const run = new Run(level, own, unpackInputs(inputs), inGame);
    run.seek(Infinity);
    const paths = unbrokenRuns(run.trace).filter((points) => points.length > 1);
    return paths.map((points) => ({ of, title, points: corners(points.map(toPixels)) }));
  });
}
