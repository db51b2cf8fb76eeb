import type { Point } from '../../level/level.js';
import { boundsOf } from '../../level/places.js';
import type { Fields } from '../fields.js';
import { frameOfBox, mapContour, roundedContour, UNIT_SQUARE } from '../scene/contours.js';
import type { Contour, Frame } from '../scene/scene.js';

/** From an object's own pixels to its layer's: turned clockwise about its position, and moved there. */
export function placementOf(object: Fields, [offsetX, offsetY]: Point): (point: Point) => Point {
  const [left, top] = [offsetX + object.number('x', 0), offsetY + object.number('y', 0)];
  const angle = (object.number('rotation', 0) * Math.PI) / 180;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return ([x, y]) => [left + x * cos - y * sin, top + x * sin + y * cos];
}

/** The outline of an object that is not a tile. A point has a frame of no size, and no contour. */
export function outlineOfObject(object: Fields, offset: Point): { frame: Frame; contours: Contour[] } {
  const place = placementOf(object, offset);
  const contour = contourOf(object);
  const inBounds = frameOfBox(contour ? boundsOf({ polygon: contour.points }) : [0, 0, 0, 0]);
  return { frame: (point) => place(inBounds(point)), contours: contour ? [mapContour(contour, place)] : [] };
}

function contourOf(object: Fields): Contour | undefined {
  for (const key of ['polygon', 'polyline']) {
    if (!object.has(key)) continue;
    const points = object.children(key).map((point): Point => [point.number('x', 0), point.number('y', 0)]);
    return points.length > 1 ? { points, closed: key === 'polygon' } : undefined;
  }
  const [width, height] = [object.number('width', 0), object.number('height', 0)];
  if (object.flag('point', false) || (width === 0 && height === 0)) return undefined;
  if (object.flag('ellipse', false)) return roundedContour([width, height], [width / 2, height / 2]);
  const radius = Math.min(width, height) / 2;
  if (object.flag('capsule', false)) return roundedContour([width, height], [radius, radius]);
  return mapContour(UNIT_SQUARE, frameOfBox([0, 0, width, height]));
}
