import type { Point } from '../../level/level.js';
import type { Item } from './item.js';

const STEPS_OF_A_BEND = 8;

/** A `Curve2D` as straight pieces. */
export class Curve {
  private readonly points: Point[] = [];
  /** How far along it each corner is. */
  readonly corners: number[] = [];

  constructor(curve: Item | undefined) {
    // Each point is its handle in, its handle out and its place.
    const flat = curve?.part(curve.values.get('_data')).points('points') ?? [];
    for (let at = 2; at < flat.length; at += 3) {
      const [out, from, into, , to] = [-4, -3, -2, -1, 0].map((by) => flat[at + by]);
      if (!to) break;
      if (out && from && into && [...out, ...into].some(Boolean)) {
        for (let step = 1; step < STEPS_OF_A_BEND; step++) {
          const [t, u] = [step / STEPS_OF_A_BEND, 1 - step / STEPS_OF_A_BEND];
          const on = (axis: 0 | 1) =>
            u ** 3 * from[axis] +
            3 * u * u * t * (from[axis] + out[axis]) +
            3 * u * t * t * (to[axis] + into[axis]) +
            t ** 3 * to[axis];
          this.add([on(0), on(1)]);
        }
      }
      this.add(to);
    }
  }

  get length(): number {
    return this.corners.at(-1) ?? 0;
  }

  get isClosed(): boolean {
    return this.length > 0 && this.points[0]?.join() === this.points.at(-1)?.join();
  }

  /** The place and the heading, in radians, at a distance along it. */
  at(distance: number): { place: Point; heading: number } {
    const along = Math.max(0, Math.min(this.length, distance));
    const index = Math.max(
      1,
      this.corners.findIndex((corner) => corner >= along),
    );
    const from = this.points[index - 1] ?? [0, 0];
    const to = this.points[index] ?? from;
    const [across, down] = [to[0] - from[0], to[1] - from[1]];
    const share = (along - (this.corners[index - 1] ?? 0)) / (Math.hypot(across, down) || 1);
    return { place: [from[0] + across * share, from[1] + down * share], heading: Math.atan2(down, across) };
  }

  private add(point: Point): void {
    const [x, y] = this.points.at(-1) ?? point;
    this.corners.push(this.length + Math.hypot(point[0] - x, point[1] - y));
    this.points.push(point);
  }
}
