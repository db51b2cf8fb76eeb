import type { Point, Thing } from '../../level/level.js';
import { boundsOf } from '../../level/places.js';
import { cosDegrees, lengthOf, sinDegrees } from '../geometry/trig.js';
import type { Collider } from './collider.js';

/** Where a thing's path has taken it, as a function of time alone. */
export class Travel {
  /** Its own corner, then the path's points. */
  private readonly stops: readonly Point[];
  private readonly distances: number[] = [0];
  private readonly speed: number;
  private readonly leadIn: number;
  private readonly oneWay: number;
  /** Seconds for one trip there and back, or for one turn if that is longer. */
  readonly period: number;
  shiftX = 0.5;
  shiftY = 0.5;
  private seconds = Number.NaN;

  constructor(thing: Thing) {
    const [x, y] = boundsOf(thing);
    this.stops = [[x, y], ...(thing.path?.points ?? [])];
    this.speed = thing.path?.speed ?? 0;
    for (let i = 1; i < this.stops.length; i++) {
      const [from, to] = [this.stops[i - 1] as Point, this.stops[i] as Point];
      this.distances.push((this.distances[i - 1] as number) + lengthOf(to[0] - from[0], to[1] - from[1]));
    }
    this.leadIn = this.distances[1] ?? 0;
    this.oneWay = (this.distances.at(-1) as number) - this.leadIn;
    const trip = this.speed > 0 ? (2 * this.oneWay) / this.speed : 0;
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
    const { stops, distances, leadIn, oneWay } = this;
    let along = seconds * this.speed;
    if (along > leadIn) {
      const lap = oneWay > 0 ? (along - leadIn) % (2 * oneWay) : 0;
      along = leadIn + (lap > oneWay ? 2 * oneWay - lap : lap);
    }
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
  for (let i = 0; i < collider.restCorners.length; i++) {
    const rest = collider.restCorners[i] as Point;
    collider.xs[i] = collider.worldX(rest[0], rest[1]);
    collider.ys[i] = collider.worldY(rest[0], rest[1]);
  }
  if (spin) collider.measure();
  else collider.measureBounds();
}
