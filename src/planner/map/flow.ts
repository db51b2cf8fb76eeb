import FlatQueue from 'flatqueue';
import type { Foothold } from '../ground/foothold.js';
import type { ActionGraph } from './action-graph.js';
import type { Budget } from './budget.js';
import type { Edge } from './edge.js';

/** `pending` means that the frame's budget ran out first. */
export type Answer = 'yes' | 'no' | 'pending';

/** About this many edges are weighed in the time of one simulated tick. */
const EDGES_PER_TICK = 100;
const queue = new FlatQueue<number>();

/**
 * The cheapest ways between one foothold and all others, `inward` to it or `outward` from it. Guessed edges count as
 * if they worked, and `confirm` proves only those of a way that somebody wants.
 */
export class Flow {
  /** By foothold id: the weighted ticks to or from the root, and the edge at that end of the way. */
  readonly costs: Float64Array;
  readonly edges: (Edge | undefined)[];
  private readonly confirmed: Uint8Array;
  private version = -1;
  private retractions = 0;

  constructor(
    readonly graph: ActionGraph,
    readonly root: Foothold,
    private readonly direction: 'inward' | 'outward',
    /** Ticks added to some edges, for one actor that has had trouble with them. */
    private readonly surcharges?: ReadonlyMap<Edge, number>,
  ) {
    const { length } = graph.outgoing;
    this.costs = new Float64Array(length);
    this.edges = new Array(length).fill(undefined);
    this.confirmed = new Uint8Array(length);
  }

  /** Brings the costs up to what the graph now knows. Says whether there was room to. */
  refresh(budget: Budget): boolean {
    const { graph } = this;
    if (!graph.propose(budget)) return false;
    if (this.version === graph.version) return true;
    if (!budget.hasRoom) return false;
    budget.spent += 1 + graph.size / EDGES_PER_TICK;
    this.version = graph.version;
    this.retractions = graph.retractions;
    this.spread();
    return true;
  }

  /** Whether there is a way between a foothold and the root of which every edge is proved. */
  confirm(foothold: Foothold, budget: Budget): Answer {
    while (!this.confirmed[foothold.id] || this.retractions !== this.graph.retractions) {
      if (!this.refresh(budget)) return 'pending';
      if (this.costs[foothold.id] === Infinity) return 'no';
      if (!this.proveWay(foothold, budget)) return 'pending';
    }
    return 'yes';
  }

  /** The foothold with the lowest finite score that has a proved way. `cost` is that way's. */
  choose(score: (foothold: Foothold, cost: number) => number, budget: Budget): Foothold | 'no' | 'pending' {
    const { all } = this.graph.planning.footholds;
    for (;;) {
      if (!this.refresh(budget)) return 'pending';
      let best: Foothold | undefined;
      let least = Infinity;
      for (const foothold of all) {
        const cost = this.costs[foothold.id] as number;
        const scored = cost === Infinity ? cost : score(foothold, cost);
        if (scored < least) [best, least] = [foothold, scored];
      }
      budget.spent += all.length / EDGES_PER_TICK;
      if (!best) return 'no';
      if (!this.proveWay(best, budget)) return 'pending';
      if (this.confirmed[best.id]) return best;
    }
  }

  /** Proves every way there is. */
  complete(budget: Budget): void {
    while (this.version !== this.graph.version || this.edges.some((edge) => edge?.grade === 'proposed')) {
      this.refresh(budget);
      for (const edge of this.edges) if (edge) this.graph.prove(edge, budget);
      if (this.graph.unproposed.size > 0) this.version = -1;
    }
  }

  /** The edges between a foothold and the root, from the foothold's end. */
  wayOf(foothold: Foothold): Edge[] {
    const way: Edge[] = [];
    // A proof since the last refresh may have turned an edge, and so closed a circle.
    for (let edge = this.edges[foothold.id]; edge && way.length < this.edges.length; ) {
      way.push(edge);
      edge = this.edges[(this.direction === 'inward' ? edge.to : edge.from).id];
    }
    return way;
  }

  /** Confirms the way if its proofs change nothing. Says whether there was room for them. */
  private proveWay(foothold: Foothold, budget: Budget): boolean {
    if (this.confirmed[foothold.id]) return true;
    const way = this.wayOf(foothold);
    for (const edge of way) {
      if (!this.graph.prove(edge, budget)) return false;
      if (edge.grade === 'failed') break;
    }
    if (this.version !== this.graph.version) return true;
    for (const { from, to } of way) this.confirmed[from.id] = this.confirmed[to.id] = 1;
    return true;
  }

  private spread(): void {
    const { costs, edges, surcharges, root } = this;
    const isInward = this.direction === 'inward';
    const lists = isInward ? this.graph.incoming : this.graph.outgoing;
    costs.fill(Infinity);
    edges.fill(undefined);
    this.confirmed.fill(0);
    this.confirmed[root.id] = 1;
    costs[root.id] = 0;
    queue.push(root.id, 0);
    while (queue.length > 0) {
      const cost = queue.peekValue() as number;
      const id = queue.pop() as number;
      if (cost > (costs[id] as number)) continue;
      const list = lists[id] as Edge[];
      for (let i = 0; i < list.length; i++) {
        const edge = list[i] as Edge;
        const other = isInward ? edge.from.id : edge.to.id;
        let through = cost + edge.cost;
        if (through >= (costs[other] as number) || edge.grade === 'failed') continue;
        if (surcharges) {
          through += surcharges.get(edge) ?? 0;
          if (through >= (costs[other] as number)) continue;
        }
        costs[other] = through;
        edges[other] = edge;
        queue.push(other, through);
      }
    }
  }
}
