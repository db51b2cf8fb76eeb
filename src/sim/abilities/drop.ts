import { Button } from '../../game/input.js';
import { NO_COLLIDER } from '../actor/actor-state.js';
import type { Character } from '../actor/character.js';
import { leaveGround } from '../actor/ground.js';
import { met, probe } from '../actor/probe.js';
import { SKIN } from '../geometry/hull.js';
import { topBetween } from '../geometry/queries.js';
import type { Collider } from '../things/collider.js';

/** Whether the feet are still at the top of the ledge that they are dropping through. */
function isPassing(character: Character, ledge: Collider): boolean {
  const { x, y } = character.state;
  const { hull } = character.compiled;
  if (
    !character.geometry.bringUpToDate(ledge) ||
    x + hull.maxX < ledge.minX - SKIN ||
    x - hull.maxX > ledge.maxX + SKIN
  )
    return false;
  const above = y - hull.maxY - topBetween(ledge, x - hull.maxX, x + hull.maxX);
  return above >= 0 && (character.state.vy <= 0 || above < 2 * SKIN);
}

/** A press of down turns off one ledge. Once the body is through it, the next one catches. */
export function drop(character: Character): void {
  const { state, geometry } = character;
  if (state.dropping !== NO_COLLIDER && !isPassing(character, geometry.colliders[state.dropping] as Collider)) {
    state.dropping = NO_COLLIDER;
  }
  if (character.pressed & Button.down) state.dropArmed = state.dropping === NO_COLLIDER;
  else if (!character.profile.drop.latch && !(character.buttons & Button.down)) state.dropArmed = false;
  if (!state.dropArmed || state.climbing) return;

  const { tickLength } = geometry;
  const fallAhead = Math.max(0, character.profile.gravity * tickLength - state.vy) * tickLength;
  probe(character, state.x, state.y, 0, -1, fallAhead + SKIN);
  if (!met.collider?.kind.isDroppable || state.vy > Math.max(0, met.collider.vy) + 0.1) return;
  state.dropping = met.collider.id;
  state.dropArmed = false;
  // With one foot on solid ground, nothing gives way.
  probe(character, state.x, state.y, 0, -1, SKIN);
  if (met.collider) return;
  leaveGround(character);
  state.coyote = 0;
  character.emit('dropStart');
}
