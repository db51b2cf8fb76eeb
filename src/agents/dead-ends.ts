import type { Foothold } from '../planner/ground/foothold.js';
import type { Layer } from '../planner/map/edge.js';
import { type Goal, goalOn, nearestOf } from './goal.js';

/** All that a failed search got to. Another search for the same thing from any of it would fail too. */
export class DeadEnd {
  private readonly nearest = new Map<Foothold, Goal | undefined>();

  constructor(
    readonly reached: ReadonlySet<Foothold>,
    /** The last frame in which it is believed. */
    readonly until: number,
  ) {}

  nearestTo(goal: Goal): Goal | undefined {
    if (!this.nearest.has(goal.foothold)) {
      const foothold = nearestOf(this.reached, goal);
      this.nearest.set(goal.foothold, foothold && goalOn(foothold, goal.x, true));
    }
    return this.nearest.get(goal.foothold);
  }
}

const MOST_AIMS = 256;
const MOST_PER_AIM = 32;
const known = new WeakMap<Layer, Map<string, DeadEnd[]>>();

/** `aim` names what was searched for, and how. Bots share these, so that a crowd searches in vain only once. */
export function deadEndAt(layer: Layer, aim: string, here: Foothold, frame: number): DeadEnd | undefined {
  return known
    .get(layer)
    ?.get(aim)
    ?.findLast(({ reached, until }) => frame <= until && reached.has(here));
}

export function noteDeadEnd(layer: Layer, aim: string, reached: readonly Foothold[], until: number): void {
  const byAim = known.get(layer) ?? new Map<string, DeadEnd[]>();
  known.set(
    layer,
    byAim.set(aim, [...(byAim.get(aim) ?? []).slice(-MOST_PER_AIM), new DeadEnd(new Set(reached), until)]),
  );
  if (byAim.size > MOST_AIMS) byAim.delete(byAim.keys().next().value as string);
}
