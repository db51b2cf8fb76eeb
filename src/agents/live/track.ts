import type { Extent } from '../../planner/map/edge.js';
import { TRACKING } from '../../tuning/live.js';

const { steps: KEPT } = TRACKING;
/** The height of what is not there, and a move in one step that is no travel. */
export const GONE = -1e4;
export const LEAP = 2;
/** Speeds are taken over so many steps, which smooths whole pixels out. */
const WINDOW = 4;
const SHORTEST_ROUND = 20;
const STEPS_PER_SEARCH = 8;
/** About so many places are compared in the time of one simulated tick. */
const COMPARED_PER_TICK = 200;

/** Where something has been in each step, and from that where it will be. Speeds are in tiles a step. */
export class Track {
  x = 0;
  y = 0;
  vx = 0;
  vy = 0;
  topSpeed = 0;
  /** The direction in which it last moved, of length 1. */
  headingX = 0;
  headingY = 0;
  readonly range: Extent = [Infinity, Infinity, -Infinity, -Infinity];
  /** The steps after which it repeats itself, or 0 while it is not seen to. */
  round = 0;
  /** How often it has come, gone or been put somewhere else. */
  leaps = 0;
  private repeatedFor = 0;
  private count = 0;
  private steadyFor = 0;
  private readonly xs = new Float32Array(KEPT);
  private readonly ys = new Float32Array(KEPT);

  get isSure(): boolean {
    return this.round > 0 && this.repeatedFor >= TRACKING.repeated * this.round;
  }

  /** Takes its place in this step. Gives the work that took, in ticks. */
  add(x: number, y: number): number {
    // What has been put somewhere else, as a pooled shot is, did not travel there.
    const hasLeapt = this.count > 0 && Math.abs(x - this.x) + Math.abs(y - this.y) > LEAP;
    this.steadyFor = hasLeapt || this.count === 0 ? 0 : this.steadyFor + 1;
    if (hasLeapt) this.leaps++;
    const at = this.count++ % KEPT;
    this.xs[at] = this.x = x;
    this.ys[at] = this.y = y;
    if (y !== GONE) this.include(x, y);
    const window = Math.min(WINDOW, this.steadyFor);
    this.vx = window && (this.xAgo(0) - this.xAgo(window)) / window;
    this.vy = window && (this.yAgo(0) - this.yAgo(window)) / window;
    const speed = Math.hypot(this.vx, this.vy);
    if (window === WINDOW) this.topSpeed = Math.max(speed, this.topSpeed);
    if (speed > 0.1 * this.topSpeed) [this.headingX, this.headingY] = [this.vx / speed, this.vy / speed];
    if (this.round > 0 && this.offBy(0, this.round) < 1.5 * this.slack) this.repeatedFor++;
    else this.round = 0;
    return !this.isSure && this.topSpeed + this.leaps > 0 && this.count % STEPS_PER_SEARCH === 0 ? this.findRound() : 0;
  }

  include(x: number, y: number): void {
    const { range } = this;
    range[0] = Math.min(range[0], x);
    range[1] = Math.min(range[1], y);
    range[2] = Math.max(range[2], x);
    range[3] = Math.max(range[3], y);
  }

  /** Its upward acceleration over the last two spans of so many steps. */
  liftOver(span: number): number {
    return this.steadyFor >= 2 * span ? (this.yAgo(0) - 2 * this.yAgo(span) + this.yAgo(2 * span)) / span ** 2 : 0;
  }

  /** Fills in its places from now on, as they were one round ago. */
  repeat(xs: Float64Array, ys: Float64Array): void {
    const { round } = this;
    const share = this.apart(0, round) > LEAP ? 0 : 1;
    const [offX, offY] = [share * (this.x - this.xAgo(round)), share * (this.y - this.yAgo(round))];
    for (let step = 0; step < xs.length; step++) {
      xs[step] = this.xAgo(round - (step % round)) + offX;
      ys[step] = this.yAgo(round - (step % round)) + offY;
    }
  }

  /** The same for a steady velocity, which ends so far beyond where it has been. */
  extend(xs: Float64Array, ys: Float64Array, vx: number, vy: number, beyond: number): void {
    const [minX, minY, maxX, maxY] = this.range;
    for (let step = 0; step < xs.length; step++) {
      xs[step] = Math.max(minX - beyond, Math.min(maxX + beyond, this.x + vx * step));
      ys[step] = this.y === GONE ? GONE : Math.max(minY - beyond, Math.min(maxY + beyond, this.y + vy * step));
    }
  }

  /** A game that moves things once a picture, not once a step, is a step early or late. */
  private get slack(): number {
    return TRACKING.same + this.topSpeed;
  }

  private xAgo(steps: number): number {
    return this.xs[(this.count - 1 - steps) % KEPT] as number;
  }

  private yAgo(steps: number): number {
    return this.ys[(this.count - 1 - steps) % KEPT] as number;
  }

  private apart(one: number, other: number): number {
    return Math.abs(this.xAgo(one) - this.xAgo(other)) + Math.abs(this.yAgo(one) - this.yAgo(other));
  }

  /** The same, allowing that a leap may come a step early or late. */
  private offBy(one: number, other: number): number {
    const apart = this.apart(one, other);
    const before = Math.min(other + 1, this.count - 1);
    return apart < LEAP ? apart : Math.min(this.apart(one, other - 1), this.apart(one, before));
  }

  /** Looks for the earlier moment that was led up to most like this one. Only a long match tells one pause from another. */
  private findRound(): number {
    const { slack } = this;
    const known = Math.min(this.count, KEPT);
    let [compared, best, hasLeft] = [known, 0, false];
    for (let lag = 1; lag < known && compared < 6 * KEPT; lag++) {
      const apart = this.apart(0, lag);
      hasLeft ||= apart > TRACKING.moved + slack;
      if (!hasLeft || lag < SHORTEST_ROUND || apart > slack) continue;
      let [length, misfit, hasMoved] = [0, 0, false];
      for (const most = Math.min(known - lag, lag); length < most; length++) {
        const off = this.offBy(length, lag + length);
        if (off > slack) break;
        misfit += off;
        hasMoved ||= this.apart(0, length) > TRACKING.moved + slack;
      }
      compared += 2 * length;
      const fit = length - misfit / slack;
      if (!hasMoved || fit <= best) continue;
      [best, this.round, this.repeatedFor] = [fit, lag, length];
      if (length === lag && misfit < 0.2 * slack * length) break;
    }
    return compared / COMPARED_PER_TICK;
  }
}
