import type { BandedSpace } from './banded-space.js';
import type { Area } from './outline.js';
import { joined, partsWithin, type Stretch } from './stretches.js';

/** The parts of a rectangle that a body in `from` can get to without rising. */
export function spreadDown(space: BandedSpace, from: Area, within: Area): Area[] {
  const parts: Area[] = [];
  let entries: Stretch[] = [];
  for (const [band, { bottom, top }] of space.bands.partsOf(within).reverse()) {
    if (band.top > from.bottom) entries.push([from.left, from.right]);
    const ways = joined(entries);
    entries = partsWithin(band.open, within.left, within.right).filter((part) => partsWithin(ways, ...part).length > 0);
    for (const [left, right] of entries) parts.push({ left, right, bottom, top });
    const { exits } = band;
    if (exits) entries = entries.flatMap((part) => partsWithin(exits, ...part));
  }
  return parts;
}
