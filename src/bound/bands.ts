import type { Area } from './outline.js';
import type { Stretches } from './stretches.js';
import type { Zone } from './zones.js';

/** Heights nearer than this are one. */
export const HAIR = 1e-7;
const COLUMN_WIDTH = 8;
/** More lines than this in a tile's height are thinned out, which only leaves more space open. */
const MOST_LINES_PER_TILE = 16;

/** A level slice of the places where the body's centre can be. */
export interface Band {
  readonly index: number;
  readonly bottom: number;
  readonly top: number;
  /** Where the centre is not certain to be stopped or killed at every height of the band. */
  open: Stretches;
  /** Ledges that a fall out of the band's bottom is certain to end on leave these stretches. */
  exits: Stretches | undefined;
  /** By column. */
  readonly zones: (Zone[] | undefined)[];
}

function thinned(heights: readonly number[]): number[] {
  const distinct = [...new Set(heights)].sort((a, b) => a - b);
  const kept: number[] = [];
  for (const height of distinct) {
    const isCrowded = height - (kept.at(-MOST_LINES_PER_TILE / 2) ?? -Infinity) < 0.5;
    if (height - (kept.at(-1) ?? -Infinity) > (isCrowded ? 1 / MOST_LINES_PER_TILE : HAIR)) kept.push(height);
  }
  return kept;
}

/** The plane from `floor` up, cut at the given heights. The last band has no top. */
export class Bands {
  readonly all: readonly Band[];
  private readonly lastColumn: number;

  constructor(
    floor: number,
    heights: readonly number[],
    private readonly extent: Area,
  ) {
    const lines = thinned([floor, ...heights.filter((height) => height > floor)]);
    this.all = lines.map((bottom, index) => {
      return { index, bottom, top: lines[index + 1] ?? Infinity, open: [], exits: undefined, zones: [] };
    });
    this.lastColumn = Math.floor((extent.right - extent.left) / COLUMN_WIDTH);
  }

  /** The band that holds a height. A line belongs to the band above it. */
  at(y: number): Band {
    let low = 0;
    let high = this.all.length - 1;
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.all[middle] as Band).top <= y + HAIR) low = middle + 1;
      else high = middle;
    }
    return this.all[low] as Band;
  }

  /** The part of an area in each band that it meets. */
  partsOf(area: Area): [Band, Area][] {
    const { left, right } = area;
    return this.between(area.bottom, area.top).map((band) => [
      band,
      { left, right, bottom: Math.max(area.bottom, band.bottom), top: Math.min(area.top, band.top) },
    ]);
  }

  /** The bands that share more than a line with a range of heights, or the one that holds it. */
  between(bottom: number, top: number): Band[] {
    if (top < (this.all[0] as Band).bottom) return [];
    const first = this.at(bottom).index;
    return this.all.slice(first, Math.max(first, this.at(top - 2 * HAIR).index) + 1);
  }

  columnOf(x: number): number {
    return Math.max(0, Math.min(this.lastColumn, Math.floor((x - this.extent.left) / COLUMN_WIDTH)));
  }

  addZone(band: Band, zone: Zone): void {
    for (let column = this.columnOf(zone.left), last = this.columnOf(zone.right); column <= last; column++) {
      const zones = band.zones[column];
      if (zones) zones.push(zone);
      else band.zones[column] = [zone];
    }
  }
}
