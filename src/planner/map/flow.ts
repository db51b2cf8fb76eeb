import FlatQueue from 'flatqueue';
import type { Steps } from '../../game/steps.js';
import { SLICE } from '../../tuning/map.js';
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
  private work: Steps | undefined;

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
    if (!this.rest.propose(this.layer, budget)) return false;
    if (!this.work && this.isFresh && this.retractions === this.rest.layers.retractions) return true;
    this.work ??= this.spread();
    if (!budget.advance(this.work)) return false;
    this.work = undefined;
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
      if (!this.proveWay(foothold, budget)) return 'pending';
      // With costs that are up to date, another round would find just the same.
      if (this.isFresh && !this.confirmed[foothold.id]) return 'no';
    }
    return 'yes';
  }

  /** The foothold with the lowest finite score that has a proved way. `cost` is that way's. */
  choose(score: (foothold: Foothold, cost: number) => number, budget: Budget): Foothold | 'no' | 'pending' {
    const { all } = this.rest.layers.planning.footholds;
    for (;;) {
      if (!this.refresh(budget) || !budget.urgently(() => budget.hasRoom)) return 'pending';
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
    const { version } = this.rest.layers;
    for (const edge of way) {
      if (!this.rest.prove(edge, budget)) return false;
      if (edge.grade === 'failed') break;
    }
    // Costs that took several frames may be behind the graph, which does no harm to a way that is whole.
    const isJoined = (edge: Edge, at: number): boolean =>
      this.direction !== 'outward' || edge.to.id === (way[at - 1]?.from ?? foothold).id;
    const end = this.direction === 'outward' ? way.at(-1)?.from : way.at(-1)?.to;
    const isWhole = end?.id === this.root.id && way.every((edge, at) => edge.grade !== 'failed' && isJoined(edge, at));
    if (version !== this.rest.layers.version || !isWhole) return true;
    for (const { layer, from, toLayer, to } of way)
      this.confirmed[this.indexOf(layer, from)] = this.confirmed[this.indexOf(toLayer, to)] = 1;
    return true;
  }

  private indexOf(layer: Layer, { id }: Foothold): number {
    return layer === this.layer ? id : (this.offsets.get(layer) ?? -Infinity) + id;
  }

  /** Dijkstra's search. The old costs serve until it is done. */
  private *spread(): Steps {
    const { surcharges, root } = this;
    const { version, retractions } = this.rest.layers;
    const { length } = this.layer.outgoing;
    const met = new Set([this.layer]);
    if (this.direction === 'changing') for (const { next } of met) for (const layer of next) met.add(layer);
    const layers = [...met];
    const offsets = new Map(layers.map((layer, at) => [layer, at * length]));
    const costs = new Float64Array(layers.length * length).fill(Infinity);
    const edges: Flow['edges'] = new Array(costs.length).fill(undefined);
    const confirmed = new Uint8Array(costs.length);
    const queue = new FlatQueue<number>();
    const isInward = this.direction !== 'outward';
    for (let id = root.id; id < costs.length; id += length) {
      confirmed[id] = 1;
      costs[id] = 0;
      queue.push(id, 0);
    }
    const weighSome = (): number => {
      let weighed = 0;
      for (let left = SLICE.items; left > 0 && queue.length > 0; left--) {
        const cost = queue.peekValue() as number;
        const id = queue.pop() as number;
        if (cost > (costs[id] as number)) continue;
        const layer = layers[Math.floor(id / length)] as Layer;
        const list = (isInward ? layer.incoming : layer.outgoing)[id % length];
        for (let i = 0; list && i < list.length; i++, weighed++) {
          const edge = list[i] as Edge;
          const beyond = isInward ? edge.layer : edge.toLayer;
          const other =
            (beyond === this.layer ? 0 : (offsets.get(beyond) ?? -Infinity)) + (isInward ? edge.from : edge.to).id;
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
      return weighed;
    };
    while (queue.length > 0) yield 1 + weighSome() / EDGES_PER_TICK;
    Object.assign(this, { costs, edges, confirmed, offsets, version, retractions });
  }
}
