import { Button, directionOf, verticalOf } from '../../game/input.js';
import type { Character } from '../actor/character.js';
import { breakAhead } from './blows.js';

/** A press of the grapple's button strikes up or down if that is held, else ahead. It never moves the body. */
export function attack(character: Character): void {
  if (!(character.pressed & Button.grapple)) return;
  const { reach } = character.profile.attack;
  const up = verticalOf(character.buttons);
  const across = up === 0 ? directionOf(character.buttons) || character.state.facing : 0;
  breakAhead(character, 'attack', across * reach, up * reach);
}
