import type { Pin } from '../../game/observation.js';
import type { Side } from '../../level/level.js';
import type { Arrow } from '../actor/actor-state.js';
import type { Character } from '../actor/character.js';
import { castRay, face } from '../geometry/queries.js';
import { cosDegrees, lengthOf, sinDegrees } from '../geometry/trig.js';
import type { Profile } from '../profile/profile.js';
import type { Collider } from '../things/collider.js';

/** The anchor sits this far off its surface, so that the rope does not start inside it. */
const ANCHOR_LIFT = 0.001;
/** An arrow moves no farther than this at once, which keeps it within the colliders that are looked at. */
const LONGEST_STRETCH = 2;

export function arrowSpeed({ grapple }: Profile, chargeShare: number): number {
  return grapple.chargeTime === 0 ? grapple.speed : grapple.minSpeed + (grapple.speed - grapple.minSpeed) * chargeShare;
}

/** Terrain that an arrow cannot fly through. A ladder's top and an enemy's back are not. */
export function stopsArrows({ role, kind }: Collider): boolean {
  return role === 'solid' || kind.isDroppable === true;
}

/** Whether the face with this normal may be hooked. Sides turn with their collider. */
export function isHookable(profile: Profile, collider: Collider, normalX: number, normalY: number): boolean {
  if (collider.isEdge || profile.grapple.pointsOnly) return false;
  if (profile.grapple.anySide || !collider.thing.hook) return true;
  const x = normalX * collider.cos + normalY * collider.sin;
  const y = normalY * collider.cos - normalX * collider.sin;
  const side: Side = Math.abs(x) > Math.abs(y) + 1e-9 ? (x < 0 ? 'left' : 'right') : y < 0 ? 'bottom' : 'top';
  return collider.thing.hook.includes(side);
}

function isInRange({ state, profile, feet }: Character, x: number, y: number): boolean {
  const { minDistance, minRise } = profile.grapple;
  return lengthOf(x - state.x, y - state.y) >= minDistance && (minRise === null || y - feet >= minRise);
}

/** What an arrow meets on a straight stretch: nothing, a place that holds, or one that does not. */
function strike(character: Character, x: number, y: number, dx: number, dy: number): Pin | 'nothing' | 'miss' {
  const { state, profile, geometry, compiled } = character;
  let first: Collider | undefined;
  let share = Infinity;
  let normalX = 0;
  let normalY = 0;
  compiled.surroundings.lookAround(x, y);
  for (const collider of compiled.surroundings.terrain) {
    const at = castRay(x, y, dx, dy, collider);
    // An arrow shot from inside a ledge flies out of it.
    if (
      at >= share ||
      !stopsArrows(collider) ||
      geometry.isUnstruck(collider) ||
      (at === 0 && collider.role === 'ledge')
    )
      continue;
    first = collider;
    share = at;
    normalX = face.x;
    normalY = face.y;
  }
  // An arrow flies through a hook point that is too near or too low.
  for (const point of compiled.surroundings.sensors) {
    const at = point.kind.catchesArrows ? castRay(x, y, dx, dy, point) : Infinity;
    if (at >= share || !isInRange(character, ...point.toWorld(...point.pivot))) continue;
    first = point;
    share = at;
  }
  compiled.surroundings.lookAround(state.x, state.y);
  if (!first) return 'nothing';
  if (first.kind.catchesArrows) return { piece: first.id, x: first.pivot[0], y: first.pivot[1], turn: 0 };
  // A collider that moved onto the arrow has it inside; it holds where the arrow would have entered.
  if (share === 0 && first.moves) share = castRay(x - 4 * dx, y - 4 * dy, 4 * dx, 4 * dy, first) * 4 - 4;
  if (!Number.isFinite(share) || share <= -4) return 'miss';
  const hitX = x + dx * share + normalX * ANCHOR_LIFT;
  const hitY = y + dy * share + normalY * ANCHOR_LIFT;
  if (!isInRange(character, hitX, hitY) || !isHookable(profile, first, normalX, normalY)) return 'miss';
  const [restX, restY] = first.toRest(hitX, hitY);
  return { piece: first.id, x: restX, y: restY, turn: 0 };
}

export function loseArrow(character: Character): void {
  character.state.arrow = null;
  character.emit('grappleMiss');
}

function advance(character: Character, arrow: Arrow, dx: number, dy: number): void {
  const { state } = character;
  const struck = strike(character, arrow.x, arrow.y, dx, dy);
  const x = arrow.x + dx;
  const y = arrow.y + dy;
  if (struck === 'miss' || lengthOf(x - state.x, y - state.y) > character.profile.grapple.range) loseArrow(character);
  else state.arrow = { x, y, vx: arrow.vx, vy: arrow.vy, anchor: struck === 'nothing' ? null : struck };
}

/** The arrow takes none of the player's velocity. */
export function shoot(character: Character, chargeShare: number): void {
  const { state, profile } = character;
  const speed = arrowSpeed(profile, chargeShare);
  const [across, up] = [cosDegrees(character.aim), sinDegrees(character.aim)];
  state.grappleCooldown = character.compiled.ticks.grappleCooldown;
  character.emit('grappleFire');
  state.arrow = { x: state.x, y: state.y, vx: across * speed, vy: up * speed, anchor: null };
  const stretches = Math.ceil(profile.grapple.muzzle / LONGEST_STRETCH);
  const stretch = profile.grapple.muzzle / stretches;
  for (let i = 0; i < stretches && state.arrow && !state.arrow.anchor; i++) {
    advance(character, state.arrow, across * stretch, up * stretch);
  }
}

export function flyArrow(character: Character, arrow: Arrow): void {
  const { tickLength } = character.geometry;
  const vy = Math.max(
    arrow.vy - character.profile.grapple.gravity * tickLength,
    -character.compiled.longestStep / tickLength,
  );
  const { state, compiled } = character;
  // Up to a tile a tick, one stretch does.
  const stretches = Math.ceil(compiled.longestStep / LONGEST_STRETCH);
  const seconds = tickLength / stretches;
  state.arrow = { x: arrow.x, y: arrow.y, vx: arrow.vx, vy, anchor: null };
  for (let i = 0; i < stretches && state.arrow && !state.arrow.anchor; i++)
    advance(character, state.arrow, arrow.vx * seconds, vy * seconds);
}
