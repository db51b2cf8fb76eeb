import { BUILT_IN_MOVES } from '../planner/moves/index.js';
import type { Move, Pilot, PlanAction, Proposal } from '../planner/plan-action.js';
import type { Risks } from './risks.js';

/** The ticks that a wholly cautious player would give to avoid a move with no room at all. */
const RISK_TICKS = 300;
const HARMLESS = 0.1;

/** Flies an action, but reports one that worked only narrowly in place of ending it. */
function watchedPilot(pilot: Pilot, risks: Risks, onRisk: (risk: number) => void): Pilot {
  let [risk, hasBegun, hasFlown] = [0, false, false];
  return {
    steer(state, input) {
      if (hasBegun) risk = Math.max(risk, risks.ofHarm(state));
      hasBegun = true;
      hasFlown ||= state.support < 0;
      const progress = pilot.steer(state, input);
      if (progress !== 'done') return progress;
      if (hasFlown) risk = Math.max(risk, risks.ofLanding(state));
      if (risk < HARMLESS) return progress;
      onRisk(risk);
      return 'failed';
    },
  };
}

/** The planner's moves for a persona: one that passes close to harm or lands at a brink goes back in the queue. */
export function waryMoves(risks: Risks, caution: number): readonly Move[] {
  if (caution === 0) return BUILT_IN_MOVES;

  function wary(proposal: Proposal, offer: (proposal: Proposal) => void): Proposal {
    const watched = (action: PlanAction): PlanAction => ({
      ...action,
      start: () =>
        watchedPilot(action.start(), risks, (risk) =>
          offer({ ...action, doubt: (action.doubt ?? 0) + risk * caution * RISK_TICKS }),
        ),
    });
    if ('start' in proposal) return watched(proposal);
    return {
      next() {
        const next = proposal.next();
        return next.done ? next : { value: watched(next.value) };
      },
    };
  }

  return BUILT_IN_MOVES.map((move) => ({
    ...move,
    propose: (from, offer) => move.propose(from, (proposal) => offer(wary(proposal, offer))),
  }));
}
