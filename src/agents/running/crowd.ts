import type { Budget } from '../../planner/map/budget.js';
import { CROWD } from '../../tuning/bots.js';

const crowds = new WeakMap<Budget, Crowd>();

/** The running bots of one map. When they are many, they take turns to look ahead, and else use each other's runs. */
export class Crowd {
  private frame = -1;
  private counted = 0;
  private size = 0;
  private freeAt = 0;

  private constructor(private readonly budget: Budget) {}

  static of(budget: Budget): Crowd {
    const crowd = crowds.get(budget) ?? new Crowd(budget);
    crowds.set(budget, crowd);
    return crowd;
  }

  get mayThink(): boolean {
    return this.size <= CROWD.least || this.budget.frame >= this.freeAt;
  }

  /** Each bot calls this once in a frame. */
  count(): void {
    if (this.frame !== this.budget.frame) {
      this.frame = this.budget.frame;
      this.size = this.counted;
      this.counted = 0;
    }
    this.counted++;
  }

  /** Takes the ticks that a bot has just spent on thought. */
  charge(ticks: number): void {
    this.freeAt = this.budget.frame + Math.floor((ticks * this.size) / CROWD.ticksForOne);
  }
}
