import type { Box, Cell, Grid, Level, Point, Shape, Thing } from './level.js';

export function outlineOf(shape: Shape): readonly Point[] {
  if (shape.polygon) return shape.polygon;
  const [x, y, width, height] = shape.box;
  return [
    [x, y],
    [x + width, y],
    [x + width, y + height],
    [x, y + height],
  ];
}

export function boundsOf(shape: Shape): Box {
  if (shape.box) return shape.box;
  let [minX, minY, maxX, maxY] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y] of shape.polygon) {
    minX = Math.min(minX, x);
    minY = Math.min(minY, y);
    maxX = Math.max(maxX, x);
    maxY = Math.max(maxY, y);
  }
  return [minX, minY, maxX - minX, maxY - minY];
}

/** The bounds of every place that a thing's path and spin can take it to. */
export function sweptBoundsOf(thing: Thing): Box {
  const [x, y, width, height] = boundsOf(thing);
  const [left, bottom, across, up] = boundsOf({ polygon: [[x, y], ...(thing.path?.points ?? [])] });
  if (!thing.spin) return [left, bottom, across + width, up + height];
  const diagonal = Math.sqrt(width * width + height * height);
  return [left + (width - diagonal) / 2, bottom + (height - diagonal) / 2, across + diagonal, up + diagonal];
}

/** The same in a level, where a crate can go as far as just out of it. */
export function rangeOf({ grid, killY }: Level, thing: Thing): Box {
  const [x, y, width, height] = sweptBoundsOf(thing);
  if (!thing.pushable) return [x, y, width, height];
  const [left, right] = [Math.min(x, grid.x) - width, Math.max(x + width, grid.x + grid.cols) + width];
  const bottom = Math.min(y, killY - height - 1);
  return [left, bottom, right - left, y + height - bottom];
}

/** Where a body must get to, to touch a thing. What is struck lies in a block, so the tile under it counts too. */
export function approachOf(thing: Thing): Box {
  const [x, y, width, height] = sweptBoundsOf(thing);
  return thing.struck ? [x, y - 1, width, height + 1] : [x, y, width, height];
}

/** Positive when the points run anticlockwise. */
export function signedArea(polygon: readonly Point[]): number {
  let twice = 0;
  let [lastX, lastY] = polygon.at(-1) ?? [0, 0];
  for (const [x, y] of polygon) {
    twice += lastX * y - x * lastY;
    [lastX, lastY] = [x, y];
  }
  return twice / 2;
}

/** The cell that holds a point. It may lie outside the grid. */
export function cellAt(grid: Grid, x: number, y: number): Cell {
  return [Math.floor(x - grid.x), grid.rows - 1 - Math.floor(y - grid.y)];
}

export function boxOfCell(grid: Grid, [col, row]: Cell): Box {
  return [grid.x + col, grid.y + grid.rows - 1 - row, 1, 1];
}

/** The middle of a cell's bottom, where the feet of someone standing in it are. */
export function feetOfCell(grid: Grid, cell: Cell): Point {
  const [x, y] = boxOfCell(grid, cell);
  return [x + 0.5, y];
}

/** The cell by which reports name a thing. */
export function cellOfThing(grid: Grid, thing: Thing): Cell {
  if (thing.cell) return thing.cell;
  const [x, y, width, height] = boundsOf(thing);
  const [col, row] = cellAt(grid, x + width / 2, y + height / 2);
  return [Math.max(0, Math.min(grid.cols - 1, col)), Math.max(0, Math.min(grid.rows - 1, row))];
}

/** Whether any of some boxes comes within so much, across and up, of the rectangle between two points. */
export function isNearAny(
  boxes: readonly Box[],
  points: readonly { x: number; y: number }[],
  across: number,
  up: number,
): boolean {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  return boxes.some(
    ([x, y, width, height]) =>
      x <= Math.max(...xs) + across &&
      x + width >= Math.min(...xs) - across &&
      y <= Math.max(...ys) + up &&
      y + height >= Math.min(...ys) - up,
  );
}
