import type { Character } from './actor/character.js';
import { solidAt } from './actor/probe.js';
import { face, separation, sweepsInto } from './geometry/queries.js';
import { crush, ROOM } from './life.js';
import type { Collider } from './things/collider.js';

/** A body that is deeper than this in solids is not eased out of them. */
export const MOST_EASING = 0.25;

/** Where the body began this tick, as a solid that has since moved sees it. */
function startAgainst({ fromX, fromY, geometry }: Character, solid: Collider): [number, number] {
  const travel = geometry.travelOf(solid);
  if (!travel || solid.isHalted) return [fromX, fromY];
  const [x, y] = travel.shiftAt(Math.max(0, solid.clock - 1) * geometry.tickLength);
  return [fromX + solid.shiftX - x, fromY + solid.shiftY - y];
}

/** Whether a solid lies across a way to (x, y): the straight one, or one that goes across at its `start` or `end` height. */
function isBarred(character: Character, x: number, y: number, way?: 'start' | 'end'): boolean {
  const { hull, surroundings } = character.compiled;
  for (const solid of surroundings.terrain) {
    if (solid.role !== 'solid' || (!solid.isFixed && (solid.thing.spin || character.geometry.isUnstruck(solid))))
      continue;
    let { fromX, fromY } = character;
    if (solid.moves) [fromX, fromY] = startAgainst(character, solid);
    if (Math.abs(x - fromX) + Math.abs(y - fromY) < Math.min(hull.maxX, hull.maxY)) continue;
    if (Math.max(x, fromX) + hull.maxX < solid.minX || Math.min(x, fromX) - hull.maxX > solid.maxX) continue;
    const height = way === 'start' ? fromY + character.steppedUp : y;
    const isMet = way
      ? sweepsInto(hull, fromX, fromY, fromX, height, solid) ||
        sweepsInto(hull, fromX, height, x, height, solid) ||
        sweepsInto(hull, x, height, x, y, solid)
      : sweepsInto(hull, fromX, fromY, x, y, solid);
    if (isMet) return true;
  }
  return false;
}

/** Whether solids lie across every plain way to (x, y): the straight one, and those that go round a corner or a lip. */
function hasTunnelled(character: Character, x: number, y: number): boolean {
  return isBarred(character, x, y) && isBarred(character, x, y, 'start') && isBarred(character, x, y, 'end');
}

/**
 * Takes the body out of any solid that the step left it in, and never lets it out on the far side of one.
 * Caught between a mover and something else, it is crushed.
 */
export function stayOutOfTerrain(character: Character): void {
  const { state, fromX, fromY } = character;
  let { x, y } = state;
  let solid = solidAt(character, x, y, 0);
  for (let attempt = 0; solid && attempt < 4; attempt++) {
    const depth = ROOM - separation(character.compiled.hull, x, y, solid);
    x += face.x * depth;
    y += face.y * depth;
    solid = Math.abs(x - state.x) + Math.abs(y - state.y) > MOST_EASING ? solid : solidAt(character, x, y, 0);
  }
  if (!solid && !hasTunnelled(character, x, y)) {
    state.x = x;
    state.y = y;
    return;
  }
  state.x = fromX;
  state.y = fromY;
  state.vx = state.vy = 0;
  if (solidAt(character, fromX, fromY, 0) || hasTunnelled(character, fromX, fromY)) crush(character);
}
