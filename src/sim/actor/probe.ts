import { GRIP, SKIN } from '../geometry/hull.js';
import { castHull, face, isWithin, topBetween } from '../geometry/queries.js';
import type { Collider } from '../things/collider.js';
import { NO_COLLIDER } from './actor-state.js';
import type { Character } from './character.js';

/** What the last probe met. Shared, so that probes allocate nothing. */
export const met = { collider: undefined as Collider | undefined, normalX: 0.5, normalY: 0.5 };

/** Whether a ledge would stop a body at (x, y): only if it is wholly above it, and not on its way through. */
function ledgeHolds(character: Character, ledge: Collider, x: number, y: number): boolean {
  const { state, compiled } = character;
  const top = topBetween(ledge, x - compiled.hull.maxX, x + compiled.hull.maxX);
  if (y - compiled.hull.maxY < top) return false;
  if (ledge.kind.harms) return true;
  if (state.climbing && state.vy < 0) return false;
  if (state.dropping === NO_COLLIDER) return true;
  const dropped = character.geometry.colliders[state.dropping] as Collider;
  return top < topBetween(dropped, x - compiled.hull.maxX, x + compiled.hull.maxX) - SKIN;
}

/** Whether a collider would stop a body at (x, y) that moves up (1), down (-1) or level (0). */
export function stops(character: Character, collider: Collider, x: number, y: number, vertical: number): boolean {
  if (collider.role === 'ledge') return vertical < 0 && ledgeHolds(character, collider, x, y);
  if (!character.geometry.isUnstruck(collider)) return true;
  return vertical > 0 && y + character.compiled.hull.maxY <= collider.minY;
}

/** Whether planck should know of a collider in a tick in which the body would rise by `dy`. */
export function isInPlay(character: Character, collider: Collider, dy: number): boolean {
  const { x, y } = character.state;
  return collider.role === 'ledge'
    ? ledgeHolds(character, collider, x, y)
    : stops(character, collider, x, y, Math.sign(dy));
}

/**
 * How far the body at (x, y) can go straight along one axis, up to `limit`. It leaves what stopped it in `met`.
 * Of two floors at one height it meets the one that is more nearly under its middle.
 */
export function probe(character: Character, x: number, y: number, dx: number, dy: number, limit: number): number {
  const { hull, floorCos, surroundings } = character.compiled;
  const reachX = hull.maxX + (dx === 0 ? GRIP : 2 * SKIN);
  const reachY = hull.maxY + (dy === 0 ? GRIP : 2 * SKIN);
  const left = x - reachX + (dx < 0 ? -limit : 0);
  const right = x + reachX + (dx > 0 ? limit : 0);
  const bottom = y - reachY + (dy < 0 ? -limit : 0);
  const top = y + reachY + (dy > 0 ? limit : 0);
  const { terrain } = surroundings;
  let nearest = limit;
  met.collider = undefined;
  for (let i = 0; i < terrain.length; i++) {
    const collider = terrain[i] as Collider;
    if (collider.minX > right || collider.maxX < left || collider.minY > top || collider.maxY < bottom) continue;
    if (!stops(character, collider, x, y, dy)) continue;
    let distance: number;
    if (hull.isBox && collider.isBox) {
      const gap =
        dx === 0
          ? (dy < 0 ? y - collider.maxY : collider.minY - y) - hull.maxY
          : (dx < 0 ? x - collider.maxX : collider.minX - x) - hull.maxX;
      if (gap < 0) continue;
      distance = gap - SKIN;
      face.x = 0 - dx;
      face.y = 0 - dy;
    } else {
      distance = castHull({ hull, x, y, directionX: dx, directionY: dy, squareness: floorCos }, collider);
    }
    const winsTie = met.collider === undefined || (collider.minX <= x && x <= collider.maxX && face.y >= met.normalY);
    if (distance > nearest + 1e-9 || (distance > nearest - 1e-9 && !winsTie)) continue;
    nearest = distance;
    met.collider = collider;
    met.normalX = face.x;
    met.normalY = face.y;
  }
  return nearest;
}

/** A solid that the body at (x, y) is nearer to than `gap`. A gap of 0 asks whether the hull itself is inside one. */
export function solidAt(character: Character, x: number, y: number, gap: number): Collider | undefined {
  const { hull, surroundings } = character.compiled;
  for (const collider of surroundings.terrain) {
    if (collider.role === 'solid' && isWithin(hull, x, y, collider, gap) && !character.geometry.isUnstruck(collider))
      return collider;
  }
  return undefined;
}
