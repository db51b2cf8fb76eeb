import { Button, directionOf } from '../../game/input.js';
import type { Ledge } from '../actor/actor-state.js';
import type { Character } from '../actor/character.js';
import type { CompiledProfile } from '../actor/compiled-profile.js';
import { probe, solidAt } from '../actor/probe.js';
import { SKIN } from '../geometry/hull.js';
import { isWithin } from '../geometry/queries.js';
import { clamp } from '../geometry/trig.js';
import { grabReachOf } from '../profile/profile.js';
import type { Collider } from '../things/collider.js';
import type { LevelGeometry } from '../things/level-geometry.js';
import { WALL_REACH } from './wall.js';

/** A ledge is caught from this near to the hull's side. */
export const GRAB_GAP = SKIN + WALL_REACH;
/** A body that is pushed this far off the way of its pull-up lets go. */
export const STRAY = 0.02;
/** The pull-up ends this far above the ledge, which is near enough to rest on it. */
const CLEARANCE = 0.002;
/** There must be room for this much of the body over the lip. */
const BITE = 0.1;

function hasCorner({ restCorners, maxY }: Collider, x: number): boolean {
  return restCorners.some(([across, up]) => across === x && up === maxY);
}

/** Where the centre is after a pull-up over the lip of a still solid that lies to one side, if it has an open lip. */
export function lipOf(geometry: LevelGeometry, compiled: CompiledProfile, solid: Collider, side: number) {
  const { hull, halfHeight } = compiled;
  const edge = side > 0 ? solid.minX : solid.maxX;
  const isLevel = solid.restCorners.filter(([, up]) => up === solid.maxY).length > 1;
  if (solid.role !== 'solid' || solid.moves || solid.isEdge || !isLevel || !hasCorner(solid, edge)) return undefined;
  const [x, y] = [edge - side * Math.max(0, hull.maxX - BITE), solid.maxY + halfHeight + CLEARANCE];
  const isCovered = geometry
    .search(x - hull.maxX, y - hull.maxY, x + hull.maxX, y + hull.maxY)
    .some((other) => other.isFixed && other.role === 'solid' && isWithin(hull, x, y, other, 0));
  return isCovered ? undefined : { x: edge, y, side };
}

/** Whether it is a one-way that can be caught from below. */
export function isOverheadLedge({ kind, role, moves, isBox }: Collider): boolean {
  return kind.isDroppable === true && role === 'ledge' && !moves && isBox;
}

function ledgeOn(character: Character, collider: Collider): Ledge | undefined {
  const { state, compiled, geometry, buttons } = character;
  const { hull, halfHeight } = compiled;
  if (isOverheadLedge(collider)) {
    const isUnder = collider.minX < state.x + hull.maxX && state.x - hull.maxX < collider.maxX;
    const y = collider.maxY + halfHeight + CLEARANCE;
    return isUnder && buttons & (Button.up | Button.jump) ? { x: state.x, y, side: 0 } : undefined;
  }
  const side = directionOf(buttons);
  const gap = (side > 0 ? collider.minX - state.x : state.x - collider.maxX) - hull.maxX;
  if (side === 0 || gap < 0 || gap > GRAB_GAP || geometry.isUnstruck(collider)) return undefined;
  const lip = lipOf(geometry, compiled, collider, side);
  return lip && !solidAt(character, state.x + side * (gap + BITE), lip.y, 0) ? lip : undefined;
}

function catchLedge(character: Character): void {
  const { state, profile, feet } = character;
  if (state.vy > 0 || state.grounded || state.crouching || character.buttons & Button.down) return;
  if (state.dash + state.windUp > 0) return;
  const reach = grabReachOf(profile);
  for (const collider of character.compiled.surroundings.terrain) {
    const rise = collider.maxY - feet;
    const ledge = rise > STRAY && rise <= reach ? ledgeOn(character, collider) : undefined;
    if (!ledge || probe(character, state.x, state.y, 0, 1, rise) < rise - 1e-6) continue;
    state.ledge = ledge;
    state.falling = state.jumpHeld = state.dropArmed = false;
    state.vx = state.vy = state.coyote = state.steerLock = 0;
    character.emit('ledgeGrab');
    return;
  }
}

/** On a ledge, the jump button pulls up and the dash button does nothing. */
export function holdLedge(character: Character): void {
  if (character.buttons & Button.down) character.state.ledge = undefined;
  if (!character.state.ledge) return;
  character.pressed &= ~(Button.jump | Button.dash);
  character.state.jumpBuffer = 0;
}

/** Straight up and then over the lip, for as long as up, jump or the ledge's direction is held. */
export function pullUp(character: Character): void {
  const { state, profile, buttons, geometry } = character;
  if (state.climbing || state.rope) state.ledge = undefined;
  const { ledge } = state;
  if (!ledge) return;
  const isPulling = buttons & (Button.up | Button.jump) || directionOf(buttons) * ledge.side > 0;
  const speed = isPulling ? profile.ledgeGrab.speed : 0;
  const toward = (distance: number, most: number) => clamp(distance / geometry.tickLength, -most, most);
  state.vy = toward(ledge.y - state.y, speed);
  state.vx = ledge.y - state.y < CLEARANCE ? toward(ledge.x - state.x, Math.min(speed, profile.run.speed)) : 0;
}

/** After the move: catches a ledge, or lets go of one that the body stands on or was pushed from. */
export function checkLedge(character: Character): void {
  const { state, profile, compiled } = character;
  const { ledge } = state;
  if (!ledge) {
    if (state.support < 0 && !state.climbing && !state.rope) catchLedge(character);
    return;
  }
  // None of a pull-up's speed outlasts it.
  state.vx = state.vy = 0;
  const [aside, below] = [Math.abs(ledge.x - state.x), ledge.y - state.y];
  const widest = Math.abs(ledge.side) * (compiled.hull.maxX + GRAB_GAP) + STRAY;
  const hasStrayed = aside > widest || below < -STRAY || below > grabReachOf(profile) + STRAY;
  if (state.support >= 0 || hasStrayed || aside + Math.abs(below) < 1e-6) state.ledge = undefined;
}
