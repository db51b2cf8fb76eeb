import { Button } from '../../game/input.js';
import type { Character } from '../actor/character.js';
import { Can } from '../actor/compiled-profile.js';
import { leaveGround } from '../actor/ground.js';
import { endDash, leaveLadder, refreshDash } from '../actor/interrupt.js';
import { headStartOf, type Profile } from '../profile/profile.js';
import { topSpeed } from './run.js';

/** Whether letting go of the button changes a jump. */
export function isJumpVariable({ jump }: Profile): boolean {
  return (
    jump.cut < 1 || jump.heldGravityScale !== 1 || jump.holdTime > 0 || (jump.hangSpeed > 0 && jump.hangNeedsButton)
  );
}

/** About how many seconds a held jump rises for. */
export function riseTimeOf({ jump, gravity }: Profile): number {
  const hanging = Math.min(jump.speed, jump.hangSpeed) * (1 / jump.hangGravityScale - 1);
  return jump.holdTime + (jump.speed + hanging) / gravity;
}

/** Sends the body up at `speed`, whatever it was doing. */
export function launch(character: Character, speed: number): void {
  const { state } = character;
  endDash(character);
  leaveLadder(character);
  leaveGround(character);
  state.vy = speed + headStartOf(character.profile);
  state.coyote = 0;
  state.windUp = 0;
  state.jumpBuffer = 0;
  state.jumpHeld = true;
  state.jumpHold = character.compiled.ticks.jumpHold || undefined;
  state.falling = false;
}

function launchFromGround(character: Character): void {
  const { state, profile } = character;
  const { speed, runBonus, additive } = profile.jump;
  const top = topSpeed(profile, true, (state.abilities & Can.sprint) !== 0);
  const bonus = runBonus * Math.min(1, Math.abs(state.vx) / top);
  launch(character, speed + bonus + (additive ? state.vy : 0));
  refreshDash(state);
}

function jumpOffWall(character: Character): void {
  const { state, profile } = character;
  launch(character, profile.wallJump.speed);
  state.facing = -state.wall;
  state.vx = state.facing * profile.wallJump.push;
  state.steerLock = character.compiled.ticks.steerLock;
  character.emit('wallJump');
}

/** Takes the first kind of jump that is on offer: from the ground, off a wall, in the air. */
function tryJump(character: Character, isFreshPress: boolean): void {
  const { state, profile } = character;
  const hasFooting = state.climbing ? profile.climb.jumpOff : state.grounded || state.coyote > 0;
  if (hasFooting) {
    character.emit('jumpStart');
    state.jumpBuffer = 0;
    state.coyote = 0;
    state.windUp = character.compiled.ticks.windUp;
    if (state.windUp === 0) launchFromGround(character);
  } else if (state.wall !== 0) {
    jumpOffWall(character);
  } else if (isFreshPress && !state.climbing && state.abilities & Can.airJump) {
    if (state.airJumpsUsed >= Math.max(1, profile.jump.airJumps)) return;
    state.airJumpsUsed++;
    launch(character, profile.jump.airJumpSpeed ?? profile.jump.speed);
    character.emit('airJump');
  }
}

export function jump(character: Character): void {
  const { state, profile } = character;
  const { ticks } = character.compiled;
  // Letting go counts from the tick after the launch, so the lowest jump is one tick at full speed.
  if (state.jumpHeld && (state.vy <= 0 || !(character.buttons & Button.jump))) {
    state.jumpHeld = false;
    if (state.vy > 0) state.vy *= profile.jump.cut;
  }
  const isFreshPress = (character.pressed & Button.jump) !== 0;
  if (state.windUp > 0) {
    if (--state.windUp === 0) launchFromGround(character);
  } else if (!state.rope && (isFreshPress || state.jumpBuffer > 0)) {
    state.jumpBuffer = isFreshPress ? ticks.jumpBuffer : state.jumpBuffer - 1;
    tryJump(character, isFreshPress);
  }
  if (state.grounded && state.windUp === 0) state.coyote = ticks.coyote;
  else if (state.coyote > 0) state.coyote--;
}
