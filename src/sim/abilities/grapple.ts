import { Button } from '../../game/input.js';
import type { Pin } from '../../game/observation.js';
import type { Character } from '../actor/character.js';
import { Can } from '../actor/compiled-profile.js';
import { endDash, leaveLadder, refreshDash } from '../actor/interrupt.js';
import type { Collider } from '../things/collider.js';
import { flyArrow, loseArrow, shoot } from './arrow.js';
import { launch } from './jump.js';
import { pathLength, releaseRope } from './rope.js';
import { rewrap } from './wrap.js';

const CLICK_SPENT = -1;

function tie(character: Character, anchor: Pin): void {
  const { state, profile, geometry } = character;
  const isWanted = !profile.grapple.hold || character.buttons & Button.grapple;
  const pins = isWanted ? rewrap(geometry, [anchor], [state.x, state.y]) : undefined;
  if (!pins) {
    loseArrow(character);
    return;
  }
  const length = pathLength(character, pins);
  state.arrow = null;
  state.rope = { pins, length, maxLength: length };
  state.charge = 0;
  // With `steering` left on, the release would brake for a direction that was let go long before.
  state.jumpHeld = state.falling = state.steering = false;
  if (profile.grapple.hookClearsCooldown) state.grappleCooldown = 0;
  endDash(character);
  leaveLadder(character);
  character.emitAbout('grappleHook', (geometry.colliders[anchor.piece] as Collider).thingIndex);
}

function letGoIfAsked(character: Character): void {
  const { state, profile } = character;
  if (character.pressed & Button.jump) {
    releaseRope(character);
    if (!(state.abilities & Can.jump)) return;
    launch(character, state.vy + profile.grapple.jumpShare * profile.jump.speed);
    state.jumpHeld = false;
    refreshDash(state);
    // That press is used up.
    character.pressed &= ~Button.jump;
    character.emit('ropeJump');
  } else if (profile.grapple.hold ? !(character.buttons & Button.grapple) : character.pressed & Button.grapple) {
    releaseRope(character);
    if (!profile.grapple.hold) state.charge = CLICK_SPENT;
  }
}

function fireIfAsked(character: Character): void {
  const { state } = character;
  const fullCharge = character.compiled.ticks.charge;
  const isReady = state.grappleCooldown === 0 && !state.arrow;
  if (!(character.buttons & Button.grapple)) {
    if (state.charge > 0) shoot(character, state.charge / fullCharge);
    state.charge = 0;
  } else if (fullCharge === 0) {
    if (isReady && character.pressed & Button.grapple) shoot(character, 1);
  } else if (isReady && state.charge !== CLICK_SPENT) {
    if (state.charge === 0) character.emit('grappleCharge');
    state.charge = Math.min(fullCharge, state.charge + 1);
  }
}

/** Charges, fires, flies the arrow, ties the rope and lets go of it. */
export function grapple(character: Character): void {
  const { state } = character;
  if (state.grappleCooldown > 0) state.grappleCooldown--;
  if (state.arrow?.anchor) tie(character, state.arrow.anchor);
  else if (state.arrow) flyArrow(character, state.arrow);
  if (state.paused || state.crouching) state.charge = 0;
  else if (state.rope) letGoIfAsked(character);
  else fireIfAsked(character);
}
