import type { Point } from '../../src/level/level.js';
import type { Rope } from '../../src/sim/actor/actor-state.js';
import type { Character } from '../../src/sim/actor/character.js';
import type { Convex } from '../../src/sim/geometry/convex.js';
import type { Collider } from '../../src/sim/things/collider.js';

// The geometry here is written apart from the simulation's own, so that one fault cannot hide in both.

function cornersOf({ xs, ys }: Convex, x = 0, y = 0): Point[] {
  return xs.map((cornerX, i) => [cornerX + x, (ys[i] as number) + y]);
}

/** How far two convex outlines must move to part. Either may be a line. */
function overlapOf(first: readonly Point[], second: readonly Point[]): number {
  let least = Infinity;
  for (const outline of [first, second]) {
    outline.forEach(([x, y], i) => {
      const [nextX, nextY] = outline[(i + 1) % outline.length] as Point;
      const length = Math.hypot(nextX - x, nextY - y);
      if (length === 0) return;
      const shadow = ([px, py]: Point) => (px * (nextY - y) - py * (nextX - x)) / length;
      const [a, b] = [first.map(shadow), second.map(shadow)];
      least = Math.min(least, Math.max(...a) - Math.min(...b), Math.max(...b) - Math.min(...a));
    });
  }
  return least;
}

function depthInSolids({ geometry }: Character, outline: readonly Point[]): number {
  const [xs, ys] = [outline.map(([x]) => x), outline.map(([, y]) => y)];
  const [left, bottom, right, top] = [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
  let deepest = 0;
  for (const collider of geometry.colliders) {
    if (collider.role !== 'solid' || !geometry.bringUpToDate(collider) || geometry.isUnstruck(collider)) continue;
    if (collider.minX > right || collider.maxX < left || collider.minY > top || collider.maxY < bottom) continue;
    deepest = Math.max(deepest, overlapOf(outline, cornersOf(collider)));
  }
  return deepest;
}

/** How deep the hull is in solid terrain. */
export function bodyDepth(character: Character): number {
  const { state, standing } = character;
  // Between ticks, a crouched body's place is given as if it stood.
  const { hull, halfHeight } = state.crouching ? standing.crouched : standing;
  return depthInSolids(character, cornersOf(hull, state.x, state.y - (standing.halfHeight - halfHeight)));
}

/** The anchor, the bends and the body's centre. */
export function ropePoints({ geometry, state }: Character, rope: Rope): Point[] {
  const pins = rope.pins.map((pin) => {
    const collider = geometry.colliders[pin.piece] as Collider;
    geometry.bringUpToDate(collider);
    return collider.toWorld(pin.x, pin.y);
  });
  return [...pins, [state.x, state.y]];
}

/** How deep the rope is in solid terrain, and how much longer its path is than it. */
export function measureRope(character: Character, rope: Rope): { depth: number; stretch: number } {
  const points = ropePoints(character, rope);
  let [depth, path] = [0, 0];
  points.slice(1).forEach((to, i) => {
    const from = points[i] as Point;
    depth = Math.max(depth, depthInSolids(character, [from, to]));
    path += Math.hypot(to[0] - from[0], to[1] - from[1]);
  });
  return { depth, stretch: path - rope.length };
}
