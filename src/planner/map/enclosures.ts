import type { Level, Point } from '../../level/level.js';
import { KEPT } from '../../tuning/map.js';
import type { Foothold } from '../ground/foothold.js';
import { lowestOf } from '../ground/headroom.js';
import { OpenCells } from '../ground/walled-in.js';
import type { PlanningContext } from '../planning-context.js';
import { isStill } from './edge.js';

/** Tells what solid tiles part for good, so that no bot searches for a way through a wall. */
class Enclosures {
  private readonly known: OpenCells[] = [];

  constructor(
    private readonly level: Level,
    private readonly halfHeight: number,
  ) {}

  areApart(here: Foothold, there: Foothold): boolean {
    if (!isStill(here) || !isStill(there)) return false;
    const end = this.centreOf([there.x, there.y]);
    return !this.openFrom(here).leadTo(end, end);
  }

  /** Any open space that holds the foothold will do: one that holds more only rules out less. */
  private openFrom({ x, y }: Foothold): OpenCells {
    const start = this.centreOf([x, y]);
    const known = this.known.find((open) => open.leadTo(start, start));
    if (known) return known;
    const exits = this.level.things.flatMap(({ to }) => (to ? [this.centreOf(to)] : []));
    const open = new OpenCells(this.level, [start, ...exits]);
    if (this.known.push(open) > KEPT.enclosures) this.known.shift();
    return open;
  }

  private centreOf([x, feet]: Point): Point {
    return [x, feet + this.halfHeight];
  }
}

const known = new WeakMap<PlanningContext, Enclosures>();

export function enclosuresOf(planning: PlanningContext): Enclosures {
  const enclosures = known.get(planning) ?? new Enclosures(planning.level, lowestOf(planning).halfHeight);
  known.set(planning, enclosures);
  return enclosures;
}
