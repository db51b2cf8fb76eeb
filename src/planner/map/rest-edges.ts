import type { Steps } from '../../game/steps.js';
import { GUESSED, SURCHARGE } from '../../tuning/map.js';
import type { Foothold } from '../ground/foothold.js';
import type { PlanAction } from '../plan-action.js';
import type { PlanningContext } from '../planning-context.js';
import type { Budget } from './budget.js';
import { Edge, type Extent, emptyExtent, isStill, type Layer } from './edge.js';
import type { EdgeSource, Flow } from './flow.js';
import type { Layers } from './layers.js';
import { Prover, signatureOf, type Ways } from './prover.js';
import { differences, isChanged, rangeFrom, type Twins } from './repair.js';
import type { ArcRecorder } from './slices.js';

/** Edges from rest are kept for so many layers. */
export const MOST_OPEN = 8;

interface OpenLayer {
  readonly prover: Prover;
  /** The footholds whose edges are still to be proposed. No flow can do without them. */
  readonly unproposed: Set<Foothold>;
  /** Those within a leap of a change. Their edges serve until there is time to propose them again. */
  readonly stale: Set<Foothold>;
  /** What is left of taking over the edges of another layer. */
  inheriting: Steps | undefined;
}

export const isFromRest = ({ grade }: Edge): boolean => grade !== 'exact';

/**
 * The edges that start and end at rest on still ground, which any actor can take. A layer's are all proposed when a
 * bot first needs it, and each is proved when it is first relied on.
 */
export class RestEdges implements EdgeSource {
  readonly opened = new Map<Layer, OpenLayer>();
  private readonly planning: PlanningContext;
  private readonly proofs = new WeakMap<Edge, Steps>();

  constructor(
    readonly layers: Layers,
    private readonly recorder: ArcRecorder,
  ) {
    this.planning = layers.planning;
  }

  /** Begins a layer's edges. It keeps those of the most alike layer, as far as the differences leave them true. */
  open(layer: Layer): OpenLayer {
    const known = this.opened.get(layer);
    if (known) return known;
    const kin = [...this.opened.keys()].findLast(({ setting }) => setting.abilities === layer.setting.abilities);
    const old = kin && this.open(kin);
    const open = this.begin(layer);
    if (kin && old) {
      const changes = differences(this.planning.level, kin.setting, layer.setting);
      open.inheriting = this.inherit(layer, kin, old, this.planning.footholds.all, changes);
    }
    return open;
  }

  /** Keeps what was known before some changes of tiles. */
  *inheritFrom(rest: RestEdges, twins: Twins, changes: readonly Extent[]): Steps {
    for (const [kin, old] of [...rest.opened]) {
      const layer = this.layers.of(kin.setting);
      this.begin(layer);
      yield* this.inherit(layer, kin, old, twins, changes);
    }
  }

  /** Takes a foothold's edges as they are, with no need to propose them. */
  adopt(layer: Layer, from: Foothold, edges: readonly Edge[]): void {
    const { unproposed, prover } = this.open(layer);
    unproposed.delete(from);
    for (const edge of edges) {
      edge.isTimed = edge.grade !== 'failed' && prover.isTimed(edge);
      this.layers.add(edge);
    }
  }

  /** Says whether every foothold of a layer now has its edges. */
  propose(layer: Layer, budget: Budget): boolean {
    const open = this.open(layer);
    if (open.inheriting && !budget.advance(open.inheriting)) return false;
    open.inheriting = undefined;
    return open.unproposed.size === 0 || this.renewAll(layer, open.unproposed, budget);
  }

  get hasStale(): boolean {
    for (const { stale } of this.opened.values()) if (stale.size > 0) return true;
    return false;
  }

  /** Proposes again what lies near a change, as far as there is room. */
  review(budget: Budget): void {
    for (const [layer, { stale, inheriting }] of this.opened) {
      // Ways that have been confirmed may no longer be the best.
      if (stale.size > 0 && !inheriting && this.renewAll(layer, stale, budget)) this.layers.retractions++;
    }
  }

  /** Plays a proposed edge, which may then lead elsewhere or have failed. Says whether there was room to finish. */
  prove(edge: Edge, budget: Budget): boolean {
    if (edge.grade !== 'proposed') return true;
    let proof = this.proofs.get(edge);
    if (!proof) {
      const proposals = this.open(edge.layer).prover.proposalsAt(edge.from, budget);
      if (!proposals) return false;
      const ways = proposals.get(edge.proposal);
      if (!ways) {
        this.retract(edge);
        return true;
      }
      proof = this.settle(edge, ways, budget);
      this.proofs.set(edge, proof);
    }
    return budget.advance(proof) && this.proofs.delete(edge);
  }

  /** The action of a proved edge. Undefined if there is no room, or if the moves no longer propose it. */
  actionOf(edge: Edge, budget: Budget): PlanAction | undefined {
    if (edge.action) return edge.action;
    const proposals = budget.urgently(() => this.open(edge.layer).prover.proposalsAt(edge.from, budget));
    if (!proposals) return undefined;
    const action = proposals.get(edge.proposal)?.(edge.way);
    if (action && signatureOf(action) === edge.signature) edge.action = action;
    else this.retract(edge);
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
      // Each foothold is proved while its proposals are at hand.
      for (const from of this.open(layer).inheriting ? [] : [...unproposed]) {
        this.renewAll(layer, new Set([from]), budget);
        unproposed.delete(from);
        for (const edge of layer.outgoing[from.id] ?? []) this.prove(edge, budget);
      }
      this.propose(layer, budget);
      this.review(budget);
      for (const edges of layer.outgoing) for (const edge of edges ?? []) this.prove(edge, budget);
    } while (unproposed.size > 0);
    prover.forget();
  }

  /** Proves every way of a flow. */
  completeFlow(flow: Flow, budget: Budget): void {
    while (!flow.isFresh || flow.edges.some((edge) => edge?.grade === 'proposed')) {
      flow.refresh(budget);
      this.review(budget);
      for (const edge of flow.edges) if (edge) this.prove(edge, budget);
      for (const layer of flow.layers) if (this.opened.has(layer)) this.propose(layer, budget);
    }
  }

  private *settle(edge: Edge, ways: Ways, budget: Budget): Steps {
    const { layers } = this;
    const { prover } = this.open(edge.layer);
    const found = yield* prover.prove(edge, ways, budget);
    if (!found || found.to !== edge.to || found.cost > edge.cost + GUESSED.ticks) layers.version++;
    layers.unlink(edge);
    edge.grade = 'failed';
    if (!found) return;
    Object.assign(edge, found, { move: found.action.move, signature: signatureOf(found.action), step: undefined });
    edge.isTimed = prover.isTimed(edge);
    layers.link(edge);
  }

  private begin(layer: Layer): OpenLayer {
    const { planning, opened } = this;
    const open: OpenLayer = {
      prover: new Prover(planning, this.layers.rules, layer.setting, this.recorder),
      unproposed: new Set(planning.footholds.all.filter(isStill)),
      stale: new Set(),
      inheriting: undefined,
    };
    opened.set(layer, open);
    this.layers.version++;
    // The first stays, since all who change nothing are in it.
    const [, oldest] = opened.keys();
    if (oldest && opened.size > MOST_OPEN) {
      for (const edges of oldest.outgoing) for (const edge of edges?.filter(isFromRest) ?? []) this.retract(edge);
      opened.delete(oldest);
    }
    return open;
  }

  /** Copies the edges of another layer. Only a proof whose trials came near a change is lost: its edge is a guess again. */
  private *inherit(layer: Layer, kin: Layer, old: OpenLayer, twins: Twins, changes: readonly Extent[]): Steps {
    const { unproposed, stale } = this.open(layer);
    const lost = new Set(old.stale);
    for (const [id, all = []] of kin.outgoing.entries()) {
      const [from, before] = [twins[id], all[0]?.from];
      if (!from || !before || !unproposed.has(from) || old.unproposed.has(before)) continue;
      const edges = all.filter(isFromRest);
      for (const edge of edges) {
        const to = twins[edge.to.id];
        const isTouched = isChanged(old.prover.withBody(edge.swept), changes);
        if (!to || isTouched) lost.add(before);
        if (!to) continue;
        const copy = new Edge(layer, from, to, edge);
        if (isTouched) Object.assign(copy, { grade: 'proposed', swept: emptyExtent() });
        else copy.isTimed = edge.isTimed;
        this.layers.add(copy);
      }
      unproposed.delete(from);
      if (lost.has(before) || isChanged(rangeFrom(this.planning, from), changes)) stale.add(from);
      yield 1 + edges.length / 4;
    }
  }

  /** Proposes each of some footholds, and takes it off their list. Says whether there was room for all. */
  private renewAll(layer: Layer, footholds: Set<Foothold>, budget: Budget): boolean {
    const { prover } = this.open(layer);
    for (const from of footholds) {
      const proposals = budget.hasRoom && prover.proposalsAt(from, budget);
      if (!proposals) return false;
      const known = layer.outgoing[from.id]?.filter(isFromRest) ?? [];
      for (const edge of known) if (!proposals.has(edge.proposal)) this.layers.remove(edge);
      for (const [proposal, ways] of proposals) {
        const action = ways(0) as PlanAction;
        let edge = known.find((other) => other.proposal === proposal);
        if (!edge) {
          edge = this.guess(layer, from, proposal, action);
          this.layers.add(edge);
        }
        // A search cannot weigh an action until it knows where that leads.
        if (!action.to && !this.prove(edge, budget)) return false;
      }
      footholds.delete(from);
    }
    return true;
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

  /** Removes an edge, and has its foothold proposed afresh. */
  private retract(edge: Edge): void {
    this.layers.remove(edge);
    this.open(edge.layer).unproposed.add(edge.from);
  }
}
