import type { Foothold } from '../ground/foothold.js';
import { walkTo } from '../moves/walk.js';
import type { Move, PlanAction, Proposal, Situation } from '../plan-action.js';
import type { PlanningContext } from '../planning-context.js';
import type { Goals } from './goals.js';
import { Heuristic } from './heuristic.js';
import type { Node } from './node.js';
import { type Expansion, OpenList, type PendingAction } from './open-list.js';
import type { Failure, Trials } from './trials.js';
import type { Novelty, Visits } from './visits.js';

export interface Tuning {
  readonly moves: readonly Move[];
  /** How much more the way still to go counts than the way come. 1 is plain A*; more is quicker and less exact. */
  readonly heuristicWeight: number;
  /** Told of every action that is played, and what came of it. */
  readonly onTrial?: (from: Node, action: PlanAction, outcome: Node | Failure) => void;
}

const SETBACK = { failure: 50, revisit: 60, crowded: 12, habit: 35, sameThing: 1 };

/** A* over footholds whose edges are proved lazily: an action is played only when it comes to the front. */
export class ActionSearch {
  private readonly openList = new OpenList();
  private readonly heuristic: Heuristic;
  private readonly habits = new Map<number, number>();
  private readonly thingTries = new Map<number, number>();
  private hurtful: PendingAction[] = [];

  constructor(
    private readonly planning: PlanningContext,
    private readonly trials: Trials,
    private readonly visits: Visits,
    private readonly aims: Goals,
    private readonly tuning: Tuning,
  ) {
    this.heuristic = new Heuristic(planning, aims, tuning.heuristicWeight);
  }

  get isExhausted(): boolean {
    return this.openList.isEmpty;
  }

  /** Takes in a node, wherever it came from. Says what is new about it. */
  accept(node: Node): Novelty {
    this.aims.arrive(node);
    const novelty = this.visits.add(node);
    if (novelty === 'none') return novelty;
    const isFirstVisit = novelty === 'place';
    this.heuristic.note(node, isFirstVisit && node.foothold !== undefined, this.trials.spent);
    this.queueExpansion({ node, move: undefined, isFirstVisit });
    return novelty;
  }

  /** Gives another turn to the actions that were given up because they hurt. Says whether there were any. */
  retryHurtful(): boolean {
    const { hurtful } = this;
    this.hurtful = [];
    for (const attempt of hurtful) this.queueAttempt(attempt);
    return hurtful.length > 0;
  }

  /** Does the next piece of work. Says whether it reached a foothold for the first time. */
  advance(): boolean {
    const entry = this.openList.pop();
    // Thinking is not free either, and must use up a budget that only counts ticks.
    this.trials.spent++;
    if (entry?.action) return this.attempt(entry);
    if (entry?.resume) entry.resume();
    else if (entry) this.expand(entry);
    return false;
  }

  private queueExpansion(expansion: Expansion, doubt = 0): void {
    this.openList.push(expansion, this.heuristic.rankOfNode(expansion.node) + doubt);
  }

  private queueAttempt(attempt: PendingAction): void {
    const { node, action, setback, tries } = attempt;
    const rank = this.heuristic.rankOfAction(node, action, node.cost + action.ticks * this.trials.weightOf(action));
    const penalty = tries * (action.habit === undefined ? SETBACK.sameThing : SETBACK.habit);
    const isFresh = setback === 0 && action.to !== undefined && !this.visits.has(action.to, node.context);
    this.openList.push(attempt, rank + (action.doubt ?? 0) + setback + penalty, isFresh);
  }

  private triesOf({ habit, thing }: PlanAction): number {
    return (habit !== undefined ? this.habits.get(habit) : thing !== undefined ? this.thingTries.get(thing) : 0) ?? 0;
  }

  private expand({ node, move, isFirstVisit }: Expansion): void {
    const { planning, visits, aims } = this;
    const { snapshot, state, foothold, context } = node;
    const from: Situation = {
      planning,
      state,
      tick: snapshot.tick,
      level: snapshot.level,
      foothold,
      arrivedBy: node.action,
      settled: false,
      isFirstVisit,
      wants: (thing) => aims.isWorthTouching(thing, node),
      hasReached: (other) => visits.has(other, context),
      estimate: (x, feet) => this.heuristic.estimate(x, feet),
      later: (doubt, resume) => this.queueExpansion({ node, move: undefined, isFirstVisit, resume }, doubt),
    };
    const offer = (proposal: Proposal): void => {
      if ('start' in proposal) this.consider(node, proposal, undefined, 0);
      else this.drawNext(node, proposal, 0);
    };
    if (move) {
      move.propose(from, offer);
      return;
    }
    for (const each of this.tuning.moves) {
      if (each.applies && !each.applies(from)) continue;
      if (each.doubt) this.queueExpansion({ node, move: each, isFirstVisit }, each.doubt);
      else each.propose(from, offer);
    }
    if (aims.isForAny && foothold) this.offerToStand(node, foothold);
  }

  /** A foothold that is the goal must be stood on, not run past. */
  private offerToStand(node: Node, here: Foothold): void {
    for (const goal of this.aims.footholds) {
      if (goal.platform !== here.platform || here.platform.kind === 'ladder') continue;
      const action = walkTo(this.planning, goal, Math.abs(goal.x - node.state.x) * this.heuristic.ticksPerTile);
      this.consider(node, { ...action, to: undefined }, undefined, 0);
    }
  }

  private drawNext(node: Node, rest: Iterator<PlanAction> | undefined, setback: number, isPutOff = false): void {
    const next = rest?.next();
    if (next && !next.done) this.consider(node, next.value, rest, setback, isPutOff);
  }

  private noveltyOf(node: Node, action: PlanAction): Novelty {
    const { to, thing, ticks, vx } = action;
    if (thing !== undefined) return this.aims.isWorthTouching(thing, node) ? 'place' : 'none';
    if (!to) return 'place';
    const cost = node.cost + ticks * this.trials.weightOf(action);
    const sprinting = node.state.sprint > 0 || (action.move === 'dash' && this.planning.profile.sprint.enabled);
    return this.visits.noveltyOf(to, {
      context: node.context,
      cost,
      tick: node.snapshot.tick + ticks,
      vx: vx ?? 0,
      sprinting,
    });
  }

  /** Whether the other ways to a place that this one has nothing to add to might still add a speed or a time. */
  private mayOthersDiffer({ to }: PlanAction): boolean {
    return to !== undefined && (this.planning.steering.hasMomentum || this.planning.periodAt(to) > 0);
  }

  private consider(
    node: Node,
    action: PlanAction,
    rest: Iterator<PlanAction> | undefined,
    setback: number,
    isPutOff = false,
  ): void {
    if (!this.mayOthersDiffer(action) && this.noveltyOf(node, action) === 'none') return;
    this.queueAttempt({ node, action, rest, setback, isPutOff, tries: this.triesOf(action), group: undefined });
  }

  private attempt(attempt: PendingAction): boolean {
    const { node, action, rest, setback, isPutOff } = attempt;
    const novelty = this.noveltyOf(node, action);
    const isUrgent =
      novelty === 'place' ||
      novelty === 'sooner' ||
      novelty === action.revisits ||
      (novelty === 'speed' && action.revisits === 'time');
    if (!isUrgent && !isPutOff) {
      if (novelty !== 'none' || (rest && this.mayOthersDiffer(action))) {
        attempt.setback += SETBACK.revisit * (novelty === 'speed' ? 1 : 3);
        attempt.isPutOff = true;
        this.queueAttempt(attempt);
      }
      return false;
    }
    if (novelty === 'none') {
      if (this.mayOthersDiffer(action)) this.drawNext(node, rest, setback + SETBACK.crowded, true);
      return false;
    }
    const tries = this.triesOf(action);
    if (tries > attempt.tries + (action.habit === undefined ? 8 : 0)) {
      attempt.tries = tries;
      this.queueAttempt(attempt);
      return false;
    }
    return this.prove(attempt, tries);
  }

  private prove(attempt: PendingAction, tries: number): boolean {
    const { node, action, rest, setback, isPutOff, group } = attempt;
    const before = this.trials.spent;
    const outcome = this.trials.run(node, action.start(), action);
    this.tuning.onTrial?.(node, action, outcome);
    if (action.habit !== undefined && this.trials.spent > before)
      this.habits.set(action.habit, tries + (typeof outcome === 'string' ? 0.3 : 1));
    else if (action.thing !== undefined) this.thingTries.set(action.thing, tries + 1);
    if (outcome === 'hurt') this.hurtful.push({ ...attempt, rest: undefined });
    const gained = typeof outcome === 'string' ? 'none' : this.accept(outcome);
    this.drawNext(node, rest, setback + (isPutOff ? SETBACK.crowded : SETBACK.failure), isPutOff);
    const foothold = gained === 'place' && typeof outcome !== 'string' ? outcome.foothold : undefined;
    // Every switch makes the whole level new again, which must not excuse all the waste in it.
    if (foothold && this.visits.first[foothold.id] === outcome) group?.forgive();
    else group?.waste(this.trials.spent - before);
    return foothold !== undefined;
  }
}
