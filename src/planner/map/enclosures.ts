import type { Steps } from '../../game/steps.js';
import type { Point } from '../../level/level.js';
import { cellAt } from '../../level/places.js';
import { clamp } from '../../sim/geometry/trig.js';
import type { Foothold } from '../ground/foothold.js';
import { lowestOf } from '../ground/headroom.js';
import type { PlanningContext } from '../planning-context.js';
import type { Budget } from './budget.js';
import { isStill } from './edge.js';

/** The cells that are flooded in one step, and the ticks that take as long. */
const STEP = { cells: 512, ticks: 16 };

/** Tells what solid tiles part for good, so that no bot searches for a way through a wall. */
export class Enclosures {
  /** For the level's cells and one more all round: the same number where open cells join them, and 0 in a wall. */
  private readonly rooms: Int32Array;
  private readonly width: number;
  private work: Steps | undefined = this.flood();

  constructor(private readonly planning: PlanningContext) {
    const { cols, rows } = planning.level.grid;
    this.width = cols + 2;
    this.rooms = new Int32Array(this.width * (rows + 2));
  }

  /** Undefined if there was no room to find out. */
  areApart(here: Foothold, there: Foothold, budget: Budget): boolean | undefined {
    if (!isStill(here) || !isStill(there)) return false;
    if (this.work && !budget.advance(this.work)) return undefined;
    this.work = undefined;
    const [from, to] = [this.roomOf([here.x, here.y]), this.roomOf([there.x, there.y])];
    const mayLeadThere = (room: number): boolean => room === 0 || room === to;
    const exits = this.planning.teleporters.flatMap(({ thing }) => (thing.to ? this.roomOf(thing.to) : []));
    return to > 0 && !mayLeadThere(from) && !exits.some(mayLeadThere);
  }

  private roomOf([x, feet]: Point): number {
    const { grid } = this.planning.level;
    const [col, row] = cellAt(grid, x, feet + lowestOf(this.planning).halfHeight);
    return this.rooms[clamp(row + 1, 0, grid.rows + 1) * this.width + clamp(col + 1, 0, grid.cols + 1)] as number;
  }

  private *flood(): Steps {
    const { rooms, width, planning } = this;
    let looks = 0;
    for (let first = 0; first < rooms.length; first++) {
      for (const open = rooms[first] ? [] : [first]; open.length > 0; ) {
        const cell = open.pop() as number;
        const col = cell % width;
        if (++looks % STEP.cells === 0) yield STEP.ticks;
        if (rooms[cell] || planning.tiles.any('filled', col - 1, (cell - col) / width - 1)) continue;
        rooms[cell] = first + 1;
        if (col > 0 && !rooms[cell - 1]) open.push(cell - 1);
        if (col < width - 1 && !rooms[cell + 1]) open.push(cell + 1);
        if (cell >= width && !rooms[cell - width]) open.push(cell - width);
        if (cell + width < rooms.length && !rooms[cell + width]) open.push(cell + width);
      }
    }
  }
}
