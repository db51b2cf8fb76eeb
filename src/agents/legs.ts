import { Button } from '../game/input.js';
import type { Pilot } from '../game/pilot.js';
import type { Vec } from '../planner/map/units.js';

/** One action of a route that was made for one actor at one moment. Its places are in tiles. */
export interface Leg {
  readonly move: string;
  readonly from: Vec;
  readonly to: Vec;
  /** How far from `to` it may end for the next leg to be still worth trying. */
  readonly leeway: number;
  /** Whether the actor is safe where it begins, so that it can do something else instead. */
  readonly isOptional: boolean;
  start(): Pilot;
}

export function endsWell({ to, leeway }: Leg, x: number, feet: number): boolean {
  return Math.abs(x - to.x) <= leeway && Math.abs(feet - to.y) <= leeway;
}

/** The ticks after which a body that is still in the air thinks again. */
export const SECOND_LOOK = 15;

function hold(buttons: number, ticks: number): Pilot {
  let left = ticks;
  return {
    steer(state, input) {
      if (left-- <= 0 || (left < ticks - 1 && (state.supported || state.climbing))) return 'done';
      // A fresh press of jump lets go of a rope.
      input.buttons = state.rope ? Button.jump & ~state.held : buttons;
      return 'running';
    },
  };
}

/** Holds some buttons for so many ticks, or until the body is on its feet. */
export function holding(buttons: number, ticks: number, from: Vec, { x, y } = from): Leg {
  return { move: 'fall', from, to: { x, y }, leeway: Infinity, isOptional: true, start: () => hold(buttons, ticks) };
}
