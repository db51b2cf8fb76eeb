import { Button } from '../../game/input.js';
import { NO_PIECE } from '../actor-state.js';
import type { Character } from '../character.js';
import { SKIN } from '../geometry/hull.js';
import { topBetween } from '../geometry/queries.js';
import { leaveGround } from '../ground.js';
import { met, probe } from '../probe.js';
import type { Piece } from '../things/piece.js';

/** Whether the feet are still at the top of the ledge that they are dropping through. */
function isPassing(character: Character, ledge: Piece): boolean {
  const { x, y } = character.state;
  const { hull } = character.build;
  if (!character.scenery.bringUpToDate(ledge) || x + hull.maxX < ledge.minX - SKIN || x - hull.maxX > ledge.maxX + SKIN)
    return false;
  const above = y - hull.maxY - topBetween(ledge, x - hull.maxX, x + hull.maxX);
  return above >= 0 && (character.state.vy <= 0 || above < 2 * SKIN);
}

/** A press of down turns off one ledge. Once the body is through it, the next one catches. */
export function drop(character: Character): void {
  const { state, scenery } = character;
  if (state.dropping !== NO_PIECE && !isPassing(character, scenery.pieces[state.dropping] as Piece)) {
    state.dropping = NO_PIECE;
  }
  if (character.pressed & Button.down) state.dropArmed = state.dropping === NO_PIECE;
  else if (!character.profile.drop.latch && !(character.buttons & Button.down)) state.dropArmed = false;
  if (!state.dropArmed || state.climbing) return;

  const { tickLength } = scenery;
  const fallAhead = Math.max(0, character.profile.gravity * tickLength - state.vy) * tickLength;
  probe(character, state.x, state.y, 0, -1, fallAhead + SKIN);
  if (met.piece?.thing.kind !== 'oneWay' || state.vy > Math.max(0, met.piece.vy) + 0.1) return;
  state.dropping = met.piece.id;
  state.dropArmed = false;
  // With one foot on solid ground, nothing gives way.
  probe(character, state.x, state.y, 0, -1, SKIN);
  if (met.piece) return;
  leaveGround(character);
  state.coyote = 0;
  character.emit('dropStart');
}
