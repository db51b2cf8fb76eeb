import type { Foothold } from '../ground/foothold.js';
import type { PlanAction } from '../plan-action.js';
import type { PlanningContext } from '../planning-context.js';
import { Budget } from './budget.js';
import { Edge, emptyExtent, isStill } from './edge.js';
import { Prover, type Rules, type Setting, SURCHARGE, signatureOf } from './prover.js';

/** A guess is priced above what it promises, so that what has been proved is not given up for a small gain. */
const GUESSED = { factor: 1.1, ticks: 6, roofed: 40, cluttered: 4 };

/** The actions between a level's still footholds. All are proposed, and each is proved when it is first relied on. */
export class ActionGraph {
  /** By foothold id. The edges that failed are among the outgoing ones only. */
  readonly outgoing: Edge[][];
  readonly incoming: Edge[][];
  readonly prover: Prover;
  /** The footholds whose edges are still to be proposed, each with any proofs that it has inherited. */
  readonly unproposed = new Map<Foothold, readonly Edge[]>();
  /** Counts the changes that make another way the cheapest, and among them those that undo a proof. */
  version = 0;
  retractions = 0;
  /** The edges that have not failed. */
  size = 0;
  private readonly proofs = new Map<Edge, ReturnType<Prover['prove']>>();
  private readonly meter = { budget: new Budget({ ticks: Infinity }) };

  constructor(
    readonly planning: PlanningContext,
    private readonly rules: Rules,
    readonly setting: Setting,
  ) {
    const { all } = planning.footholds;
    this.prover = new Prover(planning, rules, setting);
    this.outgoing = all.map(() => []);
    this.incoming = all.map(() => []);
    for (const foothold of all) if (isStill(foothold)) this.unproposed.set(foothold, []);
  }

  /** Takes a foothold's edges as they are, with no need to propose them. */
  adopt(from: Foothold, edges: readonly Edge[]): void {
    this.unproposed.delete(from);
    for (const edge of edges) this.add(edge);
  }

  /** Says whether every foothold now has its edges. */
  propose(budget: Budget): boolean {
    if (this.unproposed.size === 0) return true;
    for (const [from, inherited] of this.unproposed) {
      if (!budget.hasRoom) return false;
      this.unproposed.delete(from);
      this.version++;
      for (const [proposal, ways] of this.prover.proposalsAt(from, budget)) {
        const known = inherited.find((edge) => edge.proposal === proposal);
        const action = ways(0) as PlanAction;
        const edge = known ?? this.guess(from, proposal, action);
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
    let proof = this.proofs.get(edge);
    if (!proof) {
      const ways = this.prover.proposalsAt(edge.from, budget).get(edge.proposal);
      if (!ways) {
        this.retract(edge.from);
        return true;
      }
      proof = this.prover.prove(edge, ways, this.meter);
      this.proofs.set(edge, proof);
    }
    this.meter.budget = budget;
    let turn = proof.next();
    for (; !turn.done; turn = proof.next()) if (!budget.hasRoom) return false;
    this.proofs.delete(edge);

    const found = turn.value;
    if (!found || found.to !== edge.to || found.cost > edge.cost + GUESSED.ticks) this.version++;
    this.unlink(edge);
    edge.grade = found?.grade ?? 'failed';
    if (!found) {
      this.size--;
      return true;
    }
    const { to, way, action, cost } = found;
    Object.assign(edge, { to, way, action, cost, move: action.move, signature: signatureOf(action), step: undefined });
    edge.isTimed = this.prover.isTimed(edge);
    this.incoming[to.id]?.push(edge);
    return true;
  }

  /** The action of a proved edge. Undefined if the moves no longer propose it: its foothold is then done afresh. */
  actionOf(edge: Edge, budget: Budget): PlanAction | undefined {
    if (edge.action) return edge.action;
    const action = this.prover.proposalsAt(edge.from, budget).get(edge.proposal)?.(edge.way);
    if (action && signatureOf(action) === edge.signature) edge.action = action;
    else this.retract(edge.from);
    return edge.action;
  }

  /** Takes note that an edge has failed in the very physics that it was proved in, from a start that was not tried. */
  demote(edge: Edge): void {
    if (edge.grade !== 'sure' && edge.grade !== 'tight') return;
    edge.cost += SURCHARGE.fragile - SURCHARGE[edge.grade];
    edge.grade = 'fragile';
    this.version++;
    this.retractions++;
  }

  /** Proposes and proves everything. */
  complete(budget: Budget): void {
    do {
      this.propose(budget);
      for (const edges of this.outgoing) for (const edge of edges) this.prove(edge, budget);
    } while (this.unproposed.size > 0);
    this.prover.forget();
  }

  private guess(from: Foothold, proposal: number, action: PlanAction): Edge {
    const { move, ticks, doubt = 0, to = from } = action;
    const weight = this.rules.weights[move] ?? 1;
    const guessed =
      move === 'walk'
        ? ticks
        : GUESSED.factor * ticks + GUESSED.ticks + this.planning.steering.lag + doubt + this.clutterOf(from, to);
    const cost = Math.max(1, guessed * weight);
    return new Edge(from, to, { proposal, way: 0, signature: 0, move, grade: 'proposed', cost, swept: emptyExtent() });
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
    this.outgoing[edge.from.id]?.push(edge);
    if (edge.grade === 'failed') return;
    this.size++;
    edge.isTimed = this.prover.isTimed(edge);
    this.incoming[edge.to.id]?.push(edge);
  }

  private unlink(edge: Edge): void {
    const edges = this.incoming[edge.to.id] as Edge[];
    const at = edges.indexOf(edge);
    if (at >= 0) edges.splice(at, 1);
  }

  private retract(from: Foothold): void {
    for (const edge of this.outgoing[from.id] ?? []) {
      this.unlink(edge);
      if (edge.grade !== 'failed') this.size--;
      edge.grade = 'failed';
    }
    this.outgoing[from.id] = [];
    this.unproposed.set(from, []);
    this.version++;
    this.retractions++;
  }
}
