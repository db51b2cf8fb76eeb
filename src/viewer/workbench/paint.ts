import { isFixed } from '../../level/kinds.js';
import { BLOWS, type Box, type Cell, type Level, type Shape, type Thing } from '../../level/level.js';
import { boundsOf, boxOfCell, signedArea } from '../../level/places.js';
import { clipToBand } from '../../level/polygon.js';
import { lookOf } from '../../report/looks.js';
import { convexParts } from '../../sim/geometry/convex.js';

/** What each brush paints, by the name of its look. */
export const BRUSHES = {
  solid: { kind: 'solid' },
  oneWay: { kind: 'oneWay' },
  ladder: { kind: 'ladder' },
  hazard: { kind: 'hazard' },
  spring: { kind: 'spring' },
  water: { kind: 'water' },
  wind: { kind: 'wind', updraft: 8 },
  conveyor: { kind: 'conveyor', belt: 3 },
  hookPoint: { kind: 'hookPoint' },
  crate: { kind: 'solid', pushable: true },
  brittle: { kind: 'solid', breaks: BLOWS },
  empty: undefined,
} as const;
export type Brush = keyof typeof BRUSHES;

export interface Stroke {
  readonly cell: Cell;
  readonly brush: Brush;
}

const SLIVER = 1e-6;
const FAR = 1e9;

function overlap([x, y, width, height]: Box, [left, bottom, across, up]: Box): Box | undefined {
  const [minX, minY] = [Math.max(x, left), Math.max(y, bottom)];
  const size = [Math.min(x + width, left + across) - minX, Math.min(y + height, bottom + up) - minY] as const;
  return Math.min(...size) > SLIVER ? [minX, minY, ...size] : undefined;
}

/** What is left of a shape to the left and right of a cell, and above and below it. */
function around(shape: Shape, [x, y]: Box): Shape[] {
  const regions = [
    [-FAR, x, -FAR, FAR],
    [x + 1, FAR, -FAR, FAR],
    [x, x + 1, y + 1, FAR],
    [x, x + 1, -FAR, y],
  ] as const;
  return regions.flatMap(([minX, maxX, minY, maxY]): Shape[] => {
    if (shape.polygon) {
      const parts = convexParts(shape.polygon).map((part) =>
        clipToBand(clipToBand(part, 0, minX, maxX), 1, minY, maxY),
      );
      return parts.filter((polygon) => Math.abs(signedArea(polygon)) > SLIVER).map((polygon) => ({ polygon }));
    }
    const [left, bottom, width, height] = shape.box;
    const [fromX, fromY] = [Math.max(left, minX), Math.max(bottom, minY)];
    const [across, up] = [Math.min(left + width, maxX) - fromX, Math.min(bottom + height, maxY) - fromY];
    return Math.min(across, up) > SLIVER ? [{ box: [fromX, fromY, across, up] }] : [];
  });
}

function paintedThing(box: Box, brush: Brush): Thing | undefined {
  const traits = BRUSHES[brush];
  return traits && { ...traits, box: brush === 'hazard' ? [box[0], box[1], 1, 0.5] : box };
}

/** The level with the still terrain of one cell replaced. Targets, doors and movers stay. */
export function paintCell(level: Level, { cell, brush }: Stroke): Level {
  const box = boxOfCell(level.grid, cell);
  const things = level.things.flatMap((thing): Thing[] => {
    const isTerrain = isFixed(thing)
      ? thing.kind in BRUSHES
      : !thing.path && ['crate', 'brittle'].includes(lookOf(thing));
    if (!isTerrain || !overlap(boundsOf(thing), box)) return [thing];
    if (thing.pushable) return [];
    const { box: _box, polygon: _polygon, ...traits } = thing;
    return around(thing, box).map((shape) => ({ ...traits, ...shape }));
  });
  const painted = paintedThing(box, brush);
  return { ...level, things: painted ? [...things, painted] : things };
}
