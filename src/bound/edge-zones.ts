import { hasSquareCorners } from '../sim/abilities/corner.js';
import { GRAB_GAP, isOverheadLedge, lipOf, STRAY } from '../sim/abilities/ledge.js';
import { grabReachOf } from '../sim/profile/profile.js';
import type { BandedSpace } from './banded-space.js';
import type { Obstacle } from './model.js';
import { type Area, grown } from './outline.js';
import { CONTACT } from './zones.js';

/** Everywhere that a body may be while it hangs from a still obstacle or pulls up on to it. */
export function gripsOn({ model }: BandedSpace, { collider, outline }: Obstacle): Area[] {
  const { geometry, compiled, profile } = model;
  const top = collider.maxY + compiled.halfHeight;
  const grip = (left: number, right: number) =>
    grown({ left, right, bottom: top - grabReachOf(profile), top }, 2 * STRAY);
  if (isOverheadLedge(collider)) return [grip(outline.minX, outline.maxX)];
  return [
    ...(lipOf(geometry, compiled, collider, 1) ? [grip(outline.minX - GRAB_GAP, collider.minX)] : []),
    ...(lipOf(geometry, compiled, collider, -1) ? [grip(collider.maxX, outline.maxX + GRAB_GAP)] : []),
  ];
}

/** Where a rising body may be just before and just after its head is moved past a corner of an obstacle. */
export function cornersUnder({ model, powers }: BandedSpace, { collider, outline }: Obstacle): Area[] {
  if (!hasSquareCorners(collider)) return [];
  const { cornerCorrection } = model.profile.jump;
  const heights = { bottom: outline.minY - CONTACT - powers.step, top: outline.minY };
  return [
    { left: outline.minX - CONTACT, right: outline.minX + cornerCorrection, ...heights },
    { left: outline.maxX - cornerCorrection, right: outline.maxX + CONTACT, ...heights },
  ];
}
