import type { Move, PlanAction, Situation } from '../plan-action.js';

/** Gives an action as it should be tried, or nothing to leave it out. */
type Amend = (action: PlanAction, from: Situation) => PlanAction | undefined;

export function doubted(action: PlanAction, doubt: number): PlanAction {
  return { ...action, doubt: (action.doubt ?? 0) + doubt };
}

function* amendAll(actions: Iterator<PlanAction>, from: Situation, amend: Amend): Generator<PlanAction> {
  for (let next = actions.next(); !next.done; next = actions.next()) {
    const amended = amend(next.value, from);
    if (amended) yield amended;
  }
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
