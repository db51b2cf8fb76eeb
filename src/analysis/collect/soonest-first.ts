import FlatQueue from 'flatqueue';
import type { Place, Reach } from '../../planner/map/reach.js';
import { lastFooting, type Node } from '../../planner/search/node.js';

const between = ({ state: one }: Node, { state: other }: Node) => Math.hypot(one.x - other.x, one.y - other.y);

/**
 * Touched things by the shortest known way to each, in tiles. The ticks of their routes would not do: those come
 * from searches that go at different paces, which in a long level shuffles things that lie far apart.
 */
export function soonestFirst(reach: Reach, things: readonly number[]): number[] {
  const arrivals = new Map<Place | undefined, { readonly tiles: number; readonly node: Node }>();
  const queue = new FlatQueue<readonly [Place, number, Node]>();
  const [first] = reach.places;
  if (first) queue.push([first, 0, first.node], 0);
  for (let entry = queue.pop(); entry; entry = queue.pop()) {
    const [place, tiles, node] = entry;
    if (arrivals.has(place)) continue;
    arrivals.set(place, { tiles, node });
    for (const { destination, start, end } of place.exits) {
      const further = tiles + between(node, start) + between(start, end);
      if (typeof destination !== 'number') queue.push([destination, further, end], further);
    }
  }
  const tilesTo = (touch: Node): number => {
    const arrival = arrivals.get(reach.placeOf(lastFooting(touch)));
    return arrival ? arrival.tiles + between(arrival.node, touch) : 0;
  };
  return things
    .map((thing) => ({ thing, tiles: tilesTo(reach.touches.get(thing) as Node) }))
    .sort((one, other) => one.tiles - other.tiles)
    .map(({ thing }) => thing);
}
