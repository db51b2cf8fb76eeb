import type { CompiledProfile } from './actor/compiled-profile.js';
import type { Motion, Tether } from './actor/solver.js';
import { clamp, lengthOf } from './geometry/trig.js';
import type { Profile } from './profile/profile.js';

/** planck's `linearSlop` and `maxLinearCorrection`. */
const SLOP = 0.005;
const MAX_CORRECTION = 0.2;

function holdSpeed(motion: Motion, tether: Tether, profile: Profile, tickLength: number): void {
  const length = lengthOf(motion.x - tether.x, motion.y - tether.y);
  const alongX = (motion.x - tether.x) * (1 / length);
  const alongY = (motion.y - tether.y) * (1 / length);
  const isRigid = profile.grapple.rope === 'rigid';
  const slack = Math.min(0, length - tether.length);
  let { vx, vy } = motion;
  let pull = 0;
  for (let i = 0; i < profile.solver.velocityIterations; i++) {
    let impulse: number;
    if (isRigid) impulse = -(alongX * vx + alongY * vy - (alongX * tether.vx + alongY * tether.vy));
    else {
      const parting = alongX * (vx - tether.vx) + alongY * (vy - tether.vy) + (1 / tickLength) * slack;
      const before = pull;
      pull = Math.min(0, pull - parting);
      impulse = pull - before;
    }
    if (impulse === 0) break;
    vx += impulse * alongX;
    vy += impulse * alongY;
  }
  motion.vx = vx;
  motion.vy = vy;
}

function holdLength(motion: Motion, tether: Tether, profile: Profile, tickLength: number): void {
  const pivotX = tether.x + tickLength * tether.vx;
  const pivotY = tether.y + tickLength * tether.vy;
  const isRigid = profile.grapple.rope === 'rigid';
  for (let i = 0; i < profile.solver.positionIterations; i++) {
    const length = lengthOf(motion.x - pivotX, motion.y - pivotY);
    const excess = clamp(length - tether.length, isRigid ? -MAX_CORRECTION : 0, MAX_CORRECTION);
    const scale = length < 1e-9 ? 1 : 1 / length;
    motion.x -= excess * ((motion.x - pivotX) * scale);
    motion.y -= excess * ((motion.y - pivotY) * scale);
    if (Math.abs(excess) < SLOP) break;
  }
}

function isCapped(vx: number, vy: number, tickLength: number, longestStep: number): boolean {
  const dx = tickLength * vx;
  const dy = tickLength * vy;
  return dx * dx + dy * dy > longestStep * longestStep;
}

/**
 * One step on planck's rope or distance joint with no contact, to the bit, for a body that has had its gravity and
 * drag. Returns false in the rare cases that it leaves to planck.
 */
export function swingFreely(
  motion: Motion,
  tether: Tether,
  { profile, longestStep }: CompiledProfile,
  tickLength: number,
): boolean {
  if (lengthOf(motion.x - tether.x, motion.y - tether.y) <= SLOP) return false;
  holdSpeed(motion, tether, profile, tickLength);
  if (
    isCapped(motion.vx, motion.vy, tickLength, longestStep) ||
    isCapped(tether.vx, tether.vy, tickLength, longestStep)
  )
    return false;
  motion.x += tickLength * motion.vx;
  motion.y += tickLength * motion.vy;
  holdLength(motion, tether, profile, tickLength);
  return true;
}
