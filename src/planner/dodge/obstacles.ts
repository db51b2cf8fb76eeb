import { isPresent } from '../../level/level-state.js';
import { boundsOf } from '../../level/places.js';
import type { Collider } from '../../sim/things/collider.js';
import type { Bounds } from '../ground/box-index.js';
import type { Situation } from '../plan-action.js';

/** A piece, and where the middle of the feet must not be while it is where it began. */
interface Obstacle {
  readonly collider: Collider;
  readonly minX: number;
  readonly minY: number;
  readonly maxX: number;
  readonly maxY: number;
}

/** In tiles. Forecasts are a little off, and what harms reaches a little way out. */
const BERTH = 0.05;

export const isHarmful = ({ kind, role }: Collider): boolean => kind.harms === true && role === 'sensor';

/** A forecast of the pieces that a body has to keep clear of, each as a box. It only guides: the physics proves. */
export class Obstacles {
  private readonly all: Obstacle[] = [];

  constructor(
    private readonly from: Situation,
    bounds: Bounds,
    isInTheWay: (collider: Collider) => boolean,
  ) {
    const { geometry, profile } = from.planning;
    const { width, height } = profile.body;
    for (const collider of geometry.search(...bounds)) {
      if (!isInTheWay(collider) || !isPresent(from.level, collider.thing, collider.thingIndex, from.tick)) continue;
      const [x, y, across, up] = boundsOf({ polygon: collider.restCorners });
      // A floor or a roof may be grazed, but a wall would stop the body.
      const [aside, over] = collider.kind.harms ? [BERTH, BERTH] : [0, -BERTH];
      const [minX, maxX] = [x - width / 2 - aside, x + across + width / 2 + aside];
      this.all.push({ collider, minX, maxX, minY: y - height - over, maxY: y + up + over });
    }
  }

  get isEmpty(): boolean {
    return this.all.length === 0;
  }

  /** The spans of x that are barred at a height of the feet, so many ticks from now: each one's two ends in turn. */
  barredAt(feet: number, ticks: number): number[] {
    const { planning, level, tick } = this.from;
    const ends: number[] = [];
    for (const { collider, minX, minY, maxX, maxY } of this.all) {
      const [x, y] = planning.geometry.shiftOf(collider, level, tick + ticks);
      if (feet > minY + y && feet < maxY + y) ends.push(minX + x, maxX + x);
    }
    return ends;
  }
}

export function isBarred(ends: readonly number[], x: number): boolean {
  for (let at = 0; at < ends.length; at += 2) if (x > (ends[at] as number) && x < (ends[at + 1] as number)) return true;
  return false;
}
