import type { Thing } from '../../level/level.js';
import { boundsOf, sweptBoundsOf } from '../../level/places.js';
import type { BotMap } from '../../planner/map/bot-map.js';
import type { Sighting } from '../sighting.js';

/** The things of a level that the game reports as well. The map must not plan by their timetable. */
export class Claims {
  private readonly things = new Set<object>();

  constructor(private readonly map: BotMap) {}

  has(thing: object): boolean {
    return this.things.has(thing);
  }

  /** Takes out the thing that begins nearest, of those that could be where something is seen, and are its size within `alike`. */
  take({ x, y, width, height }: Sighting, alike: number, accepts: (thing: Thing) => boolean): Thing | undefined {
    let [best, least]: [Thing | undefined, number] = [undefined, Infinity];
    for (const thing of this.map.graph.level.things) {
      if (!accepts(thing) || this.has(thing)) continue;
      const [restX, restY, across, up] = boundsOf(thing);
      const [left, bottom, wide, high] = sweptBoundsOf(thing);
      const outside = Math.max(
        left - x + width / 2,
        x + width / 2 - left - wide,
        bottom - y,
        y + height - bottom - high,
      );
      const apart = Math.hypot(restX + across / 2 - x, restY - y);
      if (Math.max(outside, Math.abs(across - width), Math.abs(up - height)) < alike && apart < least)
        [best, least] = [thing, apart];
    }
    if (!best) return undefined;
    this.things.add(best);
    this.map.drop?.(best);
    return best;
  }
}
