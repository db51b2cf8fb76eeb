import { Can } from '../sim/build.js';
import type { Band } from './bands.js';
import type { Flood } from './flood.js';
import type { Area } from './outline.js';
import type { Launch, Means } from './packets.js';

/** What planck can add to a body's height, and to its reach, by easing it out of a skin. */
export const EASE_UP = 0.015;
export const EASE_ACROSS = 0.02;
/** As the height that a body fell from, this says nothing about its speed. */
export const UNKNOWN_SPEED = 1e9;
/** Ages are rounded down to this many ticks where a new move starts, so that more packets are equal. */
const AGE_TICKS = 4;

/** The part of one band that a packet passes through. */
export interface Passage extends Area {
  readonly means: Means;
  readonly highestApex: number;
}

export function coarse(flood: Flood, means: Means): Means {
  if (means.age === 0) return means;
  const step = AGE_TICKS * flood.chart.model.profile.tick;
  return { pace: means.pace, age: Math.floor(means.age / step) * step, airJumps: means.airJumps, dashes: means.dashes };
}

interface Throw {
  readonly speed: number;
  /** The least speed, where that is known. */
  readonly leastSpeed?: number;
  readonly lead?: number;
  readonly manner?: Launch['manner'];
}

/** Sends bodies up from anywhere in an area. */
export function throwUp(flood: Flood, from: Area, means: Means, how: Throw): void {
  const { speed, leastSpeed = 0, lead = 0, manner = 'thrown' } = how;
  const { flight, chart } = flood;
  const { left, right, bottom, top } = from;
  // planck slows a body that would travel more than 2 in a step.
  const isVariable = flight.isVariable || (speed + chart.powers.paces.fastest) * chart.model.profile.tick > 2;
  flood.launch({
    left,
    right,
    means,
    bottom,
    top,
    lowestApex: bottom + (isVariable ? 0 : Math.max(0, flood.heightFrom(leastSpeed) - EASE_UP - flight.sag)),
    highestApex: top + flood.heightFrom(speed) + flight.sag + EASE_UP,
    lead: lead + EASE_ACROSS,
    manner,
  });
}

/** Moves bodies in an area up to its top and sideways by `lead` in no time, and lets them fall from there. */
export function carry(flood: Flood, { left, right, bottom, top }: Area, means: Means, lead: number): void {
  flood.launch({ left, right, means, bottom, top, lowestApex: bottom, highestApex: top, lead, manner: 'carried' });
}

export function jumpOffWall(flood: Flood, wall: Area, { airJumps, dashes }: Means): void {
  const { powers, model } = flood.chart;
  if (!(powers.abilities & Can.jump)) return;
  const { speed } = model.profile.wallJump;
  const means = flood.aged({ pace: powers.paces.wall, age: 0, airJumps, dashes }, 0);
  throwUp(flood, wall, means, { speed, leastSpeed: speed });
}

/** The most that a whole dash covers. */
export function dashLength({ chart, flight }: Flood): number {
  const { profile, build, carried } = chart.model;
  return (profile.dash.speed + carried) * (build.ticks.dash * profile.tick + flight.hang) + EASE_ACROSS;
}

/** A dash from part of one band, after which `dashes` are left. */
export function dashFrom(flood: Flood, band: Band, from: Area, airJumps: number, dashes: number): void {
  const means = { pace: flood.chart.powers.paces.dash, age: 0, airJumps, dashes };
  flood.release(band, { left: from.left, right: from.right, means }, from.bottom, from.top, dashLength(flood));
}

/** The jumps and dashes that can start anywhere in the air. */
export function useAirMoves(flood: Flood, band: Band, passage: Passage): void {
  const { means } = passage;
  if (means.dashes > 0) dashFrom(flood, band, passage, means.airJumps, means.dashes - 1);
  if (means.airJumps === 0) return;
  const { jump } = flood.chart.model.profile;
  const speed = jump.airJumpSpeed ?? jump.speed;
  const { pace, age, dashes } = coarse(flood, means);
  throwUp(flood, passage, { pace, age, airJumps: means.airJumps - 1, dashes }, { speed, leastSpeed: speed });
}
