import type { HeldInput } from '../game/input.js';
import { record } from '../game/input.js';
import { type Copy, chainTo, inputsOf, isSameState, type Moment } from './link/copy.js';
import type { Session } from './link/session.js';
import type { Work } from './link/work.js';

/** Plays a route as it is reported, and holds the game to what it did before wherever the input changes. */
function* playAgain(session: Session, copy: Copy, last: Moment, stops: ReadonlySet<Moment>): Work<void> {
  const chain = chainTo(last);
  const inputs: HeldInput[] = [];
  const expected: Moment[] = [];
  for (const moment of chain) {
    if (stops.has(moment.parent as Moment)) inputs.push(moment.input);
    else record(inputs, moment.input, moment.input.ticks);
    expected[inputs.length - 1] = moment;
  }
  const found = yield* copy.play(chain[0]?.parent ?? last, inputs);
  for (const [index, moment] of expected.entries()) {
    const again = found[index] ?? (found.at(-1) as Moment);
    const { got = [], hurt } = again.state;
    const hasAll = (moment.state.got ?? []).every((id) => got.includes(id)) && hurt === moment.state.hurt;
    if (!hasAll || again.tick !== moment.tick || !isSameState(again.state, moment.state))
      return session.onStray(moment, again.state, copy.link);
  }
}

/** A slip may be the fault of a saved state alone. If two runs from the reset differ too, it is the game's. */
function* playTwice(session: Session, copy: Copy, slip: Moment): Work<void> {
  const inputs = inputsOf(chainTo(slip));
  const first = (yield* copy.play(yield* copy.reset(), inputs)).at(-1);
  const second = (yield* copy.play(yield* copy.reset(), inputs)).at(-1);
  if (first && second && !isSameState(first.state, second.state)) session.onStray(first, second.state, copy.link);
}

/** Plays the way to each moment from the reset in a new copy. One that lies on the way to another shares its run. */
export function* prove(session: Session, moments: readonly Moment[]): Work<void> {
  const stops = new Set(moments);
  const covered = new Set<Moment>();
  const ends = [...stops]
    .sort((one, other) => other.tick - one.tick)
    .filter((last) => {
      if (covered.has(last)) return false;
      for (const moment of chainTo(last)) covered.add(moment);
      return true;
    });
  for (const slip of session.slips) yield* playTwice(session, session.first, slip);
  yield* session.inNewCopies(ends, (last, copy) => playAgain(session, copy, last, stops));
}
