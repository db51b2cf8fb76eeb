import type { Game } from '../../game/game.js';
import { type HeldInput, NO_INPUT } from '../../game/input.js';
import type { Pilot } from '../../game/pilot.js';
import { type Outcome, simulate, type Trial } from '../../game/simulate.js';
import type { Search } from '../search/search.js';
import { type Beat, inPieces, type Play, played } from './beat.js';
import { type Hold, holdAfter, holdsTo, isLanding } from './hold.js';
import { leewayOf } from './leeway.js';
import { HUMAN, type Retraced } from './retrace.js';

export interface SteadyRequest<S> {
  readonly game: Game<S>;
  /** A new search for one thing. Its first node is the `start`. */
  readonly search: Search<S>;
  readonly start: Beat<S>;
  /** The known route, by which a hard spot is named. */
  readonly inputs: readonly HeldInput[];
  play(play: Play<S>): readonly Beat<S>[];
  /** Counts the ticks of trials, and says whether any are left. */
  spend(ticks: number): boolean;
}

const cellOf = ({ x, y, key }: Beat<unknown>): string => `${Math.floor(x)} ${Math.floor(y)} ${key}`;

/** The last footing of a known route that is among some cells, and its next landing. */
function hardSpotOf<S>(known: readonly Beat<S>[], reached: ReadonlySet<string>): Retraced<S> {
  const isFooted = ({ stands, clings }: Beat<S>) => stands && !clings;
  const at = Math.max(
    0,
    known.findLastIndex((beat) => isFooted(beat) && reached.has(cellOf(beat))),
  );
  const landing = known.find((beat, i) => i > at && isFooted(beat) && !isFooted(known[i - 1] as Beat<S>));
  return { from: known[at] as Beat<S>, to: landing ?? (known.at(-1) as Beat<S>) };
}

/** A pilot whose buttons change no sooner than a person's. It goes on from the buttons of an earlier hold. */
function steadied(pilot: Pilot, { buttons, aim, held }: Hold<unknown>): Pilot {
  return {
    steer(state, input) {
      const progress = pilot.steer(state, input);
      if (held >= HUMAN.input && input.buttons !== buttons) [buttons, aim, held] = [input.buttons, input.aim, 0];
      held++;
      input.buttons = buttons;
      input.aim = aim;
      return progress;
    },
  };
}

/**
 * The planner's own search, played with a person's hands: no input is short, and an action fails if it lands by a
 * narrow window. So it rides, swings and scales walls as the planner does, if with more changes of buttons than `retrace`.
 */
export function steadySearch<S extends object>(request: SteadyRequest<S>): Retraced<S> {
  const { game, search, start, play, spend } = request;
  const first = {
    ...NO_INPUT,
    beat: start,
    parent: undefined,
    at: 0,
    left: 0,
    cost: 0,
    held: Infinity,
    window: HUMAN.wide,
  };
  const ends = new WeakMap<S, Hold<S>>([[start.moment, first]]);
  const reached = new Set<string>();
  let found: Hold<S> | undefined;

  const measured = (from: Hold<S>, inputs: readonly HeldInput[]): Hold<S> | undefined => {
    const pieces = inPieces(inputs, HUMAN.input);
    let hold = from;
    for (const [at, beat] of play({ from: from.beat, inputs: pieces }).entries()) {
      hold = holdAfter(hold, pieces[at] as HeldInput, beat);
      if (beat.fate === 'lost' || (beat.fate === 'there' && hold.held < HUMAN.input)) return undefined;
      if (!isLanding(hold)) continue;
      const window = played(leewayOf(hold, HUMAN.window, HUMAN.wide), play);
      if (window < HUMAN.window) return undefined;
      hold = { ...hold, window: Math.min(window, hold.window) };
    }
    return hold;
  };
  const answer = (trial: Trial<S>): Outcome<S> => {
    const from = ends.get(trial.from as S) as Hold<S>;
    const { end, ticks, touches } = simulate(game, { ...trial, pilot: steadied(trial.pilot, from) });
    const arrival = touches[0]?.[1] ?? end;
    const hold = typeof arrival === 'string' ? undefined : measured(from, arrival.inputs);
    if (hold?.beat.fate === 'there') found ??= hold;
    if (hold?.beat.stands) reached.add(cellOf(hold.beat));
    if (hold && typeof end !== 'string') ends.set(end.saved, hold);
    return { end: hold || typeof end === 'string' ? end : 'failed', ticks, touches: [] };
  };

  const work = search.trials();
  for (let [turn, spent] = [work.next(), 0]; !turn.done && spend(search.spent - spent); ) {
    spent = search.spent;
    const outcomes = turn.value.map(answer);
    if (found) break;
    turn = work.next(outcomes);
  }
  if (found) return { holds: holdsTo(found) };
  return hardSpotOf([start, ...play({ from: start, inputs: inPieces(request.inputs, HUMAN.input) })], reached);
}
