import type { Point, Thing } from '../../level/level.js';
import { boundsOf, cellAt } from '../../level/places.js';
import type { TileMap } from '../../level/tile-map.js';

/** In tiles, and tiles a second. */
export const PATROL = { size: 0.75, speed: 2, reach: 6, clearOfStart: 3 } as const;

/**
 * Puts a thing on the ground below its mark, walking between the walls and edges there.
 * Gives nothing if there is no ground below, or none that is clear of the start.
 */
export function onPatrol(mark: Thing, ground: TileMap, start: Point): Thing | undefined {
  const { grid } = ground;
  const [markX, markY, width, height] = boundsOf(mark);
  const [col, markRow] = cellAt(grid, markX + width / 2, markY + Math.min(height, 1) / 2);
  const holdsUp = (at: number, row: number) => ground.any('filled', at, row) || ground.any('oneWay', at, row);
  let row = markRow;
  while (row < grid.rows && !holdsUp(col, row + 1)) row++;
  if (row >= grid.rows) return undefined;

  const isWalkable = (at: number) =>
    at >= 0 && at < grid.cols && holdsUp(at, row + 1) && !ground.any('solid', at, row + 1 - Math.ceil(height), at, row);
  let [first, last] = [col, col];
  while (col - first < PATROL.reach && isWalkable(first - 1)) first--;
  while (last - col < PATROL.reach && isWalkable(last + 1)) last++;

  const y = grid.y + grid.rows - 1 - row;
  let left = Math.min(markX, grid.x + first);
  let right = Math.max(markX, grid.x + last + 1 - width);
  // A start in the air drops onto whatever is below, so only patrols well above it are left alone.
  if (y < start[1] + PATROL.clearOfStart && !hasFloorBetween(ground, start, y + height)) {
    if (markX + width / 2 < start[0]) right = Math.min(right, start[0] - PATROL.clearOfStart - width);
    else left = Math.max(left, start[0] + PATROL.clearOfStart);
  }
  if (left > right) return undefined;

  const { box, polygon, ...traits } = mark;
  const standing: Thing = { ...traits, box: [Math.max(left, Math.min(right, markX)), y, width, height] };
  if (right - left < 0.5) return standing;
  const ends: Point[] = [
    [left, y],
    [right, y],
  ];
  // It sets off towards the start, so that a mirrored level plays the same.
  return { ...standing, path: { points: markX < start[0] ? ends.reverse() : ends, speed: PATROL.speed } };
}

function hasFloorBetween(ground: TileMap, start: Point, below: number): boolean {
  const [col, top] = cellAt(ground.grid, start[0], start[1] - 0.5);
  const [, bottom] = cellAt(ground.grid, start[0], below + 1);
  return ground.any('filled', col, top, col, bottom) || ground.any('oneWay', col, top, col, bottom);
}
