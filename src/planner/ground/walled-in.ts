import PF from 'pathfinding';
import type { Cell, Level, Point } from '../../level/level.js';
import { cellAt } from '../../level/places.js';
import { TileMap } from '../../level/tile-map.js';

/** The cells of a level that are not always wholly solid, with one more all round where its edges are open. */
export class OpenCells {
  private readonly grid: PF.Grid;

  /** `sources` are all the places where a body can begin, or be put by a teleporter. */
  constructor(
    private readonly level: Level,
    sources: readonly Point[],
  ) {
    const tiles = new TileMap(level);
    const { cols, rows } = level.grid;
    const isBlocked = (col: number, row: number) => row > rows || tiles.any('filled', col, row);
    const blocked = Array.from({ length: rows + 3 }, (_, row) =>
      Array.from({ length: cols + 2 }, (_, col) => (isBlocked(col - 1, row - 1) ? 1 : 0)),
    );
    this.grid = new PF.Grid(blocked);
    // A search for the blocked last row opens every cell that it can get to, which answers all questions at once.
    for (const source of sources) {
      const cell = this.cellOf(source);
      if (!this.isOpened(...cell)) new PF.BreadthFirstFinder().findPath(...cell, 0, rows + 2, this.grid);
    }
  }

  /** Whether open cells lead from a source to any cell between two corners. */
  leadTo(from: Point, to: Point): boolean {
    const [[left, bottom], [right, top]] = [this.cellOf(from), this.cellOf(to)];
    for (let row = top; row <= bottom; row++) {
      for (let col = left; col <= right; col++) if (this.isOpened(col, row)) return true;
    }
    return false;
  }

  private isOpened(col: number, row: number): boolean {
    return 'opened' in this.grid.getNodeAt(col, row);
  }

  private cellOf([x, y]: Point): Cell {
    const { grid } = this.level;
    const [col, row] = cellAt(grid, x, y);
    return [Math.max(0, Math.min(grid.cols + 1, col + 1)), Math.max(0, Math.min(grid.rows + 1, row + 1))];
  }
}
