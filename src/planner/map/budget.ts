import type { Steps } from '../../game/steps.js';
import { InputError } from '../../level/input-error.js';

/** The planning that one frame may hold. In simulated ticks it repeats exactly; in milliseconds it suits any machine. */
export type FrameBudget = { readonly ticks: number } | { readonly milliseconds: number };

/** What cannot wait, such as a falling body's next button, may go over the budget by this share of it. */
const RESERVE = 0.25;
const SHARE = { idle: 0.5, busy: 0.1 };

/** Counts planning against a frame. Work that is not simulation is charged as the ticks that take about as long. */
export class Budget {
  frame = 0;
  /** All that has been spent, in ticks. */
  spent = 0;
  private readonly ticks: number;
  private readonly milliseconds: number;
  /** What `spent` and the frame's time may get to. */
  private limit: number;
  private timeLimit: number;
  /** The frame's time before the present turn, and when that began to plan. The game's own time between turns is free. */
  private timeBefore = 0;
  private since: number | undefined;
  /** How many shares deep the present work is, and the last frame in which work outside any found no room. */
  private depth = 0;
  private shortAt = -Infinity;

  constructor(budget: FrameBudget) {
    const { ticks, milliseconds }: { ticks?: number; milliseconds?: number } = { ...budget };
    // Text would be joined to what is spent, and not added.
    this.ticks = Number(ticks ?? Infinity);
    this.milliseconds = Number(milliseconds ?? Infinity);
    if (!(this.ticks > 0 && this.milliseconds > 0 && (ticks ?? milliseconds)))
      throw new InputError(`budget is ${JSON.stringify(budget)}, but must be { ticks } or { milliseconds }, above 0.`);
    this.limit = this.ticks;
    this.timeLimit = this.milliseconds;
  }

  get isTimed(): boolean {
    return this.milliseconds < Infinity;
  }

  get hasRoom(): boolean {
    const hasRoom = this.spent < this.limit && (this.timeLimit === Infinity || this.time < this.timeLimit);
    if (!hasRoom && this.depth === 0) this.shortAt = this.frame;
    return hasRoom;
  }

  /** What one frame overspent is taken from the next, but never all of it. */
  beginFrame(): void {
    this.frame++;
    this.limit = this.spent + this.ticks - Math.min(this.ticks / 2, Math.max(0, this.spent - this.limit));
    this.timeBefore = 0;
    this.since = undefined;
  }

  /** Stops the clock when a bot hands back to the game. */
  endTurn(): void {
    if (this.since === undefined) return;
    this.timeBefore = this.time;
    this.since = undefined;
  }

  /** Goes on with some work for as long as there is room. Says whether it is done. */
  advance(steps: Steps): boolean {
    return this.run(steps) !== undefined;
  }

  /** What some work gives, if there is room for all of it. */
  resultOf<Result>(steps: Steps<Result>): Result | undefined {
    return this.run(steps)?.value;
  }

  /** Runs some work with a share of what is left, so that a long search leaves room for others: more of it if they lack any. */
  share<Result>(work: () => Result, share = this.frame - this.shortAt > 1 ? SHARE.idle : SHARE.busy): Result {
    const { limit, timeLimit, spent } = this;
    const time = timeLimit === Infinity ? 0 : this.time;
    return this.within(spent + share * (limit - spent), time + share * (timeLimit - time), work);
  }

  /** Runs some work that cannot wait for another frame. */
  urgently<Result>(work: () => Result): Result {
    return this.within(this.limit + RESERVE * this.ticks, this.timeLimit + RESERVE * this.milliseconds, work);
  }

  /** Runs some work that is asked for at once. It is counted, but against no frame. */
  waive(work: (budget: Budget) => void): void {
    const before = this.spent;
    this.endTurn();
    this.within(Infinity, Infinity, () => work(this));
    this.limit += this.spent - before;
  }

  private get time(): number {
    const now = performance.now();
    this.since ??= now;
    return this.timeBefore + now - this.since;
  }

  private run<Result>(steps: Steps<Result>): IteratorReturnResult<Result> | undefined {
    while (this.hasRoom) {
      const turn = steps.next();
      if (turn.done) return turn;
      this.spent += turn.value;
    }
    return undefined;
  }

  private within<Result>(limit: number, timeLimit: number, work: () => Result): Result {
    const [ticks, time] = [this.limit, this.timeLimit];
    this.limit = limit;
    this.timeLimit = timeLimit;
    this.depth++;
    try {
      return work();
    } finally {
      this.depth--;
      this.limit = ticks;
      this.timeLimit = time;
    }
  }
}
