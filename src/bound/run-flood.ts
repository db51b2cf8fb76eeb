import { Can } from '../sim/actor/compiled-profile.js';
import type { Band } from './bands.js';
import { fallThrough } from './fall.js';
import type { Flood } from './flood.js';
import { mergeFalls } from './merge-falls.js';
import type { Fall, Launch, Packet } from './packets.js';
import { riseFrom } from './rise.js';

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

/** Moves packets up and down through the bands until nothing new is reached. */
export function runFlood(flood: Flood): void {
  while ((flood.launches.length > 0 || flood.fallCount > 0) && !mustEnd(flood)) {
    const launches = flood.seenLaunches.join(flood.launches.sort(launchOrder));
    flood.launches = [];
    for (const launch of launches) {
      const band = flood.space.bands.at(launch.bottom);
      if (!mustEnd(flood) && flood.seenLaunches.admit(band, launch)) riseFrom(flood, band, launch);
    }
    sweepDown(flood);
  }
}

function mustEnd(flood: Flood): boolean {
  return flood.reached.isEnough || flood.isOverBudget;
}

/** Merging gives a little away round corners, so it is for floods that start falls at every height, or run long. */
function fewer(flood: Flood, falls: Fall[]): Fall[] {
  const { airJumps, dashes, abilities } = flood.space.powers;
  const isPlain = airJumps + dashes === 0 && !(abilities & Can.wallJump) && !flood.ballistics.isVariable;
  if (isPlain && flood.spent < UNMERGED_SHARE * flood.budget) return flood.seenFalls.join(falls.sort(fallOrder));
  const kept: Fall[] = [];
  for (const fall of falls.sort((a, b) => byKind(a, b) || b.top - a.top || a.left - b.left)) {
    const last = kept[kept.length - 1];
    const meets =
      last &&
      last.resources.speedLimit === fall.resources.speedLimit &&
      last.top === fall.top &&
      fall.left <= last.right;
    if (meets && byKind(last, fall) === 0) kept[kept.length - 1] = mergeFalls(flood.ballistics, last, fall);
    else kept.push(fall);
  }
  return kept;
}

/** From the top, so that all that falls into a band is joined before it goes on. */
function sweepDown(flood: Flood): void {
  while (flood.fallCount > 0 && !mustEnd(flood)) {
    const falls = flood.falls[flood.highestFall];
    if (!falls) {
      flood.highestFall--;
      continue;
    }
    const band = flood.space.bands.all[flood.highestFall] as Band;
    flood.falls[band.index] = undefined;
    flood.fallCount -= falls.length;
    for (const fall of falls.length > 1 ? fewer(flood, falls) : falls) {
      if (flood.seenFalls.admit(band, fall)) fallThrough(flood, band, fall);
    }
  }
}
