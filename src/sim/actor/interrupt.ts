// What landings, hits and other abilities do to a dash or a climb.
import type { ActorState } from './actor-state.js';
import type { Character } from './character.js';

export function refreshDash(state: ActorState): void {
  state.dashCooldown = 0;
  state.airDashesUsed = 0;
}

/** Ends a dash early or on time. Up to `dash.endSpeed` is kept, and steering is weak for a moment. */
export function endDash(character: Character): void {
  const { state } = character;
  if (state.dash === 0) return;
  const { speed, endSpeed } = character.profile.dash;
  if (endSpeed !== null && endSpeed < speed) {
    state.vx *= endSpeed / speed;
    state.vy *= endSpeed / speed;
  }
  state.dash = 0;
  state.dashAim = undefined;
  state.dashRecovery = character.compiled.ticks.dashRecovery;
  character.emit('dashEnd');
}

export function leaveLadder(character: Character): void {
  if (!character.state.climbing) return;
  character.state.climbing = false;
  character.emit('climbEnd');
}

export function standUp(character: Character): void {
  if (!character.state.crouching) return;
  character.resize(character.standing);
  character.state.crouching = undefined;
  character.emit('crouchEnd');
}
