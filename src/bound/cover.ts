import type { Point } from '../level/level.js';
import { clamp } from '../sim/geometry/trig.js';
import { type Band, type Bands, HAIR } from './bands.js';
import type { Area } from './outline.js';
import { firstFrom, joined, type Stretch, type Stretches } from './stretches.js';

/** Stretches of one band, from its bottom up to one height. */
interface Layer {
  readonly top: number;
  readonly stretches: Stretches;
}

/** Places where a flood has had the body's centre. */
export class Cover {
  /** By band, flat: left, right, top. */
  private readonly marks: (number[] | undefined)[] = [];
  private readonly layers: (Layer[] | undefined)[] = [];

  constructor(private readonly bands: Bands) {}

  add({ index }: Band, left: number, right: number, top: number): void {
    const marks = this.marks[index];
    this.layers[index] = undefined;
    if (!marks) {
      this.marks[index] = [left, right, top];
      return;
    }
    const last = marks.length - 3;
    if (marks[last + 2] === top && left <= (marks[last + 1] as number) && right >= (marks[last] as number)) {
      marks[last] = Math.min(left, marks[last] as number);
      marks[last + 1] = Math.max(right, marks[last + 1] as number);
    } else marks.push(left, right, top);
  }

  /** Whether it holds a place strictly inside an area. */
  enters({ left, right, bottom, top }: Area): boolean {
    return this.bands.between(bottom, top).some((band) =>
      this.layersOf(band).some(({ top: reached, stretches }) => {
        return reached > bottom && (stretches[firstFrom(stretches, left + HAIR)] ?? Infinity) < right - HAIR;
      }),
    );
  }

  /** Its nearest place to an area. */
  nearestTo(area: Area): Point | undefined {
    let nearest: Point | undefined;
    let least = Infinity;
    const [middleX, middleY] = [(area.left + area.right) / 2, (area.bottom + area.top) / 2];
    for (const band of this.bands.all) {
      if (Math.max(band.bottom - area.top, area.bottom - band.top) >= least) continue;
      for (const { top, stretches } of this.layersOf(band)) {
        const y = clamp(middleY, band.bottom, top);
        const next = firstFrom(stretches, middleX);
        for (let at = Math.max(0, next - 2); at <= next && at < stretches.length; at += 2) {
          const x = clamp(middleX, stretches[at] as number, stretches[at + 1] as number);
          const distance = Math.hypot(x - clamp(x, area.left, area.right), y - clamp(y, area.bottom, area.top));
          if (distance < least) [nearest, least] = [[x, y], distance];
        }
      }
    }
    return nearest;
  }

  private layersOf({ index }: Band): Layer[] {
    const known = this.layers[index];
    if (known) return known;
    const marks = this.marks[index] ?? [];
    const byTop = new Map<number, Stretch[]>();
    for (let at = 0; at < marks.length; at += 3) {
      const stretch: Stretch = [marks[at] as number, marks[at + 1] as number];
      const top = marks[at + 2] as number;
      if (!byTop.get(top)?.push(stretch)) byTop.set(top, [stretch]);
    }
    const layers = [...byTop].map(([top, stretches]) => ({ top, stretches: joined(stretches) }));
    this.layers[index] = layers;
    return layers;
  }
}
