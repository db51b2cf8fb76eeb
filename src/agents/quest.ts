import { budgetOf, type Effort } from '../planner/effort.js';
import type { Foothold } from '../planner/ground/foothold.js';
import type { Objective } from '../planner/search/goals.js';
import { Search } from '../planner/search/search.js';
import type { Snapshot } from '../sim/world.js';
import type { Observer } from './observer.js';
import { type Leg, legsTo, rehearse } from './script.js';

/** The ticks that a search runs for between looks at the budget. */
const SLICE = 200;
/** Setting a search up takes about a tick's time for so many cells of the level. */
const CELLS_PER_TICK = 40;
/** The share of a search that is spent before damage is considered. */
const UNHURT_SHARE = 0.5;
const MOST_RESTARTS = 5;
const LEAST_CERTAINTY = 60;
const TICKS_PER_FRAME_BELIEVED = 20;

export function searchFrom(from: Snapshot, observer: Observer, objective: Objective): Search {
  const { rules, budget, level } = observer.core;
  budget.spent += (level.grid.cols * level.grid.rows) / CELLS_PER_TICK;
  return new Search(observer.borrowTerrain(), objective, { from, moves: rules.moves, weights: rules.weights });
}

/**
 * A search from one actor's own state, for what a shared map cannot hold: timing, ropes, keys and carried speed. It runs
 * in slices while the actor waits. The level does not wait, so a route that comes too late is searched for again, from
 * a moment far enough ahead.
 */
export class Quest {
  private search: Search | undefined;
  private setsOffAt = 0;
  private beganAt = 0;
  private lead = 0;
  private restarts = 0;
  private mayHurt = false;
  private isOver = false;

  constructor(
    private readonly observer: Observer,
    private readonly objective: Objective,
    private readonly effort: Effort,
  ) {}

  /** After a failure: the footholds that it got to. */
  get reached(): Foothold[] {
    return this.observer.version.planning.footholds.all.filter((foothold) => this.search?.nodeAt(foothold));
  }

  /** For how long a failure is believed. Where things move, a short search may only have begun at a bad moment. */
  get framesOfCertainty(): number {
    return this.observer.version.keepsTime
      ? LEAST_CERTAINTY + (this.search?.spent ?? 0) / TICKS_PER_FRAME_BELIEVED
      : Infinity;
  }

  /** Call it in each tick, and press nothing until it gives legs. `late` means that no route held long enough to use. */
  advance(): Leg[] | 'pending' | 'failed' | 'late' {
    const { observer } = this;
    const { budget } = observer.core;
    if (!this.isOver) budget.share(() => this.work());
    const found = this.search?.goals.found;
    if (!this.isOver || (found && observer.tick < this.setsOffAt)) return 'pending';
    if (!found) return 'failed';
    const { version, isExact } = observer;
    const legs = legsTo(found, version.planning, isExact);
    const isOnTime = observer.tick === this.beganAt || (!isExact && !version.keepsTime);
    if (isOnTime || rehearse(legs, observer, this.mayHurt)) return legs;
    if (++this.restarts > MOST_RESTARTS) return 'late';
    this.lead = Math.ceil(1.5 * Math.max(this.lead, observer.tick - this.beganAt)) + 2;
    this.search = undefined;
    this.isOver = this.mayHurt = false;
    return 'pending';
  }

  private work(): void {
    const { budget } = this.observer.core;
    if (!budget.hasRoom) return;
    const planning = this.observer.borrowTerrain();
    this.search ??= this.begin();
    const { search } = this;
    const whole = budgetOf(planning, this.effort);
    const maySurvive = planning.level.things.some(({ damage = Infinity }) => damage < this.observer.state.health);
    do {
      const before = search.spent;
      const status = search.run(SLICE);
      budget.spent += search.spent - before + 1;
      const isSpent =
        status === 'exhausted' || search.spent >= (maySurvive && !this.mayHurt ? UNHURT_SHARE : 1) * whole;
      if (status !== 'met' && isSpent && maySurvive && !this.mayHurt) {
        this.mayHurt = true;
        search.allowDamage();
      } else this.isOver = status === 'met' || isSpent;
    } while (!this.isOver && budget.hasRoom);
  }

  private begin(): Search {
    const { observer } = this;
    const { world } = observer.borrowTerrain();
    world.restore(observer.moment);
    let from = world.snapshot();
    // If waiting is deadly, it sets off well before that.
    const waits = [from];
    for (let tick = 0; tick < this.lead && world.player.state.deaths === observer.state.deaths; tick++) {
      world.step();
      waits.push(world.snapshot());
    }
    observer.core.budget.spent += waits.length;
    from = waits[
      world.player.state.deaths === observer.state.deaths ? waits.length - 1 : waits.length >> 2
    ] as Snapshot;
    this.beganAt = observer.tick;
    this.setsOffAt = from.tick;
    return searchFrom(from, observer, this.objective);
  }
}
