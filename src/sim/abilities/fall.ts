import { Button, directionOf } from '../../game/input.js';
import { MoveFlags } from '../../game/move-flags.js';
import type { Character } from '../actor/character.js';
import { Can } from '../actor/compiled-profile.js';
import { moveInAir } from '../move-body.js';
import { correctCorner } from './corner.js';

/** Sets the gravity of this tick, and holds the speed of a fall, a wall slide or a glide to its limit. */
export function fall(character: Character): void {
  const { state, profile, forces } = character;
  const { tickLength } = character.geometry;
  if (state.jumpHeld) forces.gravityScale = profile.jump.heldGravityScale;
  else if (state.vy < 0) forces.gravityScale = profile.fall.gravityScale;
  const { hangSpeed, hangGravityScale, hangNeedsButton } = profile.jump;
  if (Math.abs(state.vy) < hangSpeed && state.support < 0 && (!hangNeedsButton || character.buttons & Button.jump))
    forces.gravityScale = Math.min(forces.gravityScale, hangGravityScale);
  if (profile.fall.drag > 0) state.vy /= 1 + tickLength * profile.fall.drag;

  const isSliding = state.wall !== 0 && state.wall === directionOf(character.buttons);
  let limit = isSliding ? profile.wallJump.slideSpeed : profile.fall.maxSpeed;
  if (state.abilities & Can.glide && character.buttons & Button.jump && state.vy <= 0 && state.support < 0) {
    limit = Math.min(limit ?? Infinity, profile.glide.fallSpeed);
    character.view.did |= MoveFlags.glide;
  }
  if (limit === null || state.support >= 0) return;
  // Gravity comes after this, inside the step.
  state.vy = Math.max(state.vy, tickLength * forces.gravityScale * profile.gravity - limit);
}

/** Moves a body whose jump keeps its speed, in place of `fall` and the move. Terrain that changes that speed ends it. */
export function holdJump(character: Character, ticksLeft: number): void {
  const { state, forces } = character;
  const { vy } = state;
  forces.gravityScale = 0;
  correctCorner(character);
  // The move takes the drag off again.
  state.vy *= 1 + character.geometry.tickLength * forces.drag;
  moveInAir(character);
  state.jumpHold = ticksLeft > 1 && Math.abs(state.vy - vy) < 1e-6 ? ticksLeft - 1 : undefined;
}
