import { InputError } from '../../level/input-error.js';

/** The planning that one frame may hold. In simulated ticks it repeats exactly; in milliseconds it suits any machine. */
export type FrameBudget = { readonly ticks: number } | { readonly milliseconds: number };

/** Counts planning against a frame. Work that is not simulation is charged as the ticks that take about as long. */
export class Budget {
  frame = 0;
  /** All that has been spent, in ticks. */
  spent = 0;
  private readonly ticks: number;
  private readonly milliseconds: number;
  private limit: number;
  private deadline: number | undefined;

  constructor(budget: FrameBudget) {
    this.ticks = 'ticks' in budget ? budget.ticks : Infinity;
    this.milliseconds = 'milliseconds' in budget ? budget.milliseconds : Infinity;
    if (!(this.ticks > 0 && this.milliseconds > 0) || !('ticks' in budget || 'milliseconds' in budget))
      throw new InputError(`budget is ${JSON.stringify(budget)}, but must be { ticks } or { milliseconds }, above 0.`);
    this.limit = this.ticks;
  }

  get hasRoom(): boolean {
    if (this.spent >= this.limit) return false;
    if (this.milliseconds === Infinity) return true;
    const now = performance.now();
    this.deadline ??= now + this.milliseconds;
    return now < this.deadline;
  }

  /** What one frame overspent is taken from the next, but never all of it. */
  beginFrame(): void {
    this.frame++;
    this.limit = this.spent + this.ticks - Math.min(this.ticks / 2, Math.max(0, this.spent - this.limit));
    this.deadline = undefined;
  }

  /** Runs some work with half of what is left, so that a long search leaves room for others. */
  share<Result>(work: () => Result): Result {
    const { limit } = this;
    this.limit = (limit + this.spent) / 2;
    const result = work();
    this.limit = limit;
    return result;
  }

  /** Runs some work that is asked for at once. It is counted, but against no frame. */
  waive(work: (budget: Budget) => void): void {
    const [endless, before] = [new Budget({ ticks: Infinity }), this.spent];
    work(endless);
    this.spent += endless.spent;
    this.limit += this.spent - before;
  }
}
