import { bounceOf } from '../../level/kinds.js';
import { SKIN } from '../geometry/hull.js';
import { castRay, face } from '../geometry/queries.js';
import type { Collider } from '../things/collider.js';
import { NO_COLLIDER } from './actor-state.js';
import type { Character } from './character.js';
import { destroy } from './destroy.js';
import { endDash, leaveLadder, refreshDash } from './interrupt.js';
import { met, probe, stops } from './probe.js';

/** A body this near the ground rests on it. */
export const RESTING = 0.004;
/** A rope that is reeled in drags a body along the ground in hops up to this high, which are not landings. */
const DRAGGED = 0.02;
/** A body that leaves a surface faster than this is not resting on it. */
export const LEAVING = 0.1;

export function leaveGround(character: Character): void {
  const { state } = character;
  state.support = NO_COLLIDER;
  state.normalX = 0;
  state.normalY = 1;
  state.grounded = false;
}

function isLeaving(character: Character, collider: Collider, normalX: number, normalY: number): boolean {
  const { x, vx, vy } = character.state;
  if (!collider.moves) return vy > 0 && vx * normalX + vy * normalY > LEAVING;
  // A platform that has just turned back has not yet slowed what it carried.
  return vy > Math.abs(collider.velocityYAt(x)) + LEAVING;
}

/** A body with friction of its own is left to planck on a level platform that moves, so friction alone carries it. */
export function ridesByFriction({ profile, state }: Character, ground: Collider): boolean {
  return ground.moves && profile.body.friction > 0 && state.normalX === 0;
}

/** One query as wide as the body. It sets the body down on what it finds. */
function findSupport(character: Character, wasSupported: boolean): Collider | undefined {
  const { state, compiled, cling } = character;
  const resting = wasSupported && character.forces.tether ? DRAGGED : RESTING;
  const distance = probe(character, state.x, state.y, 0, -1, Math.max(cling, resting));
  const { collider, normalX, normalY } = met;
  if (!collider || normalY < compiled.floorCos) return undefined;
  if (cling === 0 && isLeaving(character, collider, normalX, normalY)) return undefined;
  state.support = collider.id;
  state.normalX = normalX;
  state.normalY = normalY;
  if (character.forces.tether) return collider;
  const restsByWeight = ridesByFriction(character, collider);
  if (restsByWeight && distance <= RESTING) return collider;
  if (distance > -1e-9 || probe(character, state.x, state.y, 0, 1, SKIN) > -distance - 1e-9) {
    state.y = collider.isBox && normalX === 0 ? collider.maxY + compiled.halfHeight : state.y - distance;
  }
  // A fall onto a slope must not turn into a slide down it.
  if (normalX !== 0) state.vx = character.freeVx;
  state.vy = restsByWeight ? Math.min(0, collider.velocityYAt(state.x)) : 0;
  return collider;
}

/** One ray down from the middle of the feet. On slopes and steps, which it would miss, it is made longer. */
function rayFindsGround(character: Character, length: number, support: Collider | undefined): boolean {
  const { state, compiled, profile } = character;
  if (support && (state.normalX !== 0 || (support.isBox && support.minX < state.x && state.x < support.maxX)))
    return true;
  const rough = Math.max(profile.ground.stepHeight, compiled.hull.maxX * compiled.floorTan) + 2 * SKIN;
  const reach = SKIN + (support ? Math.max(length, rough) : length);
  for (const collider of compiled.surroundings.terrain) {
    if (castRay(state.x, state.y - compiled.hull.maxY, 0, -reach, collider) > 1 || face.y < compiled.floorCos) continue;
    if (!isLeaving(character, collider, face.x, face.y) && stops(character, collider, state.x, state.y, -1))
      return true;
  }
  return false;
}

function land(character: Character): void {
  character.state.falling = false;
  character.state.airJumpsUsed = 0;
  character.state.jumpHeld = false;
  refreshDash(character.state);
  character.emit('landed');
}

/** Finds what the body stands on after its move, and reports landings and falls. */
export function findGround(character: Character): void {
  const { state } = character;
  const wasGrounded = state.grounded;
  const wasSupported = state.support !== NO_COLLIDER;
  const { ray } = character.profile.ground;
  leaveGround(character);
  const support = state.climbing && state.vy > 0 ? undefined : findSupport(character, wasSupported);
  const bounce = support?.kind.bounces ? bounceOf(support.thing, character.profile.spring.speed) : 0;
  state.grounded = ray === null || state.climbing ? support !== undefined : rayFindsGround(character, ray, support);
  if ((state.grounded || bounce > 0) && !wasGrounded) land(character);
  if (support?.isFixed === false && support.thing.stompable) destroy(character, support, 'stomp');
  if (support && bounce > 0) {
    // A dash or a ladder would hold the body down on the spring.
    endDash(character);
    leaveLadder(character);
    leaveGround(character);
    state.vy = bounce;
    state.jumpHold = undefined;
    state.coyote = 0;
    character.emitAbout('bounce', support.thingIndex);
  } else if (!state.grounded && !support && !state.falling && state.vy < 0 && !state.climbing && !state.rope) {
    state.falling = true;
    character.emit('fallStart');
  }
}
