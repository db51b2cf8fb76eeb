import type { Game } from '../../game/game.js';
import { type Outcome, type Trial, TrialRun } from '../../game/simulate.js';
import type { Steps } from '../../game/steps.js';
import { SLICE } from '../../tuning/map.js';
import { takeOffsFrom } from '../flight/take-offs.js';
import type { Situation } from '../plan-action.js';
import type { Budget } from './budget.js';

/** `simulate`, but put down wherever the budget runs out. Others may use the game meanwhile. */
export function* playInSlices<S>(game: Game<S>, trial: Trial<S>, budget: Budget): Steps<Outcome<S>> {
  if (trial.from !== undefined) game.restore(trial.from);
  let state = game.observe();
  const run = new TrialRun(trial, state);
  while (run.steer(state)) {
    game.step(run.input);
    budget.spent++;
    state = game.observe();
    if (run.note(state)) {
      const saved = game.save();
      run.keep(saved, game.observe(saved));
    }
    if (run.ticks % SLICE.ticks > 0 || budget.hasRoom) continue;
    const saved = game.save();
    yield 0;
    game.restore(saved);
    state = game.observe();
  }
  if (run.progress !== 'done') return run.outcome();
  const saved = game.save();
  return run.outcome(saved, game.observe(saved));
}

/**
 * Records the arcs that the moves are about to ask for, a flight at a time. A map pays for each family once, even if
 * another map has had it recorded, so that a budget in ticks repeats.
 */
export class ArcRecorder {
  private readonly paid = new Set<number>();
  private work: Steps | undefined;

  constructor(private readonly budget: Budget) {}

  /** Says whether there was room for all that a situation needs. */
  prepare(from: Situation): boolean {
    const { arcs } = from.planning;
    if (this.work && !this.budget.advance(this.work)) return false;
    this.work = arcs.recordFor(() => takeOffsFrom(from), this.paid);
    if (this.work && !this.budget.advance(this.work)) return false;
    this.work = undefined;
    return true;
  }
}
