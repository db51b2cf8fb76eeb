import type { Box, Point } from '../../level/level.js';
import { outlineOf } from '../../level/places.js';
import { mapContour, roundedContour } from '../scene/contours.js';
import type { Contour } from '../scene/scene.js';
import type { Item } from './item.js';
import type { Project } from './project.js';
import { apply, pointsDown, type Transform } from './transform.js';
import type { SceneNode } from './tree.js';

/** A collision shape in its place. */
export interface Collider {
  readonly contours: readonly Contour[];
  /** `aslant` is a one-way that stops something other than a fall. */
  readonly oneWay: boolean | 'aslant';
  /** For a `WorldBoundaryShape2D`, which has no contour of its own: a point on its line, and the way out of it. */
  readonly boundary?: { readonly at: Point; readonly normal: Point };
  readonly isRound?: boolean;
  readonly node?: SceneNode;
}

const closed = (points: readonly Point[]): Contour[] => (points.length > 2 ? [{ points, closed: true }] : []);

export function colliderOf(contours: readonly Contour[], transform: Transform, oneWay: boolean): Collider {
  return {
    contours: contours.map((contour) => mapContour(contour, (point) => apply(transform, point))),
    oneWay: oneWay && (pointsDown(transform) || 'aslant'),
  };
}

function rounded(radius: number, height: number): Contour[] {
  const contour = roundedContour([2 * radius, height], [radius, radius]);
  return [mapContour(contour, ([x, y]) => [x - radius, y - height / 2])];
}

/** Joins segments that follow each other into lines. */
function linesOf(ends: readonly Point[]): Contour[] {
  const lines: Point[][] = [];
  for (let at = 0; at + 1 < ends.length; at += 2) {
    const [from, to] = [ends[at] as Point, ends[at + 1] as Point];
    const line = lines.at(-1);
    if (line?.at(-1)?.every((value, axis) => value === from[axis])) line.push(to);
    else lines.push([from, to]);
  }
  return lines.map((points) => ({ points, closed: false }));
}

export function contoursOfShape(shape: Item, isGodot3: boolean): Contour[] {
  switch (shape.type) {
    case 'RectangleShape2D': {
      const [halfX, halfY] = shape.point('extents', [10, 10]);
      const [width, height] = shape.point('size', [2 * halfX, 2 * halfY]);
      return closed(outlineOf({ box: [-width / 2, -height / 2, width, height] }));
    }
    case 'CircleShape2D':
      return rounded(shape.number('radius', 10), 2 * shape.number('radius', 10));
    case 'CapsuleShape2D': {
      const radius = shape.number('radius', 10);
      const height = isGodot3 ? shape.number('height', 20) + 2 * radius : shape.number('height', 30);
      return rounded(Math.min(radius, height / 2), height);
    }
    case 'ConvexPolygonShape2D':
      return closed(shape.points('points'));
    case 'ConcavePolygonShape2D':
      return linesOf(shape.points('segments'));
    case 'SegmentShape2D':
      return linesOf([shape.point('a'), shape.point('b', [0, 10])]);
    case 'SeparationRayShape2D':
    case 'RayShape2D':
      return linesOf([
        [0, 0],
        [0, shape.number('length', 20)],
      ]);
    default:
      return [];
  }
}

function boundaryOf(shape: Item, transform: Transform): Collider {
  const [x, y] = shape.point('normal', [0, -1]);
  const distance = shape.number('distance', shape.number('d', 0));
  const at = apply(transform, [x * distance, y * distance]);
  const [outX, outY] = apply(transform, [x * (distance + 1), y * (distance + 1)]);
  const length = Math.hypot(outX - at[0], outY - at[1]) || 1;
  return { contours: [], oneWay: false, boundary: { at, normal: [(outX - at[0]) / length, (outY - at[1]) / length] } };
}

/** As much of an endless boundary as lies along a box, as a slab. */
export function slabOf({ at, normal: [x, y] }: NonNullable<Collider['boundary']>, box: Box, depth: number): Contour {
  const along = outlineOf({ box }).map((corner) => (corner[0] - at[0]) * -y + (corner[1] - at[1]) * x);
  const [from, to] = [Math.min(...along), Math.max(...along)];
  const corners = outlineOf({ box: [from, -depth, to - from, depth] });
  return { points: corners.map((corner) => apply([-y, x, x, y, ...at], corner)), closed: true };
}

/**
 * The shapes of a body or an area, which are its direct children. `placeOf` gives a node's global transform, and
 * `mayComeOn` says which of those that are disabled count too.
 */
export function collidersOf(
  node: SceneNode,
  project: Project,
  isGodot3: boolean,
  placeOf = (child: SceneNode) => child.global,
  mayComeOn = (_child: SceneNode) => false,
): Collider[] {
  return [...node.children.values()].flatMap((child): Collider[] => {
    if (!child.type.startsWith('Collision') || (child.flag('disabled') && !mayComeOn(child))) return [];
    const placed = (contours: readonly Contour[]) =>
      contours.length > 0
        ? [{ ...colliderOf(contours, placeOf(child), child.flag('one_way_collision')), node: child }]
        : [];
    if (child.type === 'CollisionPolygon2D') {
      const points = child.points('polygon');
      const isHollow = child.number('build_mode', 0) === 1 && points.length > 1;
      return placed(isHollow ? [{ points: [...points, points[0] as Point], closed: false }] : closed(points));
    }
    const shape = project.resource(child.values.get('shape'), 'shape');
    if (!shape) return [];
    if (/^(WorldBoundary|Line)Shape2D$/.test(shape.type)) return [boundaryOf(shape, placeOf(child))];
    const isRound = /^(Circle|Capsule)/.test(shape.type);
    return placed(contoursOfShape(shape, isGodot3)).map((collider) => ({ ...collider, isRound }));
  });
}
