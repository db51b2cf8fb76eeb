import type { Foothold } from '../../planner/ground/foothold.js';
import type { Budget } from '../../planner/map/budget.js';
import type { Flow } from '../../planner/map/flow.js';
import { REFUGE } from '../../tuning/bots.js';
import { Flee } from './flee.js';

/**
 * Whether an edge leads from a foothold to ground that the threat would get to by another way, one that parted from its
 * way here long ago. A bot that is chased there can then go on round a loop.
 */
function hasWayOut(foothold: Foothold, { layer, costs, edges }: Flow): boolean {
  const costOf = ({ id }: Foothold) => costs[id] as number;
  return (layer.outgoing[foothold.id] ?? []).some(({ to, grade }) => {
    if (grade !== 'sure' && grade !== 'proposed') return false;
    let [one, other]: (Foothold | undefined)[] = [foothold, to];
    while (one && other && one !== other) {
      if (costOf(one) > costOf(other)) one = edges[one.id]?.from;
      else other = edges[other.id]?.from;
    }
    return !!one && one === other && Math.min(costOf(foothold), costOf(to)) - costOf(one) > REFUGE.loop;
  });
}

/** A flight that takes a loop before a dead end, however long that is. */
export class Escape extends Flee {
  protected override roomAt(foothold: Foothold, theirs: Flow, budget: Budget): number {
    budget.spent += REFUGE.ticksPerLook;
    return super.roomAt(foothold, theirs, budget) + (hasWayOut(foothold, theirs) ? REFUGE.farthest : 0);
  }
}
