import type { Character } from '../actor/character.js';
import { met, probe } from '../actor/probe.js';
import { SKIN } from '../geometry/hull.js';
import type { Collider } from '../things/collider.js';

/** Whether a head can slip past its lower corners. */
export function hasSquareCorners({ role, isBox, moves, isEdge }: Collider): boolean {
  return role === 'solid' && isBox && !moves && !isEdge;
}

/** Moves a rising body aside, if its head would clip a corner in this tick. It is never moved against its own speed. */
export function correctCorner(character: Character): void {
  const { state, profile, compiled, forces, geometry } = character;
  if (profile.jump.cornerCorrection === 0) return;
  const { x, y } = state;
  const { hull } = compiled;
  const rise = (state.vy - geometry.tickLength * forces.gravityScale * profile.gravity) * geometry.tickLength;
  if (rise <= 0 || state.grounded || state.support >= 0 || state.crouching || state.coyote + state.windUp > 0) return;
  for (const roof of compiled.surroundings.terrain) {
    const gap = roof.minY - y - hull.maxY;
    if (gap < 0 || gap - SKIN >= rise || !hasSquareCorners(roof) || geometry.isUnstruck(roof)) continue;
    const [left, right] = [roof.minX - hull.maxX - SKIN - x, roof.maxX + hull.maxX + SKIN - x];
    const shift = -left < right ? left : right;
    const distance = Math.abs(shift);
    if (left >= 0 || right <= 0 || distance > profile.jump.cornerCorrection + 1e-9 || shift * state.vx < 0) continue;
    if (probe(character, x, y, Math.sign(shift), 0, distance) < distance - 1e-6) continue;
    probe(character, x + shift, y, 0, 1, rise);
    if (met.collider) continue;
    state.x += shift;
    return;
  }
}
