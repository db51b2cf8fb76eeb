import { buttonToward } from '../../game/input.js';
import { type Pilot, pressing } from '../../game/pilot.js';
import { crateOf } from '../../level/level-state.js';
import { boundsOf } from '../../level/places.js';
import { PUSH_SPEED } from '../../sim/crates.js';
import { PUSH } from '../../tuning/moves.js';
import type { Move } from '../plan-action.js';

/** Ticks without headway after which a crate has stopped. */
const PATIENCE = 6;

/** Walks into a crate until it has gone some way, stops or falls, and waits for it to land. */
export function pushPilot(thing: number, direction: number, distance = Infinity): Pilot {
  let [from, lastX, stuckFor, isOver] = [Number.NaN, Number.NaN, 0, false];
  return pressing(({ x, level, supported }, tick) => {
    const crate = crateOf(level, thing);
    if (tick === 0) from = crate.x;
    stuckFor = (x - lastX) * direction < 0.002 ? stuckFor + 1 : 0;
    lastX = x;
    const hasLost = tick > 10 * PATIENCE && crate.x === from;
    isOver ||= stuckFor > PATIENCE || hasLost || !supported || crate.vy < 0 || Math.abs(crate.x - from) >= distance;
    if (!isOver) return buttonToward(direction);
    return crate.vy < 0 || !supported ? 0 : undefined;
  });
}

/** Pushes a crate that is beside the body: by a tile, and as far as it goes. */
export const push: Move = {
  applies: ({ planning, settled, state }) => planning.geometry.crates.length > 0 && !settled && state.supported,
  propose({ planning, state, level }, offer) {
    const feet = state.y - planning.compiled.halfHeight;
    for (const { thing, thingIndex } of planning.geometry.crates) {
      const [x, y, width, height] = boundsOf(thing);
      const shift = crateOf(level, thingIndex);
      const across = x + shift.x + width / 2 - state.x;
      const isBeside = y + shift.y + height > feet + 0.1 && y + shift.y < state.y;
      if (!isBeside || Math.abs(across) > width / 2 + PUSH.across) continue;
      const direction = Math.sign(across);
      for (const [distance, doubt] of PUSH.doubts) {
        const ticks = planning.geometry.ticksIn(1 / PUSH_SPEED);
        offer({
          move: 'push',
          ticks,
          x: state.x + direction,
          y: feet,
          doubt,
          start: () => pushPilot(thingIndex, direction, distance),
        });
      }
    }
  },
};
