import type { Blow } from '../../level/level.js';
import { breaksBy } from '../../level/level-state.js';
import type { Character } from '../actor/character.js';
import { destroy } from '../actor/destroy.js';
import { isWithin, sweepsInto } from '../geometry/queries.js';
import { BUMP_REACH, type Collider } from '../things/collider.js';

/** Whether the head has come up into the sensor under a thing in this tick. */
export function bumps({ state, compiled: { hull }, fromY, isRising }: Character, underside: Collider): boolean {
  return isRising && fromY + hull.maxY <= underside.minY + BUMP_REACH && isWithin(hull, state.x, state.y, underside, 0);
}

/** Breaks what the head has hit. It has stopped the rise all the same. */
export function breakAbove(character: Character): void {
  for (const collider of character.compiled.surroundings.sensors) {
    if (breaksBy(character.geometry.state, collider.thing, 'bump') && bumps(character, collider))
      destroy(character, collider, 'break');
  }
}

/** Breaks all that the body would run into if it moved by (dx, dy), before it does move. */
export function breakAhead(character: Character, blow: Blow, dx: number, dy: number): void {
  const { geometry, state, compiled } = character;
  const { x, y } = state;
  const before = geometry.state;
  if (compiled.surroundings.isFixed) return;
  for (const collider of compiled.surroundings.terrain) {
    if (breaksBy(before, collider.thing, blow) && sweepsInto(compiled.hull, x, y, x + dx, y + dy, collider))
      destroy(character, collider, 'break');
  }
  if (geometry.state !== before) compiled.surroundings.lookAround(x, y);
}
