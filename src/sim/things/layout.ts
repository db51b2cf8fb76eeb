import Flatbush from 'flatbush';
import { finish, type Steps } from '../../game/steps.js';
import type { Level } from '../../level/level.js';
import { boundsOf, rangeOf } from '../../level/places.js';
import { type Collider, collidersOf } from './collider.js';
import { Travel } from './travel.js';

/** Up to this many colliders, looking at each is quicker than building an index and sorting what it finds. */
const FEW = 200;

/** What all worlds of one level can share: its colliders before any move, and where each can ever be. */
export class Layout {
  readonly colliders: readonly Collider[];
  readonly travels: readonly (Travel | undefined)[];
  /** Left, bottom, right and top of each collider's range. */
  private readonly ranges: number[] = [];
  private readonly index: Flatbush | undefined;
  /** The colliders before this id are in the index. The level's edges come last, and are too large for it. */
  private readonly indexed: number;

  constructor(level: Level, colliders: readonly Collider[]) {
    this.colliders = colliders;
    this.travels = colliders.map((collider) => (collider.moves ? new Travel(collider.thing) : undefined));
    for (const collider of colliders) {
      if (collider.moves) {
        const [x, y, width, height] = rangeOf(level, collider.thing);
        // The sensor of what is struck hangs below it.
        this.ranges.push(x, Math.min(y, y + collider.minY - boundsOf(collider.thing)[1]), x + width, y + height);
      } else this.ranges.push(collider.minX, collider.minY, collider.maxX, collider.maxY);
    }
    this.indexed = colliders.length > FEW ? colliders.findLastIndex((collider) => !collider.isEdge) + 1 : 0;
    this.index = this.indexed > 0 ? this.makeIndex() : undefined;
  }

  /** The ids of the colliders that can ever be in a rectangle, in order. */
  search(minX: number, minY: number, maxX: number, maxY: number): number[] {
    const { ranges } = this;
    const ids = this.index?.search(minX, minY, maxX, maxY).sort((a, b) => a - b) ?? [];
    for (let at = 4 * this.indexed; at < ranges.length; at += 4) {
      if ((ranges[at] as number) > maxX || (ranges[at + 2] as number) < minX) continue;
      if ((ranges[at + 1] as number) <= maxY && (ranges[at + 3] as number) >= minY) ids.push(at >> 2);
    }
    return ids;
  }

  private makeIndex(): Flatbush {
    const { ranges } = this;
    const index = new Flatbush(this.indexed);
    for (let at = 0; at < 4 * this.indexed; at += 4) {
      index.add(ranges[at] as number, ranges[at + 1] as number, ranges[at + 2], ranges[at + 3]);
    }
    index.finish();
    return index;
  }
}

const layouts = new WeakMap<Level, Layout>();

/** Made once for each `Level` object, which is never altered. */
export function layoutOf(level: Level): Layout {
  return layouts.get(level) ?? finish(layOut(level));
}

export function* layOut(level: Level): Steps<Layout> {
  const colliders = yield* collidersOf(level);
  const layout = layouts.get(level) ?? new Layout(level, colliders);
  layouts.set(level, layout);
  yield colliders.length / 4;
  return layout;
}
