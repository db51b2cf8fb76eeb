import { Button, directionOf } from '../../game/input.js';
import type { Observation } from '../../game/observation.js';
import type { Character } from '../actor/character.js';
import { Can } from '../actor/compiled-profile.js';
import { endDash } from '../actor/interrupt.js';
import type { Profile } from '../profile/profile.js';

function canDash({ state, profile }: Pick<Character, 'state' | 'profile'>): boolean {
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
    state.dash = character.compiled.ticks.dash;
    state.dashCooldown = character.compiled.ticks.dashCooldown;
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

/** Whether a press of the dash button would dash. */
export function mayDash(state: Observation, profile: Profile): boolean {
  if (!(state.ready & Can.dash) || state.rope || state.climbing) return false;
  return state.grounded || state.airDashesUsed < profile.dash.airDashes;
}
