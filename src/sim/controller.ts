import { directionOf, type Input } from '../game/input.js';
import { breakAhead } from './abilities/blows.js';
import { correctCorner } from './abilities/corner.js';
import { fall, holdJump } from './abilities/fall.js';
import { checkLadder } from './abilities/ladder.js';
import { checkRope, swing } from './abilities/rope.js';
import { run } from './abilities/run.js';
import { stepsOf } from './abilities/table.js';
import type { Character } from './actor/character.js';
import { findGround } from './actor/ground.js';
import { leaveLadder } from './actor/interrupt.js';
import { pushCrates } from './crates.js';
import { stayOutOfTerrain } from './crush.js';
import { fallOut, lieDead } from './life.js';
import { feelMedia } from './media.js';
import { moveInAir } from './move-body.js';
import { touchThings } from './touch.js';
import { walk } from './walk.js';

function readInput(character: Character, input: Readonly<Input>): void {
  const { state, forces, view } = character;
  view.did = 0;
  if (view.touched.length > 0) view.touched = [];
  character.buttons = state.paused ? 0 : input.buttons;
  character.pressed = character.buttons & ~state.held;
  character.aim = Number.isFinite(input.aim) ? input.aim : 0;
  state.held = input.buttons;
  character.fromX = state.x;
  character.fromY = state.y;
  character.cling = character.steppedUp = 0;
  forces.gravityScale = 1;
  forces.drag = character.profile.drag;
  forces.tether = null;
}

/** The first half of a tick: each ability has its say on the buttons, and then the body moves. */
export function act(character: Character, input: Readonly<Input>): void {
  const { state, geometry } = character;
  readInput(character, input);
  if (state.dead > 0) return;
  character.compiled.surroundings.lookAround(state.x, state.y);
  const steps = stepsOf(state.abilities);
  if (state.dash <= 1 && state.steerLock === 0) state.facing = directionOf(character.buttons) || state.facing;

  for (const step of steps.beforeRun) step(character);
  if (state.steerLock > 0) state.steerLock--;
  else if (state.dash === 0 && !state.climbing && !state.rope) run(character);
  for (const step of steps.afterRun) step(character);

  const isBorne = geometry.hasMedia && feelMedia(character);
  if (state.jumpHold !== undefined) {
    if (state.jumpHeld && state.vy > 0 && state.support < 0) {
      holdJump(character, state.jumpHold);
      return;
    }
    state.jumpHold = undefined;
  }
  if (state.rope) swing(character, state.rope);
  else if (state.dash > 0 || state.climbing || state.ledge) character.forces.gravityScale = 0;
  else if (!isBorne) {
    fall(character);
    correctCorner(character);
  }
  if (state.climbing || state.ledge) character.forces.drag = 0;

  if (state.dash > 0) breakAhead(character, 'dash', state.vx * geometry.tickLength, state.vy * geometry.tickLength);
  const ground = state.rope ? undefined : character.support;
  if (ground && geometry.crates.length > 0) pushCrates(character);
  if (ground && geometry.bringUpToDate(ground)) walk(character, ground);
  else moveInAir(character);
}

function meetLevel(character: Character): void {
  const { state } = character;
  if (state.dead > 0) {
    lieDead(character);
    return;
  }
  if (state.safe > 0) state.safe--;
  const { deaths } = state;
  character.compiled.surroundings.lookAround(state.x, state.y);
  if (character.collided || !character.compiled.surroundings.isFixed) stayOutOfTerrain(character);
  if (state.deaths !== deaths) return;
  if (state.climbing) checkLadder(character);
  findGround(character);
  if (state.grounded) leaveLadder(character);
  for (const step of stepsOf(state.abilities).afterMove) step(character);
  if (character.feet < character.geometry.level.killY) fallOut(character);
  else touchThings(character);
  // The solver gives zeros of either sign, which would make equal states look different.
  state.vx += 0;
  state.vy += 0;
}

/** The second half, once the level's things have moved too: what the body now stands on, hangs from and touches. */
export function react(character: Character): void {
  meetLevel(character);
  character.resize(character.standing);
}

/** Last of all, when no solid can still appear in this tick. */
export function followWithRope(character: Character): void {
  if (character.state.rope) checkRope(character, character.state.rope);
}
