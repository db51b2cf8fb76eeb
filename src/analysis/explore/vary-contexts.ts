import { type Box, type Thing, thingsOf } from '../../level/level.js';
import { sweptBoundsOf } from '../../level/places.js';
import { avoiding } from '../../planner/search/avoiding.js';
import { WANDER } from '../../planner/search/goals.js';
import { EXPLORE } from '../../tuning/analysis.js';
import type { CheckContext } from '../check-context.js';

function wander(checking: CheckContext, avoided: readonly Box[]): void {
  const { graph, planning, thriftyMoves: moves } = checking;
  const search = graph.search({ ...WANDER, moves, costOf: avoiding(planning, avoided), rawInputs: false });
  for (let seen = -1; seen < search.placesSeen && search.spent < checking.budget / 10; ) {
    seen = search.placesSeen;
    if (graph.run(search, checking.allowance(EXPLORE.carelessPatience)) !== 'paused') return;
  }
}

/**
 * Goes where a careless player would: on without each key or pickup, and past every switch. A search for targets
 * takes all that it can, and stops when it has them.
 */
export function varyContexts(checking: CheckContext): void {
  const { level, reach } = checking;
  const locks = new Set(thingsOf(level, 'door').map((index) => level.things[index]?.lock));
  const gains = new Map<string, Thing[]>();
  for (const index of thingsOf(level, 'key', 'pickup')) {
    const thing = level.things[index] as Thing;
    if (!reach.touches.has(index) || (thing.kind === 'key' && !locks.has(thing.lock))) continue;
    const gain = `${thing.kind} ${thing.lock ?? thing.grants}`;
    gains.set(gain, [...(gains.get(gain) ?? []), thing]);
  }
  for (const things of [...gains.values()].slice(0, EXPLORE.mostLeftBehind))
    wander(checking, things.map(sweptBoundsOf));
  if (thingsOf(level, 'switch').length > 0) wander(checking, []);
}
