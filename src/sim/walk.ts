import type { Character } from './actor/character.js';
import { ridesByFriction } from './actor/ground.js';
import { met, probe } from './actor/probe.js';
import { clamp } from './geometry/trig.js';
import { moveBody } from './move-body.js';
import type { Profile } from './profile/profile.js';
import type { Collider } from './things/collider.js';

/** Enough to get the hull's edge over a lip from resting against it. */
const LEAST_STEP = 0.03;
/** A round foot must get this share of the body's width over a lip before the lip is ground. */
const LEAST_CAPSULE_STEP = 0.1;
/** A move that keeps less than this share of its speed has met a wall, not a change of slope. */
const BLOCKED = 0.2;

/** How much farther than the plain move got a step up takes the body. */
export function leastStepOf({ shape, width }: Profile['body']): number {
  return LEAST_STEP + (shape === 'capsule' ? LEAST_CAPSULE_STEP * width : 0);
}

/** The friction and drag that planck would apply on the flat, for a body that is held to the ground instead. */
function slowed(character: Character, ground: Collider): number {
  const { state, profile, forces } = character;
  const { tickLength } = character.geometry;
  let pace = state.vx;
  if (profile.body.friction > 0) {
    const friction = Math.sqrt(profile.body.friction * ground.friction);
    const loss = friction * profile.gravity * forces.gravityScale * tickLength;
    pace -= clamp(pace, -loss, loss);
  }
  return pace / (1 + tickLength * forces.drag);
}

/** Moves along the ground and with it, gravity off, so that a body neither creeps down a slope nor slows going up. */
function followGround(character: Character, ground: Collider): void {
  const { state, forces } = character;
  const pace = slowed(character, ground);
  const belt = ground.belt + character.wind;
  let carryX = ground.moves ? ground.velocityXAt(character.feet) : 0;
  let carryY = ground.moves ? ground.velocityYAt(state.x) : 0;
  if (belt !== 0) {
    carryX += belt * state.normalY;
    carryY -= belt * state.normalX;
  }
  const across = pace * state.normalY;
  state.vx = across + carryX;
  state.vy = carryY - pace * state.normalX;
  forces.gravityScale = 0;
  forces.drag = 0;
  moveBody(character);
  const isBlocked = character.collided && (state.vx - carryX) * across < BLOCKED * across * across;
  character.freeVx = state.vx = isBlocked ? 0 : pace;
  state.vy = 0;
}

/** Tries the move raised (up, forward, down), and takes it if it gets farther than the plain one did. */
function stepUp(character: Character, speed: number): void {
  const { state, profile, fromX, fromY } = character;
  const direction = Math.sign(speed);
  const wanted = Math.abs(speed) * character.geometry.tickLength;
  const made = (state.x - fromX) * direction;
  if (made > 0.9 * wanted * state.normalY) return;
  const least = leastStepOf(profile.body);
  const rise = probe(character, fromX, fromY, 0, 1, profile.ground.stepHeight + 0.01);
  if (rise <= 0) return;
  const forward = probe(character, fromX, fromY + rise, direction, 0, Math.max(wanted, Math.max(0, made) + least));
  if (forward <= made + 0.005) return;
  const x = fromX + direction * forward;
  const fall = probe(character, x, fromY + rise, 0, -1, rise);
  if (!met.collider || met.normalY < character.compiled.floorCos || fall < 0 || fall > rise - 0.004) return;
  character.steppedUp = rise;
  state.x = x;
  state.y = fromY + rise - fall;
  character.freeVx = state.vx = speed;
  state.vy = 0;
}

/** Moves a body that rests on `ground`. */
export function walk(character: Character, ground: Collider): void {
  const { state, profile, geometry } = character;
  const speed = state.vx;
  const belt = Math.abs(ground.belt + character.wind);
  if (belt === 0 && ridesByFriction(character, ground)) moveBody(character);
  else followGround(character, ground);
  if (character.collided && speed !== 0 && profile.ground.stepHeight > 0 && state.steering) stepUp(character, speed);
  const sinking = ground.moves ? Math.abs(ground.velocityYAt(state.x)) + Math.abs(ground.spin) : 0;
  const risen = Math.max(0, state.y - character.fromY);
  character.cling =
    ((Math.abs(speed) + belt) * character.compiled.floorTan + sinking) * geometry.tickLength + risen + 0.01;
}
