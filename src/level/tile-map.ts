import { isFixed, kindOf } from './kinds.js';
import { type Edges, type Grid, type Point, THING_KINDS, type Thing, type ThingKind } from './level.js';
import { boundsOf, signedArea } from './places.js';
import { clipToBand } from './polygon.js';

/** How far the hazard of a harmful solid stands out from it, so that a body resting on it is sensed. */
export const HAZARD_SKIN = 0.05;

/** A kind marks the cells that it touches where the level begins. `filled` marks those that are always wholly solid. */
export type TileMark = ThingKind | 'filled';

export interface Tile {
  /** The kinds of the things that touch the cell. */
  readonly kinds: readonly ThingKind[];
  readonly filled: boolean;
}

const EPSILON = 1e-6;

/**
 * A level by cells, `[col, row]` from the top left. Ranges are inclusive and cost the same at any size.
 * Each mark's table is built when it is first asked for. Beyond an edge that is a wall, all is solid and filled.
 */
export class TileMap {
  readonly grid: Grid;
  private readonly things: readonly Thing[];
  private readonly edges: Edges | undefined;
  private readonly tables = new Map<TileMark, Int32Array>();

  constructor(level: { readonly grid: Grid; readonly things: readonly Thing[]; readonly edges?: Edges }) {
    this.grid = level.grid;
    this.things = level.things;
    this.edges = level.edges;
  }

  getTile(col: number, row: number): Tile {
    return { kinds: THING_KINDS.filter((kind) => this.any(kind, col, row)), filled: this.any('filled', col, row) };
  }

  /** How many cells of the range have the mark. With no range, of the whole grid. */
  count(mark: TileMark, left = 0, top = 0, right = this.grid.cols - 1, bottom = this.grid.rows - 1): number {
    const inside = this.countInGrid(mark, left, top, right, bottom);
    if (!this.edges || (mark !== 'solid' && mark !== 'filled')) return inside;
    const { cols, rows } = this.grid;
    const unwalled = cellsIn(
      this.edges.left === 'wall' ? Math.max(left, 0) : left,
      this.edges.top === 'wall' ? Math.max(top, 0) : top,
      this.edges.right === 'wall' ? Math.min(right, cols - 1) : right,
      this.edges.bottom === 'wall' ? Math.min(bottom, rows - 1) : bottom,
    );
    return inside + cellsIn(left, top, right, bottom) - unwalled;
  }

  any(mark: TileMark, left: number, top: number, right = left, bottom = top): boolean {
    return this.count(mark, left, top, right, bottom) > 0;
  }

  all(mark: TileMark, left: number, top: number, right = left, bottom = top): boolean {
    return this.count(mark, left, top, right, bottom) === cellsIn(left, top, right, bottom);
  }

  private countInGrid(mark: TileMark, left: number, top: number, right: number, bottom: number): number {
    const { cols, rows } = this.grid;
    const west = Math.max(left, 0);
    const east = Math.min(right + 1, cols);
    const north = Math.max(top, 0) * (cols + 1);
    const south = Math.min(bottom + 1, rows) * (cols + 1);
    if (west >= east || north >= south) return 0;
    const sums = this.tables.get(mark) ?? this.buildTable(mark);
    return (
      (sums[south + east] ?? 0) - (sums[south + west] ?? 0) - (sums[north + east] ?? 0) + (sums[north + west] ?? 0)
    );
  }

  /** A summed-area table, with a row and a column of zeros in front. */
  private buildTable(mark: TileMark): Int32Array {
    const { cols, rows } = this.grid;
    const whole = mark === 'filled';
    const things = this.things.filter((thing) => (whole ? kindOf(thing).fills && isFixed(thing) : thing.kind === mark));
    const sums = new Int32Array(things.length > 0 ? (cols + 1) * (rows + 1) : 0);
    this.tables.set(mark, sums);
    if (things.length === 0) return sums;
    const marked = new Uint8Array(cols * rows);
    for (const thing of things) markCells(marked, this.grid, thing, whole);
    for (let row = 0; row < rows; row++) {
      let inRow = 0;
      for (let col = 0, at = (row + 1) * (cols + 1) + 1; col < cols; col++, at++) {
        inRow += marked[row * cols + col] ?? 0;
        sums[at] = inRow + (sums[at - cols - 1] ?? 0);
      }
    }
    return sums;
  }
}

function cellsIn(left: number, top: number, right: number, bottom: number): number {
  return Math.max(0, right - left + 1) * Math.max(0, bottom - top + 1);
}

function markCells(marked: Uint8Array, grid: Grid, thing: Thing, whole: boolean): void {
  const [x, y, width, height] = boundsOf(thing);
  // The skin of a harmful solid does not make hazards of the cells around it.
  const skin = thing.kind === 'hazard' && Math.min(width, height) > 3 * HAZARD_SKIN ? HAZARD_SKIN : 0;
  const [west, east] = spanOf(x - grid.x + skin, width - 2 * skin, grid.cols, whole);
  const [south, north] = spanOf(y - grid.y + skin, height - 2 * skin, grid.rows, whole);
  for (let up = south; up < north && west < east; up++) {
    const rowStart = (grid.rows - 1 - up) * grid.cols;
    if (!thing.polygon) {
      marked.fill(1, rowStart + west, rowStart + east);
      continue;
    }
    const strip = clipToBand(thing.polygon, 1, grid.y + up, grid.y + up + 1);
    const [from, , across] = boundsOf({ polygon: strip });
    const [first, last] = spanOf(from - grid.x, across, grid.cols, whole);
    for (let col = Math.max(first, west); col < Math.min(last, east); col++) {
      if (areaInColumn(strip, grid.x + col) > (whole ? 1 - EPSILON : EPSILON)) marked[rowStart + col] = 1;
    }
  }
}

function areaInColumn(strip: readonly Point[], x: number): number {
  return Math.abs(signedArea(clipToBand(strip, 0, x, x + 1)));
}

/** The cells, from the first to one past the last, that a length touches or wholly covers. */
function spanOf(from: number, length: number, cells: number, whole: boolean): [number, number] {
  const first = whole ? Math.ceil(from - EPSILON) : Math.floor(from + EPSILON);
  const end = whole ? Math.floor(from + length + EPSILON) : Math.ceil(from + length - EPSILON);
  return [Math.max(first, 0), Math.min(end, cells)];
}
