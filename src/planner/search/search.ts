import FlatQueue from 'flatqueue';
import { ONE_TICK } from '../../game/input.js';
import type { Observation } from '../../game/observation.js';
import { type Pilot, type Progress, playback } from '../../game/pilot.js';
import type { Failure, Outcome, Trial, Trials } from '../../game/simulate.js';
import type { Snapshot } from '../../sim/world.js';
import { RANKING, SWEEP, SWEEPS, TURNS } from '../../tuning/search.js';
import type { Foothold } from '../ground/foothold.js';
import { BUILT_IN_MOVES } from '../moves/index.js';
import type { PlanAction } from '../plan-action.js';
import type { PlanningContext } from '../planning-context.js';
import { ActionSearch, type SearchStyle } from './action-search.js';
import { Goals, type Objective } from './goals.js';
import { InputSearch } from './input-search.js';
import { footingOf, type Node, nodeAfter, nodesTo } from './node.js';
import type { PendingAction } from './open-list.js';
import { RandomSearch } from './random-search.js';
import type { RawSearch } from './raw-inputs.js';
import { Sweep } from './sweep.js';
import { type Novelty, Visits } from './visits.js';
/** All that a search is asked. */
export interface SearchRequest<S = Snapshot> extends Objective, Partial<SearchStyle> {
  readonly from: Node<S>;
  /** The most ticks that it may spend. Damage that can be survived is considered once half are gone. */
  readonly budget?: number;
  /** Whether raw inputs are searched too once the moves stop finding anything. They are unless this is false. */
  readonly rawInputs?: boolean;
  /** Whether a foothold may be reachable at all. Raw inputs are not spent on those that are not. */
  isPossible?(foothold: Foothold): boolean;
  /** The ticks that it would give to avoid one moment of an action, or its landing. Infinity forbids it. */
  costOf?(state: Observation, isLanding: boolean): number;
  /** Each time that it has spent so many ticks, it settles for the best of the actions that have such a cost. */
  readonly patience?: number;
  /** Told of every action that is played, and what came of it. */
  onTrial?(from: Node<S>, action: PlanAction, end: Node<S> | Failure): void;
}

/** Whoever keeps what searches prove, for the next. */
export interface ProofStore<S> {
  wants(thing: number, state: Observation): boolean;
  addTouch(thing: number, node: Node<S>): void;
  add(node: Node<S>): void;
  /** Where an action ended when it was played from this very node, if it has been. */
  recall(from: Node<S>, action: PlanAction): Node<S> | undefined;
}

/** `exhausted` means that nothing is left to try or to spend, which is no proof that there is no way. */
export type SearchStatus = 'met' | 'exhausted' | 'paused';

/** A search from one state for one objective. It never calls a game, and gives the same result however it is sliced. */
export class Search<S = Snapshot> {
  readonly goals: Goals<S>;
  /** Where each action that touched a wanted thing went on to end, by the thing. */
  readonly endings = new Map<number, Node<S>>();
  /** The ticks simulated so far, with a little for thinking. */
  spent = 0;
  mayHurt = false;
  private readonly visits: Visits<S>;
  private readonly actions: ActionSearch<S>;
  // V8 puts an arrow function that is assigned to a field in the old heap, which would keep each search until a full collection.
  private readonly wants = this.isWanted.bind(this);
  private inputs: RawSearch<S> | undefined;
  private readonly risky = new FlatQueue<Node<S>>();
  private settledAt = 0;
  private discoveredAt = 0;
  private readonly places = new Set<number>();
  private readonly maySurvive: boolean;
  private seeded = 0;
  private sweeps = 0;
  private isInputsTurn = false;
  private turnLength = TURNS.first;
  private turnEnds = TURNS.first;
  private hasNewGoals = true;

  constructor(
    readonly planning: PlanningContext,
    readonly request: SearchRequest<S>,
    private readonly store?: ProofStore<S>,
  ) {
    const { from, moves = BUILT_IN_MOVES, weights = {}, heuristicWeight = RANKING.heuristicWeight } = request;
    this.goals = new Goals(planning, request);
    this.visits = new Visits(planning, this.goals.isForAny ? RANKING.worthSaving : Infinity);
    this.actions = new ActionSearch(
      planning,
      this.visits,
      this.goals,
      { moves, weights, heuristicWeight, isReady: request.isReady },
      from,
    );
    this.maySurvive = from.state.health > planning.leastDamage;
    this.actions.accept(from, 0);
  }

  /** For `any`: the node that met the objective. */
  get found(): Node<S> | undefined {
    return this.goals.found;
  }

  /** How many platforms its actions have led to, counted once for each setting of keys and switches. */
  get placesSeen(): number {
    return this.places.size;
  }

  /** The first node that was found at a foothold. */
  nodeAt(foothold: Foothold): Node<S> | undefined {
    return this.visits.first[foothold.id];
  }

  /** Stops looking for what has been proved out of reach. */
  abandon(things: Iterable<number>, footholds: Iterable<Foothold> = []): void {
    for (const thing of things) this.goals.things.delete(thing);
    for (const foothold of footholds) this.goals.footholds.delete(foothold);
    this.hasNewGoals = true;
  }

  /** From now on routes may take damage. */
  allowDamage(): void {
    this.mayHurt = true;
    this.isInputsTurn = false;
    this.turnEnds = this.spent + this.turnLength;
    this.actions.retryHurtful();
  }

  /** Searches until the objective is met or about `ticks` more have been spent. */
  *trials(ticks = Infinity): Trials<S, SearchStatus> {
    const { actions, goals } = this;
    const { from, budget = Infinity } = this.request;
    const limit = this.spent + ticks;
    actions.ref.search = actions;
    // What the body starts in is touched in the first tick, whatever is pressed.
    if (this.spent === 0) this.endOf(from, (yield [this.trialOf(from, playback(ONE_TICK))])[0] as Outcome<S>);
    let isOver = false;
    while (!goals.isMet && !isOver && this.spent < limit) {
      if (this.spent >= this.turnEnds || (this.isInputsTurn ? this.inputs : actions)?.isExhausted) this.changeTurn();
      const mayYetHurt = this.maySurvive && !this.mayHurt && budget < Infinity;
      const isEmpty = actions.isExhausted && (this.inputs?.isExhausted ?? true) && (!this.inputs || !this.maySweep);
      if (isEmpty || this.spent >= (mayYetHurt ? TURNS.unhurtShare : 1) * budget) {
        if (mayYetHurt) this.allowDamage();
        else isOver = true;
      } else if (!this.isInputsTurn) {
        // Thinking is not free either, and must use up a budget that only counts ticks.
        this.spent++;
        const attempt = actions.next();
        if (attempt) yield* this.prove(attempt);
      } else if (this.inputs?.isExhausted === false) yield* this.tryInputs(this.inputs);
    }
    actions.ref.search = undefined;
    return goals.isMet ? 'met' : isOver ? 'exhausted' : 'paused';
  }

  private *prove(attempt: PendingAction<S>): Trials<S, void> {
    const { node, action } = attempt;
    const { costOf, onTrial, patience } = this.request;
    const [before, risk] = [this.spent, { cost: 0, hasFlown: false }];
    let end: Node<S> | Failure | undefined = costOf ? undefined : this.recalled(node, action);
    if (!end) {
      const [outcome] = yield [this.trialOf(node, action.start(), risk)];
      end = this.endOf(node, outcome as Outcome<S>, action);
    }
    onTrial?.(node, action, end);
    let gained: Novelty = 'none';
    if (typeof end !== 'string') {
      const cost = Math.max(risk.cost, (risk.hasFlown && costOf?.(end.state, true)) || 0);
      if (cost === 0) gained = this.accept(end);
      else this.putOff(end, cost);
    }
    this.actions.learn(attempt, end, this.spent - before, gained);
    if (patience !== undefined && this.spent > this.settledAt + patience) this.settle();
  }

  private putOff(node: Node<S>, cost: number): void {
    this.actions.later({ node, move: undefined, isFirstVisit: false, resume: () => this.accept(node) }, cost);
    if (this.request.patience !== undefined) this.risky.push(node, this.actions.heuristic.rankOfNode(node) + cost);
  }

  private settle(): void {
    let node = this.risky.pop();
    while (node && this.accept(node) !== 'place') node = this.risky.pop();
    if (node) this.settledAt = this.spent;
  }

  /** An earlier search's proof serves as it is, unless this one needs to see inside it or would not allow its damage. */
  private recalled(from: Node<S>, action: PlanAction): Node<S> | undefined {
    const end = this.store?.recall(from, action);
    const isWanted = ({ touched }: Node<S>) => touched.some((thing) => this.goals.things.has(thing));
    return end && (this.mayHurt || end.state.hits === from.state.hits) && !nodesTo(end, from).some(isWanted)
      ? end
      : undefined;
  }

  private *tryInputs(inputs: RawSearch<S>): Trials<S, void> {
    const { node, pilots } = inputs.next();
    for (const outcome of yield pilots.map((pilot) => this.trialOf(node, pilot))) {
      // Keeping and sorting a state costs about as much as two more ticks.
      this.spent += 2;
      const end = this.endOf(node, outcome);
      if (typeof end === 'string') continue;
      const { foothold, context } = end;
      const hasBroken = end.touched.some((thing) => this.planning.level.things[thing]?.breaks);
      if (hasBroken || (foothold ? !this.visits.has(foothold, context) : context !== node.context)) this.accept(end);
      inputs.add(end);
    }
  }

  private isWanted(thing: number, state: Observation): boolean {
    return this.goals.things.has(thing) || (this.store?.wants(thing, state) ?? false);
  }

  private trialOf({ saved }: Node<S>, pilot: Pilot, risk = { cost: 0, hasFlown: false }): Trial<S> {
    const { costOf } = this.request;
    const watch =
      costOf &&
      ((state: Observation): Progress => {
        risk.cost = Math.max(risk.cost, costOf(state, false));
        risk.hasFlown ||= !state.supported;
        return risk.cost < Infinity ? 'running' : 'failed';
      });
    return { from: saved, pilot, mayHurt: this.mayHurt, wants: this.wants, watch };
  }

  /** Counts a trial, takes in what it touched, and gives the node that it ended in. */
  private endOf(from: Node<S>, { end, ticks, touches }: Outcome<S>, action?: PlanAction): Node<S> | Failure {
    const { planning, goals } = this;
    const weight = action && this.actions.weightOf(action);
    this.spent += ticks;
    const last =
      typeof end === 'string' ? end : ticks === 0 ? 'failed' : nodeAfter(planning, from, end, action, weight);
    for (const [thing, arrival] of touches) {
      const node = nodeAfter(planning, from, arrival, action, weight);
      this.store?.addTouch(thing, node);
      if (!goals.things.has(thing)) continue;
      goals.touch(thing, node);
      if (action && typeof last !== 'string') this.endings.set(thing, last);
      this.noteDiscovery();
    }
    return last;
  }

  private accept(node: Node<S>): Novelty {
    const novelty = this.actions.accept(node, this.spent);
    const platform = footingOf(node)?.platform;
    if (platform) this.places.add(node.context.setting * this.planning.footholds.platforms.length + platform.id);
    this.store?.add(node);
    if (novelty === 'place' && node.foothold) this.noteDiscovery();
    return novelty;
  }

  /** The sweep knows no clock, so where that matters the coarse search keeps its turn. With a rope, random play is the only one. */
  private get maySweep(): boolean {
    const { planning, goals, inputs } = this;
    const isDue = this.sweeps === 0 || (this.sweeps < SWEEPS.length && inputs?.isExhausted === true);
    if (planning.profile.grapple.enabled) return this.sweeps === 0;
    return isDue && goals.things.size > 0 && !planning.keepsTime;
  }

  /** Whether the sweeps have begun, and have more to try. */
  get isSweeping(): boolean {
    return this.sweeps > 0 && (!this.inputs?.isExhausted || this.hasNewGoals || this.maySweep);
  }

  private noteDiscovery(): void {
    this.discoveredAt = this.spent;
    this.hasNewGoals = true;
    this.isInputsTurn = false;
    this.turnEnds = this.spent + this.turnLength;
  }

  private changeTurn(): void {
    this.isInputsTurn = !this.isInputsTurn && this.request.rawInputs !== false;
    if (!this.isInputsTurn) this.turnLength = Math.min(TURNS.growth * this.turnLength, TURNS.longest);

    const hasRope = this.planning.profile.grapple.enabled;
    const isLesser = this.isInputsTurn ? hasRope && this.sweeps === 0 : this.isSweeping && !hasRope;
    const share = isLesser ? TURNS.lesserShare : 1;
    this.turnEnds = this.spent + share * this.turnLength;
    const isStalled =
      this.spent - this.discoveredAt > SWEEP.after || (this.actions.isExhausted && this.inputs?.isExhausted);
    if (this.isInputsTurn && isStalled && this.maySweep) {
      this.inputs = hasRope ? new RandomSearch(this.planning) : new Sweep(this.planning, this.sweeps);
      [this.seeded, this.hasNewGoals] = [0, true];
      this.sweeps++;
    }
    if (!this.isInputsTurn || !this.hasNewGoals) return;
    this.hasNewGoals = false;
    const { firstInContext } = this.visits;
    const { from, isPossible } = this.request;
    const seeds = [...(this.seeded > 0 ? [] : [from]), ...firstInContext.slice(this.seeded)];
    this.seeded = firstInContext.length;
    this.inputs ??= new InputSearch(this.planning, this.actions.heuristic);
    const latest = firstInContext.at(-1) ?? from;
    const isOpen = (foothold: Foothold) =>
      !this.visits.has(foothold, latest.context) && (isPossible?.(foothold) ?? true);
    this.inputs.headFor(this.goals.frontier(latest, isOpen));
    for (const node of seeds) this.inputs.add(node);
  }
}
