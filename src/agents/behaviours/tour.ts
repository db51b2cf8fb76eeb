import type { Foothold } from '../../planner/ground/foothold.js';
import type { Navigator } from '../navigator.js';

/** A place with no way back is left until last. */
const NO_RETURN = 1e6;

/** The wanted foothold to go to next: the nearest by the map, of those from which there is a way back if any. */
export function nextStop(
  navigator: Navigator,
  here: Foothold,
  isWanted: (foothold: Foothold) => boolean,
): Foothold | 'no' | 'pending' {
  const { budget } = navigator.observer.map;
  const back = navigator.ways.to(here);
  const score = (foothold: Foothold, cost: number): number =>
    isWanted(foothold) ? cost + (back.costs[foothold.id] === Infinity ? NO_RETURN : 0) : Infinity;
  while (back.refresh(budget)) {
    const stop = navigator.ways.from(here).choose(score, budget);
    if (stop === 'no') return navigator.guide?.beyond(here, isWanted) ?? stop;
    if (stop === 'pending' || back.costs[stop.id] === Infinity) return stop;
    const answer = back.confirm(stop, budget);
    if (answer !== 'no') return answer === 'yes' ? stop : answer;
  }
  return 'pending';
}
