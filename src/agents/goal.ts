import { endOf, type Foothold } from '../planner/ground/foothold.js';
import type { Chart } from '../planner/map/chart.js';
import { isStill } from '../planner/map/edge.js';
import type { Vec } from '../planner/map/units.js';
import { clamp } from '../sim/geometry/trig.js';

/** Where a bot is sent, in tiles. On a moving platform, `x` is for where that begins. */
export interface Goal extends Vec {
  readonly foothold: Foothold;
  /** Whether the body cannot stand at the place that was asked for, so that this is only the nearest that it can. */
  readonly isShort: boolean;
}

/** A goal is kept this far inside its foothold, so that stopping a little off is still on it. */
const INSET = 0.15;

export function goalOn(foothold: Foothold, x = foothold.x, isShort = false): Goal {
  const { platform, minX, maxX, y } = foothold;
  const from = Math.max(endOf(platform, -1).x, Math.min(foothold.x, minX + INSET));
  const to = Math.min(endOf(platform, 1).x, Math.max(foothold.x, maxX - INSET));
  return { foothold, x: platform.kind === 'ladder' ? foothold.x : clamp(x, from, to), y, isShort };
}

export function distanceBetween(one: Vec, other: Vec): number {
  return Math.sqrt((one.x - other.x) ** 2 + (one.y - other.y) ** 2);
}

export function nearestOf(footholds: Iterable<Foothold>, point: Vec): Foothold | undefined {
  let best: Foothold | undefined;
  let least = Infinity;
  for (const foothold of footholds) {
    const distance = distanceBetween(foothold, point);
    if (distance >= least || !isStill(foothold)) continue;
    best = foothold;
    least = distance;
  }
  return best;
}

/** The goal that a point stands for: the ladder there or the ground below, or else the nearest foothold. */
export function goalAt({ lookup, planning }: Chart, point: Vec): Goal | 'bad-goal' | 'no-route' {
  if (!lookup.isOpen(point.x, point.y)) return 'bad-goal';
  const under = lookup.under(point.x, point.y);
  const foothold = under ?? nearestOf(planning.footholds.all, point);
  return foothold ? goalOn(foothold, point.x, !under) : 'no-route';
}
