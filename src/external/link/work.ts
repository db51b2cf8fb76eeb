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
    let results: unknown[];
    try {
      results = next.value.map(runNow);
    } catch (error) {
      next = work.throw(error);
      continue;
    }
    next = work.next(results);
  }
  return next.value;
}

/** All of it ends before a failure of any is told, so that none goes on with a game that is needed for other work. */
async function allOf(works: readonly Work<unknown>[]): Promise<unknown[]> {
  const results = works.map(runLater);
  await Promise.allSettled(results);
  return Promise.all(results);
}

export async function runLater<Result>(work: Work<Result>): Promise<Result> {
  let next = work.next();
  while (!next.done) {
    const awaited = next.value instanceof Promise ? next.value : allOf(next.value);
    next = await awaited.then(
      (value) => work.next(value),
      (error) => work.throw(error),
    );
  }
  return next.value;
}
