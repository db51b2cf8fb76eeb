import type { Move, PlanAction, Situation } from '../plan-action.js';

/** Gives an action as it should be tried, or nothing to leave it out. */
type Amend = (action: PlanAction, from: Situation) => PlanAction | undefined;

/** Spelt out, because a spread of actions of many shapes is slow. */
export function doubted(action: PlanAction, more: number): PlanAction {
  if (more === 0) return action;
  const { move, ticks, x, y, vx, to, thing, doubt = 0, weight, habit, revisits } = action;
  return { move, ticks, x, y, vx, to, thing, doubt: doubt + more, weight, habit, revisits, start: action.start };
}

function amendAll(actions: Iterator<PlanAction>, from: Situation, amend: Amend): Iterator<PlanAction> {
  return {
    next() {
      for (let next = actions.next(); !next.done; next = actions.next()) {
        const value = amend(next.value, from);
        if (value) return { done: false, value };
      }
      return { done: true, value: undefined };
    },
  };
}

export function amendMove(move: Move, amend: Amend): Move {
  return {
    ...move,
    propose: (from, offer) =>
      move.propose(from, (proposal) => {
        const amended = 'start' in proposal ? amend(proposal, from) : amendAll(proposal, from, amend);
        if (amended) offer(amended);
      }),
  };
}

export function amendMoves(amend: Amend, moves: readonly Move[]): Move[] {
  return moves.map((move) => amendMove(move, amend));
}
