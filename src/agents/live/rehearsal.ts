import type { Budget } from '../../planner/map/budget.js';
import { SKETCHED_PER_TICK } from '../../tuning/live.js';
import type { Attempt } from './manoeuvre.js';
import type { Peril } from './peril.js';
import type { Sketch } from './sketch.js';

/** No manoeuvre lasts longer, in seconds. */
const LONGEST = 2.4;

interface Watch {
  readonly peril?: Peril;
  /** It is given up once the peril is as bad as this. */
  readonly worst?: number;
  /** The least seconds for which to stand. */
  readonly least?: number;
  each?(body: Sketch): void;
}

/** Plays an attempt to its end in a sketch. Says whether that is then on its feet and whole. */
export function play(body: Sketch, attempt: Attempt, budget: Budget, watch: Watch = {}): boolean {
  const { peril, worst = Infinity, least } = watch;
  const first = body.step;
  const last = first + LONGEST / body.profile.tick;
  let buttons = attempt.next(body, least);
  while (buttons !== undefined && body.step < last && !body.isLost && !(peril && peril.worst >= worst)) {
    body.advance(buttons);
    peril?.feel(body);
    watch.each?.(body);
    buttons = attempt.next(body, least);
  }
  budget.spent += (body.step - first + 1) / SKETCHED_PER_TICK;
  return buttons === undefined && !body.isLost;
}
