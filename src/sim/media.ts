import { Button } from '../game/input.js';
import { MoveFlags } from '../game/move-flags.js';
import type { Thing, ThingKind } from '../level/level.js';
import { outlineOf } from '../level/places.js';
import { launch } from './abilities/jump.js';
import type { Character } from './actor/character.js';
import { Can } from './actor/compiled-profile.js';
import { leaveGround } from './actor/ground.js';
import { Convex } from './geometry/convex.js';
import { isWithin } from './geometry/queries.js';
import { clamp } from './geometry/trig.js';

/** In tiles a second, for water that names none. */
export const WATER = { stroke: 6, sink: 2 } as const;
/** The share of gravity that is left in water, and the share with which an updraft speeds a body up. */
const BUOYED = 0.25;
const LIFTING = 2;
/** A point, just large enough not to slip between two tiles. */
const SPECK = new Convex(outlineOf({ box: [-1e-3, -1e-3, 2e-3, 2e-3] }));

/** Of several that overlap, the first in the level counts. */
function mediumAt({ state, compiled }: Character, kind: ThingKind, y: number): Thing | undefined {
  for (const collider of compiled.surroundings.sensors)
    if (collider.thing.kind === kind && isWithin(SPECK, state.x, y, collider, 0)) return collider.thing;
  return undefined;
}

/** A press of jump is a stroke, or with the head out a whole jump. Says whether the water bears the body. */
function swim(character: Character, { stroke = WATER.stroke, sink = WATER.sink, pace = Infinity }: Thing): boolean {
  const { state, profile, forces, geometry } = character;
  const isUnder = mediumAt(character, 'water', state.y + character.compiled.hull.maxY) !== undefined;
  const speed = isUnder ? stroke : profile.jump.speed;
  character.view.did |= MoveFlags.swim;
  state.airJumpsUsed = 0;
  state.vx = clamp(state.vx, -pace, pace);
  if (character.pressed & Button.jump && state.abilities & Can.jump && state.vy < speed) launch(character, speed);
  if (isUnder) state.vy = Math.min(state.vy, stroke);
  if (state.vy > stroke) return false;
  state.jumpHeld = false;
  forces.gravityScale = BUOYED;
  // Gravity comes after this, inside the step.
  if (state.support < 0) state.vy = Math.max(state.vy, geometry.tickLength * BUOYED * profile.gravity - sink);
  return true;
}

/** Lets water and wind act on a body whose middle is in them. Says whether they have set this tick's gravity. */
export function feelMedia(character: Character): boolean {
  const { state, profile, geometry } = character;
  character.wind = 0;
  if (state.rope || state.climbing || state.ledge) return false;
  const { windSpeed = 0, updraft = 0 } = mediumAt(character, 'wind', state.y) ?? {};
  character.wind = windSpeed;
  if (state.dash > 0) return false;
  const water = mediumAt(character, 'water', state.y);
  const isBorne = water !== undefined && swim(character, water);
  if (updraft === 0 || state.vy > updraft) return isBorne;
  leaveGround(character);
  state.jumpHeld = false;
  state.vy = Math.min(updraft, state.vy + LIFTING * profile.gravity * geometry.tickLength);
  character.forces.gravityScale = 0;
  return true;
}
