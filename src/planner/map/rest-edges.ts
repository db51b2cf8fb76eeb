import { GUESSED, SURCHARGE } from '../../tuning/map.js';
import type { Foothold } from '../ground/foothold.js';
import type { PlanAction } from '../plan-action.js';
import type { PlanningContext } from '../planning-context.js';
import { Budget } from './budget.js';
import { Edge, type Extent, emptyExtent, isStill, type Layer } from './edge.js';
import type { EdgeSource, Flow } from './flow.js';
import type { Layers } from './layers.js';
import { Prover, signatureOf } from './prover.js';
import { differences, survivors } from './repair.js';

/** Edges from rest are kept for so many layers. */
export const MOST_OPEN = 8;

interface OpenLayer {
  readonly prover: Prover;
  /** The footholds whose edges are still to be proposed, each with any proofs that it has inherited. */
  readonly unproposed: Map<Foothold, readonly Edge[]>;
}

export const isFromRest = ({ grade }: Edge): boolean => grade !== 'exact';

/**
 * The edges that start and end at rest on still ground, which any actor can take. A layer's are all proposed when a
 * bot first needs it, and each is proved when it is first relied on.
 */
export class RestEdges implements EdgeSource {
  readonly opened = new Map<Layer, OpenLayer>();
  private readonly planning: PlanningContext;
  private readonly proofs = new Map<Edge, ReturnType<Prover['prove']>>();
  private readonly meter = { budget: new Budget({ ticks: Infinity }) };

  constructor(readonly layers: Layers) {
    this.planning = layers.planning;
  }

  /** Begins a layer's edges. It keeps those of the most alike layer, as far as the differences leave them true. */
  open(layer: Layer): OpenLayer {
    const known = this.opened.get(layer);
    if (known) return known;
    const kin = [...this.opened.keys()].findLast(({ setting }) => setting.abilities === layer.setting.abilities);
    return this.begin(
      layer,
      kin && { rest: this, layer: kin, changes: differences(this.planning.level, kin.setting, layer.setting) },
    );
  }

  /** Keeps what was known before some changes of tiles. */
  inheritFrom(rest: RestEdges, changes: readonly Extent[]): void {
    for (const layer of rest.opened.keys()) this.begin(this.layers.of(layer.setting), { rest, layer, changes });
  }

  /** Takes a foothold's edges as they are, with no need to propose them. */
  adopt(layer: Layer, from: Foothold, edges: readonly Edge[]): void {
    this.open(layer).unproposed.delete(from);
    for (const edge of edges) this.add(edge);
  }

  /** Says whether every foothold of a layer now has its edges. */
  propose(layer: Layer, budget: Budget): boolean {
    const { prover, unproposed } = this.open(layer);
    if (unproposed.size === 0) return true;
    for (const [from, inherited] of unproposed) {
      if (!budget.hasRoom) return false;
      unproposed.delete(from);
      for (const [proposal, ways] of prover.proposalsAt(from, budget)) {
        const action = ways(0) as PlanAction;
        const edge =
          inherited.find((known) => known.proposal === proposal) ?? this.guess(layer, from, proposal, action);
        this.add(edge);
        // A search cannot weigh an action until it knows where that leads.
        if (!action.to) while (!this.prove(edge, budget, true));
      }
    }
    return true;
  }

  /** Plays a proposed edge, which may then lead elsewhere or have failed. Says whether there was room to finish. */
  prove(edge: Edge, budget: Budget, isUrgent = false): boolean {
    if (edge.grade !== 'proposed') return true;
    if (!isUrgent && !budget.hasRoom) return false;
    const { layers } = this;
    const { prover } = this.open(edge.layer);
    let proof = this.proofs.get(edge);
    if (!proof) {
      const ways = prover.proposalsAt(edge.from, budget).get(edge.proposal);
      if (!ways) {
        this.retract(edge.layer, edge.from);
        return true;
      }
      proof = prover.prove(edge, ways, this.meter);
      this.proofs.set(edge, proof);
    }
    this.meter.budget = budget;
    let turn = proof.next();
    for (; !turn.done; turn = proof.next()) if (!budget.hasRoom) return false;
    this.proofs.delete(edge);
    const found = turn.value;
    if (!found || found.to !== edge.to || found.cost > edge.cost + GUESSED.ticks) layers.version++;
    layers.unlink(edge);
    edge.grade = 'failed';
    if (!found) return true;
    Object.assign(edge, found, { move: found.action.move, signature: signatureOf(found.action), step: undefined });
    edge.isTimed = prover.isTimed(edge);
    layers.link(edge);
    return true;
  }

  /** The action of a proved edge. Undefined if the moves no longer propose it: its foothold is then done afresh. */
  actionOf(edge: Edge, budget: Budget): PlanAction | undefined {
    if (edge.action) return edge.action;
    const action = this.open(edge.layer).prover.proposalsAt(edge.from, budget).get(edge.proposal)?.(edge.way);
    if (action && signatureOf(action) === edge.signature) edge.action = action;
    else this.retract(edge.layer, edge.from);
    return edge.action;
  }

  /** Takes note that an edge has failed in the very physics that it was proved in, from a start that was not tried. */
  demote(edge: Edge): void {
    if (edge.grade !== 'sure' && edge.grade !== 'tight') return;
    edge.cost += SURCHARGE.fragile - SURCHARGE[edge.grade];
    edge.grade = 'fragile';
    this.layers.version++;
    this.layers.retractions++;
  }

  /** Proposes and proves all of a layer. */
  complete(layer: Layer, budget: Budget): void {
    const { prover, unproposed } = this.open(layer);
    do {
      this.propose(layer, budget);
      for (const edges of layer.outgoing) for (const edge of edges ?? []) this.prove(edge, budget);
    } while (unproposed.size > 0);
    prover.forget();
  }

  /** Proves every way of a flow. */
  completeFlow(flow: Flow, budget: Budget): void {
    while (!flow.isFresh || flow.edges.some((edge) => edge?.grade === 'proposed')) {
      flow.refresh(budget);
      for (const edge of flow.edges) if (edge) this.prove(edge, budget);
      for (const layer of flow.layers) if (this.opened.has(layer)) this.propose(layer, budget);
    }
  }

  private begin(layer: Layer, old?: { rest: RestEdges; layer: Layer; changes: readonly Extent[] }): OpenLayer {
    const { planning, opened } = this;
    const still = planning.footholds.all.filter(isStill);
    const open: OpenLayer = {
      prover: new Prover(planning, this.layers.rules, layer.setting),
      unproposed: new Map(still.map((foothold) => [foothold, []])),
    };
    opened.set(layer, open);
    this.layers.version++;
    if (old) {
      const before = { planning: old.rest.planning, layer: old.layer, ...old.rest.open(old.layer) };
      for (const { from, edges, isWhole } of survivors(planning, layer, before, old.changes)) {
        if (isWhole) this.adopt(layer, from, edges);
        else open.unproposed.set(from, edges);
      }
    }
    // The first stays, since all who change nothing are in it.
    const [, oldest] = opened.keys();
    if (oldest && opened.size > MOST_OPEN) {
      for (const foothold of still) this.retract(oldest, foothold);
      opened.delete(oldest);
    }
    return open;
  }

  private guess(layer: Layer, from: Foothold, proposal: number, action: PlanAction): Edge {
    const { move, ticks, doubt = 0, to = from } = action;
    const weight = this.layers.rules.weights[move] ?? 1;
    const guessed =
      move === 'walk'
        ? ticks
        : GUESSED.factor * ticks + GUESSED.ticks + this.planning.steering.lag + doubt + this.clutterOf(from, to);
    const cost = Math.max(1, guessed * weight);
    return new Edge(layer, from, to, {
      proposal,
      way: 0,
      signature: 0,
      move,
      did: 0,
      grade: 'proposed',
      cost,
      swept: emptyExtent(),
    });
  }

  /** Ticks of doubt for the floors that lie in the way of a leap. Most such leaps end on one of them. */
  private clutterOf(from: Foothold, to: Foothold): number {
    const { tiles } = this.planning;
    const [[fromCol, fromRow], [toCol, toRow]] = [from.cell, to.cell];
    if (toRow <= fromRow + 1) return 0;
    const floors = (left: number, right: number, top: number): number =>
      tiles.count('solid', left, top, right, toRow - 1) + tiles.count('oneWay', left, top, right, toRow - 1);
    const isRoofed = floors(toCol, toCol, fromRow + 1) > 0;
    const between = floors(Math.min(fromCol, toCol), Math.max(fromCol, toCol), fromRow + 2);
    return (isRoofed ? GUESSED.roofed : 0) + GUESSED.cluttered * Math.min(between, 10);
  }

  private add(edge: Edge): void {
    edge.isTimed = edge.grade !== 'failed' && this.open(edge.layer).prover.isTimed(edge);
    this.layers.add(edge);
  }

  private retract(layer: Layer, from: Foothold): void {
    const edges = layer.outgoing[from.id] ?? [];
    for (const edge of edges.filter(isFromRest)) {
      this.layers.unlink(edge);
      edge.grade = 'failed';
    }
    layer.outgoing[from.id] = edges.filter((edge) => !isFromRest(edge));
    this.open(layer).unproposed.set(from, []);
    this.layers.version++;
    this.layers.retractions++;
  }
}
