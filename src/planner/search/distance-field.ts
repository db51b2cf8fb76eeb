import type { Box } from '../../level/level.js';
import { boundsOf } from '../../level/places.js';
import type { PlanningContext } from '../planning-context.js';
import { openSpaceOf, PAD, supportsOf, UNSEEN, WALL } from './open-space.js';

const UNKNOWN_RISE = 255;
const KEPT_CELLS = 400_000;

/**
 * Steps through open cells to the nearest of some places, as a bird would count them. With a `toll`, each tile of a rise that
 * is higher than a jump costs so many more. It knows little else but walls and teleporters, so it guides a search and proves nothing.
 */
export class DistanceField {
  private readonly steps: Int32Array;
  private readonly left: number;
  private readonly bottom: number;
  private readonly cols: number;
  private readonly rows: number;
  private readonly entrances = new Map<number, number[]>();
  /** For each cell, the least rise with no footing that any way on from it begins with. */
  private readonly rises: Uint8Array;
  private readonly footing: Uint8Array | undefined;
  private readonly jump: number;
  /** For each count of steps, pairs of a cell and its rise. The flood goes on only when it is asked about a cell beyond it. */
  private readonly fronts: (number[] | undefined)[] = [];
  private farthest = -1;

  constructor(
    planning: PlanningContext,
    places: readonly Box[],
    private readonly toll = 0,
  ) {
    const { grid } = planning.level;
    this.left = grid.x - PAD;
    this.bottom = grid.y - PAD;
    this.cols = grid.cols + 2 * PAD;
    this.rows = grid.rows + 2 * PAD;
    this.steps = openSpaceOf(planning).slice();
    this.rises = new Uint8Array(this.steps.length).fill(UNKNOWN_RISE);
    this.footing = toll > 0 ? supportsOf(planning) : undefined;
    this.jump = Math.min(UNKNOWN_RISE - 2, Math.floor(planning.arcs.range.up + 0.1));
    for (const { thing } of planning.teleporters) {
      if (!thing.to) continue;
      const exit = this.indexOf(thing.to[0], thing.to[1] + 0.5);
      this.entrances.set(exit, [...(this.entrances.get(exit) ?? []), ...this.cellsOf(boundsOf(thing))]);
    }
    for (const box of places) for (const index of this.cellsOf(box)) this.visit(index, 0);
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
    const here = steps[index] as number;
    // What the flood has not come to yet is farther, so the answer does not depend on what was asked before.
    const before = steps[index - 1] === UNSEEN ? here + 1 : (steps[index - 1] as number);
    const after = steps[index + 1] === UNSEEN ? here + 1 : (steps[index + 1] as number);
    if (here < 0) return 0;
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

  /** The cell of a point, or an open one beside it, once it has its steps. */
  private floodTo(x: number, y: number): number {
    const { steps, cols } = this;
    let index = this.indexOf(x, y);
    if (steps[index] === WALL) {
      if (steps[index + cols] !== WALL) index += cols;
      else if (steps[index - 1] !== WALL) index--;
      else if (steps[index + 1] !== WALL) index++;
      else if (steps[index - cols] !== WALL) index -= cols;
    }
    while (this.farthest + 1 < this.fronts.length && steps[index] === UNSEEN) this.spread();
    return index;
  }

  private visit(index: number, before: number): void {
    if (this.steps[index] === WALL) return;
    const rise = this.footing?.[index] ? 0 : Math.min(before, this.jump);
    const isTolled = before > this.jump;
    // One that waits for its toll may yet be beaten by a way that pays none.
    const mark = isTolled ? before : rise;
    if (mark >= (this.rises[index] as number)) return;
    this.rises[index] = mark;
    const at = this.farthest + 1 + (isTolled ? this.toll : 0);
    this.fronts[at] ??= [];
    this.fronts[at].push(index, rise);
  }

  private spread(): void {
    const { steps, rises, cols, entrances } = this;
    const front = this.fronts[++this.farthest] ?? [];
    this.fronts[this.farthest] = undefined;
    for (let at = 0; at < front.length; at += 2) {
      const index = front[at] as number;
      const rise = front[at + 1] as number;
      if (rise > (rises[index] as number)) continue;
      rises[index] = rise;
      if (steps[index] === UNSEEN) steps[index] = this.farthest;
      this.visit(index - 1, rise);
      this.visit(index + 1, rise);
      for (let row = index - cols; row <= index + cols; row += 2 * cols) {
        if (steps[row] === WALL) continue;
        const next = row < index && this.footing ? rise + 1 : rise;
        this.visit(row, next);
        this.visit(row - 1, next);
        this.visit(row + 1, next);
      }
      if (entrances.size > 0) for (const entrance of entrances.get(index) ?? []) this.visit(entrance, 0);
    }
  }
}

const kept = new WeakMap<PlanningContext, Map<string, DistanceField>>();

/** Searches for the same places share a field, as a level's goals or a persona's next stops are sought many times. */
export function fieldTo(planning: PlanningContext, places: readonly Box[], toll: number): DistanceField {
  const fields = kept.get(planning) ?? new Map<string, DistanceField>();
  const key = `${toll} ${places}`;
  const field = fields.get(key) ?? new DistanceField(planning, places, toll);
  if (fields.size * openSpaceOf(planning).length > KEPT_CELLS) fields.clear();
  kept.set(planning, fields.set(key, field));
  return field;
}
