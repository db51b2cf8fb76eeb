import type { Box, Point, Shape } from '../../level/level.js';
import { boundsOf, outlineOf } from '../../level/places.js';
import { crossingEdgesOf, isTwisted } from '../../level/polygon.js';
import { polygonFault, THINNEST } from '../check-thing.js';
import { LIMITS } from '../limits.js';
import { tidy } from '../tidy.js';
import type { Contour, Frame, Piece } from './scene.js';

/** In tiles. */
const LINE_THICKNESS = 0.1;
const QUARTER_STEPS = 4;

export const UNIT_SQUARE: Contour = { points: outlineOf({ box: [0, 0, 1, 1] }), closed: true };

export function mapContour({ points, closed }: Contour, map: (point: Point) => Point): Contour {
  return { points: points.map(map), closed };
}

export function frameOfBox([x, y, width, height]: Box): Frame {
  return ([across, down]) => [x + across * width, y + down * height];
}

/** A rectangle at the origin whose corners are quarters of an ellipse with the given radii. */
export function roundedContour([width, height]: Point, [radiusX, radiusY]: Point): Contour {
  const centres = outlineOf({ box: [radiusX, radiusY, width - 2 * radiusX, height - 2 * radiusY] });
  const points = centres.flatMap(([x, y], corner) =>
    Array.from({ length: QUARTER_STEPS + 1 }, (_, step): Point => {
      const angle = ((corner + 2 + step / QUARTER_STEPS) * Math.PI) / 2;
      return [x + radiusX * Math.cos(angle), y + radiusY * Math.sin(angle)];
    }),
  );
  return { points, closed: true };
}

/** The bounds of a piece as the editor draws it, whatever its collision shapes are. */
export function pixelBoundsOf(piece: Pick<Piece, 'frame'>): Box {
  return boundsOf({ polygon: UNIT_SQUARE.points.map(piece.frame) });
}

export function pixelFeetOf(piece: Pick<Piece, 'frame'>): Point {
  const [x, y, width, height] = pixelBoundsOf(piece);
  return [x + width / 2, y + height];
}

/**
 * The shapes of a contour whose points are in tiles with y up. A line becomes thin shapes, and so does an outline that
 * has no area or crosses itself. `onHollow` hears of an outline whose inside is lost that way.
 */
export function shapesOfContour(contour: Contour, onHollow: () => void): Shape[] {
  const points: Point[] = [];
  for (const [x, y] of contour.points) {
    const point: Point = [tidy(x), tidy(y)];
    if (!coincide(points.at(-1), point)) points.push(point);
  }
  const endsMeet = points.length > 2 && coincide(points[0], points.at(-1) as Point);
  if (!contour.closed && !endsMeet) return shapesOfLine(points);
  if (endsMeet) points.pop();
  if (points.length < 3) return shapesOfLine(points);
  const isTooLong = points.length > LIMITS.polygonPoints;
  if (!isTooLong && !polygonFault(points)) {
    const shape = shapeOfOutline(points);
    // A line that is drawn right round a room is its walls, so only a small loop is a block.
    const [, , width, height] = boundsOf(shape);
    if (contour.closed || Math.max(width, height) <= 2) return [shape];
  } else if (isTooLong || crossingEdgesOf(points) || isTwisted(points)) onHollow();
  return shapesOfLine([...points, points[0] as Point]);
}

function coincide(a: Point | undefined, b: Point): boolean {
  return a !== undefined && Math.abs(a[0] - b[0]) <= THINNEST && Math.abs(a[1] - b[1]) <= THINNEST;
}

function shapeOfOutline(polygon: readonly Point[]): Shape {
  const isUpright = ([x, y]: Point, index: number) =>
    polygon.at(index - 1)?.[0] === x || polygon.at(index - 1)?.[1] === y;
  if (polygon.length !== 4 || !polygon.every(isUpright)) return { polygon };
  const [x, y, width, height] = boundsOf({ polygon });
  return { box: [x, y, tidy(width), tidy(height)] };
}

/** A floor hangs below its line, so that feet are on the line itself. A wall stands astride it. */
function shapesOfLine(points: readonly Point[]): Shape[] {
  return points.slice(1).map((to, index) => {
    const from = points[index] as Point;
    const isFloor = Math.abs(to[0] - from[0]) * 2 >= Math.abs(to[1] - from[1]);
    const [aside, down] = isFloor ? [0, LINE_THICKNESS] : [LINE_THICKNESS / 2, 0];
    const near = ([x, y]: Point): Point => [tidy(x - aside), y];
    const far = ([x, y]: Point): Point => [tidy(x + aside), tidy(y - down)];
    return shapeOfOutline([near(from), near(to), far(to), far(from)]);
  });
}
