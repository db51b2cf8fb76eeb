import type { Box } from '../../level/level.js';
import { boundsOf } from '../../level/places.js';
import type { PlanningContext } from '../planning-context.js';
import { openSpaceOf, PAD, UNSEEN, WALL } from './open-space.js';

/**
 * Steps through open cells to the nearest of some places, as a bird would count them.
 * It knows walls and teleporters but not gravity, so it guides a search and proves nothing.
 */
export class DistanceField {
  private readonly steps: Int32Array;
  private readonly left: number;
  private readonly bottom: number;
  private readonly cols: number;
  private readonly rows: number;
  private readonly entrances = new Map<number, number[]>();
  /** The cells that are the farthest yet. The flood goes on only when it is asked about one beyond them. */
  private front: number[] = [];
  private farthest = 0;

  constructor(planning: PlanningContext, places: readonly Box[]) {
    const { grid } = planning.level;
    this.left = grid.x - PAD;
    this.bottom = grid.y - PAD;
    this.cols = grid.cols + 2 * PAD;
    this.rows = grid.rows + 2 * PAD;
    this.steps = openSpaceOf(planning).slice();
    for (const { thing } of planning.teleporters) {
      if (!thing.to) continue;
      const exit = this.indexOf(thing.to[0], thing.to[1] + 0.5);
      this.entrances.set(exit, [...(this.entrances.get(exit) ?? []), ...this.cellsOf(boundsOf(thing))]);
    }
    for (const box of places) for (const index of this.cellsOf(box)) this.visit(index);
  }

  /** Steps from a point. From a sealed room it is more than from anywhere else. */
  at(x: number, y: number): number {
    const index = this.floodTo(x, y);
    const steps = this.steps[index] as number;
    if (steps < 0) return steps === WALL ? this.cols + this.rows : this.farthest + 1;
    const across = Math.max(0, Math.min(1, x - this.left - (index % this.cols)));
    return steps + this.slopeAt(index) * (across - 0.5);
  }

  /** Which way along x leads nearer: -1, 0 or 1. */
  headingAt(x: number, y: number): number {
    return -this.slopeAt(this.floodTo(x, y));
  }

  private slopeAt(index: number): number {
    const { steps } = this;
    const [before, here, after] = [steps[index - 1] as number, steps[index] as number, steps[index + 1] as number];
    if (after >= 0 && after < here) return -1;
    if (before >= 0 && before < here) return 1;
    return before > here && after <= here ? -1 : after > here && before <= here ? 1 : 0;
  }

  private indexOf(x: number, y: number): number {
    const col = Math.max(1, Math.min(this.cols - 2, Math.floor(x - this.left)));
    return col + this.cols * Math.max(1, Math.min(this.rows - 2, Math.floor(y - this.bottom)));
  }

  private cellsOf([x, y, width, height]: Box): number[] {
    const first = this.indexOf(x + 0.01, y + 0.01);
    const last = this.indexOf(x + width - 0.01, y + height - 0.01);
    const across = (last % this.cols) - (first % this.cols);
    const cells: number[] = [];
    for (let row = first; row <= last; row += this.cols) for (let col = 0; col <= across; col++) cells.push(row + col);
    return cells;
  }

  /** The cell of a point, or an open one beside it, once it and its neighbours have their steps. */
  private floodTo(x: number, y: number): number {
    const { steps, cols } = this;
    let index = this.indexOf(x, y);
    if (steps[index] === WALL)
      index = [cols, -1, 1, -cols].map((by) => index + by).find((other) => steps[other] !== WALL) ?? index;
    while (this.front.length > 0 && (steps[index] === UNSEEN || steps[index] === this.farthest)) this.spread();
    return index;
  }

  private visit(index: number): void {
    if (this.steps[index] !== UNSEEN) return;
    this.steps[index] = this.farthest;
    this.front.push(index);
  }

  private spread(): void {
    const { steps, cols, front, entrances } = this;
    this.front = [];
    this.farthest++;
    for (const index of front) {
      this.visit(index - 1);
      this.visit(index + 1);
      for (let row = index - cols; row <= index + cols; row += 2 * cols) {
        if (steps[row] === WALL) continue;
        this.visit(row);
        this.visit(row - 1);
        this.visit(row + 1);
      }
      if (entrances.size > 0) for (const entrance of entrances.get(index) ?? []) this.visit(entrance);
    }
  }
}
