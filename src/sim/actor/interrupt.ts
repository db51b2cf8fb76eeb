// What landings, hits and other abilities do to a dash or a climb.
import type { ActorState } from './actor-state.js';
import type { Character } from './character.js';

export function refreshDash(state: ActorState): void {
  state.dashCooldown = 0;
  state.airDashesUsed = 0;
}

/** Ends a dash early or on time. The speed is kept, and steering is weak for a moment. */
export function endDash(character: Character): void {
  if (character.state.dash === 0) return;
  character.state.dash = 0;
  character.state.dashRecovery = character.compiled.ticks.dashRecovery;
  character.emit('dashEnd');
}

export function leaveLadder(character: Character): void {
  if (!character.state.climbing) return;
  character.state.climbing = false;
  character.emit('climbEnd');
}
