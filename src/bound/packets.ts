import type { Area } from './outline.js';
import type { SpeedLimit } from './speed-limit.js';

/** The most that the bodies in a packet have left to move with. */
export interface AirResources {
  readonly speedLimit: SpeedLimit;
  /** The least time that they have spent at that speed limit. */
  readonly age: number;
  readonly airJumps: number;
  readonly dashes: number;
}

/** Bodies whose centres are in a stretch of x. */
export interface Packet {
  left: number;
  right: number;
  readonly resources: AirResources;
}

/** Bodies that start to rise somewhere between two heights. */
export interface Launch extends Packet {
  readonly bottom: number;
  readonly top: number;
  /** The range in which their rise ends if nothing stops it. */
  readonly lowestApex: number;
  readonly highestApex: number;
  /** The most that any one of them rises, if that is less than from `bottom` to `highestApex`. */
  readonly mostRise: number;
  /** How far they may get sideways besides what their speed limit allows. */
  readonly lead: number;
  /**
   * `late` is a jump that goes off after the ground is left. `carried` is the lift of a step or a ladder, which takes no
   * time. `deflected` has already met a slope here.
   */
  readonly manner: 'thrown' | 'late' | 'carried' | 'deflected';
}

/** No body gets past an end of a fall sooner than one that is there now, fell from `apex`, and is this old. */
export interface End {
  readonly apex: number;
  readonly age: number;
}

/** Bodies that fall through one band, from `top`. Their speeds are given as the heights that they fell from. */
export interface Fall extends Packet {
  readonly top: number;
  readonly leftEnd: End;
  readonly rightEnd: End;
  /** The slowest and the fastest of them all. */
  readonly lowestApex: number;
  readonly highestApex: number;
}

function endCovers(a: End, b: End, isTimeless: boolean): boolean {
  return a.apex <= b.apex && (isTimeless || a.age <= b.age);
}

export function resourcesCover(a: AirResources, b: AirResources, steady: SpeedLimit): boolean {
  if (a.airJumps < b.airJumps || a.dashes < b.dashes) return false;
  return b.speedLimit === steady || (a.speedLimit === b.speedLimit && a.age <= b.age);
}

/** Whether, from the same place, `a` gets wherever `b` does. */
export function fallCovers(a: Fall, b: Fall, steady: SpeedLimit): boolean {
  if (a.lowestApex > b.lowestApex || a.top < b.top || !resourcesCover(a.resources, b.resources, steady)) return false;
  const isTimeless = b.resources.speedLimit === steady;
  if (!isTimeless && a.highestApex < b.highestApex) return false;
  return endCovers(a.leftEnd, b.leftEnd, isTimeless) && endCovers(a.rightEnd, b.rightEnd, isTimeless);
}

export function launchCovers(a: Launch, b: Launch, steady: SpeedLimit): boolean {
  if (a.highestApex < b.highestApex || a.lowestApex > b.lowestApex || a.bottom > b.bottom || a.top < b.top)
    return false;
  if (a.mostRise < b.mostRise) return false;
  return a.manner === b.manner && a.lead >= b.lead && resourcesCover(a.resources, b.resources, steady);
}

/** The part of one band that a packet passes through. */
export interface Passage extends Area {
  readonly resources: AirResources;
  readonly highestApex: number;
}
