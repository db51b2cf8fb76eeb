import type { Point, Thing } from '../level/level.js';
import { boundsOf } from '../level/places.js';
import { releaseRope } from './abilities/rope.js';
import { freshState } from './actor/actor-state.js';
import type { Character } from './actor/character.js';
import { findGround, leaveGround } from './actor/ground.js';
import { endDash, leaveLadder, standUp } from './actor/interrupt.js';
import { solidAt } from './actor/probe.js';

/** A body that is placed needs this much room around its hull, as one at rest in planck has. */
export const ROOM = 0.014;
export const NUDGE = 0.05;

function searchRoom(character: Character, feet: Point): Point | undefined {
  const { compiled, profile } = character;
  const [x, y] = [feet[0], feet[1] + compiled.halfHeight];
  const sideways = Math.ceil(profile.body.width / 2 / NUDGE);
  for (let up = 0; up <= sideways; up++) {
    for (let step = 0; step <= 2 * sideways; step++) {
      const at: Point = [x + Math.ceil(step / 2) * (step % 2 ? NUDGE : -NUDGE), y + up * NUDGE];
      compiled.surroundings.lookAround(...at);
      if (!solidAt(character, ...at, ROOM)) return at;
    }
  }
  return undefined;
}

/** The nearest centre at which the body can stand with its feet about at `feet`: beside a wall, a wide one must shift. */
export function findRoom(character: Character, feet: Point): Point | undefined {
  const { compiled } = character;
  character.compiled = character.standing;
  const room = searchRoom(character, feet);
  character.compiled = compiled;
  return room;
}

function dropEverything(character: Character): void {
  const { state } = character;
  releaseRope(character);
  endDash(character);
  leaveLadder(character);
  standUp(character);
  state.ledge = undefined;
  state.arrow = null;
  state.charge = state.windUp = state.jumpBuffer = state.coyote = 0;
}

/** Moves the body to a free place at once, keeping its velocity. */
export function relocate(character: Character, [x, y]: Point): void {
  const { state } = character;
  dropEverything(character);
  leaveGround(character);
  character.fromX = state.x = x;
  character.fromY = state.y = y;
  character.cling = 0;
  character.freeVx = state.vx;
  character.compiled.surroundings.lookAround(x, y);
  findGround(character);
}

/** Where a checkpoint puts the middle of the feet. */
export function feetOf(checkpoint: Thing): Point {
  const [x, y, width] = boundsOf(checkpoint);
  return [x + width / 2, y];
}

/** Starts again at the last lit checkpoint, else at the start. While both are blocked, it waits. */
export function respawn(character: Character): void {
  const { state, profile } = character;
  const { level } = character.geometry;
  const checkpoint = level.things[state.checkpoint];
  const room = (checkpoint && findRoom(character, feetOf(checkpoint))) ?? findRoom(character, level.start);
  if (!room) {
    state.dead = 1;
    return;
  }
  dropEverything(character);
  const { held, facing, paused, hits, deaths } = state;
  const fresh = freshState(room[0], room[1], state.abilities, state.health > 0 ? state.health : profile.health.max);
  Object.assign(state, fresh, { held, facing, paused, hits, deaths, checkpoint: state.checkpoint });
  character.emit('respawn');
  relocate(character, room);
}

function die(character: Character): void {
  const { state } = character;
  dropEverything(character);
  state.health = state.vx = state.vy = 0;
  state.deaths++;
  state.dead = character.compiled.ticks.respawn;
  character.emit('death');
}

/** One tick of the wait for the respawn. A mover that runs into the corpse cuts the wait short. */
export function lieDead(character: Character): void {
  const { state } = character;
  character.compiled.surroundings.lookAround(state.x, state.y);
  if (--state.dead === 0 || solidAt(character, state.x, state.y, 0)) respawn(character);
}

export function fallOut(character: Character): void {
  character.state.deaths++;
  character.emit('fellOut');
  respawn(character);
}

/** Damage, or death where the thing names none. A moment of safety stops only damage. */
export function hurt(character: Character, thing: Thing, index: number): void {
  const { state } = character;
  if (thing.damage !== undefined && (state.safe > 0 || thing.damage <= 0)) return;
  state.health -= thing.damage ?? state.health;
  state.hits++;
  state.safe = character.compiled.ticks.safe;
  endDash(character);
  state.ledge = undefined;
  character.emitAbout('hurt', index);
  if (state.health <= 0) die(character);
}

export function crush(character: Character): void {
  character.emit('crushed');
  die(character);
  // A corpse would lie inside the terrain that crushed it.
  respawn(character);
}
