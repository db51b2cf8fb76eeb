import type { Box } from '../../level/level.js';
import type { Foothold } from '../../planner/ground/foothold.js';
import { BUILT_IN_MOVES } from '../../planner/moves/index.js';
import { leap } from '../../planner/moves/leap.js';
import { walk } from '../../planner/moves/walk.js';
import type { Move, PlanAction, Situation } from '../../planner/plan-action.js';
import type { PlanningContext } from '../../planner/planning-context.js';

/** Gives an action as it should be tried, or nothing to leave it out. */
type Amend = (action: PlanAction, from: Situation) => PlanAction | undefined;

/** Puts an action behind all others, in ticks of the queue, however far into a long level those are. */
const LAST_RESORT = 300_000;
const IDLE_LEAP = 200;
const STRIDE = 5;
const SHORT_WALK = 6;

export function doubted(action: PlanAction, doubt: number): PlanAction {
  return { ...action, doubt: (action.doubt ?? 0) + doubt };
}

function* amendAll(actions: Iterator<PlanAction>, from: Situation, amend: Amend): Generator<PlanAction> {
  for (let next = actions.next(); !next.done; next = actions.next()) {
    const amended = amend(next.value, from);
    if (amended) yield amended;
  }
}

function amendMove(move: Move, amend: Amend): Move {
  return {
    ...move,
    propose: (from, offer) =>
      move.propose(from, (proposal) => {
        const amended = 'start' in proposal ? amend(proposal, from) : amendAll(proposal, from, amend);
        if (amended) offer(amended);
      }),
  };
}

export function amendMoves(amend: Amend, moves = BUILT_IN_MOVES): Move[] {
  return moves.map((move) => amendMove(move, amend));
}

function putOffRevisit(action: PlanAction, from: Situation): PlanAction {
  return action.to && from.hasReached(action.to) ? doubted(action, LAST_RESORT) : action;
}

/** Whether a foothold, or one a short walk from it, has been reached. */
function isAtHand(from: Situation, { platform: { footholds }, index }: Foothold): boolean {
  for (let at = Math.max(0, index - SHORT_WALK); at <= Math.min(footholds.length - 1, index + SHORT_WALK); at++)
    if (from.hasReached(footholds[at] as Foothold)) return true;
  return false;
}

/** Puts off a fall with nowhere in mind, and a leap to where walking will soon get. */
function putOffIdleLeap(action: PlanAction, from: Situation): PlanAction {
  if (action.to) return isAtHand(from, action.to) ? doubted(action, IDLE_LEAP) : action;
  return action.thing === undefined && from.foothold ? doubted(action, LAST_RESORT / 3) : action;
}

/** A leap plans its own run-up, so most footholds have none to offer that a neighbour has not. */
function isVantage({ foothold, arrivedBy }: Situation): boolean {
  if (!foothold || arrivedBy?.move !== 'walk' || foothold.platform.kind === 'ladder') return true;
  const { index, platform } = foothold;
  return index % STRIDE === 0 || index === platform.footholds.length - 1;
}

/** The planner's moves, with what seldom finds a new place left for last. */
export const THRIFTY_MOVES: readonly Move[] = BUILT_IN_MOVES.flatMap((move): Move[] => {
  if (move === walk) return [amendMove(move, putOffRevisit)];
  if (move !== leap) return [move];
  const where = (isWanted: boolean) => (from: Situation) =>
    isVantage(from) === isWanted && (move.applies?.(from) ?? true);
  return [
    { ...amendMove(move, putOffIdleLeap), applies: where(true) },
    { ...move, applies: where(false), doubt: LAST_RESORT / 2 },
  ];
});

/** Moves that give up as soon as the body touches any of some boxes. */
export function movesAround(
  { compiled: { hull } }: PlanningContext,
  boxes: readonly Box[],
  moves = BUILT_IN_MOVES,
): readonly Move[] {
  if (boxes.length === 0) return moves;
  const isInside = (x: number, y: number) =>
    boxes.some(
      ([left, bottom, width, height]) =>
        Math.abs(x - left - width / 2) <= width / 2 + hull.maxX + 0.02 &&
        Math.abs(y - bottom - height / 2) <= height / 2 + hull.maxY + 0.02,
    );
  return amendMoves(
    (action) => ({
      ...action,
      start() {
        const pilot = action.start();
        return { steer: (state, input) => (isInside(state.x, state.y) ? 'failed' : pilot.steer(state, input)) };
      },
    }),
    moves,
  );
}
