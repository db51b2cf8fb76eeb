import type { Cell, Grid, Thing } from '../../level/level.js';

/** Higher than any jump, so that nobody passes over a finish line. */
const SKY = 1000;

/** A goal at any height of a cell's column. */
export function finishLineAt(grid: Grid, cell: Cell): Thing {
  return { kind: 'goal', box: [grid.x + cell[0], grid.y, 1, grid.rows + SKY], cell };
}

/** A goal in the top row and all above it. */
export function topEdgeGoal(grid: Grid): Thing {
  return { kind: 'goal', box: [grid.x, grid.y + grid.rows - 1, grid.cols, 1 + SKY], cell: [grid.cols >> 1, 0] };
}
