import { Button, directionOf } from '../../game/input.js';
import { MoveFlags } from '../../game/move-flags.js';
import type { Character } from '../actor/character.js';
import { standUp } from '../actor/interrupt.js';
import { probe, solidAt } from '../actor/probe.js';

/** The head may come this far into its skin as the body stands up. */
const SQUEEZE = 0.005;

/** Down crouches on the ground, and the body stays low until it has room. It has the low shape till the tick ends. */
export function crouch(character: Character): void {
  const { state, standing, buttons } = character;
  const { crouched } = standing;
  const isAsked = (buttons & Button.down) !== 0 && state.support >= 0 && !state.climbing && !state.rope && !state.arrow;
  if (!state.crouching) {
    // A planner may place a body under a low roof.
    if (!isAsked && !solidAt(character, state.x, state.y, 0)) return;
    state.crouching = true;
    character.emit('crouchStart');
  }
  character.resize(crouched);
  const growth = 2 * (standing.halfHeight - crouched.halfHeight);
  if (!isAsked && probe(character, state.x, state.y, 0, 1, growth) >= growth - SQUEEZE) {
    standUp(character);
    return;
  }
  if (directionOf(buttons) === 0) return;
  // Setting off at a crawl is no drop through the ledge underfoot.
  character.pressed &= ~Button.down;
  character.view.did |= MoveFlags.crawl;
}
