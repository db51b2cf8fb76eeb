import { isTargetKind, type Level, type Point } from '../../level/level.js';
import { boundsOf } from '../../level/places.js';
import type { Foothold } from '../../planner/ground/foothold.js';
import type { PlanningContext } from '../../planner/planning-context.js';

/** What a click means: a target, by its index among the things, or somewhere to stand. */
export type Place = number | Foothold;

/** A foothold above a point counts as this many times as far as one below it, and one to the side as this many. */
const COST = { above: 5, aside: 4, farthest: 40 };

/** Of some places of the feet, the one that a point most likely means: the ground under it, or else the nearest. */
export function nearestBelow<Item>(
  items: readonly Item[],
  feetOf: (item: Item) => Point,
  [x, y]: Point,
): Item | undefined {
  let [best, least]: [Item | undefined, number] = [undefined, COST.farthest];
  for (const item of items) {
    const [footX, footY] = feetOf(item);
    const cost = COST.aside * Math.abs(footX - x) + (footY > y ? COST.above * (footY - y) : y - footY);
    if (cost < least) [best, least] = [item, cost];
  }
  return best;
}

function targetAt({ things }: Level, [x, y]: Point): number {
  return things.findIndex((thing) => {
    const [left, bottom, width, height] = boundsOf(thing);
    return isTargetKind(thing.kind) && x >= left && x <= left + width && y >= bottom && y <= bottom + height;
  });
}

export function footholdAt({ footholds }: PlanningContext, point: Point): Foothold | undefined {
  return nearestBelow(footholds.lasting, ({ x, y }) => [x, y], point);
}

export function placeAt(planning: PlanningContext, point: Point): Place | undefined {
  const thing = targetAt(planning.level, point);
  return thing >= 0 ? thing : footholdAt(planning, point);
}

export function objectiveOf(place: Place) {
  return { until: 'any', ...(typeof place === 'number' ? { things: [place] } : { footholds: [place] }) } as const;
}
