import { Button } from '../game/input.js';
import { FIGURES } from './profile/figures.js';
import { changeProfile, type Profile } from './profile/profile.js';
import { MOST_TILES_A_TICK } from './profile/speeds.js';
import { measureReach, OPEN_GROUND } from './reach.js';
import { World } from './world.js';

/** A held jump from a standstill, in tiles and seconds. */
export interface JumpWish {
  readonly height?: number;
  readonly timeToTop?: number;
}

const PRECISION = 1e-7;
const SLOWEST = 1e-3;
/** In tiles a tick. It is past the limit, so that a jump which needs more is refused with its speed. */
const FASTEST = 1.9 * MOST_TILES_A_TICK;

/** The least x from `least` to `most` at which `isEnough`, which only ever turns true as x grows, holds. */
function leastEnough(isEnough: (x: number) => boolean, guess: number, least: number, most: number): number | undefined {
  let high = Math.max(least, Math.min(most, guess));
  let low = high;
  while (!isEnough(high)) {
    if (high === most) return undefined;
    high = Math.min(most, high * 1.5);
  }
  while (isEnough(low)) {
    if (low === least) return undefined;
    low = Math.max(least, low / 1.5);
  }
  while (high - low > PRECISION * high) {
    const middle = (low + high) / 2;
    if (isEnough(middle)) high = middle;
    else low = middle;
  }
  return high;
}

/** The seconds from a jump's launch to its top, between ticks, or Infinity if that is far beyond `expected`. */
function timeToTopOf(profile: Profile, expected: number): number {
  const ticks = Math.ceil(expected / profile.tick) + 4;
  // A trial may pass the limits; only the answer is held to them.
  const world = new World(OPEN_GROUND, profile, { unchecked: true });
  const { state } = world.player;
  const rises = Array.from({ length: ticks }, () => {
    const before = state.y;
    world.step({ buttons: Button.jump, aim: 0 });
    return state.y - before;
  });
  const rising = rises.findIndex((rise) => rise <= 0);
  if (rising < 0) return Infinity;
  const [before, last] = [rises[rising - 2], rises[rising - 1]];
  // The rise shrinks evenly to nothing, and the top lies half a tick before that.
  return (before === undefined || last === undefined ? rising : rising + last / (before - last) - 0.5) * profile.tick;
}

/**
 * Sets the jump's speed for a height, and gravity for a time to the top, so that the stepped physics gives them.
 * Formulas would miss by a few in a hundred, and by far more with drag. Undefined if no figures do.
 */
export function solveJump(profile: Profile, { height, timeToTop }: JumpWish): Profile | undefined {
  const plain = changeProfile(profile, { without: [], jump: { enabled: true, runBonus: 0, windUp: 0 } });
  const trial = (speed: number, gravity: number) => changeProfile(plain, { gravity, jump: { speed } });
  const fastest = FASTEST / profile.tick;
  let { gravity } = profile;
  let { speed } = profile.jump;

  if (timeToTop !== undefined) {
    if (height !== undefined) speed = Math.min(fastest, (2 * height) / timeToTop);
    const isQuickEnough = (pull: number) => timeToTopOf(trial(speed, pull), timeToTop) <= timeToTop;
    const pull = leastEnough(isQuickEnough, speed / timeToTop, SLOWEST, 10 * FIGURES.gravity.max);
    if (pull === undefined) return undefined;
    gravity = pull;
  }
  if (height !== undefined) {
    // Scaling speed and gravity alike changes the height and keeps the time.
    const gravityAt = (launch: number) => (timeToTop === undefined ? gravity : (gravity * launch) / speed);
    const isHighEnough = (launch: number) => measureReach(trial(launch, gravityAt(launch))).height >= height;
    const launch = leastEnough(isHighEnough, Math.sqrt(2 * gravity * height), SLOWEST, fastest);
    if (launch === undefined) return undefined;
    [speed, gravity] = [launch, gravityAt(launch)];
  }
  return changeProfile(profile, { gravity, jump: { speed } });
}
