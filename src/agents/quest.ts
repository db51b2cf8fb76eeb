import { pressing } from '../game/pilot.js';
import { simulate } from '../game/simulate.js';
import { budgetOf, type Effort } from '../planner/effort.js';
import type { Foothold } from '../planner/ground/foothold.js';
import type { GraphRequest } from '../planner/map/graph.js';
import type { Objective } from '../planner/search/goals.js';
import type { Search } from '../planner/search/search.js';
import type { Snapshot } from '../sim/world.js';
import { OWN_SEARCH } from '../tuning/bots.js';
import type { Leg } from './legs.js';
import { legsTo, rehearse } from './rehearse.js';
import type { ShadowObserver } from './shadow-observer.js';

/** Setting a search up takes about a tick's time for so many cells of the level. */
const CELLS_PER_TICK = 40;

/** A search of the map's graph from a moment of one actor's. */
export function searchFrom(moment: Snapshot, { graph, map, interacts }: ShadowObserver, request: GraphRequest): Search {
  map.budget.spent += (graph.level.grid.cols * graph.level.grid.rows) / CELLS_PER_TICK;
  return graph.search({ ...request, from: graph.nodeAt(moment), interacts });
}

/**
 * A search from one actor's own state, which proves again what a map holds only for one state, or finds it. It runs
 * in slices while the actor waits. The level does not wait, so a route that comes too late is searched for again, from
 * a moment far enough ahead.
 */
export class Quest {
  private search: Search | undefined;
  private setsOffAt = 0;
  private beganAt = 0;
  private lead = 0;
  private restarts = 0;

  private isOver = false;

  constructor(
    private readonly observer: ShadowObserver,
    private readonly objective: Objective,
    private readonly effort: Effort,
  ) {}

  /** After a failure: the footholds that it got to. */
  get reached(): Foothold[] {
    return this.observer.graph.planning.footholds.all.filter((foothold) => this.search?.nodeAt(foothold));
  }

  /** For how long a failure is believed. Where things move, a short search may only have begun at a bad moment. */
  get framesOfCertainty(): number {
    return this.observer.graph.planning.keepsTime
      ? OWN_SEARCH.leastBelieved + (this.search?.spent ?? 0) / OWN_SEARCH.ticksPerFrameBelieved
      : Infinity;
  }

  /** Call it in each tick, and press nothing until it gives legs. `late` means that no route held long enough to use. */
  advance(): Leg[] | 'pending' | 'failed' | 'late' {
    const { observer } = this;
    const { budget } = observer.map;
    if (!this.isOver) budget.share(() => this.work());
    const found = this.search?.found;
    if (!this.isOver || (found && observer.tick < this.setsOffAt)) return 'pending';
    if (!found) return 'failed';
    const { graph, isExact } = observer;
    const legs = legsTo(found, graph.planning, isExact);
    const isOnTime = observer.tick === this.beganAt || (!isExact && !graph.planning.keepsTime);
    if (isOnTime || rehearse(legs, observer, this.search?.mayHurt ?? false)) {
      graph.addRun(found);
      return legs;
    }
    if (++this.restarts > OWN_SEARCH.mostRestarts) return 'late';
    this.lead = Math.ceil(1.5 * Math.max(this.lead, observer.tick - this.beganAt)) + 2;
    this.search = undefined;
    this.isOver = false;
    return 'pending';
  }

  private work(): void {
    const { graph, map } = this.observer;
    while (!this.isOver && map.budget.hasRoom) {
      this.search ??= this.begin();
      this.isOver = graph.run(this.search, OWN_SEARCH.slice) !== 'paused';
    }
  }

  private begin(): Search {
    const { observer } = this;
    const { standIn, graph, map } = observer;
    const waits: Snapshot[] = [];
    const pilot = pressing(() => (waits.push(standIn.save()) > this.lead ? undefined : 0));
    const { end } = simulate(standIn, { from: observer.moment, pilot, mayHurt: true });
    map.budget.spent += waits.length;
    // If waiting is deadly, it sets off well before that.
    const from = waits[end === 'died' ? waits.length >> 2 : waits.length - 1] as Snapshot;
    this.beganAt = observer.tick;
    this.setsOffAt = from.tick;
    return searchFrom(from, observer, { ...this.objective, budget: budgetOf(graph.planning, this.effort) });
  }
}
