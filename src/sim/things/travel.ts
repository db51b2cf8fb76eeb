import type { Easing, Path, Point, Thing } from '../../level/level.js';
import type { Crate } from '../../level/level-state.js';
import { stopsOf } from '../../level/path.js';
import { boundsOf } from '../../level/places.js';
import { cosDegrees, lengthOf, sinDegrees } from '../geometry/trig.js';
import type { Collider } from './collider.js';

/** The share of the way that is made in a share of the time, up to halfway. The rest mirrors it. */
const EASED: Readonly<Record<Easing, (share: number) => number>> = {
  sine: (share) => (1 - cosDegrees(180 * share)) / 2,
  quad: (share) => 2 * share * share,
  cubic: (share) => 4 * share * share * share,
};

/** Where a thing's path has taken it, as a function of time alone. */
export class Travel {
  /** Its own corner, then the path's points. */
  private readonly stops: readonly Point[];
  private readonly distances: number[] = [0];
  private readonly path: Path;
  /** How far it would get in the time of a pause. */
  private readonly rest: number;
  private readonly leadIn: number;
  private readonly oneWay: number;
  /** Seconds for one trip there and back or round, or for one turn if that is longer. */
  readonly period: number;
  shiftX = 0.5;
  shiftY = 0.5;
  private seconds = Number.NaN;

  constructor(thing: Thing) {
    const [x, y] = boundsOf(thing);
    this.stops = [[x, y], ...stopsOf(thing.path)];
    this.path = thing.path ?? { points: [], speed: 0 };
    const { speed, pause = 0, loop } = this.path;
    this.rest = speed * pause;
    for (let i = 1; i < this.stops.length; i++) {
      const [from, to] = [this.stops[i - 1] as Point, this.stops[i] as Point];
      this.distances.push((this.distances[i - 1] as number) + lengthOf(to[0] - from[0], to[1] - from[1]));
    }
    this.leadIn = this.distances[1] ?? 0;
    this.oneWay = (this.distances.at(-1) as number) - this.leadIn;
    const trip = speed > 0 && this.oneWay > 0 ? ((loop ? 1 : 2) * (this.oneWay + this.rest)) / speed : 0;
    this.period = Math.max(trip, thing.spin ? 360 / Math.abs(thing.spin) : 0);
  }

  /** How far it is from where it began, after so many seconds of moving. */
  shiftAt(seconds: number): Point {
    this.moveTo(seconds);
    return [this.shiftX, this.shiftY];
  }

  /** The same, left in `shiftX` and `shiftY` so that a tick allocates nothing. */
  moveTo(seconds: number): void {
    if (seconds === this.seconds) return;
    this.seconds = seconds;
    const { stops, distances } = this;
    const along = this.distanceAt(seconds * this.path.speed);
    let leg = Math.min(1, stops.length - 1);
    while (leg < stops.length - 1 && (distances[leg] as number) < along) leg++;
    const before = Math.max(0, leg - 1);
    const from = stops[before] as Point;
    const to = stops[leg] as Point;
    const first = stops[0] as Point;
    const length = (distances[leg] as number) - (distances[before] as number);
    const share = length > 0 ? (along - (distances[before] as number)) / length : 0;
    this.shiftX = from[0] - first[0] + (to[0] - from[0]) * share;
    this.shiftY = from[1] - first[1] + (to[1] - from[1]) * share;
  }

  /** How far along the stops it is, in the time in which it would go a distance if it never paused or turned. */
  private distanceAt(run: number): number {
    const { leadIn, oneWay, rest } = this;
    if (run <= leadIn) return this.eased(run, leadIn);
    if (oneWay === 0) return leadIn;
    const leg = oneWay + rest;
    const lap = (run - leadIn) % (this.path.loop ? leg : 2 * leg);
    return leadIn + this.eased(lap > leg ? Math.min(oneWay, 2 * leg - lap) : Math.max(0, lap - rest), oneWay);
  }

  private eased(distance: number, length: number): number {
    const { ease } = this.path;
    if (!ease || length === 0) return distance;
    const share = distance / length;
    return length * (share < 0.5 ? EASED[ease](share) : 1 - EASED[ease](1 - share));
  }
}

/** Puts a moving collider where it is after `clock` ticks of moving, with its velocity over the next. */
export function pose(collider: Collider, travel: Travel, clock: number, tickLength: number): void {
  const { spin } = collider.thing;
  collider.clock = clock;
  travel.moveTo(clock * tickLength);
  collider.shiftX = travel.shiftX;
  collider.shiftY = travel.shiftY;
  travel.moveTo((clock + 1) * tickLength);
  collider.vx = (travel.shiftX - collider.shiftX) / tickLength;
  collider.vy = (travel.shiftY - collider.shiftY) / tickLength;
  if (spin) {
    collider.sin = sinDegrees(spin * clock * tickLength);
    collider.cos = cosDegrees(spin * clock * tickLength);
    collider.spin = (spin * Math.PI) / 180;
  }
  placeCorners(collider);
}

/** Puts a crate where it is. To the solver it stands still, as it is moved between steps and never into a body. */
export function poseCrate(collider: Collider, { x, y }: Crate): void {
  collider.isHalted = true;
  if (collider.shiftX === x && collider.shiftY === y) return;
  collider.shiftX = x;
  collider.shiftY = y;
  placeCorners(collider);
}

function placeCorners(collider: Collider): void {
  for (let i = 0; i < collider.restCorners.length; i++) {
    const rest = collider.restCorners[i] as Point;
    collider.xs[i] = collider.worldX(rest[0], rest[1]);
    collider.ys[i] = collider.worldY(rest[0], rest[1]);
  }
  if (collider.thing.spin) collider.measure();
  else collider.measureBounds();
}
