import { Can } from '../sim/actor/compiled-profile.js';
import type { Ballistics } from './ballistics.js';
import type { Band } from './bands.js';
import type { ConfigSpace } from './config-space.js';
import { fallThrough } from './fall.js';
import { Ledger } from './ledger.js';
import { mergeFalls } from './merge-falls.js';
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
import { riseFrom } from './rise.js';
import type { Runway } from './runway.js';
import type { SpeedLimit } from './speed-limit.js';
import { firstFrom } from './stretches.js';
import type { Zone } from './zones.js';

/** A comparison of two packets is this much of the work of moving one through a band. */
const COMPARISON = 1 / 32;
/** The share of its budget after which any flood merges its falls. */
const UNMERGED_SHARE = 0.03;

function byKind({ resources: a }: Packet, { resources: b }: Packet): number {
  return b.airJumps - a.airJumps || b.dashes - a.dashes || a.speedLimit.rank - b.speedLimit.rank;
}

function byResources(a: Packet, b: Packet): number {
  return byKind(a, b) || a.resources.age - b.resources.age;
}

/** The strongest come first, so that they cover the others, and equals are side by side. */
function fallOrder(a: Fall, b: Fall): number {
  const bySpeed = a.lowestApex - b.lowestApex || a.leftEnd.apex - b.leftEnd.apex || a.rightEnd.apex - b.rightEnd.apex;
  return bySpeed || byResources(a, b) || a.left - b.left;
}

function launchOrder(a: Launch, b: Launch): number {
  return b.highestApex - a.highestApex || a.bottom - b.bottom || byResources(a, b) || a.left - b.left;
}

/** Moves packets of bodies up and down through the bands until nothing new is reached. */
export class Flood {
  readonly space: ConfigSpace;
  readonly ballistics: Ballistics;
  /** All that a body has on the ground. */
  readonly fresh: AirResources;
  /** Packets launched, or moved through a band. */
  steps = 0;
  private launches: Launch[] = [];
  /** By band. */
  private readonly falls: (Fall[] | undefined)[] = [];
  private fallCount = 0;
  private highestFall = 0;
  private readonly seenLaunches: Ledger<Launch>;
  private readonly seenFalls: Ledger<Fall>;
  private readonly meetings = new Map<number, { resources: AirResources; apex: number }[]>();
  private readonly heights = new Map<number, number>();

  constructor(
    readonly reached: Reached,
    private readonly runway: Runway | undefined,
    private readonly budget: number,
  ) {
    this.space = reached.space;
    const { bands, powers, model } = this.space;
    const { speedLimits, airJumps, dashes } = powers;
    this.ballistics = model.ballistics;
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

  /** The means after at least so many more seconds. */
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

  run(): void {
    while ((this.launches.length > 0 || this.fallCount > 0) && !this.mustEnd) {
      const launches = this.seenLaunches.join(this.launches.sort(launchOrder));
      this.launches = [];
      for (const launch of launches) {
        const band = this.space.bands.at(launch.bottom);
        if (!this.mustEnd && this.seenLaunches.admit(band, launch)) riseFrom(this, band, launch);
      }
      this.sweepDown();
    }
  }

  private get mustEnd(): boolean {
    return this.reached.isEnough || this.isOverBudget;
  }

  /** Merging gives a little away round corners, so it is for floods that start falls at every height, or run long. */
  private fewer(falls: Fall[]): Fall[] {
    const { airJumps, dashes, abilities } = this.space.powers;
    const isPlain = airJumps + dashes === 0 && !(abilities & Can.wallJump);
    if (isPlain && this.spent < UNMERGED_SHARE * this.budget) return this.seenFalls.join(falls.sort(fallOrder));
    const kept: Fall[] = [];
    for (const fall of falls.sort((a, b) => byKind(a, b) || b.top - a.top || a.left - b.left)) {
      const last = kept[kept.length - 1];
      const meets =
        last &&
        last.resources.speedLimit === fall.resources.speedLimit &&
        last.top === fall.top &&
        fall.left <= last.right;
      if (meets && byKind(last, fall) === 0) kept[kept.length - 1] = mergeFalls(this.ballistics, last, fall);
      else kept.push(fall);
    }
    return kept;
  }

  /** From the top, so that all that falls into a band is joined before it goes on. */
  private sweepDown(): void {
    while (this.fallCount > 0 && !this.mustEnd) {
      const falls = this.falls[this.highestFall];
      if (!falls) {
        this.highestFall--;
        continue;
      }
      const band = this.space.bands.all[this.highestFall] as Band;
      this.falls[band.index] = undefined;
      this.fallCount -= falls.length;
      for (const fall of falls.length > 1 ? this.fewer(falls) : falls) {
        if (this.seenFalls.admit(band, fall)) fallThrough(this, band, fall);
      }
    }
  }
}
