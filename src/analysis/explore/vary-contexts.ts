import type { Thing } from '../../level/level.js';
import { sweptBoundsOf } from '../../level/places.js';
import type { Move } from '../../planner/plan-action.js';
import { type CheckContext, thingsOf } from '../check-context.js';
import { movesAround, THRIFTY_MOVES } from './amend-moves.js';
import { Excursion, WANDER } from './excursion.js';

const PATIENCE = 3000;
const MOST_LEFT_BEHIND = 8;

function wander(checking: CheckContext, moves: readonly Move[]): void {
  const excursion = new Excursion(checking, WANDER, { moves, rawInputs: false });
  for (let seen = -1; seen < excursion.placesSeen && excursion.search.spent < checking.budget / 10; ) {
    seen = excursion.placesSeen;
    if (excursion.run(checking.allowance(PATIENCE)) !== 'paused') return;
  }
}

/**
 * Goes where a careless player would: on without each key or pickup, and past every switch. A search for targets
 * takes all that it can, and stops when it has them.
 */
export function varyContexts(checking: CheckContext): void {
  const { level, planning, atlas } = checking;
  const locks = new Set(thingsOf(level, 'door').map((index) => level.things[index]?.lock));
  const gains = new Map<string, Thing[]>();
  for (const index of thingsOf(level, 'key', 'pickup')) {
    const thing = level.things[index] as Thing;
    if (!atlas.touches.has(index) || (thing.kind === 'key' && !locks.has(thing.lock))) continue;
    const gain = `${thing.kind} ${thing.lock ?? thing.grants}`;
    gains.set(gain, [...(gains.get(gain) ?? []), thing]);
  }
  for (const things of [...gains.values()].slice(0, MOST_LEFT_BEHIND))
    wander(checking, movesAround(planning, things.map(sweptBoundsOf), THRIFTY_MOVES));
  if (thingsOf(level, 'switch').length > 0) wander(checking, THRIFTY_MOVES);
}
