import type { Placement } from '../game/game.js';
import { InputError } from '../level/input-error.js';
import type { Point } from '../level/level.js';
import { UNTOUCHED } from '../level/level-state.js';
import { cellAt } from '../level/places.js';
import { freshState } from './actor/actor-state.js';
import type { Character } from './actor/character.js';
import { abilitiesOf } from './actor/compiled-profile.js';
import { findGround, leaveGround } from './actor/ground.js';
import { findRoom, relocate } from './life.js';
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

/** Stands a new actor with its feet at a point, or as near as it fits. */
export function enter(character: Character, at: Point): void {
  const room = findRoom(character, at);
  if (room) {
    relocate(character, room);
    return;
  }
  const { width, height } = character.profile.body;
  const cell = cellAt(character.geometry.level.grid, at[0], at[1] + 0.01).join(',');
  throw new InputError(
    `A body of ${+width.toFixed(3)} × ${+height.toFixed(3)} does not fit at the start, cell ${cell}: ` +
      'it would be inside a wall. Move the start, try --start COL,ROW, or make the body smaller.',
  );
}

export function place(character: Character, at: Placement): void {
  const { geometry, profile, compiled } = character;
  const { x, y, vx = 0, vy = 0, held = 0, climbing = false, rising = false, drop } = at;
  geometry.tick = at.tick ?? 0;
  geometry.state = at.level ?? UNTOUCHED;
  const state = freshState(x, y, at.abilities ?? abilitiesOf(profile), at.health ?? profile.health.max);
  // A dash that is seen is taken to be half over.
  const dash = at.dashing ? Math.ceil(compiled.ticks.dash / 2) : 0;
  const moving = {
    vx,
    vy,
    facing: vx < 0 ? -1 : 1,
    held,
    climbing,
    jumpHeld: rising,
    jumpHold: (rising && Math.ceil((at.holdLeft ?? 0) * compiled.ticks.jumpHold)) || undefined,
    sprint: at.sprinting ? 1 : 0,
    dash,
  };
  character.state = Object.assign(state, moving);
  if (drop !== undefined) setDown(character, x, y, drop);
}
