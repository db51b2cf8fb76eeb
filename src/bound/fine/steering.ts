import type { Point } from '../../level/level.js';
import { keptOf, steeringLimit } from '../../sim/abilities/run.js';
import type { Profile } from '../../sim/profile/profile.js';
import { convexHullOf } from '../outline.js';
import { RisingTable } from '../rising-table.js';
import { between, clipped, type Phase, rangeOf, simplified } from './phase.js';

/** The controller stops a body that is slower than this. */
const CREEP = 0.01;
/** The curve of a run-up is drawn for steering this much stronger, so that rounding in a flight does not get over it. */
const MARGIN = 1.05;
/** Each of its pieces goes on for one tick, or until it has added this share of the top speed. */
const PIECE = 0.08;
/** A corner is saved where that adds less than this many tiles, times the top speed, to a set of places and speeds. */
const SLACK = 1e-3;

/** A tick of steering, on the ground or in the air: it keeps a share of the speed, and adds up to `push` either way. */
export class Steering {
  private readonly keep: number;
  private readonly push: number;
  /** The distance and the speed after each tick of a run from rest. */
  private readonly runs: RisingTable;
  private readonly speeds: RisingTable;

  /** No body is faster than `top`. Whatever holds steering back then only aims it at a speed within that. */
  constructor(
    profile: Profile,
    grounded: boolean,
    readonly top: number,
  ) {
    const { tick, drag, run } = profile;
    const control = grounded ? run.control : run.airControl;
    const limit = tick * Math.max(...[true, false].map((slowing) => steeringLimit(profile, grounded, slowing)));
    const isLimited = limit < control * top;
    const damping = 1 / (1 + tick * drag);
    this.keep = damping * keptOf(profile, grounded) * (isLimited ? 1 : 1 - control);
    this.push = damping * ((isLimited ? limit : control * top) + (this.keep > 0 ? CREEP : 0));
    const [runs, speeds] = [[0], [0]];
    for (let speed = 0; speed < top; ) {
      const gain = this.keep * speed + MARGIN * this.push - speed;
      if (gain <= 0) break;
      const ticks = Math.max(1, (PIECE * top) / gain);
      runs.push((runs.at(-1) as number) + ticks * (speed + gain) * tick);
      speed += ticks * gain;
      speeds.push(speed);
    }
    this.runs = new RisingTable(Float64Array.from(runs));
    this.speeds = new RisingTable(Float64Array.from(speeds));
  }

  steered(phase: Phase): Phase {
    const { keep, push, top } = this;
    const corners: Point[] = [];
    for (const [x, speed] of phase) corners.push([x, keep * speed - push], [x, keep * speed + push]);
    const fewer = between(simplified(convexHullOf(corners), SLACK * top), ...rangeOf(phase));
    return clipped(clipped(fewer, 0, 1, top), 0, -1, top);
  }

  /** The run-up that a speed takes. It is endless where speed needs none, or more than is counted. */
  roomFor(speed: number): number {
    if (this.keep === 0 || speed > this.speeds.last) return Infinity;
    return this.runs.at(this.speeds.placeOf(speed));
  }

  /**
   * Those bodies that are no faster than one which set off from rest at `fromLeft` or `fromRight`.
   * Steering takes the curve of such a run on to itself, so no body that is under it gets over it.
   */
  afterRun(all: Phase, fromLeft: number, fromRight: number): Phase {
    const { runs, speeds } = this;
    let phase = all;
    for (let at = 0; at < runs.length - 1; at++) {
      const slope = (speeds.at(at + 1) - speeds.at(at)) / (runs.at(at + 1) - runs.at(at));
      const base = speeds.at(at) - slope * runs.at(at);
      if (fromLeft > -Infinity) phase = clipped(phase, -slope, 1, base - slope * fromLeft);
      if (fromRight < Infinity) phase = clipped(phase, slope, -1, base + slope * fromRight);
    }
    return phase;
  }
}
