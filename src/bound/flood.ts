import { Can } from '../sim/actor/compiled-profile.js';
import { type Ballistics, glidingBallisticsOf } from './ballistics.js';
import type { Band } from './bands.js';
import type { ConfigSpace } from './config-space.js';
import { Ledger } from './ledger.js';
import {
  type AirResources,
  type Fall,
  fallCovers,
  type Launch,
  launchCovers,
  type Packet,
  resourcesCover,
} from './packets.js';
import type { Reached } from './reached.js';
import type { Runway } from './runway.js';
import type { SpeedLimit } from './speed-limit.js';
import { firstFrom, type Stretch } from './stretches.js';
import type { Zone } from './zones.js';

/** A comparison of two packets is this much of the work of moving one through a band. */
const COMPARISON = 1 / 32;

/** The packets of bodies that are still to be moved through the bands, and those that have been. */
export class Flood {
  readonly space: ConfigSpace;
  readonly ballistics: Ballistics;
  /** All that a body has on the ground. */
  readonly fresh: AirResources;
  /** Packets launched, or moved through a band. */
  steps = 0;
  launches: Launch[] = [];
  /** By band. */
  readonly falls: (Fall[] | undefined)[] = [];
  fallCount = 0;
  highestFall = 0;
  readonly seenLaunches: Ledger<Launch>;
  readonly seenFalls: Ledger<Fall>;
  /** The stretches that aimed dashes have left from, by their heights and resources. */
  readonly aimedFrom = new Map<string, Stretch[]>();
  private readonly meetings = new Map<number, { resources: AirResources; apex: number }[]>();
  private readonly heights = new Map<number, number>();

  constructor(
    readonly reached: Reached,
    private readonly runway: Runway | undefined,
    readonly budget: number,
  ) {
    this.space = reached.space;
    const { bands, powers, model } = this.space;
    const { speedLimits, airJumps, dashes } = powers;
    this.ballistics = powers.abilities & Can.glide ? glidingBallisticsOf(model.profile) : model.ballistics;
    this.fresh = this.aged({ speedLimit: speedLimits.ground, age: 0, airJumps, dashes }, 0);
    this.seenLaunches = new Ledger(bands, launchCovers, speedLimits.steady);
    this.seenFalls = new Ledger(bands, fallCovers, speedLimits.steady);
  }

  get spent(): number {
    return this.steps + Math.floor((this.seenFalls.spent + this.seenLaunches.spent) * COMPARISON);
  }

  get isOverBudget(): boolean {
    return this.spent > this.budget;
  }

  heightFrom(speed: number): number {
    const height = this.heights.get(speed) ?? this.ballistics.heightFrom(speed);
    this.heights.set(speed, height);
    return height;
  }

  /** The resources after at least so many more seconds. */
  aged(resources: AirResources, seconds: number): AirResources {
    const { steady } = this.space.powers.speedLimits;
    const { speedLimit, airJumps, dashes } = resources;
    if (speedLimit === steady) return resources;
    const age = resources.age + seconds;
    if (age >= speedLimit.settlesAt && speedLimit.lastSpeed <= steady.lastSpeed)
      return { speedLimit: steady, age: 0, airJumps, dashes };
    return { speedLimit, age: Math.min(age, speedLimit.settlesAt), airJumps, dashes };
  }

  /** The farthest x on one side that a body gets to in so many seconds. */
  advance(x: number, side: -1 | 1, speedLimit: SpeedLimit, age: number, seconds: number): number {
    const distance = speedLimit.distance(age, seconds);
    return x + side * (this.runway ? Math.min(distance, this.runway.reach(x, side, seconds)) : distance);
  }

  /** Whether no body has yet met this band's part of a zone with as much left, and on its way to as high an apex. */
  isNewAt(band: Band, zone: Zone, resources: AirResources, apex = 0): boolean {
    const { bands, powers } = this.space;
    const key = zone.id * bands.all.length + band.index;
    const known = this.meetings.get(key) ?? [];
    if (
      known.some((other) => other.apex >= apex && resourcesCover(other.resources, resources, powers.speedLimits.steady))
    )
      return false;
    known.unshift({ resources, apex });
    this.meetings.set(key, known);
    return true;
  }

  launch(launch: Launch): void {
    this.steps++;
    this.launches.push(launch);
  }

  fall(band: Band, fall: Fall): void {
    const falls = this.falls[band.index];
    if (falls) falls.push(fall);
    else this.falls[band.index] = [fall];
    this.fallCount++;
    this.highestFall = Math.max(this.highestFall, band.index);
  }

  /** Starts a fall from rest, anywhere from `bottom` to `top` in one band, after a level move of up to `lead`. */
  release(band: Band, from: Packet, bottom: number, top: number, lead: number, highestApex = top): void {
    const { open } = band;
    const { resources } = from;
    const end = { apex: top, age: resources.age };
    for (let at = firstFrom(open, from.left); at < open.length && (open[at] as number) <= from.right; at += 2) {
      const left = Math.max(from.left - lead, open[at] as number);
      const right = Math.min(from.right + lead, open[at + 1] as number);
      this.fall(band, { left, right, resources, top, leftEnd: end, rightEnd: end, lowestApex: bottom, highestApex });
    }
  }
}
