import type { Character } from '../actor/character.js';
import { met, probe } from '../actor/probe.js';

/** A wall this near can be slid down and jumped off. */
export const WALL_REACH = 0.05;

function hasWall(character: Character, side: number): boolean {
  probe(character, character.state.x, character.state.y, side, 0, WALL_REACH);
  // The level's edges are endless, so a climb up one would be too.
  return met.collider !== undefined && !met.collider.isEdge && Math.abs(met.normalY) < 0.2;
}

/** Notes which side has a wall within reach, the facing side first. */
export function findWall(character: Character): void {
  const { state } = character;
  const { facing } = state;
  if (state.grounded || state.climbing || state.rope) state.wall = 0;
  else state.wall = hasWall(character, facing) ? facing : hasWall(character, -facing) ? -facing : 0;
}
