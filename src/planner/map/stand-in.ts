import type { Level } from '../../level/level.js';
import type { Character } from '../../sim/actor/character.js';
import { findGround, leaveGround } from '../../sim/actor/ground.js';
import type { Profile } from '../../sim/profile/profile.js';
import { World } from '../../sim/world.js';

const OUTSIDE = 100_000;
const cleared = new WeakMap<Level, Level>();

/** A private world's player is put in place before each use, so it need not fit at the start: it waits far outside. */
export function withClearStart(level: Level): Level {
  const clear = cleared.get(level) ?? { ...level, start: [level.grid.x - OUTSIDE, level.grid.y + OUTSIDE] };
  cleared.set(level, clear).set(clear, clear);
  return clear;
}

/** A private world in which to try out what an actor would do. Nothing in it is taken or switched. */
export function standInWorld(level: Level, profile: Profile): World {
  const world = new World(withClearStart(level), profile, { keepCollectibles: true });
  world.player.interacts = false;
  return world;
}

/** Puts a body's centre somewhere, and sets it down on any ground that is within `drop` below. */
export function setDown(character: Character, x: number, y: number, drop: number): void {
  const { state } = character;
  leaveGround(character);
  character.fromX = state.x = x;
  character.fromY = state.y = y;
  character.freeVx = state.vx;
  character.cling = drop;
  character.compiled.surroundings.lookAround(x, y);
  findGround(character);
}
