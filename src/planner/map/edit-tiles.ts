import { kindOf } from '../../level/kinds.js';
import { type Box, isMoving, type Level, type Thing } from '../../level/level.js';
import { boundsOf } from '../../level/places.js';
import { clipToBand } from '../../level/polygon.js';
import type { TileKind } from '../../level/tile-kind.js';

/** Slivers thinner than this, such as the skin round a harmful solid, go with the tile. */
const SLIVER = 0.06;
const FAR = 1e9;

function isTerrain(thing: Thing): boolean {
  return !isMoving(thing) && !kindOf(thing).acts && thing.kind !== 'enemy';
}

/** What is left of a thing on each side of a cell. */
function around(thing: Thing, [left, bottom]: Box): Thing[] {
  const [x, y, width, height] = boundsOf(thing);
  const [right, top] = [left + 1, bottom + 1];
  if (Math.min(x + width, right) - Math.max(x, left) < SLIVER) return [thing];
  if (Math.min(y + height, top) - Math.max(y, bottom) < SLIVER) return [thing];
  const sides = [
    [-FAR, -FAR, FAR, bottom],
    [-FAR, top, FAR, FAR],
    [-FAR, bottom, left, top],
    [right, bottom, FAR, top],
  ] as const;
  return sides.flatMap(([minX, minY, maxX, maxY]): Thing[] => {
    const [fromX, fromY] = [Math.max(x, minX), Math.max(y, minY)];
    const box: Box = [fromX, fromY, Math.min(x + width, maxX) - fromX, Math.min(y + height, maxY) - fromY];
    if (box[2] < SLIVER || box[3] < SLIVER) return [];
    if (thing.box) return [{ ...thing, box }];
    const polygon = clipToBand(clipToBand(thing.polygon, 0, minX, maxX), 1, minY, maxY);
    const [, , across, up] = polygon.length < 3 ? [0, 0, 0, 0] : boundsOf({ polygon });
    return across < SLIVER || up < SLIVER ? [] : [{ ...thing, polygon }];
  });
}

/** A copy of a level in which one cell's still terrain is replaced. Coins, goals and movers stay. */
export function withTile(level: Level, cell: Box, kind: TileKind): Level {
  const things = level.things.flatMap((thing) => (isTerrain(thing) ? around(thing, cell) : [thing]));
  if (kind !== 'empty') things.push({ kind, box: cell });
  return { ...level, things };
}
