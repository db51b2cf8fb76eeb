import { TARGET_KINDS, thingsOf } from '../../level/level.js';
import type { Foothold } from '../../planner/ground/foothold.js';
import { type CheckContext, mayHold } from '../check-context.js';

export interface Wanted {
  readonly things: readonly number[];
  readonly footholds: readonly Foothold[];
}

/** The targets and footholds that the graph lacks, less those that a bound already at hand rules out. */
export function stillWanted(checking: CheckContext, { things, footholds }: Wanted): Wanted {
  const { reach, isBounded } = checking;
  return {
    things: things.filter((thing) => !reach.touches.has(thing) && (!isBounded || checking.bound.mayTouch(thing))),
    footholds: footholds.filter((one) => !reach.firstAt[one.id] && (!isBounded || mayHold(checking.bound, one))),
  };
}

export function everythingIn({ level, planning }: CheckContext): Wanted {
  return { things: thingsOf(level, ...TARGET_KINDS), footholds: planning.footholds.lasting };
}
