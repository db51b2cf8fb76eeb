import { pressing } from '../game/pilot.js';
import type { Steps } from '../game/steps.js';
import { budgetOf, type Effort } from '../planner/effort.js';
import type { Foothold } from '../planner/ground/foothold.js';
import type { Graph } from '../planner/map/graph.js';
import { playInSlices } from '../planner/map/slices.js';
import type { Objective } from '../planner/search/goals.js';
import type { Search } from '../planner/search/search.js';
import type { Snapshot } from '../sim/world.js';
import { OWN_SEARCH } from '../tuning/bots.js';
import type { Leg } from './legs.js';
import { type Check, legsTo, rehearsal } from './rehearse.js';
import type { ShadowObserver } from './shadow-observer.js';

/** How far the actor may be from where a route begins, in tiles. */
const ASTRAY = { exact: 1e-9, steered: 0.3 };

/**
 * A search from one actor's own state, which proves again what a map holds only for one state, or finds it. It runs
 * in slices while the actor waits. The level does not wait, so a route that comes too late is rehearsed, or else
 * searched for again, from a moment far enough ahead.
 */
export class Quest {
  /** The latest search that has ended, and the graph that it was of. */
  searched: { readonly search: Search; readonly graph: Graph } | undefined;
  /** The one that its objective is of. */
  private readonly graph: Graph;
  private work: Steps | undefined;
  private isOver = false;
  private readonly searches = { lead: 0, count: 0 };
  private readonly rehearsals = { lead: 0, count: 0 };
  /** The search or rehearsal under way: which it is, when it began, and the moment that it is from. */
  private kind = this.searches;
  private beganAt: number;
  private start: { readonly graph: Graph; readonly moment: Snapshot } | undefined;

  /** Some `legs` may be given that are worth a rehearsal before any search. */
  constructor(
    private readonly observer: ShadowObserver,
    private readonly objective: Objective,
    private readonly effort: Effort,
    private legs?: Leg[],
    private check: Check = {},
  ) {
    this.beganAt = observer.tick;
    this.graph = observer.graph;
  }

  get isSlow(): boolean {
    return this.kind === this.searches && !this.isOver && this.observer.tick - this.beganAt > OWN_SEARCH.slowAfter;
  }

  /** After a failure: the footholds that it got to. */
  get reached(): Foothold[] {
    const { search, graph } = this.searched ?? {};
    const { lookup } = this.observer.graph;
    const reached = graph?.planning.footholds.all.filter((foothold) => search?.nodeAt(foothold)) ?? [];
    return graph === this.observer.graph ? reached : reached.flatMap((foothold) => lookup.at(foothold) ?? []);
  }

  /** For how long a failure is believed. Where things move or have changed, the search may only have begun at a bad moment. */
  get framesOfCertainty(): number {
    const { graph } = this.observer;
    return graph.planning.keepsTime || graph !== this.searched?.graph
      ? OWN_SEARCH.leastBelieved + (this.searched?.search.spent ?? 0) / OWN_SEARCH.ticksPerFrameBelieved
      : Infinity;
  }

  /**
   * Call it in each tick, and press nothing until it gives legs. `late` means that no route held long enough to use, and
   * `outdated` that it would have to search again for footholds that a change of tiles has replaced.
   */
  advance(): Leg[] | 'pending' | 'failed' | 'late' | 'outdated' {
    const { observer } = this;
    const { budget } = observer.map;
    for (;;) {
      if (!this.start && !this.legs && this.graph !== observer.graph) return 'outdated';
      this.work ??= this.attempt();
      this.isOver ||= budget.share(() => budget.advance(this.work as Steps));
      const { legs, kind, start } = this;
      if (!this.isOver || !start || (legs && observer.tick < start.moment.tick)) return 'pending';
      if (!legs && kind === this.searches) return 'failed';
      if (legs && this.isInTime(start.graph, start.moment)) return legs;
      if (legs) {
        if (++kind.count > OWN_SEARCH.mostRestarts) return 'late';
        kind.lead = Math.ceil(1.5 * Math.max(kind.lead, observer.tick - this.beganAt)) + 2;
      }
      this.work = this.start = undefined;
      this.isOver = false;
    }
  }

  /** The rest of the search under way, for when the actor will wait no longer. */
  *remainder(): Steps {
    if (this.work) yield* this.work;
  }

  private isInTime(graph: Graph, moment: Snapshot): boolean {
    const { state, tick, isExact, standIn } = this.observer;
    if (graph !== this.observer.graph) return false;
    if (tick === this.beganAt) return true;
    const foreseen = standIn.observe(moment);
    const astray = Math.abs(foreseen.x - state.x) + Math.abs(foreseen.y - state.y);
    if (astray > (isExact ? ASTRAY.exact : ASTRAY.steered)) return false;
    return (!isExact && !graph.planning.keepsTime) || (tick === moment.tick && moment.level === state.level);
  }

  private *attempt(): Steps {
    const { observer, legs } = this;
    const { standIn, graph, map, isExact, interacts } = observer;
    this.kind = legs ? this.rehearsals : this.searches;
    this.beganAt = observer.tick;
    this.start = { graph, moment: observer.moment };
    const waits: Snapshot[] = [];
    const pilot = pressing(() => (waits.push(standIn.save()) > this.kind.lead ? undefined : 0));
    const { end } = yield* playInSlices(standIn, { from: this.start.moment, pilot, mayHurt: true }, map.budget);
    // If waiting is deadly, it sets off well before that.
    const moment = waits[end === 'died' ? waits.length >> 2 : waits.length - 1] as Snapshot;
    this.start = { graph, moment };
    if (legs) {
      if (!(yield* rehearsal(legs, { standIn, graph, moment }, this.check))) this.legs = undefined;
      return;
    }
    const budget = budgetOf(graph.planning, this.effort);
    const search = yield* graph.searchInSlices(moment, { ...this.objective, budget, interacts });
    this.searched = { search, graph };
    this.legs = search.found && legsTo(search.found, graph.planning, isExact);
    this.check = { mayHurt: search.mayHurt };
  }
}
