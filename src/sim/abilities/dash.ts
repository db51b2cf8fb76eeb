import { Button, directionOf } from '../../game/input.js';
import type { ActorState } from '../actor-state.js';
import type { Character } from '../character.js';

export function refreshDash(state: ActorState): void {
  state.dashCooldown = 0;
  state.airDashesUsed = 0;
}

/** Ends a dash early or on time. The speed is kept, and steering is weak for a moment. */
export function endDash(character: Character): void {
  if (character.state.dash === 0) return;
  character.state.dash = 0;
  character.state.dashRecovery = character.build.ticks.dashRecovery;
  character.emit('dashEnd');
}

export function canDash({ state, profile }: Pick<Character, 'state' | 'profile'>): boolean {
  if (state.dash > 0 || state.dashCooldown > 0 || state.rope || state.climbing) return false;
  return state.grounded || state.airDashesUsed < profile.dash.airDashes;
}

/** A burst of level flight in the held direction, else the facing one. */
export function dash(character: Character): void {
  const { state } = character;
  if (state.dashCooldown > 0) state.dashCooldown--;
  if (state.dashRecovery > 0) state.dashRecovery--;
  if (state.dash === 1) endDash(character);
  else if (state.dash > 0) state.dash--;
  else if (character.pressed & Button.dash && canDash(character)) {
    state.facing = directionOf(character.buttons) || state.facing;
    state.dash = character.build.ticks.dash;
    state.dashCooldown = character.build.ticks.dashCooldown;
    state.dashRecovery = 0;
    state.jumpHeld = false;
    if (!state.grounded) state.airDashesUsed++;
    character.emit('dashStart');
  }
  if (state.dash === 0) return;
  state.vx = state.facing * character.profile.dash.speed;
  state.vy = 0;
  // Letting go during a dash still steers toward 0 once it is over.
  state.steering = true;
}
