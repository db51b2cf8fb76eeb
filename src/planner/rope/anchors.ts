import { finish, type Steps } from '../../game/steps.js';
import type { Point } from '../../level/level.js';
import { boundsOf, sweptBoundsOf } from '../../level/places.js';
import { isHookable, stopsArrows } from '../../sim/abilities/arrow.js';
import { castRay } from '../../sim/geometry/queries.js';
import { lengthOf } from '../../sim/geometry/trig.js';
import { Collider } from '../../sim/things/collider.js';
import { ROPE } from '../../tuning/moves.js';
import { type Bounds, BoxIndex } from '../ground/box-index.js';
import type { PlanningContext } from '../planning-context.js';

/** A place worth shooting at, where it is before its piece has moved. */
export interface Anchor {
  readonly id: number;
  readonly collider: Collider;
  readonly x: number;
  readonly y: number;
  /** Both 0 for a hook point, which holds from any side. */
  readonly normalX: number;
  readonly normalY: number;
}

/** Corners are the best anchors: a rope from one hangs clear. These are just inside them. */
const INSET = 0.15;

function pointsAlong([fromX, fromY]: Point, [toX, toY]: Point): Point[] {
  const length = lengthOf(toX - fromX, toY - fromY);
  const gaps = length < 1.5 ? 1 : Math.ceil(length / ROPE.anchorSpacing);
  const inset = Math.min(INSET / length, 0.5);
  const shares =
    length < 0.6 ? [0.5] : Array.from({ length: gaps + 1 }, (_, i) => inset + ((1 - 2 * inset) * i) / gaps);
  return shares.map((share) => [fromX + (toX - fromX) * share, fromY + (toY - fromY) * share]);
}

function boundsOfAnchor({ collider, x, y }: Anchor): Bounds {
  const [left, bottom, width, height] = boundsOf(collider.thing);
  const [minX, minY, across, up] = sweptBoundsOf(collider.thing);
  return [x + minX - left, y + minY - bottom, x + minX - left + across - width, y + minY - bottom + up - height];
}

/** Finds them in steps, for `anchorsOf` to give at once. */
export function* findAnchors(planning: PlanningContext): Steps<BoxIndex<Anchor>> {
  const { geometry, profile } = planning;
  const anchors: Anchor[] = [];
  for (const collider of geometry.colliders) {
    const known = found.get(planning);
    if (known) return known;
    const before = anchors.length;
    const [x, y] = collider.pivot;
    if (collider.kind.catchesArrows) anchors.push({ id: anchors.length, collider, x, y, normalX: 0, normalY: 0 });
    if (collider.isEdge || !stopsArrows(collider) || collider.thing.hidden) continue;
    // A piece that moves is looked at as it began.
    const rest = collider.moves
      ? new Collider(collider.id, collider.thingIndex, collider.thing, collider.role, collider.restCorners)
      : collider;
    rest.restCorners.forEach((corner, i) => {
      const [normalX, normalY] = [rest.normalXs[i] as number, rest.normalYs[i] as number];
      if (!isHookable(profile, rest, normalX, normalY)) return;
      const points = pointsAlong(corner, rest.restCorners[(i + 1) % rest.restCorners.length] as Point);
      // A floor is only worth hooking at its lips.
      for (const [x, y] of normalY > 0.7 ? new Set([points[0], points.at(-1)] as Point[]) : points) {
        const [outX, outY] = [x + 0.05 * normalX, y + 0.05 * normalY];
        const isCovering = (other: Collider): boolean =>
          other.isFixed &&
          other.role === 'solid' &&
          castRay(outX, outY, 0.2 * normalX + 1e-6, 0.2 * normalY + 1e-6, other) <= 1;
        if (!collider.moves && geometry.search(outX - 0.2, outY - 0.2, outX + 0.2, outY + 0.2).some(isCovering))
          continue;
        anchors.push({ id: anchors.length, collider, x, y, normalX, normalY });
      }
    });
    yield 1 + anchors.length - before;
  }
  const index = new BoxIndex(anchors, boundsOfAnchor);
  found.set(planning, index);
  return index;
}

const found = new WeakMap<PlanningContext, BoxIndex<Anchor>>();

export function anchorsOf(planning: PlanningContext): BoxIndex<Anchor> {
  return found.get(planning) ?? finish(findAnchors(planning));
}
