import { mean, sum } from '../formats/recording/statistics.js';
import { Button, directionOf, type Input } from '../game/input.js';
import { leaveGround } from '../sim/actor/ground.js';
import { changeProfile, type Profile } from '../sim/profile/profile.js';
import { OPEN_GROUND } from '../sim/reach.js';
import { World } from '../sim/world.js';
import type { AirPhase, Phases } from './phases.js';
import { isStill, type Steps } from './steps.js';

// The log does not say where its terrain was, so our controller plays on open ground, and is lifted clear of it for
// as long as the logged player was in the air.

/** How far our player is from the logged one, in tiles, at some of the log's moves. */
export interface Strays {
  readonly moves: number[];
  readonly distances: number[];
}

const HIGH_UP = 2000;
/** Across, a stray is the drift in this many seconds. */
const DRIFT_SECONDS = 0.5;
/** A body that is steered for this long and does not move is against a wall. */
const PUSHING_SECONDS = 0.15;
const STEERING = Button.left | Button.right | Button.dash;

function worldFor(profile: Profile): World {
  return new World(OPEN_GROUND, changeProfile(profile, { without: [...profile.without, 'dash', 'grapple'] }), {
    unchecked: true,
  });
}

/** The moves across that the player's own figures decide: not those against a wall, or on unknown footing. */
export function freeMovesOf({ dx, buttons, tick }: Steps, { footing }: Phases): boolean[] {
  const free = dx.map((move, at) => Number.isFinite(move) && footing[at] !== 'unknown');
  const steerAt = (at: number) => directionOf(buttons[at] ?? 0);
  for (let from = 0; from < dx.length; from++) {
    const steer = steerAt(from);
    if (!isStill(dx[from]) || steer === 0) continue;
    let to = from;
    while (isStill(dx[to]) && steerAt(to) === steer) to++;
    const ranInto = to - from >= 3 && steerAt(from - 2) === steer && (dx[from - 1] ?? 0) * steer > 0;
    if (ranInto || (to - from) * tick >= PUSHING_SECONDS) free.fill(false, Math.max(0, from - 1), to);
    from = to - 1;
  }
  return free;
}

/** Steers through the whole log. `lag` is the ticks from a button in the log to its effect. */
export function straysAcross(
  profile: Profile,
  steps: Steps,
  phases: Phases,
  free: readonly boolean[],
  lag: number,
): Strays {
  const world = worldFor(profile);
  const { state, compiled } = world.player;
  const standing = { ...state };
  const window = Math.round(DRIFT_SECONDS / steps.tick);
  const strays: Strays = { moves: [], distances: [] };
  const drifts = [0];
  const input = { buttons: 0, aim: 0 };
  let freeFrom = 0;
  steps.dx.forEach((move, at) => {
    state.x = state.vy = 0;
    state.y = compiled.halfHeight;
    if (phases.footing[at] === 'air') {
      state.y += HIGH_UP;
      leaveGround(world.player);
    } else {
      state.support = standing.support;
      state.grounded = true;
    }
    input.buttons = (steps.buttons[at - lag] ?? 0) & STEERING;
    world.step(input);
    const isFree = free[at] && at > 0;
    drifts.push((drifts[at] as number) + (isFree ? state.x - move : 0));
    if (!isFree) {
      state.vx = (move || 0) / steps.tick;
      freeFrom = at + 1;
    } else if (input.buttons !== 0 || !isStill(move) || !isStill(steps.dx[at - window])) {
      strays.moves.push(at);
      strays.distances.push((drifts[at + 1] as number) - (drifts[Math.max(freeFrom, at + 1 - window)] as number));
    }
  });
  return strays;
}

/** Our player's rise in each free move of a flight. */
function risesIn(world: World, steps: Steps, flight: AirPhase, lag: number, fallSpeed = 0): number[] {
  const { state, compiled } = world.player;
  const { start, freeUntil } = flight;
  const input: Input = { buttons: Button.jump, aim: 0 };
  const heldAt = (at: number) => (steps.buttons[at - lag] ?? 0) & Button.jump;
  if (flight.kind === 'jump') {
    // Steering along keeps the speed that a running jump gains from.
    const speed =
      mean(steps.dx.slice(Math.max(0, start - 2), start + 1).map((move) => Math.abs(move) || 0)) / steps.tick;
    for (let tick = 0; tick < compiled.ticks.windUp; tick++) world.step(input);
    state.vx = speed;
    if (speed > 0) input.buttons |= Button.right | ((steps.buttons[start] ?? 0) & Button.dash);
  } else {
    state.y += HIGH_UP;
    state.vy = fallSpeed;
    state.held = input.buttons = heldAt(start);
    leaveGround(world.player);
  }
  const rises: number[] = [];
  for (let at = start; at < freeUntil; at++) {
    const before = state.y;
    world.step(input);
    rises.push(state.y - before);
    state.y = HIGH_UP;
    input.buttons = heldAt(at + 1);
  }
  return rises;
}

/** Plays each flight from its start. With `isBlurred`, that may be up to a tick from where it seems to be. */
export function straysUp(
  profile: Profile,
  steps: Steps,
  flights: readonly AirPhase[],
  lag: number,
  isBlurred: boolean,
): Strays {
  const world = worldFor(profile);
  const standing = world.snapshot();
  const strays: Strays = { moves: [], distances: [] };
  for (const flight of flights) {
    const play = (fallSpeed?: number): number[] => {
      world.restore(standing);
      return risesIn(world, steps, flight, lag, fallSpeed);
    };
    const errorsOf = (played: number[]) => played.map((rise, tick) => rise - (steps.dy[flight.start + tick] as number));
    let rises = play();
    // A fall shows only some ticks after it began, so it is joined at the speed that it has by then.
    if (flight.kind === 'fall') rises = play(-mean(errorsOf(rises).slice(0, 8)) / steps.tick);
    let drift = 0;
    const distances = errorsOf(rises).map((error) => {
      drift += error;
      return drift;
    });
    const lead =
      sum(rises.map((rise, tick) => rise * (distances[tick] as number))) / sum(rises.map((rise) => rise * rise));
    const shift = isBlurred ? Math.max(-1, Math.min(1, lead || 0)) : 0;
    distances.forEach((distance, tick) => {
      strays.moves.push(flight.start + tick);
      strays.distances.push(distance - shift * (rises[tick] as number));
    });
  }
  return strays;
}
