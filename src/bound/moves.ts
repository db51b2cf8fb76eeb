import type { Point } from '../level/level.js';
import { Can } from '../sim/actor/compiled-profile.js';
import { headStartOf } from '../sim/profile/profile.js';
import type { Band } from './bands.js';
import type { Flood } from './flood.js';
import { type Area, grown } from './outline.js';
import type { AirResources, Launch, Passage } from './packets.js';
import { spreadDown } from './spread-down.js';
import { gapsBetween, joined, partsWithin } from './stretches.js';

/** What planck can add to a body's height, and to its reach, by easing it out of a skin. */
export const EASE_UP = 0.015;
export const EASE_ACROSS = 0.02;
/** As the height that a body fell from, this says nothing about its speed. */
export const UNKNOWN_SPEED = 1e9;
/** Ages are rounded down to this many ticks where a new move starts, so that more packets are equal. */
const AGE_TICKS = 4;
/** The heights from which aimed dashes leave are told apart to this many tiles. */
const AIM_GRAIN = 0.125;

export function coarse(flood: Flood, resources: AirResources): AirResources {
  if (resources.age === 0) return resources;
  const step = AGE_TICKS * flood.space.model.profile.tick;
  return {
    speedLimit: resources.speedLimit,
    age: Math.floor(resources.age / step) * step,
    airJumps: resources.airJumps,
    dashes: resources.dashes,
  };
}

interface Throw {
  readonly speed: number;
  /** The least speed, where that is known. */
  readonly leastSpeed?: number;
  readonly lead?: number;
  /** Whether it is no jump, so that no button keeps its speed. */
  readonly isBounce?: boolean;
  readonly manner?: Launch['manner'];
}

/** Sends bodies up from anywhere in an area. */
export function throwUp(flood: Flood, from: Area, resources: AirResources, how: Throw): void {
  const { speed, leastSpeed = 0, lead = 0, manner = 'thrown' } = how;
  const { ballistics, space } = flood;
  const { left, right, bottom, top } = from;
  const { profile, compiled } = space.model;
  const maySlow = (speed + space.powers.speedLimits.fastest) * profile.tick > compiled.longestStep;
  const isVariable = ballistics.isVariable || maySlow;
  const held = how.isBounce ? 0 : speed * ballistics.holdTime;
  const mostRise = held + flood.heightFrom(speed) + ballistics.sag + EASE_UP;
  flood.launch({
    left,
    right,
    resources,
    bottom,
    top,
    lowestApex: bottom + (isVariable ? 0 : Math.max(0, flood.heightFrom(leastSpeed) - EASE_UP - ballistics.sag)),
    highestApex: top + mostRise,
    mostRise,
    lead: lead + EASE_ACROSS,
    manner,
  });
}

/** Moves bodies in an area up to its top and sideways by `lead` in no time, and lets them fall from there. */
export function carry(flood: Flood, { left, right, bottom, top }: Area, resources: AirResources, lead: number): void {
  flood.launch({
    left,
    right,
    resources,
    bottom,
    top,
    lowestApex: bottom,
    highestApex: top,
    mostRise: Infinity,
    lead,
    manner: 'carried',
  });
}

export function jumpOffWall(flood: Flood, wall: Area, { airJumps, dashes }: AirResources): void {
  const { powers, model } = flood.space;
  if (!(powers.abilities & Can.jump)) return;
  const { speed } = model.profile.wallJump;
  const resources = flood.aged({ speedLimit: powers.speedLimits.wall, age: 0, airJumps, dashes }, 0);
  throwUp(flood, wall, resources, { speed: speed + headStartOf(model.profile), leastSpeed: speed });
}

/** The most that a whole dash covers. */
export function dashLength({ space, ballistics }: Flood): number {
  const { profile, compiled, carried } = space.model;
  return (profile.dash.speed + carried) * (compiled.ticks.dash * profile.tick + ballistics.hang) + EASE_ACROSS;
}

/** The parts of an area from which no aimed dash has yet left with these resources. Heights are rounded outward. */
function untried(flood: Flood, band: Band, from: Area, way: string, { airJumps, dashes }: AirResources): Area[] {
  const top = Math.min(band.top, Math.ceil(from.top / AIM_GRAIN) * AIM_GRAIN);
  const bottom = Math.max(band.bottom, Math.floor(from.bottom / AIM_GRAIN) * AIM_GRAIN);
  const key = `${way} ${band.index} ${bottom} ${top} ${airJumps} ${dashes}`;
  const tried = flood.aimedFrom.get(key) ?? [];
  if (tried.some(([left, right]) => left <= from.left && from.right <= right)) return [];
  const [left, right] = [from.left - EASE_ACROSS, from.right + EASE_ACROSS];
  const fresh = partsWithin(gapsBetween(joined([...tried])), left, right);
  flood.aimedFrom.set(key, partsWithin(joined([...tried, [left, right]]), -Infinity, Infinity));
  return fresh.map(([west, east]) => ({ left: west, right: east, bottom, top: Math.max(top, from.top) }));
}

/** Dashes straight up and aslant. A slanted face can turn either into the other. */
function dashUp(flood: Flood, from: Area, resources: AirResources): void {
  const { profile, hasSlants } = flood.space.model;
  const { speed, endSpeed } = profile.dash;
  const length = dashLength(flood);
  const ways: Point[] = hasSlants
    ? [[1, 1]]
    : [
        [0, 1],
        [Math.SQRT1_2, Math.SQRT1_2],
      ];
  for (const [across, up] of ways) {
    const how = { speed: up * Math.min(speed, endSpeed ?? speed), lead: across * length, isBounce: true };
    throwUp(flood, { ...from, top: from.top + up * length }, resources, how);
  }
}

/** Dashes down. One that is straight gets nowhere that a fall does not, but it gets there sooner. */
function dashDown(flood: Flood, from: Area, resources: AirResources): void {
  const length = dashLength(flood);
  const within = { ...grown(from, (flood.space.model.hasSlants ? 1 : Math.SQRT1_2) * length, length), top: from.top };
  for (const { left, right, bottom, top } of spreadDown(flood.space, from, within)) {
    flood.steps++;
    flood.release(flood.space.bands.at(bottom), { left, right, resources }, bottom, top, 0, UNKNOWN_SPEED);
  }
}

/** A dash from part of one band, after which `dashes` are left. `isFree` is for one from the ground. */
export function dashFrom(flood: Flood, band: Band, from: Area, airJumps: number, dashes: number, isFree = false): void {
  const resources = { speedLimit: flood.space.powers.speedLimits.dash, age: 0, airJumps, dashes };
  flood.release(band, { left: from.left, right: from.right, resources }, from.bottom, from.top, dashLength(flood));
  if (!flood.space.model.profile.dash.eightWay) return;
  // A dash that leaves the ground spends one of those of the air.
  const rising = isFree ? { ...resources, dashes: Math.max(0, dashes - 1) } : resources;
  for (const part of untried(flood, band, from, 'up', rising)) dashUp(flood, part, rising);
  if (!isFree) for (const part of untried(flood, band, from, 'down', resources)) dashDown(flood, part, resources);
}

/** A dash from anywhere in an area, which spends none of those of the air. */
export function dashFromGround(flood: Flood, area: Area): void {
  const { powers, bands } = flood.space;
  if (!(powers.abilities & Can.dash)) return;
  for (const [band, part] of bands.partsOf(area)) dashFrom(flood, band, part, powers.airJumps, powers.dashes, true);
}

/** The jumps and dashes that can start anywhere in the air. */
export function useAirMoves(flood: Flood, band: Band, passage: Passage): void {
  const { resources } = passage;
  if (resources.dashes > 0) dashFrom(flood, band, passage, resources.airJumps, resources.dashes - 1);
  if (resources.airJumps === 0) return;
  const { profile } = flood.space.model;
  const leastSpeed = profile.jump.airJumpSpeed ?? profile.jump.speed;
  const speed = leastSpeed + headStartOf(profile);
  const { speedLimit, age, dashes } = coarse(flood, resources);
  throwUp(flood, passage, { speedLimit, age, airJumps: resources.airJumps - 1, dashes }, { speed, leastSpeed });
}
