import { isFixed, kindOf } from '../../level/kinds.js';
import type { Level } from '../../level/level.js';
import { lowestOf } from '../ground/headroom.js';
import type { PlanningContext } from '../planning-context.js';

/** Open cells round the grid, and one more ring, of walls, that spares a flood its bounds checks. */
export const PAD = 4;
export const WALL = -2;
export const UNSEEN = -1;

/** Below the grid is a wall too: no route passes under a level. */
function markWalls({ grid, edges, things }: Level, cols: number, rows: number): Int32Array {
  const cells = new Int32Array(cols * rows).fill(WALL);
  const [west, east] = [edges.left === 'wall' ? PAD : 1, cols - (edges.right === 'wall' ? PAD : 1)];
  const north = rows - (edges.top === 'wall' ? PAD : 1);
  for (let row = PAD; row < north; row++) cells.fill(UNSEEN, row * cols + west, row * cols + east);
  for (const thing of things) {
    if ((!kindOf(thing).fills && thing.kind !== 'hazard') || !thing.box || !isFixed(thing)) continue;
    const [x, y, width, height] = thing.box;
    const from = Math.max(0, Math.ceil(x - grid.x - 0.01));
    const to = Math.min(grid.cols, Math.floor(x - grid.x + width + 0.01));
    const top = Math.min(grid.rows, Math.floor(y - grid.y + height + 0.01));
    for (let row = Math.max(0, Math.ceil(y - grid.y - 0.01)); row < top && from < to; row++) {
      cells.fill(WALL, (row + PAD) * cols + from + PAD, (row + PAD) * cols + to + PAD);
    }
  }
  return cells;
}

/** Walls up every run of open cells, along one axis, that is shorter than the body. */
function closeSlots(cells: Int32Array, stride: number, size: number): void {
  const needed = Math.ceil(size - 0.01);
  if (needed < 2) return;
  for (let first = stride; first < cells.length; first++) {
    if (cells[first] === WALL || cells[first - stride] !== WALL) continue;
    let length = 1;
    while (length < needed && cells[first + length * stride] === UNSEEN) length++;
    if (length < needed) for (let i = 0; i < length; i++) cells[first + i * stride] = WALL;
  }
}

const marked = new WeakMap<PlanningContext, Int32Array>();

/** The padded grid from its bottom left, with a wall wherever a route is unlikely to pass. It only guides. */
export function openSpaceOf(planning: PlanningContext): Int32Array {
  let cells = marked.get(planning);
  if (!cells) {
    const { level, profile } = planning;
    const cols = level.grid.cols + 2 * PAD;
    cells = markWalls(level, cols, level.grid.rows + 2 * PAD);
    closeSlots(cells, cols, lowestOf(planning).profile.body.height);
    closeSlots(cells, 1, profile.body.width);
    marked.set(planning, cells);
  }
  return cells;
}
