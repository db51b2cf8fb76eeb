import type { Point, Thing } from '../level/level.js';
import { stopsOf } from '../level/path.js';
import { boundsOf } from '../level/places.js';
import { lengthOf } from '../sim/geometry/trig.js';
import type { Collider } from '../sim/things/collider.js';
import { type Area, areaOf, grown } from './outline.js';

/** A slanted leg of a path is covered by a rectangle for each stretch of about this length. */
const STRIDE = 0.5;
const MOST_STRIDES = 200;

function radiusOf(thing: Thing): number {
  const [, , width, height] = boundsOf(thing);
  return lengthOf(width, height) / 2;
}

/** The bounds of a collider before it travels, however it is turned. */
export function turningBoundsOf(collider: Collider): Area {
  if (!collider.thing.spin) {
    const [x, y, width, height] = boundsOf({ polygon: collider.restCorners });
    return collider.moves ? { left: x, right: x + width, bottom: y, top: y + height } : areaOf(collider);
  }
  const [x, y] = collider.pivot;
  return grown({ left: x, right: x, bottom: y, top: y }, radiusOf(collider.thing));
}

/** Rectangles that cover an area as it goes along a thing's path. */
export function sweptAlong(thing: Thing, area: Area): Area[] {
  if (!thing.path?.points.length) return [area];
  const [x, y] = boundsOf(thing);
  const shifts: Point[] = [[0, 0], ...stopsOf(thing.path).map((point): Point => [point[0] - x, point[1] - y])];
  return shifts.slice(1).flatMap(([toX, toY], leg) => {
    const [fromX, fromY] = shifts[leg] as Point;
    const shorter = Math.min(Math.abs(toX - fromX), Math.abs(toY - fromY));
    const strides = Math.max(1, Math.min(MOST_STRIDES, Math.ceil(shorter / STRIDE)));
    const [across, up] = [(toX - fromX) / strides, (toY - fromY) / strides];
    return Array.from({ length: strides }, (_, i) => ({
      left: area.left + fromX + i * across + Math.min(0, across),
      right: area.right + fromX + i * across + Math.max(0, across),
      bottom: area.bottom + fromY + i * up + Math.min(0, up),
      top: area.top + fromY + i * up + Math.max(0, up),
    }));
  });
}
