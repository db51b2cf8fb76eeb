import type { Character } from './actor/character.js';
import { isInPlay } from './actor/probe.js';
import { CLEAR, SKIN } from './geometry/hull.js';
import type { Collider } from './things/collider.js';

/** The velocity that `trimToFaces` left. Shared, so that a tick allocates nothing. */
export const trimmed = { vx: 0.5, vy: 0.5 };

/** Whether a hull that reaches `half` each way is across from a face, from `share` of a move along it to the end. */
function staysAcross(centre: number, move: number, share: number, half: number, min: number, max: number): boolean {
  const first = centre + move * share;
  const last = centre + move;
  return Math.min(first, last) + half > min && Math.max(first, last) - half < max;
}

/** The share of a move at which it has closed a gap, or 1 if it never does. */
function arrival(gap: number, move: number): number {
  return gap <= 0 || gap - SKIN >= Math.abs(move) || move === 0 ? 1 : Math.max(0, gap - SKIN) / Math.abs(move);
}

function speedUpTo(gap: number, speed: number, tickLength: number): number {
  const most = gap > CLEAR ? (gap - SKIN) / tickLength : 0;
  return Math.abs(speed) <= most ? speed : Math.sign(speed) * most + 0;
}

/**
 * Cuts a box's velocity to what takes it up to the faces of still boxes ahead, and says whether any was in its way.
 * Corners, slopes, movers and whatever friction would act on are left to planck.
 */
export function trimToFaces(character: Character, vx: number, vy: number): boolean {
  const { x, y } = character.state;
  const { hull, surroundings } = character.compiled;
  const { tickLength } = character.geometry;
  const dx = tickLength * vx;
  const dy = tickLength * vy;
  const isSmooth = character.profile.body.friction === 0;
  trimmed.vx = vx;
  trimmed.vy = vy;
  let comesAcross = false;
  for (let i = 0; hull.isBox && i < surroundings.terrain.length; i++) {
    const collider = surroundings.terrain[i] as Collider;
    if (!collider.isBox || collider.moves) continue;
    const gapUp = (vy < 0 ? y - collider.maxY : collider.minY - y) - hull.maxY;
    const gapAcross = (vx < 0 ? x - collider.maxX : collider.minX - x) - hull.maxX;
    const atFloor = isSmooth ? arrival(gapUp, dy) : 1;
    const atWall = collider.role === 'solid' ? arrival(gapAcross, dx) : 1;
    if (atFloor < 1 && staysAcross(x, dx, atFloor, hull.maxX, collider.minX, collider.maxX)) {
      if (!isInPlay(character, collider, dy)) continue;
      trimmed.vy = speedUpTo(gapUp, trimmed.vy, tickLength);
      comesAcross ||= gapAcross >= 0;
    } else if (atWall < 1 && staysAcross(y, dy, atWall, hull.maxY, collider.minY, collider.maxY)) {
      if (!isInPlay(character, collider, dy)) continue;
      trimmed.vx = speedUpTo(gapAcross, trimmed.vx, tickLength);
      comesAcross ||= gapUp >= 0;
    }
  }
  // Stopped on one axis, it might never come across from the face that would stop it on the other.
  return comesAcross ? (trimmed.vx !== vx) !== (trimmed.vy !== vy) : trimmed.vx !== vx || trimmed.vy !== vy;
}
