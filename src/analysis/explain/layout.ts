import type { Box, Level } from '../../level/level.js';
import { sweptBoundsOf } from '../../level/places.js';
import { BoxIndex } from '../../planner/ground/box-index.js';

/** Where a part lies in one level. */
export interface Layout {
  readonly boxes: readonly Box[];
  readonly area: number;
  /** The area of its boxes that are thin and have air above and below, as ledges do. */
  readonly afloat: number;
}

/** A meaning that blocks nothing and that no level has, by which a part is found again. */
export const MARK = { role: 'hazard', damage: 0 } as const;
const HAIR = 0.05;

const areaOf = (boxes: readonly Box[]) => boxes.reduce((sum, [, , width, height]) => sum + width * height, 0);

/** Of the part that was read with the `MARK`, if the level can be read so. */
export function layoutOf(level: Level | undefined): Layout {
  const boxes = level?.things.filter(({ damage }) => damage === 0).map(sweptBoundsOf) ?? [];
  if (!level || boxes.length === 0) return { boxes, area: 0, afloat: 0 };
  const { things, grid } = level;
  const all = [...boxes, ...things.filter(({ kind }) => kind === 'solid').map(sweptBoundsOf)];
  const index = new BoxIndex(all, ([x, y, width, height]) => [x, y, x + width, y + height]);
  const isAir = (x: number, y: number) => y > grid.y && index.within(x, y, x, y).length === 0;
  const floats = ([x, y, width, height]: Box) =>
    height <= 1 + HAIR && isAir(x + width / 2, y - HAIR) && isAir(x + width / 2, y + height + HAIR);
  return { boxes, area: areaOf(boxes), afloat: areaOf(boxes.filter(floats)) };
}
