import { isFixed, kindOf } from '../../level/kinds.js';
import type { Box, Thing } from '../../level/level.js';

const HAIR = 1e-6;
/** The thickness of the one-way that covers a hole. */
const LID = 0.25;

type Boxed = Thing & { readonly box: Box };

const isFloor = (thing: Thing): thing is Boxed =>
  thing.kind === 'solid' && thing.box !== undefined && isFixed(thing) && !thing.outside;

/** The ranges of height that solids fill right across a ladder's middle, from the lowest. */
function floorsAcross(solids: readonly Boxed[], middle: number): [bottom: number, top: number][] {
  const floors: [number, number][] = [];
  const crossed = solids.filter(({ box: [x, , width] }) => x <= middle && middle < x + width);
  for (const { box } of crossed.sort((a, b) => a.box[1] - b.box[1])) {
    const last = floors.at(-1);
    if (last && box[1] <= last[1] + HAIR) last[1] = Math.max(last[1], box[1] + box[3]);
    else floors.push([box[1], box[1] + box[3]]);
  }
  return floors;
}

function cut(thing: Thing, [left, bottom, across, up]: Box): Thing[] {
  if (!isFloor(thing)) return [thing];
  const [x, y, width, height] = thing.box;
  const [west, east] = [Math.max(x, left), Math.min(x + width, left + across)];
  const [south, north] = [Math.max(y, bottom), Math.min(y + height, bottom + up)];
  if (east - west < HAIR || north - south < HAIR) return [thing];
  const rest: Box[] = [
    [x, y, west - x, height],
    [east, y, x + width - east, height],
    [west, y, east - west, south - y],
    [west, north, east - west, y + height - north],
  ];
  return rest.filter((box) => box[2] > HAIR && box[3] > HAIR).map((box) => ({ ...thing, box }));
}

/**
 * Opens every floor up to `thickest` that a ladder runs through or ends under: the ladder goes on to its top, and a
 * one-way covers the hole. The floor that a ladder stands on or in stays whole.
 */
export function pierceFloors(things: readonly Thing[], thickest: number): Thing[] {
  let pierced = [...things];
  for (const ladder of things) {
    if (!kindOf(ladder).isClimbed || !ladder.box || !isFixed(ladder)) continue;
    const [x, y, width, height] = ladder.box;
    for (const [bottom, top] of floorsAcross(pierced.filter(isFloor), x + width / 2)) {
      if (bottom <= y + HAIR || bottom > y + height + HAIR || top - bottom > thickest + HAIR) continue;
      const hole: Box = [x, bottom, width, top - bottom];
      const lid = Math.min(LID, top - bottom);
      pierced = pierced.flatMap((thing) => cut(thing, hole));
      if (top > y + height + HAIR) pierced.push({ ...ladder, box: [x, y + height, width, top - y - height] });
      pierced.push({ kind: 'oneWay', box: [x, top - lid, width, lid] });
    }
  }
  return pierced;
}
