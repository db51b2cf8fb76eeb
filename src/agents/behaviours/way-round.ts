import type { Foothold } from '../../planner/ground/foothold.js';
import type { Flow } from '../../planner/map/flow.js';
import { PACK } from '../../tuning/bots.js';
import type { Navigator } from '../navigator.js';

/**
 * A foothold on a second way to a plan's root that is not much longer than the best. A side trip will not do: the way
 * there and the way on must share a good stretch, on platforms that the best way does not use.
 */
export function wayRound(navigator: Navigator, here: Foothold, plan: Flow): Foothold | 'no' | 'pending' {
  const { budget } = navigator.observer.map;
  const used = new Set([here.platform, ...plan.wayOf(here).map(({ to }) => to.platform)]);
  const best = plan.costs[here.id] as number;
  const longest = PACK.detour.share * best + PACK.detour.ticks;
  const outward = navigator.ways.from(here);
  const totalOf = ({ id }: Foothold) => (outward.costs[id] as number) + (plan.costs[id] as number);
  const via = outward.choose((foothold) => {
    if (!(totalOf(foothold) < longest) || used.has(foothold.platform)) return Infinity;
    let shared = 0;
    for (let edge = outward.edges[foothold.id]; edge && shared < best; edge = outward.edges[edge.from.id]) {
      if (plan.edges[edge.from.id] !== edge || used.has(edge.from.platform)) break;
      shared += edge.cost;
    }
    return shared < PACK.detour.own * best ? Infinity : totalOf(foothold) - shared;
  }, budget);
  if (typeof via === 'string') return via;
  const answer = plan.confirm(via, budget);
  return answer !== 'yes' ? answer : totalOf(via) < longest ? via : 'pending';
}
