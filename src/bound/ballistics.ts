import type { Profile } from '../sim/profile/profile.js';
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
  private readonly strongest: number;
  private readonly riseScale: number;
  private readonly rise: Timetable;
  private readonly fall: Timetable;

  constructor(private readonly profile: Profile) {
    const { tick, gravity, drag, jump, fall } = profile;
    this.riseScale = Math.min(1, jump.heldGravityScale);
    this.strongest = gravity * Math.max(1, jump.heldGravityScale, fall.gravityScale);
    this.sag = (this.strongest * tick * tick) / 8;
    this.hang = fall.gravityScale === this.riseScale ? 0 : tick;
    this.isVariable = jump.cut < 1 || jump.heldGravityScale !== 1;
    this.rise = new Timetable(curveOf(profile, this.riseScale, 1), Infinity);
    // planck slows a body that would travel more than 2 in a step, so from half of that on nothing is assumed.
    const fastestFall = Math.min((fall.maxSpeed ?? Infinity) / (1 + tick * drag), 1 / tick);
    this.fall = new Timetable(curveOf(profile, fall.gravityScale, -1), fastestFall);
  }

  /** The most that a body rises from a launch at this speed. */
  heightFrom(speed: number): number {
    const { tick, gravity, drag, fall } = this.profile;
    let height = 0;
    for (let vy = speed; vy > 0; height += Math.max(0, vy) * tick) {
      vy = (vy / (1 + tick * fall.drag) - tick * gravity * this.riseScale) / (1 + tick * drag);
    }
    return height;
  }

  /** The longest that a rise from one height to another takes, if it ends at `apex` or higher. */
  riseTime(apex: number, from: number, to: number): number {
    return to > from ? this.rise.at(apex - from) - this.rise.at(apex - to) : 0;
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
