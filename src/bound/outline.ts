import Flatbush from 'flatbush';
import type { Point } from '../level/level.js';
import { outlineOf } from '../level/places.js';
import { Convex } from '../sim/geometry/convex.js';

/** A rectangle of places for the body's centre. */
export interface Area {
  readonly left: number;
  readonly right: number;
  readonly bottom: number;
  readonly top: number;
}

export function grown({ left, right, bottom, top }: Area, across: number, up = across): Area {
  return { left: left - across, right: right + across, bottom: bottom - up, top: top + up };
}

export function areaOf({ minX, maxX, minY, maxY }: Convex): Area {
  return { left: minX, right: maxX, bottom: minY, top: maxY };
}

export function overlap(a: Area, b: Area): boolean {
  return a.left <= b.right && b.left <= a.right && a.bottom <= b.top && b.bottom <= a.top;
}

/** Gives a function that finds the items which overlap an area. */
export function searchIn<Item>(items: readonly Item[], boundsOf: (item: Item) => Area): (area: Area) => Item[] {
  if (items.length === 0) return () => [];
  const index = new Flatbush(items.length);
  for (const { left, bottom, right, top } of items.map(boundsOf)) index.add(left, bottom, right, top);
  index.finish();
  return ({ left, bottom, right, top }) => index.search(left, bottom, right, top).map((at) => items[at] as Item);
}

/** One half of a convex hull of points that are sorted along it. */
function chain(points: readonly Point[]): Point[] {
  const kept: Point[] = [];
  for (const point of points) {
    while (kept.length > 1) {
      const a = kept[kept.length - 2] as Point;
      const b = kept[kept.length - 1] as Point;
      if ((b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0]) > 1e-12) break;
      kept.pop();
    }
    kept.push(point);
  }
  kept.pop();
  return kept;
}

/** The corners of the convex hull of some points, anticlockwise. */
export function convexHullOf(points: readonly Point[]): Point[] {
  // Rounding keeps the corners of an upright side in their order.
  const round = (value: number) => Math.round(value * 2 ** 30) / 2 ** 30;
  const sorted = points.map((point): Point => [round(point[0]), round(point[1])]);
  sorted.sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  return sorted.length < 2 ? sorted : chain(sorted).concat(chain(sorted.reverse()));
}

/** The centres at which a hull overlaps a collider. Hulls are symmetric, so that is the sum of the two. */
export function outlineAround(collider: Convex, hull: Convex): Convex {
  if (collider.isBox && hull.isBox) {
    const { left, right, bottom, top } = grown(areaOf(collider), hull.maxX, hull.maxY);
    return new Convex(outlineOf({ box: [left, bottom, right - left, top - bottom] }));
  }
  const sums = collider.xs.flatMap((x, i) =>
    hull.xs.map((across, j): Point => [x + across, (collider.ys[i] as number) + (hull.ys[j] as number)]),
  );
  return new Convex(convexHullOf(sums));
}

/** The stretch of a level line that is inside an outline. Heights beyond it count as its top or bottom. */
export function chordAt(outline: Convex, height: number): [left: number, right: number] {
  if (outline.isBox) return [outline.minX, outline.maxX];
  const y = Math.max(outline.minY, Math.min(outline.maxY, height));
  let [left, right] = [outline.minX, outline.maxX];
  outline.normalXs.forEach((normalX, i) => {
    if (Math.abs(normalX) < 1e-7) return;
    const x = (outline.xs[i] as number) - ((y - (outline.ys[i] as number)) * (outline.normalYs[i] as number)) / normalX;
    if (normalX > 0) right = Math.min(right, x);
    else left = Math.max(left, x);
  });
  return [left, right];
}

/** One side of an outline, with its outward normal. */
export interface Face extends Area {
  readonly normalX: number;
  readonly normalY: number;
}

export function facesOf({ xs, ys, normalXs, normalYs }: Convex): Face[] {
  const tidy = (part: number) => (Math.abs(part) < 1e-7 ? 0 : part);
  return xs.map((x, i) => {
    const y = ys[i] as number;
    const nextX = xs[(i + 1) % xs.length] as number;
    const nextY = ys[(i + 1) % xs.length] as number;
    return {
      left: Math.min(x, nextX),
      right: Math.max(x, nextX),
      bottom: Math.min(y, nextY),
      top: Math.max(y, nextY),
      normalX: tidy(normalXs[i] as number),
      normalY: tidy(normalYs[i] as number),
    };
  });
}

export function isSlanted({ normalX, normalY }: Face): boolean {
  return normalX !== 0 && normalY !== 0;
}

/** The bounds of the part of a face between two heights. */
export function faceBetween(face: Face, from: number, to: number): Area {
  const clamp = (y: number) => Math.max(face.bottom, Math.min(face.top, y));
  const [bottom, top] = [clamp(from), clamp(to)];
  if (!isSlanted(face)) return { left: face.left, right: face.right, bottom, top };
  const run = (face.right - face.left) / (face.top - face.bottom);
  const [low, high] = [(bottom - face.bottom) * run, (top - face.bottom) * run];
  return face.normalX * face.normalY < 0
    ? { left: face.left + low, right: face.left + high, bottom, top }
    : { left: face.right - high, right: face.right - low, bottom, top };
}

/** The half width of the tallest box inside a hull. */
export function footOf(hull: Convex): number {
  return Math.max(...hull.xs.filter((_, i) => Math.abs((hull.ys[i] as number) - hull.maxY) < 1e-9));
}
