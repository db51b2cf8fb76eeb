import { THRIFT } from '../../tuning/moves.js';
import type { Spot } from '../flight/spots.js';
import { type Foothold, footholdNear } from '../ground/foothold.js';
import type { Move, PlanAction, Situation } from '../plan-action.js';
import { amendMove, doubted } from './amend.js';
import { leap, leapWith } from './leap.js';
import { walk } from './walk.js';

function putOffRevisit(action: PlanAction, from: Situation): PlanAction {
  return action.to && from.hasReached(action.to) ? doubted(action, THRIFT.lastResort) : action;
}

/** Whether a foothold, or one a short walk from it, has been reached. */
function isAtHand(from: Situation, { platform: { footholds }, index }: Foothold): boolean {
  for (
    let at = Math.max(0, index - THRIFT.shortWalk);
    at <= Math.min(footholds.length - 1, index + THRIFT.shortWalk);
    at++
  )
    if (from.hasReached(footholds[at] as Foothold)) return true;
  return false;
}

/** Puts off a fall with nowhere in mind, and a leap to where walking will soon get. */
function putOffIdleLeap(action: PlanAction, from: Situation): PlanAction {
  if (action.to) return isAtHand(from, action.to) ? doubted(action, THRIFT.idleLeap) : action;
  return action.thing === undefined && from.foothold ? doubted(action, THRIFT.lastResort / 3) : action;
}

/** Most spots in range are on platforms that have been reached, and leaps to those are seldom even thought of. */
const thriftyLeap = leapWith((from, spots) => {
  const [now, afterward]: [Spot[], Spot[]] = [[], []];
  for (const spot of spots) {
    const { platform, collider } = spot;
    const isIdle = platform && collider.isFixed && isAtHand(from, footholdNear(platform, from.state.x));
    (isIdle || collider.kind.harms ? afterward : now).push(spot);
  }
  return [now, THRIFT.idleLeap, afterward];
});

/** A leap plans its own run-up, so most footholds have none to offer that a neighbour has not. */
function isVantage({ foothold, arrivedBy }: Situation): boolean {
  if (!foothold || arrivedBy?.move !== 'walk' || foothold.platform.kind === 'ladder') return true;
  const { index, platform } = foothold;
  return index % THRIFT.stride === 0 || index === platform.footholds.length - 1;
}

/** Some moves, with what seldom finds a new place left for last. */
export const thrifty = (moves: readonly Move[]): Move[] =>
  moves.flatMap((move): Move[] => {
    if (move === walk) return [amendMove(move, putOffRevisit)];
    if (move !== leap) return [move];
    const where = (isWanted: boolean) => (from: Situation) =>
      isVantage(from) === isWanted && (move.applies?.(from) ?? true);
    return [
      { ...amendMove(thriftyLeap, putOffIdleLeap), applies: where(true) },
      { ...move, applies: where(false), doubt: THRIFT.lastResort / 2 },
    ];
  });
