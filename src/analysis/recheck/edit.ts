import type { Box, Level, Thing } from '../../level/level.js';
import { boxOfCell, sweptBoundsOf } from '../../level/places.js';
import { TileMap } from '../../level/tile-map.js';

/** More changed things than this are another level, not an edit. */
const MOST_THINGS = 64;

const isPlainTiles = ({ box, ...traits }: Thing) =>
  box?.every(Number.isInteger) === true && Object.keys(traits).length === 1;

function thingsOnlyIn(level: Level, other: Level): Thing[] {
  const shared = new Set(other.things.map((thing) => JSON.stringify(thing)));
  return level.things.filter((thing) => !shared.has(JSON.stringify(thing)));
}

/** Where two versions of a level differ. Absent if they are too unlike for one's proofs to be of use in the other. */
export function editBetween(before: Level, after: Level): Box[] | undefined {
  const frameOf = ({ grid, edges, start, killY }: Level) => JSON.stringify([grid, edges, start, killY]);
  if (frameOf(before) !== frameOf(after)) return undefined;
  const [gone, added] = [thingsOnlyIn(before, after), thingsOnlyIn(after, before)];
  if (gone.length + added.length > MOST_THINGS) return undefined;

  // One tile splits a long run of them, which has changed only there.
  const { grid } = after;
  const [old, fresh] = [gone, added].map((things) => new TileMap({ grid, things: things.filter(isPlainTiles) })) as [
    TileMap,
    TileMap,
  ];
  const cells = new Map<string, Box>();
  for (const { box, kind } of [...gone, ...added].filter(isPlainTiles)) {
    const [x, y, width, height] = box as Box;
    for (let col = x - grid.x; col < x - grid.x + width; col++) {
      const top = grid.y + grid.rows - y - height;
      for (let row = Math.max(0, top); row < top + height; row++)
        if (old.any(kind, col, row) !== fresh.any(kind, col, row))
          cells.set(`${col} ${row}`, boxOfCell(grid, [col, row]));
    }
  }
  return [...cells.values(), ...[...gone, ...added].filter((thing) => !isPlainTiles(thing)).map(sweptBoundsOf)];
}
