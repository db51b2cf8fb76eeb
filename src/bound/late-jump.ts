import { Can } from '../sim/actor/compiled-profile.js';
import type { Flood } from './flood.js';
import { EASE_ACROSS, throwUp } from './moves.js';
import type { Area } from './outline.js';
import { RAY_RISE } from './powers.js';
import { spreadDown } from './spread-down.js';

/** The farther out a late jump goes off, the lower. That curve is followed in this many steps. */
const STEPS = 3;

/**
 * Jumps in coyote time, or at the end of a wind-up, by bodies that leave an area with a downward speed of up to `sink`.
 * `ground` is the part of it that counts as ground.
 */
export function jumpLate(flood: Flood, from: Area, sink: number, ground = from): void {
  const { ballistics, space } = flood;
  const { powers, model } = space;
  const { jump, tick } = model.profile;
  const { grace, speedLimits, stride, abilities } = powers;
  if (grace === 0) return;
  const reach = speedLimits.fastest * grace + EASE_ACROSS;
  const bottom = from.bottom - ballistics.mostFallIn(grace) - sink * grace - (model.hasSlants ? reach : 0);
  const within = { left: ground.left - reach, right: ground.right + reach, bottom, top: from.top + RAY_RISE * grace };
  const fallsFreely = !(abilities & (Can.dash | Can.wallJump) || model.hasSlants);
  const steps = fallsFreely ? STEPS : 1;
  const step = Math.max(0, from.left - within.left, within.right - from.right) / steps;
  for (const part of spreadDown(space, from, within)) {
    for (let i = 0; i < steps; i++) {
      const falling = Math.max(0, (i * step - stride - EASE_ACROSS) / speedLimits.fastest - tick);
      const left = Math.max(part.left, from.left - (i + 1) * step);
      const right = Math.min(part.right, from.right + (i + 1) * step);
      const top = Math.min(part.top, within.top - ballistics.leastFallIn(falling));
      if (left > right || top < part.bottom) continue;
      const speeds = {
        speed: powers.jumpSpeed + (jump.additive ? RAY_RISE : 0),
        leastSpeed: jump.additive ? 0 : jump.speed,
      };
      throwUp(flood, { left, right, bottom: part.bottom, top }, flood.fresh, { ...speeds, manner: 'late' });
    }
  }
}
