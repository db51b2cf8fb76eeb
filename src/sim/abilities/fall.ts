import { directionOf } from '../../game/input.js';
import type { Character } from '../actor/character.js';

/** Sets the gravity of this tick, and holds the speed of a fall or a wall slide to its limit. */
export function fall(character: Character): void {
  const { state, profile, forces } = character;
  const { tickLength } = character.geometry;
  if (state.jumpHeld) forces.gravityScale = profile.jump.heldGravityScale;
  else if (state.vy < 0) forces.gravityScale = profile.fall.gravityScale;
  if (profile.fall.drag > 0) state.vy /= 1 + tickLength * profile.fall.drag;

  const isSliding = state.wall !== 0 && state.wall === directionOf(character.buttons);
  const limit = isSliding ? profile.wallJump.slideSpeed : profile.fall.maxSpeed;
  if (limit === null || state.support >= 0) return;
  // Gravity comes after this, inside the step.
  state.vy = Math.max(state.vy, tickLength * forces.gravityScale * profile.gravity - limit);
}
