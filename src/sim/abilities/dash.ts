import { Button, directionOf, verticalOf } from '../../game/input.js';
import type { Observation } from '../../game/observation.js';
import type { Character } from '../actor/character.js';
import { Can } from '../actor/compiled-profile.js';
import { leaveGround } from '../actor/ground.js';
import { endDash } from '../actor/interrupt.js';
import type { Profile } from '../profile/profile.js';

function canDash({ state, profile }: Pick<Character, 'state' | 'profile'>): boolean {
  if (state.dash > 0 || state.dashCooldown > 0 || state.rope || state.climbing) return false;
  return state.grounded || state.airDashesUsed < profile.dash.airDashes;
}

/** Aims a dash that is just starting. On the ground, down changes nothing. */
function aim({ state, buttons }: Character): void {
  const [across, up] = [directionOf(buttons), verticalOf(buttons)];
  if (up === 0 || (up < 0 && (state.grounded || state.support >= 0))) return;
  const share = across === 0 ? 1 : Math.SQRT1_2;
  state.dashAim = [across * share, up * share];
  state.coyote = state.windUp = 0;
}

function flyAimed(character: Character, [across, up]: readonly [number, number]): void {
  const { state } = character;
  const { speed } = character.profile.dash;
  // A dive that has met the ground goes on along it.
  const hasLanded = up < 0 && state.support >= 0;
  if (hasLanded) state.dashAim = [across, 0];
  if (up > 0) leaveGround(character);
  state.vx = across * speed;
  state.vy = hasLanded ? 0 : up * speed;
}

/** A burst of flight in the held direction, else the facing one. It is level unless it is `eightWay`. */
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
    if (character.profile.dash.eightWay) aim(character);
    if (!state.grounded || state.dashAim) state.airDashesUsed++;
    character.emit('dashStart');
  }
  if (state.dash === 0) return;
  state.vx = state.facing * character.profile.dash.speed;
  state.vy = 0;
  if (state.dashAim) flyAimed(character, state.dashAim);
  // Letting go during a dash still steers toward 0 once it is over.
  state.steering = true;
}

/** Whether a press of the dash button would dash. */
export function mayDash(state: Observation, profile: Profile): boolean {
  if (!(state.ready & Can.dash) || state.rope || state.climbing) return false;
  return state.grounded || state.airDashesUsed < profile.dash.airDashes;
}
