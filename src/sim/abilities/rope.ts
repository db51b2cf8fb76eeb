import { directionOf, verticalOf } from '../../game/input.js';
import type { Pin, Rope } from '../../game/observation.js';
import type { Character } from '../actor/character.js';
import { clamp, lengthOf } from '../geometry/trig.js';
import type { Collider } from '../things/collider.js';
import { rewrap, traced, wrappedLength } from './wrap.js';

const SHORTEST_SWING = 0.05;
/** A rope that terrain or a moving anchor stretches by more than this snaps. */
export const ROPE_STRETCH = 0.25;

/** The length of the rope's actual path, from the anchor round its bends to the body. */
export function pathLength({ geometry, state }: Character, pins: readonly Pin[]): number {
  const wrapped = wrappedLength(geometry, pins);
  const last = pins.length - 1;
  return wrapped + lengthOf(state.x - (traced.xs[last] as number), state.y - (traced.ys[last] as number));
}

export function releaseRope(character: Character): void {
  if (!character.state.rope) return;
  character.state.rope = null;
  character.emit('grappleRelease');
}

/** Pumps, climbs, and hands the solver the joint for this tick. */
export function swing(character: Character, rope: Rope): void {
  const { state, geometry, forces } = character;
  const { grapple } = character.profile;
  const wrapped = wrappedLength(geometry, rope.pins);
  const last = rope.pins.length - 1;
  const pin = rope.pins[last] as Pin;
  const x = traced.xs[last] as number;
  const y = traced.ys[last] as number;
  const free = Math.max(lengthOf(state.x - x, state.y - y), 1e-9);
  // Across the rope, anticlockwise: to the right for a body that hangs straight down.
  const acrossX = (y - state.y) / free;
  const acrossY = (state.x - x) / free;

  if (lengthOf(state.vx, state.vy) <= grapple.pumpMaxSpeed) {
    const push = directionOf(character.buttons) * grapple.pump * geometry.tickLength;
    state.vx += push * acrossX;
    state.vy += push * acrossY;
  }

  let { length } = rope;
  const vertical = verticalOf(character.buttons);
  if (vertical !== 0) {
    const shortest = Math.min(wrapped + grapple.minLength, rope.length);
    length = clamp(wrapped + free - vertical * grapple.climbSpeed * geometry.tickLength, shortest, rope.maxLength);
    state.rope = { pins: rope.pins, length, maxLength: rope.maxLength };
  }
  if (vertical > 0 && pin.turn !== 0 && free <= grapple.minLength + 0.05) {
    // Climbing into a bend carries the body round it, the way that unwinds it.
    state.vx = -pin.turn * grapple.climbSpeed * acrossX;
    state.vy = -pin.turn * grapple.climbSpeed * acrossY;
    forces.gravityScale = 0;
  }

  const collider = geometry.colliders[pin.piece] as Collider;
  const vx = collider.velocityXAt(y);
  const vy = collider.velocityYAt(x);
  forces.tether = { x, y, vx, vy, length: Math.max(length - wrapped, SHORTEST_SWING) };
  forces.drag = grapple.drag;
}

/** After the move: bends the rope round what now cuts it. One that cannot follow the body snaps. */
export function checkRope(character: Character, rope: Rope): void {
  const { state } = character;
  const pins = rewrap(character.geometry, rope.pins, [state.x, state.y]);
  if (!pins || pathLength(character, pins) > rope.length + ROPE_STRETCH) {
    character.emit('grappleSnap');
    releaseRope(character);
  } else if (pins !== rope.pins) state.rope = { pins, length: rope.length, maxLength: rope.maxLength };
}
