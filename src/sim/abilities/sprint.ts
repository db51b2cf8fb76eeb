import { Button } from '../../game/input.js';
import type { Character } from '../actor/character.js';

/** Sprints while the dash button is held, and for a moment after. */
export function sprint(character: Character): void {
  const { state } = character;
  if (character.buttons & Button.dash) {
    if (state.sprint === 0) character.emit('sprintStart');
    state.sprint = character.compiled.ticks.sprintGrace + 1;
  } else if (state.sprint > 0 && --state.sprint === 0) {
    character.emit('sprintEnd');
  }
}
