import type { Cell, Grid, Level, Point, Thing } from '../level/level.js';
import { boundsOf, cellAt, cellOfThing } from '../level/places.js';
import { containsPoint } from '../level/polygon.js';
import { type LookName, lookOf } from './looks.js';

const SLACK = 1e-6;

/** How a polygon fills the cell whose bottom left is given, judged near the middles of the cell's sides. */
function lookInCell(polygon: readonly Point[], look: LookName, x: number, y: number): LookName | undefined {
  const has = (across: number, up: number) => containsPoint(polygon, [x + across, y + up]);
  const [left, right, top, bottom] = [has(0.1, 0.5), has(0.9, 0.5), has(0.5, 0.9), has(0.5, 0.1)];
  if (!(left || right || top || bottom || has(0.5, 0.5))) return undefined;
  if ((look !== 'solid' && look !== 'smooth') || left === right || top === bottom) return look;
  return right === bottom ? 'slopeUp' : 'slopeDown';
}

/** Thin things such as ledges would vanish if only cells' middles counted, and slivers would bloat thick ones. */
function spanOf(from: number, length: number, origin: number, count: number): [first: number, last: number] {
  const margin = length > 1 ? 0.25 : length / 2 - SLACK;
  const first = Math.floor(from - origin + margin);
  const last = Math.ceil(from - origin + length - margin) - 1;
  return [Math.max(0, first), Math.min(count - 1, last)];
}

function paintThing(grid: Grid, thing: Thing, paint: (cell: Cell, look: LookName) => void): void {
  const look = lookOf(thing);
  const [x, y, width, height] = boundsOf(thing);
  const [firstCol, lastCol] = spanOf(x, width, grid.x, grid.cols);
  const [bottom, top] = spanOf(y, height, grid.y, grid.rows);
  let painted = false;
  for (let up = bottom; up <= top; up++) {
    for (let col = firstCol; col <= lastCol; col++) {
      const here = thing.polygon ? lookInCell(thing.polygon, look, grid.x + col, grid.y + up) : look;
      if (here) paint([col, grid.rows - 1 - up], here);
      painted ||= here !== undefined;
    }
  }
  if (!painted) paint(cellAt(grid, x + width / 2, y + height / 2), look);
}

/** Calls `paint` for each cell that each thing shows in. A finish line shows only in the cell that names it. */
export function rasterize({ grid, things }: Level, paint: (cell: Cell, look: LookName) => void): void {
  for (const thing of things) {
    if (thing.cell) paint(cellOfThing(grid, thing), lookOf(thing));
    else paintThing(grid, thing, paint);
  }
}
