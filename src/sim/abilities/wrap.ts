import type { Pin } from '../../game/observation.js';
import type { Point } from '../../level/level.js';
import { lengthOf } from '../geometry/trig.js';
import type { Collider } from '../things/collider.js';
import type { LevelGeometry } from '../things/level-geometry.js';
import { isClear, isCut, shortestDetour } from './detour.js';

const MAX_BENDS = 16;

export function pointOf(geometry: LevelGeometry, pin: Pin): Point {
  const collider = geometry.colliders[pin.piece] as Collider;
  geometry.bringUpToDate(collider);
  return collider.toWorld(pin.x, pin.y);
}

/** The pins and the body of the rope that was last traced. Shared, so that a tick on the rope allocates little. */
export const traced = { xs: new Float64Array(MAX_BENDS + 2), ys: new Float64Array(MAX_BENDS + 2) };

/** Leaves the pins' places in `traced`. Says whether all their colliders are still there. */
function trace(geometry: LevelGeometry, pins: readonly Pin[]): boolean {
  let allThere = true;
  for (let i = 0; i < pins.length; i++) {
    const pin = pins[i] as Pin;
    const collider = geometry.colliders[pin.piece] as Collider;
    allThere = geometry.bringUpToDate(collider) && allThere;
    traced.xs[i] = collider.worldX(pin.x, pin.y);
    traced.ys[i] = collider.worldY(pin.x, pin.y);
  }
  return allThere;
}

/** The length of rope from the anchor to the last bend. It leaves the pins' places in `traced`. */
export function wrappedLength(geometry: LevelGeometry, pins: readonly Pin[]): number {
  const { xs, ys } = traced;
  trace(geometry, pins);
  let length = 0;
  for (let i = 1; i < pins.length; i++) {
    length += lengthOf((xs[i] as number) - (xs[i - 1] as number), (ys[i] as number) - (ys[i - 1] as number));
  }
  return length;
}

function turnAt(before: Point, bend: Point, after: Point): number {
  return Math.sign((bend[0] - before[0]) * (after[1] - bend[1]) - (bend[1] - before[1]) * (after[0] - bend[0])) + 0;
}

/** Whether nothing cuts the rope and every bend still turns its way, as in most ticks. */
function liesAsItWas(geometry: LevelGeometry, pins: readonly Pin[], endX: number, endY: number): boolean {
  const { xs, ys } = traced;
  if (!trace(geometry, pins)) return false;
  xs[pins.length] = endX;
  ys[pins.length] = endY;
  let left = endX;
  let right = endX;
  let bottom = endY;
  let top = endY;
  for (let i = 0; i < pins.length; i++) {
    left = Math.min(left, xs[i] as number);
    right = Math.max(right, xs[i] as number);
    bottom = Math.min(bottom, ys[i] as number);
    top = Math.max(top, ys[i] as number);
  }
  const solids = geometry.solidsNear(left, bottom, right, top);
  let lastDx = 0;
  let lastDy = 0;
  for (let i = 0; i < pins.length; i++) {
    const dx = (xs[i + 1] as number) - (xs[i] as number);
    const dy = (ys[i + 1] as number) - (ys[i] as number);
    if (Math.sign(lastDx * dy - lastDy * dx) !== (pins[i] as Pin).turn) return false;
    if (isCut(geometry, solids, xs[i] as number, ys[i] as number, dx, dy)) return false;
    lastDx = dx;
    lastDy = dy;
  }
  return true;
}

/**
 * The pins of a rope that ends at `end`: without the bends that it has swung back from, and with new ones where
 * terrain cuts it. Returns the same array if nothing changed, and undefined if no rope can run there.
 */
export function rewrap(geometry: LevelGeometry, pins: readonly Pin[], end: Point): readonly Pin[] | undefined {
  return liesAsItWas(geometry, pins, end[0], end[1]) ? pins : layAfresh(geometry, pins, end);
}

function layAfresh(geometry: LevelGeometry, pins: readonly Pin[], end: Point): readonly Pin[] | undefined {
  const isThere = (pin: Pin): boolean => geometry.bringUpToDate(geometry.colliders[pin.piece] as Collider);
  if (!isThere(pins[0] as Pin)) return undefined;
  const kept = pins.filter(isThere);
  const points = [...kept.map((pin) => pointOf(geometry, pin)), end];
  const at = (index: number): Point => points[index] as Point;
  let changed = kept.length !== pins.length;

  for (let i = kept.length - 1; i > 0; i--) {
    if (turnAt(at(i - 1), at(i), at(i + 1)) === (kept[i] as Pin).turn || !isClear(geometry, at(i - 1), at(i + 1)))
      continue;
    kept.splice(i, 1);
    points.splice(i, 1);
    changed = true;
  }
  for (let i = 0; i < kept.length; i++) {
    if (isClear(geometry, at(i), at(i + 1))) continue;
    const corners = shortestDetour(geometry, at(i), at(i + 1));
    if (!corners || kept.length - 1 + corners.length > MAX_BENDS) return undefined;
    points.splice(i + 1, 0, ...corners.map((corner) => corner.at));
    for (const { collider, at: corner } of corners) {
      const [x, y] = collider.toRest(...corner);
      i++;
      kept.splice(i, 0, { piece: collider.id, x, y, turn: turnAt(at(i - 1), corner, at(i + 1)) });
    }
    changed = true;
  }
  return changed ? kept : pins;
}
