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
