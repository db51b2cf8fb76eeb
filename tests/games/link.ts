import { InputError } from '../../src/level/input-error.js';
import { Session } from './session.mjs';

/** Copies of a test game in this process. `tamper` may change an answer, and sees the copy that gave it. */
export function sourceOf(game, level, offers = {}, tamper = (answer, _request, _copy) => answer) {
  return {
    open() {
      const copy = new Session(game, level, offers);
      return {
        hello: tamper(copy.hello, { op: 'hello' }, copy),
        ask: (requests) => requests.map((request) => tamper(copy.answer(request), request, copy)),
        fault: (problem) => new InputError(problem),
        close() {},
      };
    },
  };
}

/** A test game as an `ExternalGame`, with `place` if `offers` has it. */
export function externalOf(game, level, offers = {}) {
  const session = new Session(game, level, offers);
  let state = session.answer({ op: 'reset' });
  const ask = (request) => {
    state = session.answer(request);
  };
  return {
    ...session.hello,
    reset: () => ask({ op: 'reset' }),
    step: (buttons) => ask({ op: 'step', buttons, ticks: 1 }),
    observe: () => state,
    place: offers.place && ((x, y) => ask({ op: 'place', at: [x, y] })),
  };
}
