import type { Character } from './actor/character.js';
import { castHull, face } from './geometry/queries.js';
import { clamp, lengthOf } from './geometry/trig.js';
import type { Collider } from './things/collider.js';

/**
 * Trims a move of (dx, dy) where planck would turn it along a slope: a push into a steep one would become a climb,
 * and a fall onto a gentle one a slip. Returns how far the body should sink if it is sliding down a steep one, else 0.
 */
export function easeOntoSlopes(character: Character, colliders: readonly Collider[], dx: number, dy: number): number {
  const { state, compiled } = character;
  const { hull, floorCos } = compiled;
  const travel = lengthOf(dx, dy);
  let share = 1;
  let spared = 0;
  let slide = 0;
  for (const collider of colliders) {
    if ((hull.isBox && collider.isBox) || travel === 0) continue;
    const cast = { hull, x: state.x, y: state.y, directionX: dx / travel, directionY: dy / travel, squareness: 0 };
    const distance = castHull(cast, collider);
    if (distance >= travel || face.y <= 0 || face.x === 0) continue;
    const gap = (-distance * (dx * face.x + dy * face.y)) / travel;
    if (face.y < floorCos) {
      if (face.x * dx < 0) share = Math.min(share, clamp((gap + dy * face.y) / -(dx * face.x), 0, 1));
      slide = Math.max(slide, -dy * face.x * face.x);
    } else if (dy < 0 && state.support < 0 && !collider.moves) {
      spared = Math.max(spared, Math.min(0, (-gap - dx * face.x) / face.y) - dy);
    }
  }
  const { tickLength } = character.geometry;
  state.vx *= share;
  state.vy += (spared / tickLength) * (1 + tickLength * character.forces.drag);
  return slide;
}
