import { isJumpVariable } from '../sim/abilities/jump.js';
import { changeProfile, type Profile } from '../sim/profile/profile.js';
import { longestStepOf } from '../sim/profile/speeds.js';
import { RisingTable } from './rising-table.js';

/** Times are tabled against the square root of the distance, in which they are nearly straight. */
const STEPS_PER_ROOT = 64;
const TABLE_SIZE = 1024;
const TABLED = (TABLE_SIZE / STEPS_PER_ROOT) ** 2;

/** A motion from rest at an apex, forward or backward in time. */
interface Curve {
  distanceAt(seconds: number): number;
  speedAt(seconds: number): number;
}

/** The smooth curve through the points of planck's steps. `sign` is 1 before the apex and -1 after it. */
function curveOf({ tick, gravity, drag, fall }: Profile, scale: number, sign: 1 | -1): Curve {
  const kept = 1 / ((1 + tick * drag) * (1 + tick * fall.drag));
  const pull = (gravity * scale) / (1 + tick * drag);
  if (kept > 1 - 1e-7) return { distanceAt: (t) => (pull * t * t) / 2, speedAt: (t) => pull * t };
  const rate = (-sign * Math.log(kept)) / tick;
  const terminal = (sign * pull * tick) / (1 - kept);
  return {
    distanceAt: (t) => terminal * (Math.expm1(rate * t) / rate - t),
    speedAt: (t) => terminal * Math.expm1(rate * t),
  };
}

/** Where a rising function reaches a value. */
function solve(rising: (at: number) => number, value: number, from: number): number {
  let [low, high] = [from, from + 0.01];
  while (rising(high) < value) [low, high] = [high, high + 2 * (high - low)];
  for (let i = 0; i < 28; i++) {
    const middle = (low + high) / 2;
    if (rising(middle) < value) low = middle;
    else high = middle;
  }
  return low;
}

/** The slowest curve for a gravity scale, which is lighter near the apex if the body hangs there. */
function slowestCurveOf(profile: Profile, scale: number, sign: 1 | -1): Curve {
  const { jump, gravity, tick } = profile;
  const plain = curveOf(profile, scale, sign);
  if (jump.hangSpeed === 0 || jump.hangGravityScale >= scale) return plain;
  const light = curveOf(profile, jump.hangGravityScale, sign);
  // A tick's gravity goes by the speed at its start, and drag comes after.
  const speed = (jump.hangSpeed + gravity * scale * tick) * (1 + tick * profile.drag) * (1 + tick * profile.fall.drag);
  if (!(light.speedAt(1000) > speed)) return light;
  const [left, joined] = [solve(light.speedAt, speed, 0), solve(plain.speedAt, speed, 0)];
  const gap = light.distanceAt(left) - plain.distanceAt(joined);
  return {
    distanceAt: (t) => (t < left ? light.distanceAt(t) : gap + plain.distanceAt(joined + t - left)),
    speedAt: (t) => (t < left ? light.speedAt(t) : plain.speedAt(joined + t - left)),
  };
}

/** The least speed that a jump's timed hold can keep. 0 if that is not known. */
function slowestHoldOf({ jump, wallJump }: Profile): number {
  return jump.additive ? 0 : Math.min(jump.speed, jump.airJumpSpeed ?? Infinity, wallJump.speed);
}

/** The time between an apex and a distance below it. Past the table the speed stays as it is, which errs slow. */
class Timetable {
  private readonly times: RisingTable;
  private readonly lastSpeed: number;

  constructor({ distanceAt, speedAt }: Curve, topSpeed: number) {
    const knee = speedAt(1000) > topSpeed ? solve(speedAt, topSpeed, 0) : Infinity;
    const capped = (t: number) => (t < knee ? distanceAt(t) : distanceAt(knee) + (t - knee) * topSpeed);
    const times = new Float64Array(TABLE_SIZE + 1);
    for (let i = 1; i <= TABLE_SIZE; i++) times[i] = solve(capped, (i / STEPS_PER_ROOT) ** 2, times[i - 1] as number);
    this.times = new RisingTable(times);
    this.lastSpeed = Math.min(topSpeed, speedAt(this.times.last));
  }

  at(distance: number): number {
    if (distance <= 0) return 0;
    if (distance >= TABLED) return this.times.last + (distance - TABLED) / this.lastSpeed;
    return this.times.at(Math.sqrt(distance) * STEPS_PER_ROOT);
  }

  distanceIn(seconds: number): number {
    if (seconds >= this.times.last) return TABLED + (seconds - this.times.last) * this.lastSpeed;
    return (this.times.placeOf(seconds) / STEPS_PER_ROOT) ** 2;
  }
}

/** Limits on a profile's vertical motion in open air, whatever the buttons. */
export class Ballistics {
  /** How far the smooth curve can lie above the straight line between two ticks. */
  readonly sag: number;
  /** Seconds that a change of gravity at the apex can add there. */
  readonly hang: number;
  /** Whether a rise can end lower than its speed at launch would take it. */
  readonly isVariable: boolean;
  /** The seconds for which a jump can keep its speed, which adds to `heightFrom`. */
  readonly holdTime: number;
  private readonly strongest: number;
  private readonly riseScale: number;
  private readonly rise: Timetable;
  private readonly fastestRise: Timetable;
  private readonly heldRise: Timetable | undefined;
  private readonly fall: Timetable;

  constructor(private readonly profile: Profile) {
    const { tick, gravity, drag, jump, fall } = profile;
    this.riseScale = Math.min(1, jump.heldGravityScale);
    this.strongest = gravity * Math.max(1, jump.heldGravityScale, fall.gravityScale);
    this.sag = (this.strongest * tick * tick) / 8;
    const hangs = jump.hangSpeed > 0;
    this.hang = fall.gravityScale === this.riseScale && !hangs ? 0 : tick;
    this.isVariable = isJumpVariable(profile) || hangs;
    this.holdTime = Math.max(0, Math.ceil(jump.holdTime / tick - 1e-9)) * tick;
    const slowestRise = slowestCurveOf(profile, this.riseScale, 1);
    this.rise = new Timetable(slowestRise, Infinity);
    this.fastestRise = hangs ? new Timetable(curveOf(profile, this.riseScale, 1), Infinity) : this.rise;
    const heldSpeed = this.holdTime > 0 ? slowestHoldOf(profile) : 0;
    this.heldRise = heldSpeed > 0 ? new Timetable(slowestRise, heldSpeed) : undefined;
    // planck slows a body that would pass the longest step, so from half of that on nothing is assumed.
    const fastestFall = Math.min((fall.maxSpeed ?? Infinity) / (1 + tick * drag), longestStepOf(profile) / 2 / tick);
    this.fall = new Timetable(slowestCurveOf(profile, fall.gravityScale, -1), fastestFall);
  }

  /** The most that a body rises from a launch at this speed. */
  heightFrom(speed: number): number {
    const { tick, gravity, drag, fall, jump } = this.profile;
    const next = (vy: number, scale: number) =>
      (vy / (1 + tick * fall.drag) - tick * gravity * scale) / (1 + tick * drag);
    const light = Math.min(this.riseScale, jump.hangGravityScale);
    let height = 0;
    for (let vy = speed; vy > 0; height += Math.max(0, vy) * tick) {
      // A body that is a little slower may hang a tick sooner, and so come out faster.
      vy = Math.max(next(vy, this.riseScale), next(Math.min(vy, jump.hangSpeed), light));
    }
    return height;
  }

  /** The longest that a rise from one height to another takes, if it ends at `apex` or higher. */
  riseTime(apex: number, from: number, to: number): number {
    if (to <= from) return 0;
    const { rise, heldRise } = this;
    const time = rise.at(apex - from) - rise.at(apex - to) + this.holdTime;
    return heldRise ? Math.min(time, heldRise.at(apex - from) - heldRise.at(apex - to)) : time;
  }

  /** The shortest that it takes, if it ends at `apex` or lower. */
  leastRiseTime(apex: number, from: number, to: number): number {
    return to > from ? this.fastestRise.at(apex - from) - this.fastestRise.at(apex - to) : 0;
  }

  /** The longest that a fall from one height to another takes, if it began at `apex` or higher. */
  fallTime(apex: number, from: number, to: number): number {
    return this.fall.at(apex - to) - this.fall.at(apex - from);
  }

  /** The shortest that it takes, if it began at `peak` or lower. */
  leastFallTime(peak: number, from: number, to: number): number {
    if (to >= from) return 0;
    const top = peak + this.sag;
    return Math.sqrt((2 * (top - to)) / this.strongest) - Math.sqrt((2 * (top - from)) / this.strongest);
  }

  /** The least that a body falls from rest in so many seconds. */
  leastFallIn(seconds: number): number {
    return this.fall.distanceIn(seconds);
  }

  mostFallIn(seconds: number): number {
    return (this.strongest * seconds * (seconds + this.profile.tick)) / 2;
  }

  /** The speed that no fall of this depth exceeds. */
  speedAfter(depth: number): number {
    const { tick, fall } = this.profile;
    return Math.min(fall.maxSpeed ?? Infinity, Math.sqrt(2 * this.strongest * depth) + this.strongest * tick);
  }
}

const flights = new WeakMap<Profile, Ballistics>();

export function ballisticsOf(profile: Profile): Ballistics {
  const ballistics = flights.get(profile) ?? new Ballistics(profile);
  flights.set(profile, ballistics);
  return ballistics;
}

const gliders = new WeakMap<Profile, Profile>();

/** The same for a body whose longest fall is a glide all the way. Its `speedAfter` is not the fastest. */
export function glidingBallisticsOf(profile: Profile): Ballistics {
  const maxSpeed = Math.min(profile.fall.maxSpeed ?? Infinity, profile.glide.fallSpeed);
  const glider = gliders.get(profile) ?? changeProfile(profile, { fall: { maxSpeed } });
  gliders.set(profile, glider);
  return ballisticsOf(glider);
}
