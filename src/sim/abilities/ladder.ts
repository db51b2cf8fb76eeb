import { Button, directionOf, verticalOf } from '../../game/input.js';
import type { Character } from '../actor/character.js';
import { leaveGround } from '../actor/ground.js';
import { leaveLadder } from '../actor/interrupt.js';
import { solidAt } from '../actor/probe.js';
import { isWithin } from '../geometry/queries.js';

/** How far under the feet a ladder is felt for, on the way down. */
export const FEEL_BELOW = 0.05;
/** A standing body needs this much room, a little more than its skin, to set off up or down. */
const ROOM_TO_CLIMB = 0.03;

function touchesLadder(character: Character, goingDown: boolean): boolean {
  const { hull, surroundings } = character.compiled;
  const { x, y } = character.state;
  for (const collider of surroundings.sensors) {
    if (collider.kind.isClimbed && isWithin(hull, x, goingDown ? y - FEEL_BELOW : y, collider, 0)) return true;
  }
  return false;
}

function wantsLadder(character: Character, vertical: number): boolean {
  const { state } = character;
  if (vertical === 0 || state.rope || state.dash > 0 || state.windUp > 0) return false;
  if (vertical < 0 && character.support?.role === 'solid') return false;
  if (character.support && solidAt(character, state.x, state.y + vertical * ROOM_TO_CLIMB, 0)) return false;
  // Up that is merely still held must not catch the ladder that was just jumped from.
  return state.vy <= character.profile.climb.speed || (character.pressed & (Button.up | Button.down)) !== 0;
}

/** Up or down takes hold of a ladder that the body overlaps. On it, the four directions move at one speed. */
export function climb(character: Character): void {
  const { state } = character;
  const vertical = verticalOf(character.buttons);
  if (!state.climbing) {
    if (!wantsLadder(character, vertical) || !touchesLadder(character, vertical < 0)) return;
    state.climbing = true;
    state.falling = state.jumpHeld = state.dropArmed = false;
    state.coyote = state.airJumpsUsed = state.airDashesUsed = 0;
    character.emit('climbStart');
  }
  leaveGround(character);
  const { speed } = character.profile.climb;
  const direction = directionOf(character.buttons);
  state.vx = direction * Math.min(speed, character.profile.run.speed);
  state.vy = vertical * speed;
  state.steering = direction !== 0;
}

/** After the move: lets go of a ladder that the body has left. At the top, it is set down on the last rung. */
export function checkLadder(character: Character): void {
  const { state } = character;
  if (touchesLadder(character, state.vy < 0)) return;
  leaveLadder(character);
  if (state.vy <= 0) return;
  character.cling = state.vy * character.geometry.tickLength;
  state.vy = 0;
}
