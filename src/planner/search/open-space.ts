import { isFixed, kindOf } from '../../level/kinds.js';
import type { Level } from '../../level/level.js';
import { boundsOf, sweptBoundsOf } from '../../level/places.js';
import { isBouncy } from '../ground/foothold.js';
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

function markSupports({ level: { grid }, profile, footholds, media }: PlanningContext): Uint8Array {
  const [cols, rows] = [grid.cols + 2 * PAD, grid.rows + 2 * PAD];
  const cells = new Uint8Array(cols * rows);
  const colOf = (x: number) => Math.max(0, Math.min(cols - 1, Math.floor(x - grid.x) + PAD));
  const rowOf = (y: number) => Math.max(0, Math.min(rows - 1, Math.floor(y - grid.y) + PAD));
  const mark = (x: number, y: number, width: number, height: number): void => {
    for (let row = rowOf(y); row <= rowOf(y + height); row++)
      cells.fill(1, row * cols + colOf(x), row * cols + colOf(x + width) + 1);
  };
  for (const { collider, footholds: along } of footholds.platforms) {
    if (collider.kind.harms) continue;
    const thrown = isBouncy(collider) ? profile.spring.speed ** 2 / (2 * profile.gravity) : 0;
    if (collider.moves) {
      // A lift is as slow as a climb, so only its lowest place counts.
      const [x, y, width] = sweptBoundsOf(collider.thing);
      mark(x, y + boundsOf(collider.thing)[3] + 0.4, width - 0.01, thrown);
    } else if (thrown > 0) for (const { x, y } of along) mark(x, y + 0.4, 0, thrown);
    else for (const { x, y } of along) cells[rowOf(y + 0.4) * cols + colOf(x)] = 1;
  }
  for (const { thing } of media.items) mark(...sweptBoundsOf(thing));
  return cells;
}

const supports = new WeakMap<PlanningContext, Uint8Array>();

/** The same grid, with 1 wherever a body may be borne up: by the ground, a ladder, a lift, a spring, water or wind. */
export function supportsOf(planning: PlanningContext): Uint8Array {
  const cells = supports.get(planning) ?? markSupports(planning);
  supports.set(planning, cells);
  return cells;
}
