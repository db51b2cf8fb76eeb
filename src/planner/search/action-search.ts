import type { Failure } from '../../game/simulate.js';
import { RETRIES, SETBACK } from '../../tuning/search.js';
import type { Foothold } from '../ground/foothold.js';
import { walkTo } from '../moves/walk.js';
import type { Move, PlanAction, Proposal, Situation } from '../plan-action.js';
import type { PlanningContext } from '../planning-context.js';
import type { Weights } from '../weights.js';
import type { Goals } from './goals.js';
import { Heuristic } from './heuristic.js';
import type { Node } from './node.js';
import { type Expansion, OpenList, type PendingAction, type Prospect } from './open-list.js';
import { type Asker, type SearchRef, situationAt } from './situation.js';
import type { Novelty, Visits } from './visits.js';

export interface SearchStyle {
  readonly moves: readonly Move[];
  readonly weights: Weights;
  /** The weight of weighted A*: 1 is plain A*, and more is quicker and less exact. */
  readonly heuristicWeight: number;
  /** Asked before the moves are. Until it says yes the search marks time, so that what they need can be made in slices. */
  isReady?(from: Situation): boolean;
}

/** A* over footholds whose edges are proved lazily: an action is played only when it comes to the front. */
export class ActionSearch<S> implements Asker<S> {
  readonly heuristic: Heuristic;
  readonly ref: SearchRef<S> = { search: undefined };
  private readonly openList = new OpenList<S>();
  private readonly habits = new Map<number, number>();
  private readonly thingTries = new Map<number, number>();
  private unready: Expansion<S> | undefined;
  private hurtful: PendingAction<S>[] = [];

  constructor(
    private readonly planning: PlanningContext,
    private readonly visits: Visits<S>,
    private readonly goals: Goals<S>,
    private readonly style: SearchStyle,
    first: Node<S>,
  ) {
    this.heuristic = new Heuristic(planning, goals, style.heuristicWeight, first.context);
  }

  get isExhausted(): boolean {
    return this.openList.isEmpty && !this.unready;
  }

  /** Takes in a node, wherever it came from. Says what is new about it. */
  accept(node: Node<S>, spent: number): Novelty {
    this.goals.arrive(node);
    const novelty = this.visits.add(node);
    if (novelty === 'none') return novelty;
    const isFirstVisit = novelty === 'place';
    this.heuristic.note(node, isFirstVisit && node.foothold !== undefined, spent);
    this.later({ node, move: undefined, isFirstVisit });
    return novelty;
  }

  /** Gives another turn to the actions that were given up because they hurt. Says whether there were any. */
  retryHurtful(): boolean {
    const { hurtful } = this;
    this.hurtful = [];
    for (const attempt of hurtful) this.queueAttempt(attempt);
    return hurtful.length > 0;
  }

  /** Does the next piece of work. If that is an action that is due for its trial, gives it. */
  next(): PendingAction<S> | undefined {
    const entry = this.unready ?? this.openList.pop();
    this.unready = undefined;
    if (entry?.action) return this.isDue(entry) ? entry : undefined;
    if (entry?.resume) entry.resume();
    else if (entry) this.expand(entry);
    return undefined;
  }

  /** Learns from a trial of so many ticks. `gained` is what was new about where it ended. */
  learn(attempt: PendingAction<S>, end: Node<S> | Failure, ticks: number, gained: Novelty): void {
    const { node, action, rest, setback, isPutOff, group } = attempt;
    const tries = this.triesOf(action);
    if (action.habit !== undefined && ticks > 0)
      this.habits.set(action.habit, tries + (typeof end === 'string' ? RETRIES.failedShot : 1));
    else if (action.thing !== undefined) this.thingTries.set(action.thing, tries + 1);
    if (end === 'hurt') this.hurtful.push({ ...attempt, rest: undefined });
    this.drawNext(node, rest, setback + SETBACK.failure, isPutOff);
    // Every switch makes the whole level new again, which must not excuse all the waste in it.
    const isFirst =
      gained === 'place' && typeof end !== 'string' && end.foothold && this.visits.first[end.foothold.id] === end;
    if (isFirst) group?.forgive();
    else group?.waste(ticks);
  }

  weightOf(action: PlanAction): number {
    return (this.style.weights[action.move] ?? 1) * (action.weight ?? 1);
  }

  wants(thing: number, node: Node<S>): boolean {
    return this.goals.isWorthTouching(thing, node);
  }

  hasReached(foothold: Foothold, { context }: Node<S>): boolean {
    return this.visits.has(foothold, context);
  }

  estimate(x: number, feet: number): number {
    return this.heuristic.estimate(x, feet);
  }

  offer(node: Node<S>, proposal: Proposal): void {
    if ('start' in proposal) this.consider(node, proposal, undefined, 0);
    else this.drawNext(node, proposal, 0);
  }

  later(expansion: Expansion<S>, doubt = 0): void {
    this.openList.push(expansion, this.heuristic.rankOfNode(expansion.node) + doubt);
  }

  private queueAttempt(attempt: PendingAction<S>): void {
    const { node, action, setback, tries } = attempt;
    const rank = this.heuristic.rankOfAction(node, action, node.cost + action.ticks * this.weightOf(action));
    const penalty = tries * (action.habit === undefined ? SETBACK.sameThing : SETBACK.habit);
    this.openList.push(attempt, rank + (action.doubt ?? 0) + setback + penalty, this.prospectOf(attempt));
  }

  private prospectOf({ node, action: { to }, setback }: PendingAction<S>): Prospect {
    if (!to) return 'retry';
    if (!this.visits.hasPlatform(to.platform, node.context)) return 'onward';
    const isAlong = setback === 0 && to.platform === node.foothold?.platform;
    return isAlong && !this.visits.has(to, node.context) ? 'fresh' : 'retry';
  }

  private triesOf({ habit, thing }: PlanAction): number {
    return (habit !== undefined ? this.habits.get(habit) : thing !== undefined ? this.thingTries.get(thing) : 0) ?? 0;
  }

  private expand({ node, move, isFirstVisit }: Expansion<S>): void {
    const { from, offer } = situationAt(this.planning, this.ref, node, isFirstVisit);
    if (this.style.isReady?.(from) === false) {
      this.unready = { node, move, isFirstVisit };
      return;
    }
    if (move) {
      move.propose(from, offer);
      return;
    }
    for (const each of this.style.moves) {
      if (each.applies && !each.applies(from)) continue;
      if (each.doubt) this.later({ node, move: each, isFirstVisit }, each.doubt);
      else each.propose(from, offer);
    }
    if (this.goals.isForAny && node.foothold) this.offerToStand(node, node.foothold);
  }

  /** A foothold that is the goal must be stood on, not run past. */
  private offerToStand(node: Node<S>, here: Foothold): void {
    for (const goal of this.goals.footholds) {
      if (goal.platform !== here.platform || here.platform.kind === 'ladder') continue;
      const action = walkTo(this.planning, goal, Math.abs(goal.x - node.state.x) * this.heuristic.ticksPerTile);
      this.consider(node, { ...action, to: undefined }, undefined, 0);
    }
  }

  private drawNext(node: Node<S>, rest: Iterator<PlanAction> | undefined, setback: number, isPutOff = false): void {
    const next = rest?.next();
    if (next && !next.done) this.consider(node, next.value, rest, setback, isPutOff);
  }

  private noveltyOf(node: Node<S>, action: PlanAction): Novelty {
    const { to, thing, ticks, vx } = action;
    if (thing !== undefined) return this.goals.isWorthTouching(thing, node) ? 'place' : 'none';
    if (!to) return 'place';
    const cost = node.cost + ticks * this.weightOf(action);
    const sprinting = node.state.sprinting || (action.move === 'dash' && this.planning.profile.sprint.enabled);
    return this.visits.noveltyOf(to, {
      context: node.context,
      cost,
      tick: node.state.tick + ticks,
      vx: vx ?? 0,
      sprinting,
      abilities: node.state.abilities,
    });
  }

  /** Whether the other ways to a place that this one has nothing to add to might still add a speed or a time. */
  private mayOthersDiffer({ to }: PlanAction): boolean {
    return to !== undefined && (this.planning.steering.hasMomentum || this.planning.periodAt(to) > 0);
  }

  private consider(
    node: Node<S>,
    action: PlanAction,
    rest: Iterator<PlanAction> | undefined,
    setback: number,
    isPutOff = false,
  ): void {
    if (!this.mayOthersDiffer(action) && this.noveltyOf(node, action) === 'none') return;
    this.queueAttempt({ node, action, rest, setback, isPutOff, tries: this.triesOf(action), group: undefined });
  }

  private isDue(attempt: PendingAction<S>): boolean {
    const { node, action, rest, setback, isPutOff } = attempt;
    const novelty = this.noveltyOf(node, action);
    const isUrgent =
      novelty === 'place' ||
      novelty === 'sooner' ||
      novelty === action.revisits ||
      (novelty === 'speed' && action.revisits === 'time');
    if (!isUrgent && !isPutOff) {
      if (novelty !== 'none' || (rest && this.mayOthersDiffer(action))) {
        attempt.setback += SETBACK.revisit * (novelty === 'speed' ? 1 : RETRIES.sameSpeed);
        attempt.isPutOff = true;
        this.queueAttempt(attempt);
      }
      return false;
    }
    if (novelty === 'none') {
      if (this.mayOthersDiffer(action)) this.drawNext(node, rest, setback + SETBACK.failure, true);
      return false;
    }
    const tries = this.triesOf(action);
    if (tries > attempt.tries + (action.habit === undefined ? RETRIES.unranked : 0)) {
      attempt.tries = tries;
      this.queueAttempt(attempt);
      return false;
    }
    return true;
  }
}
