import { isFixed } from '../../level/kinds.js';
import { type Box, isTargetKind, type Level, type Thing } from '../../level/level.js';
import { boundsOf } from '../../level/places.js';
import { containsPoint } from '../../level/polygon.js';
import { TileMap } from '../../level/tile-map.js';

export const Tile = { air: 0, solid: 1, ledge: 2, ladder: 3, hazard: 4, spring: 5, rampUp: 6, rampDown: 7 } as const;

/** Cells round the level, where the player may also go. */
const MARGIN = { side: 2, below: 2, above: 10 };
const MARKS = [
  ['hazard', Tile.hazard],
  ['oneWay', Tile.ledge],
  ['ladder', Tile.ladder],
  ['solid', Tile.solid],
  ['spring', Tile.spring],
] as const;

/** The most cells that are added for what lies outside the tiles. */
const MOST_ADDED = 100_000;

type Extent = readonly [left: number, bottom: number, right: number, top: number];

/** A game's tiles may show only a part of its level, so the start and each target are taken in too. */
function extentOf({ grid, start, things }: Level): Extent {
  let extent: Extent = [grid.x, grid.y, grid.x + grid.cols, grid.y + grid.rows];
  const targets = things.filter(({ kind }) => isTargetKind(kind)).map(boundsOf);
  for (const [x, y, width, height] of [[start[0], start[1] + 0.5, 0, 0], ...targets] as Box[]) {
    const left = Math.min(extent[0], Math.floor(x + width));
    const bottom = Math.min(extent[1], Math.ceil(y + height) - 1);
    const right = Math.max(extent[2], Math.floor(x) + 1);
    const top = Math.max(extent[3], Math.floor(y));
    if ((right - left) * (top - bottom) <= grid.cols * grid.rows + MOST_ADDED) extent = [left, bottom, right, top];
  }
  return extent;
}

/** The fixed terrain, one kind to a cell. Cells are named by the world's whole numbers, so rows count up. */
export class TileGrid {
  readonly left: number;
  readonly bottom: number;
  readonly cols: number;
  readonly rows: number;
  readonly tiles: Uint8Array;

  constructor(level: Level) {
    const { grid, edges } = level;
    const [left, bottom, right, top] = extentOf(level);
    this.left = left - MARGIN.side;
    this.bottom = bottom - MARGIN.below;
    this.cols = right - left + 2 * MARGIN.side;
    this.rows = top - bottom + MARGIN.below + MARGIN.above;
    this.tiles = new Uint8Array(this.cols * this.rows);
    const things = level.things.filter(isFixed);
    const map = new TileMap({ grid, things });
    for (const [mark, tile] of MARKS) {
      for (let row = 0; row < grid.rows && map.count(mark) > 0; row++) {
        for (let col = 0; col < grid.cols; col++)
          if (map.any(mark, col, row)) this.tiles[this.indexOf(grid.x + col, grid.y + grid.rows - 1 - row)] = tile;
      }
    }
    for (const thing of things) if (thing.kind === 'solid' && thing.polygon) this.markRamps(thing);
    for (let start = 0; start < this.tiles.length; start += this.cols) {
      if (edges.left === 'wall') this.tiles.fill(Tile.solid, start, start + MARGIN.side);
      if (edges.right === 'wall') this.tiles.fill(Tile.solid, start + this.cols - MARGIN.side, start + this.cols);
    }
  }

  /** The cell that holds a point, or the nearest. */
  indexOf(x: number, y: number): number {
    const col = Math.floor(x) - this.left;
    const row = Math.floor(y) - this.bottom;
    return (
      (col < 0 ? 0 : col < this.cols ? col : this.cols - 1) +
      this.cols * (row < 0 ? 0 : row < this.rows ? row : this.rows - 1)
    );
  }

  at(x: number, y: number): number {
    return this.tiles[this.indexOf(x, y)] as number;
  }

  /** Whether a place is to the left or right of the level. */
  isBeyondSide(x: number): boolean {
    return x < this.left + MARGIN.side || x >= this.left + this.cols - MARGIN.side;
  }

  xOf(cell: number): number {
    return this.left + (cell % this.cols);
  }

  yOf(cell: number): number {
    return this.bottom + Math.floor(cell / this.cols);
  }

  cellsOf([x, y, width, height]: Box): number[] {
    const first = this.indexOf(x + 0.01, y + 0.01);
    const last = this.indexOf(x + Math.max(0.01, width - 0.01), y + Math.max(0.01, height - 0.01));
    const across = (last % this.cols) - (first % this.cols);
    const cells: number[] = [];
    for (let row = first; row <= last; row += this.cols) for (let col = 0; col <= across; col++) cells.push(row + col);
    return cells;
  }

  /** Whether any cell that a rectangle reaches into is of a kind. */
  has(tile: number, left: number, bottom: number, right: number, top: number): boolean {
    for (let y = Math.floor(bottom); y < top; y++)
      for (let x = Math.floor(left); x < right; x++) if (this.at(x, y) === tile) return true;
    return false;
  }

  /** Whether the top of a cell can be stood on. */
  bears(x: number, y: number): boolean {
    const tile = this.at(x, y);
    return (
      tile === Tile.solid ||
      tile === Tile.ledge ||
      tile === Tile.spring ||
      (tile === Tile.ladder && this.at(x, y + 1) !== Tile.ladder)
    );
  }

  /** The height of the ramp in the cell of a point, if it holds one. */
  rampAt(x: number, y: number): number | undefined {
    const tile = this.at(x, y);
    if (tile < Tile.rampUp) return undefined;
    const along = x - Math.floor(x);
    return Math.floor(y) + (tile === Tile.rampUp ? along : 1 - along);
  }

  private markRamps(thing: Thing): void {
    for (const cell of this.cellsOf(boundsOf(thing))) {
      const holds = (across: number, up: number) =>
        containsPoint(thing.polygon ?? [], [this.xOf(cell) + across, this.yOf(cell) + up]);
      const [left, right] = [0.03, 0.97].map(
        (across) => [0.1, 0.4, 0.6, 0.9].filter((up) => holds(across, up)).length,
      ) as [number, number];
      if (left !== right && holds(left > right ? 0.03 : 0.97, 0.1))
        this.tiles[cell] = left > right ? Tile.rampDown : Tile.rampUp;
    }
  }
}
