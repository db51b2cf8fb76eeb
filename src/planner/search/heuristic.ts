import { RANKING } from '../../tuning/search.js';
import type { Context } from '../context.js';
import type { PlanAction } from '../plan-action.js';
import type { PlanningContext } from '../planning-context.js';
import { type DistanceField, fieldTo } from './distance-field.js';
import type { Goals } from './goals.js';
import type { Node } from './node.js';

/** Ranks nodes and actions by the way come and the way still to go. */
export class Heuristic {
  readonly ticksPerTile: number;
  private readonly field: DistanceField | undefined;
  /** Ticks off the rank of a node that came nearer than any before it, and of all that follows from it. */
  private readonly leads = new WeakMap<Node<unknown>, number>();
  private readonly contextLeads: number[] = [];
  private readonly toll: number;
  private hasLeads = false;
  private nearest = Infinity;

  constructor(
    private readonly planning: PlanningContext,
    goals: Goals<unknown>,
    private readonly heuristicWeight: number,
    first: Context,
  ) {
    this.contextLeads[first.id] = 0;
    const { steering, profile } = planning;
    this.toll = profile.wallJump.enabled ? 0 : RANKING.climbToll;
    this.field = goals.isForAny ? fieldTo(planning, goals.places, this.toll) : undefined;
    this.ticksPerTile = 1 / (steering.handling(true, profile.sprint.enabled).top * steering.tickLength);
  }

  /** About the least ticks to the goal from a place of the feet, at a speed if one is given. */
  estimate(x: number, feet: number, vx?: number): number {
    const { field } = this;
    if (!field) return 0;
    const { steering } = this.planning;
    const ticks = field.at(x, feet + 0.4) * this.ticksPerTile;
    if (vx === undefined || !steering.hasMomentum) return ticks;
    const share = vx * field.headingAt(x, feet + 0.4) * this.ticksPerTile * steering.tickLength;
    return ticks + (steering.lag * (1 - Math.min(1, share))) / this.heuristicWeight;
  }

  /** Notes a node that will be searched from. `spent` is what the search has cost so far. */
  note(node: Node<unknown>, isNewFoothold: boolean, spent: number): void {
    let lead = node.parent ? this.leadOf(node.parent) : 0;
    const estimate = isNewFoothold ? this.estimate(node.state.x, this.feetOf(node)) : Infinity;
    if (estimate < this.nearest) {
      this.nearest = estimate;
      lead = Math.max(lead, RANKING.leadPerTickSpent * (spent - RANKING.easySearch));
    }
    if (lead <= 0) return;
    this.leads.set(node, lead);
    this.hasLeads = true;
  }

  rankOfNode(node: Node<unknown>): number {
    const { x, vx } = node.state;
    let estimate = this.estimate(x, this.feetOf(node), vx);
    // Off the ground, the promise that the action was taken for still stands, so that a manoeuvre is seen through.
    if (!node.foothold && node.action) estimate = Math.min(estimate, this.estimate(node.action.x, node.action.y, vx));
    return this.rank(node, node.cost, estimate);
  }

  /** `cost` is that of the whole way to the action's end. */
  rankOfAction(node: Node<unknown>, action: PlanAction, cost: number): number {
    const feet = this.feetOf(node);
    const here = this.estimate(node.state.x, feet);
    const [across, up] = [Math.abs(action.x - node.state.x), Math.abs(action.y - feet)];
    const climb = this.toll * Math.max(0, action.y - feet - this.planning.arcs.range.up);
    const mostGain =
      (Math.max(across, up) + Math.min(across, up) / 2 + climb + RANKING.arcAllowance) * this.ticksPerTile;
    // What gains more than its own length allows would have to pass through a wall.
    if (here - this.estimate(action.x, action.y) > mostGain) return this.rank(node, cost, here) + RANKING.throughWall;
    return this.rank(node, cost, this.estimate(action.x, action.y, action.vx ?? 0));
  }

  /** Ticks off a node's rank for its context: what has more is searched first, so that subsets seldom get a turn. */
  leadOfContext({ context, parent }: Node<unknown>): number {
    let lead = this.contextLeads[context.id];
    if (lead !== undefined || !parent) return lead ?? 0;
    const before = parent.context;
    lead = this.leadOfContext(parent) + (context.gains === before.gains ? 0 : RANKING.leadPerGain);
    if (context.health < before.health) lead -= RANKING.lagPerHit;
    this.contextLeads[context.id] = lead;
    return lead;
  }

  private rank(node: Node<unknown>, cost: number, estimate: number): number {
    const come = this.field ? cost : RANKING.coverageCost * cost;
    return come + this.heuristicWeight * estimate - this.leadOfContext(node) - this.leadOf(node);
  }

  private leadOf(node: Node<unknown>): number {
    return this.hasLeads ? (this.leads.get(node) ?? 0) : 0;
  }

  private feetOf({ state }: Node<unknown>): number {
    return state.y - this.planning.compiled.halfHeight;
  }
}
