import type { Character } from './actor/character.js';
import { isInPlay } from './actor/probe.js';
import type { Motion, Tether } from './actor/solver.js';
import { Solver } from './actor/solver.js';
import { swingFreely } from './free-swing.js';
import { AT_EASE, CLEAR } from './geometry/hull.js';
import { face, separation } from './geometry/queries.js';
import { clamp, lengthOf } from './geometry/trig.js';
import { easeOntoSlopes } from './slopes.js';
import { trimmed, trimToFaces } from './square-stop.js';
import type { Collider } from './things/collider.js';

/** How far the solver can move a body to ease an overlap, or to shorten a rope. */
const CONTACT_SLACK = 0.03;
const ROPE_SLACK = 0.45;

let candidates: Collider[] = [];
const swung: Motion = { x: 0.5, y: 0.5, vx: 0.5, vy: 0.5 };

/** Whether a gap that changes by `change` in this tick is one that planck would do nothing about. */
function staysOpen(gap: number, change: number, least: number, leastAfter: number): boolean {
  return change >= 0 ? gap > least : gap > CLEAR && gap + change > leastAfter;
}

/**
 * Whether the body can move by (dx, dy) with no contact acting on it. In doubt, it cannot.
 * `freeDy` is the rise that it would make with no rope. It may end as near to a box as `leastAfter`.
 */
function isOpenAir(character: Character, dx: number, dy: number, freeDy: number, leastAfter = CLEAR): boolean {
  const { x, y } = character.state;
  const { hull, surroundings } = character.compiled;
  const { terrain } = surroundings;
  const { tickLength } = character.geometry;
  for (let i = 0; i < terrain.length; i++) {
    const collider = terrain[i] as Collider;
    let across = dx;
    let up = dy;
    if (collider.moves) {
      across -= collider.velocityXAt(y) * tickLength;
      up -= collider.velocityYAt(x) * tickLength;
    }
    // Within the skin, a contact does nothing only if its normal is surely this axis, and no rope pulls against it.
    const least = collider.isBox && hull.isBox && !character.forces.tether ? AT_EASE : CLEAR;
    if (
      staysOpen(y - hull.maxY - collider.maxY, up, least, leastAfter) ||
      staysOpen(collider.minX - x - hull.maxX, -across, least, leastAfter) ||
      staysOpen(x - hull.maxX - collider.maxX, across, least, leastAfter) ||
      staysOpen(collider.minY - y - hull.maxY, -up, least, leastAfter) ||
      !isInPlay(character, collider, freeDy)
    ) {
      continue;
    }
    if (collider.isBox && hull.isBox) return false;
    const gap = separation(hull, x, y, collider);
    if (gap <= CLEAR || gap + across * face.x + up * face.y <= CLEAR) return false;
  }
  return true;
}

/** Lists what the body could meet in this tick, however it is turned aside. Returns the top speed of that. */
function gatherCandidates(character: Character, travel: number, dy: number): number {
  const { x, y } = character.state;
  const { hull, surroundings } = character.compiled;
  const { tether } = character.forces;
  const { tickLength } = character.geometry;
  let reach = travel + CONTACT_SLACK + (tether ? ROPE_SLACK + lengthOf(tether.vx, tether.vy) * tickLength : 0);
  let fastest = 0;
  for (const collider of surroundings.terrain) {
    if (collider.moves) fastest = Math.max(fastest, lengthOf(collider.velocityXAt(y), collider.velocityYAt(x)));
  }
  reach += 2 * fastest * tickLength;
  let topSpeed = 0;
  candidates = [];
  for (const collider of surroundings.terrain) {
    if (collider.minX > x + hull.maxX + reach || collider.maxX < x - hull.maxX - reach) continue;
    if (collider.minY > y + hull.maxY + reach || collider.maxY < y - hull.maxY - reach) continue;
    if (!isInPlay(character, collider, dy)) continue;
    candidates.push(collider);
    topSpeed = Math.max(topSpeed, collider.topSpeed);
  }
  return topSpeed;
}

/** Whether a body with this velocity swings through open air. It leaves where that ends in `swung`. */
function swingsClear(character: Character, tether: Tether, vx: number, vy: number): boolean {
  const { x, y } = character.state;
  const { tickLength } = character.geometry;
  swung.x = x;
  swung.y = y;
  swung.vx = vx;
  swung.vy = vy;
  if (!swingFreely(swung, tether, character.compiled, tickLength)) return false;
  return isOpenAir(character, swung.x - x, swung.y - y, tickLength * vy);
}

/**
 * A box that heads squarely into the face of a still box is slowed to arrive at rest against it, which leaves planck
 * nothing to resolve. Says whether that was so.
 */
function stopsSquarely(character: Character, vx: number, vy: number): boolean {
  const { state, forces } = character;
  const { tickLength } = character.geometry;
  if (!trimToFaces(character, vx, vy)) return false;
  const dx = tickLength * trimmed.vx;
  const dy = tickLength * trimmed.vy;
  if (!isOpenAir(character, dx, dy, dy, AT_EASE)) return false;
  if (character.context.options.alwaysSolve) {
    state.vx = trimmed.vx;
    state.vy = trimmed.vy;
    forces.gravityScale = forces.drag = 0;
    gatherCandidates(character, lengthOf(dx, dy), dy);
    solverOf(character).step(state, forces, candidates, true);
  } else {
    state.x += dx;
    state.y += dy;
  }
  state.vx = trimmed.vx === vx ? vx : 0;
  state.vy = trimmed.vy === vy ? vy : 0;
  return true;
}

/** Hands the tick to planck. (vx, vy) is the velocity that the body would have in open air. */
function collide(character: Character, vx: number, vy: number): void {
  const { state, forces } = character;
  const { tickLength } = character.geometry;
  const dx = tickLength * vx;
  const dy = tickLength * vy;
  const given = gatherCandidates(character, Math.min(character.compiled.longestStep, lengthOf(dx, dy)), dy);
  const slide = forces.tether ? 0 : easeOntoSlopes(character, candidates, dx, dy);
  solverOf(character).step(state, forces, candidates, character.context.options.alwaysSolve);
  if (forces.tether) return;
  // On each axis, terrain gives no more speed than it has itself. The bound on what can be reached relies on that.
  state.vx = clamp(state.vx, Math.min(0 - given, vx), Math.max(given, vx));
  state.vy = clamp(state.vy, Math.min(0 - given, vy), Math.max(given, vy));
  // With its sideways speed taken away in every tick, a body would ooze down a steep slope instead of sliding.
  if (slide > 0 && character.fromY - state.y >= slide / 2) state.vy = vy;
}

/** Moves the body through one tick. Open air is worked out here, exactly as planck would; the rest is planck's. */
export function moveBody(character: Character): void {
  const { state, forces } = character;
  const { tickLength } = character.geometry;
  const damping = 1 / (1 + tickLength * forces.drag);
  const vx = damping * state.vx;
  const vy = damping * (state.vy + tickLength * forces.gravityScale * -character.profile.gravity);
  const dx = tickLength * vx;
  const dy = tickLength * vy;
  const travelSquared = dx * dx + dy * dy;
  const isCapped = travelSquared > character.compiled.longestStep * character.compiled.longestStep;
  character.freeVx = vx;
  character.isRising = vy > 0;
  character.collided = forces.tether
    ? !swingsClear(character, forces.tether, vx, vy)
    : isCapped || !isOpenAir(character, dx, dy, dy);
  if (character.collided) {
    if (forces.tether || isCapped || !stopsSquarely(character, vx, vy)) collide(character, vx, vy);
  } else if (character.context.options.alwaysSolve) {
    gatherCandidates(character, Math.sqrt(travelSquared), dy);
    solverOf(character).step(state, forces, candidates, true);
  } else if (forces.tether) {
    state.x = swung.x;
    state.y = swung.y;
    state.vx = swung.vx;
    state.vy = swung.vy;
  } else {
    state.vx = vx;
    state.vy = vy;
    state.x += dx;
    state.y += dy;
  }
}

/** Moves a body that is off the ground. Wind adds to the move, and leaves the body none of its speed. */
export function moveInAir(character: Character): void {
  const { state, forces, wind } = character;
  if (wind === 0) {
    moveBody(character);
    return;
  }
  const { vx } = state;
  state.vx += wind;
  moveBody(character);
  const carried = character.freeVx - wind / (1 + character.geometry.tickLength * forces.drag);
  const kept = clamp(carried + state.vx - character.freeVx, Math.min(0, vx), Math.max(0, vx));
  character.freeVx = clamp(carried, Math.min(0, vx), Math.max(0, vx));
  state.vx = kept;
}

export function solverOf({ compiled, geometry }: Character): Solver {
  const { profile, hull, floorCos, longestStep } = compiled;
  compiled.solver ??= new Solver(profile, hull, geometry.tickLength, floorCos, longestStep);
  return compiled.solver;
}
