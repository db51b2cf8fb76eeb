import { directionOf } from '../../game/input.js';
import type { Character } from '../actor/character.js';
import { clamp } from '../geometry/trig.js';
import type { Profile } from '../profile/profile.js';

/** The speed that steering aims for. */
export function topSpeed({ run, sprint }: Profile, grounded: boolean, sprinting: boolean): number {
  return (grounded ? run.speed : (run.airSpeed ?? run.speed)) * (sprinting ? sprint.factor : 1);
}

/** The most that steering changes speed in a second. */
export function steeringLimit({ run }: Profile, grounded: boolean, slowing: boolean): number {
  const onGround = (slowing ? (run.deceleration ?? run.acceleration) : run.acceleration) ?? Infinity;
  return grounded ? onGround : ((slowing ? run.airDeceleration : run.airAcceleration) ?? onGround);
}

/** The share of the sideways speed that `run.drag` leaves after a tick. */
export function keptOf({ run, tick }: Profile, grounded: boolean): number {
  const drag = grounded ? run.drag : (run.airDrag ?? run.drag);
  if (drag === 0) return 1;
  // Math.exp may differ between runtimes, and this does not.
  let kept = 1 - (drag * tick) / 0x100_0000;
  for (let i = 0; i < 24; i++) kept *= kept;
  return kept;
}

/** Steers the horizontal speed toward the held direction. It never touches the vertical speed. */
export function run(character: Character): void {
  const { state, profile } = character;
  const direction = directionOf(character.buttons);
  const wasSteering = state.steering;
  state.steering = direction !== 0;
  state.vx *= keptOf(profile, state.grounded);
  if (direction === 0 && profile.run.coast && !wasSteering) return;

  const { grounded, vx } = state;
  const top = topSpeed(profile, grounded, state.sprint > 0);
  const target = direction * (state.crouching && state.support >= 0 ? Math.min(top, profile.crouch.speed) : top);
  let control = grounded ? profile.run.control : profile.run.airControl;
  if (state.dashRecovery > 0) control = profile.dash.recoveryControl;
  const slowing = (target - vx) * vx < 0;
  let limit = steeringLimit(profile, grounded, slowing);
  if (slowing && direction * vx < 0) {
    // Pressing against the motion is never weaker than setting off. Above top speed it always brakes, for the bound.
    const brakes = profile.run.turnBrakes || Math.abs(vx) > Math.abs(target);
    limit = Math.max(brakes ? limit : 0, steeringLimit(profile, grounded, false));
  }
  limit *= character.geometry.tickLength;
  const traction = direction === 0 ? (character.support?.traction ?? 1) : 1;
  const change = traction * clamp(control * (target - vx), -limit, limit);
  state.vx = change === target - vx ? target : vx + change;
  // A share of a share never reaches 0 by itself.
  if (direction === 0 && Math.abs(state.vx) < 0.01) state.vx = 0;
}
