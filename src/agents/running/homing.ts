import { directionOf } from '../../game/input.js';
import type { Gait } from './gait.js';
import type { Motion } from './sketch.js';

/** Where a flight should be after so many ticks, give or take `slack`, and the direction to end with. */
export interface Mark {
  readonly x: number;
  readonly slack: number;
  readonly ticks: number;
  /** More ticks, for a slide along the ground. */
  readonly slide: number;
  readonly lastPress: number;
}

/** A miss by less than this, in tiles, is not worth a press. */
export const NEAR = 0.08;

/** Steers a flight to a mark with few changes of button: one correction is held until it is enough. */
export class Homing {
  /** The side on which the mark lies while it is being steered for: 0 once on course, and NaN before the first look. */
  private correcting = Number.NaN;
  private lastMiss = 0.5;

  restart(): void {
    this.correcting = Number.NaN;
  }

  /** The direction to press: the mark's own last one, unless holding that from now on would miss it. */
  toward(state: Motion, gait: Gait, { x, slack, ticks, slide, lastPress }: Mark, tick: number): number {
    const carry = gait.carry(state.sprinting);
    const left = Math.max(2, ticks - tick) + slide;
    const wasSteering = directionOf(state.held) !== 0;
    const miss = x - state.x - carry.over(left, lastPress, state.vx, wasSteering);
    const side = Math.sign(miss);
    const size = Math.abs(miss);
    if (Number.isNaN(this.correcting)) this.correcting = size > Math.max(NEAR, slack / 2) ? side : 0;
    else if (this.correcting === 0) this.correcting = size > slack ? side : 0;
    else if (side !== this.correcting || 3 * size < this.lastMiss) this.correcting = 0;
    this.lastMiss = size;
    if (this.correcting === 0) return lastPress;
    const mayCoast = lastPress === -side && (x - state.x - carry.over(left, 0, state.vx, wasSteering)) * side <= 0;
    return mayCoast ? 0 : side;
  }
}
