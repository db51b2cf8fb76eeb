/** Work that can be put down after any step. Each yields what it cost, as the simulated ticks that take about as long. */
export type Steps<Result = void> = Generator<number, Result, undefined>;

/** Does all of some work at once. */
export function finish<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const turn = steps.next();
    if (turn.done) return turn.value;
  }
}
