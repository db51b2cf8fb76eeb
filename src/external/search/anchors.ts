import { Tile, type TileGrid } from '../model/tile-grid.js';

/** A solid tile that a grapple might hold on. */
export interface Anchor {
  /** In degrees, anticlockwise from the right. */
  readonly aim: number;
  /** In tiles. */
  readonly distance: number;
}

/** In tiles: how far a line is followed, in what steps, and the nearest that is worth hooking. */
const LINE = { longest: 16, step: 0.25, shortest: 1.5 };
/** The degrees between two lines, and the most that one points below the horizon. */
const FAN = { gap: 2, below: 44 };

/** The tiles that can be seen from a point, on one side of it and overhead, each with the middle one of the aims that hit it. */
export function anchorsFrom(grid: TileGrid, x: number, y: number, side: number): Anchor[] {
  const byCell = new Map<number, Anchor[]>();
  for (let rise = -FAN.below; rise <= 100; rise += FAN.gap) {
    const aim = side < 0 ? 180 - rise : rise;
    const [across, up] = [Math.cos((aim * Math.PI) / 180), Math.sin((aim * Math.PI) / 180)];
    let distance = LINE.step;
    while (distance < LINE.longest && grid.at(x + distance * across, y + distance * up) !== Tile.solid)
      distance += LINE.step;
    const [endX, endY] = [x + distance * across, y + distance * up];
    const isFloor = up < 0 && grid.at(endX, endY + LINE.step) !== Tile.solid && distance < LINE.longest / 4;
    if (distance < LINE.shortest || distance >= LINE.longest || isFloor || grid.isBeyondSide(endX)) continue;
    const cell = grid.indexOf(endX, endY);
    byCell.set(cell, [...(byCell.get(cell) ?? []), { aim, distance }]);
  }
  return [...byCell.values()].map((hits) => hits[hits.length >> 1] as Anchor);
}
