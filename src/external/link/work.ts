/**
 * A computation that plays a game. It yields what it must wait for: a promise, or other work to be done side by side.
 * So one piece of code serves a game in this process, which answers at once, and one in another, which answers late.
 */
export type Work<Result> = Generator<Promise<unknown> | readonly Work<unknown>[], Result, unknown>;

export function* answerOf<Value>(value: Value | Promise<Value>): Work<Value> {
  return value instanceof Promise ? ((yield value) as Value) : value;
}

export function* together<Result>(works: readonly Work<Result>[]): Work<Result[]> {
  return works.length === 1 ? [yield* works[0] as Work<Result>] : ((yield works) as Result[]);
}

export function runNow<Result>(work: Work<Result>): Result {
  let next = work.next();
  while (!next.done) {
    if (next.value instanceof Promise) throw new Error('A game in this process must answer at once.');
    next = work.next(next.value.map(runNow));
  }
  return next.value;
}

export async function runLater<Result>(work: Work<Result>): Promise<Result> {
  let next = work.next();
  while (!next.done) next = work.next(await (next.value instanceof Promise ? next.value : Promise.all(next.value.map(runLater))));
  return next.value;
}
