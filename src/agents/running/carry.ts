import type { Handling } from '../../planner/steering.js';

const SPEED_CLASSES = 16;
const TICKS = 90;

/** How far a body goes in the air with one direction held, by its speed class and the ticks that are left. */
export class Carry {
  private readonly table = new Float32Array(3 * (SPEED_CLASSES + 1) * (TICKS + 1));

  constructor(
    private readonly handling: Handling,
    private readonly fastest: number,
    tickLength: number,
  ) {
    let at = 0;
    for (const press of [-1, 0, 1]) {
      for (let speedClass = 0; speedClass <= SPEED_CLASSES; speedClass++) {
        let [speed, gone] = [((2 * speedClass) / SPEED_CLASSES - 1) * fastest, 0];
        for (let tick = 0; tick <= TICKS; tick++) {
          this.table[at++] = gone;
          speed = handling.next(speed, press);
          gone += speed * tickLength;
        }
      }
    }
  }

  /** Signed, as `press` and `vx` are. */
  over(ticks: number, press: number, vx: number, wasSteering = false): number {
    const { table, handling } = this;
    // A body that coasts is slowed once, as it is let go.
    const speed =
      press === 0 && wasSteering && vx !== 0 ? (vx * handling.next(vx, 0, true)) / (handling.next(vx, 0) || 1) : vx;
    const place = ((speed / this.fastest + 1) * SPEED_CLASSES) / 2;
    const below = Math.max(0, Math.min(SPEED_CLASSES - 1, Math.floor(place)));
    const at = ((press + 1) * (SPEED_CLASSES + 1) + below) * (TICKS + 1) + Math.min(TICKS, ticks);
    const slow = table[at] as number;
    const gone = slow + ((table[at + TICKS + 1] as number) - slow) * (place - below);
    return ticks > TICKS ? gone + (ticks - TICKS) * (slow - (table[at - 1] as number)) : gone;
  }
}
