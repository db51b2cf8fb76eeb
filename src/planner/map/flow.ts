import FlatQueue from 'flatqueue';
import type { Foothold } from '../ground/foothold.js';
import type { PlanAction } from '../plan-action.js';
import type { Budget } from './budget.js';
import { type Edge, isStill, type Layer, type Setting } from './edge.js';

/** `pending` means that the frame's budget ran out first. */
export type Answer = 'yes' | 'no' | 'pending';

/** About this many edges are weighed in the time of one simulated tick. */
const EDGES_PER_TICK = 100;
export type Direction = 'inward' | 'changing' | 'outward';

/** Where a flow gets its edges, and has them proved. Each method says whether there was room to finish. */
export interface EdgeSource {
  readonly layers: {
    readonly planning: { readonly footholds: { readonly all: readonly Foothold[] } };
    /** Counts the changes that make another way the cheapest, and among them those that undo a proof. */
    readonly version: number;
    readonly retractions: number;
    readonly first: Layer;
    of(setting: Setting): Layer;
  };
  propose(layer: Layer, budget: Budget): boolean;
  prove(edge: Edge, budget: Budget): boolean;
  actionOf(edge: Edge, budget: Budget): PlanAction | undefined;
  demote(edge: Edge): void;
}

const queue = new FlatQueue<number>();

/**
 * The cheapest ways between one foothold and all others, `inward` to it or `outward` from it. Guessed edges count as
 * if they worked, and `confirm` proves only those of a way that somebody wants.
 */
export class Flow {
  /**
   * By foothold id: the weighted ticks to or from the root, and the edge at that end of the way. Those of the layers that
   * an actor can change to follow, a whole level's at a time.
   */
  costs = new Float64Array(0);
  edges: (Edge | undefined)[] = [];
  private confirmed = new Uint8Array(0);
  private offsets = new Map<Layer, number>();
  private version = -1;
  private retractions = 0;

  constructor(
    private readonly rest: EdgeSource,
    readonly layer: Layer,
    readonly root: Foothold,
    /** `changing` is inward, for an actor that takes keys and works switches. */
    private readonly direction: Direction,
    /** Ticks added to some edges, for one actor that has had trouble with them. */
    private readonly surcharges?: ReadonlyMap<Edge, number>,
  ) {}

  /** Brings the costs up to what the graph now knows. Says whether there was room to. */
  refresh(budget: Budget): boolean {
    const { layers } = this.rest;
    if (!this.rest.propose(this.layer, budget)) return false;
    if (this.version === layers.version) return true;
    if (!budget.hasRoom) return false;
    this.version = layers.version;
    this.retractions = layers.retractions;
    this.spread();
    budget.spent += 1;
    for (const { size } of this.offsets.keys()) budget.spent += size / EDGES_PER_TICK;
    return true;
  }

  get isFresh(): boolean {
    return this.version === this.rest.layers.version;
  }

  /** Those that its ways can lead through. */
  get layers(): Iterable<Layer> {
    return this.offsets.keys();
  }

  edgeAt(foothold: Foothold, layer: Layer): Edge | undefined {
    return this.edges[this.indexOf(layer, foothold)];
  }

  /** Whether there is a way between a foothold and the root of which every edge is proved. */
  confirm(foothold: Foothold, budget: Budget): Answer {
    while (!this.confirmed[foothold.id] || this.retractions !== this.rest.layers.retractions) {
      if (!this.refresh(budget)) return 'pending';
      if (this.costs[foothold.id] === Infinity) return 'no';
      if (!this.proveWay(foothold, budget)) return 'pending';
    }
    return 'yes';
  }

  /** The foothold with the lowest finite score that has a proved way. `cost` is that way's. */
  choose(score: (foothold: Foothold, cost: number) => number, budget: Budget): Foothold | 'no' | 'pending' {
    const { all } = this.rest.layers.planning.footholds;
    for (;;) {
      if (!this.refresh(budget)) return 'pending';
      let best: Foothold | undefined;
      let least = Infinity;
      for (const foothold of all) {
        const cost = this.costs[foothold.id] as number;
        const scored = cost === Infinity || !isStill(foothold) ? Infinity : score(foothold, cost);
        if (scored < least) [best, least] = [foothold, scored];
      }
      budget.spent += all.length / EDGES_PER_TICK;
      if (!best) return 'no';
      if (!this.proveWay(best, budget)) return 'pending';
      if (this.confirmed[best.id]) return best;
    }
  }

  /** The edges between a foothold and the root, from the foothold's end. */
  wayOf(foothold: Foothold): Edge[] {
    const way: Edge[] = [];
    // A proof since the last refresh may have turned an edge, and so closed a circle.
    for (let edge = this.edges[foothold.id]; edge && way.length < this.edges.length; ) {
      way.push(edge);
      edge = this.direction === 'outward' ? this.edges[edge.from.id] : this.edgeAt(edge.to, edge.toLayer);
    }
    return way;
  }

  /** Confirms the way if its proofs change nothing. Says whether there was room for them. */
  private proveWay(foothold: Foothold, budget: Budget): boolean {
    if (this.confirmed[foothold.id]) return true;
    const way = this.wayOf(foothold);
    for (const edge of way) {
      if (!this.rest.prove(edge, budget)) return false;
      if (edge.grade === 'failed') break;
    }
    if (this.version !== this.rest.layers.version) return true;
    for (const { layer, from, toLayer, to } of way)
      this.confirmed[this.indexOf(layer, from)] = this.confirmed[this.indexOf(toLayer, to)] = 1;
    return true;
  }

  private indexOf(layer: Layer, { id }: Foothold): number {
    return layer === this.layer ? id : (this.offsets.get(layer) ?? -Infinity) + id;
  }

  /** Gives each layer that the actor can get to its stretch of the arrays, and empties them. */
  private clear(): Layer[] {
    const { length } = this.layer.outgoing;
    const layers = new Set([this.layer]);
    if (this.direction === 'changing') for (const { next } of layers) for (const layer of next) layers.add(layer);
    this.offsets = new Map([...layers].map((layer, at) => [layer, at * length]));
    if (this.costs.length !== layers.size * length) {
      this.costs = new Float64Array(layers.size * length);
      this.edges = new Array(this.costs.length);
      this.confirmed = new Uint8Array(this.costs.length);
    }
    this.costs.fill(Infinity);
    this.edges.fill(undefined);
    this.confirmed.fill(0);
    return [...layers];
  }

  private spread(): void {
    const layers = this.clear();
    const { costs, edges, surcharges, root } = this;
    const { length } = this.layer.outgoing;
    const isInward = this.direction !== 'outward';
    for (let id = root.id; id < costs.length; id += length) {
      this.confirmed[id] = 1;
      costs[id] = 0;
      queue.push(id, 0);
    }
    while (queue.length > 0) {
      const cost = queue.peekValue() as number;
      const id = queue.pop() as number;
      if (cost > (costs[id] as number)) continue;
      const layer = layers[Math.floor(id / length)] as Layer;
      const list = (isInward ? layer.incoming : layer.outgoing)[id % length];
      for (let i = 0; list && i < list.length; i++) {
        const edge = list[i] as Edge;
        const other = isInward ? this.indexOf(edge.layer, edge.from) : this.indexOf(edge.toLayer, edge.to);
        let through = cost + edge.cost;
        if (other < 0 || through >= (costs[other] as number) || edge.grade === 'failed') continue;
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
