import type { Box } from '../../level/level.js';
import { sweptBoundsOf } from '../../level/places.js';
import type { Snapshot } from '../../sim/world.js';
import type { Foothold } from '../ground/foothold.js';
import { BUILT_IN_MOVES } from '../moves/index.js';
import type { PlanningContext } from '../planning-context.js';
import { ActionSearch, type Tuning } from './action-search.js';
import { Goals, type Objective } from './goals.js';
import { InputSearch } from './input-search.js';
import type { Node } from './node.js';
import { Trials, type Weights } from './trials.js';
import { Visits } from './visits.js';

export interface SearchOptions extends Partial<Tuning> {
  /** One actor's world to start from. The level's start if absent. */
  readonly from?: Snapshot;
  readonly weights?: Weights;
  /** Whether raw inputs are searched too once the moves stop finding anything. They are unless this is false. */
  readonly rawInputs?: boolean;
  /** Whether a foothold may be reachable at all. Raw inputs are not spent on those that are not. */
  readonly isPossible?: (foothold: Foothold) => boolean;
}

/** `exhausted` means that there is nothing left to try, which is no proof that there is no way. */
export type SearchStatus = 'met' | 'exhausted' | 'paused';

const HEURISTIC_WEIGHT = 1.7;
/** The ticks that an arrival must save to be searched on from again. */
const WORTH_SAVING = 3;
/** The moves get this many ticks without a discovery before raw inputs get a turn. Turns then grow. */
const FIRST_TURN = 12_000;

/** A search from one state for one objective. It can be run in slices, and gives the same result however it is sliced. */
export class Search {
  readonly goals: Goals;
  private readonly trials: Trials;
  private readonly visits: Visits;
  private readonly actions: ActionSearch;
  private inputs: InputSearch | undefined;
  private readonly seeded = new Set<Node>();
  private readonly first: Node;
  private isInputsTurn = false;
  private turnLength = FIRST_TURN;
  private turnEnds = FIRST_TURN;
  private hasNewGoals = true;

  constructor(
    readonly planning: PlanningContext,
    objective: Objective,
    private readonly options: SearchOptions = {},
  ) {
    const { moves = BUILT_IN_MOVES, heuristicWeight = HEURISTIC_WEIGHT, onTrial } = options;
    this.trials = new Trials(planning, options.weights);
    this.goals = new Goals(planning, this.trials.contexts, objective);
    this.visits = new Visits(planning, this.goals.isForAny ? WORTH_SAVING : Infinity);
    this.actions = new ActionSearch(planning, this.trials, this.visits, this.goals, {
      moves,
      heuristicWeight,
      onTrial,
    });
    this.trials.isWanted = (thing) => this.goals.things.has(thing);
    this.trials.onTouch = (thing, node) => {
      this.goals.touch(thing, node);
      this.noteDiscovery();
    };
    this.first = this.trials.firstNode(options.from ?? planning.start);
    this.actions.accept(this.first);
    // What the body starts in is touched in the first tick, whatever is pressed.
    let ticks = 0;
    this.trials.run(this.first, { steer: () => (ticks++ === 0 ? 'running' : 'done') });
  }

  /** The ticks simulated so far, with a little for thinking. */
  get spent(): number {
    return this.trials.spent;
  }

  /** The first node that was found at a foothold. */
  nodeAt(foothold: Foothold): Node | undefined {
    return this.visits.first[foothold.id];
  }

  /** Stops looking for what has been proved out of reach. */
  abandon(things: Iterable<number>, footholds: Iterable<Foothold> = []): void {
    for (const thing of things) this.goals.things.delete(thing);
    for (const foothold of footholds) this.goals.footholds.delete(foothold);
    this.hasNewGoals = true;
  }

  /** From now on routes may take damage. Says whether that opens anything that was given up. */
  allowDamage(): boolean {
    this.trials.allowsDamage = true;
    this.isInputsTurn = false;
    this.turnEnds = this.spent + this.turnLength;
    return this.actions.retryHurtful();
  }

  /** Searches until the objective is met or about `ticks` more have been spent. */
  run(ticks: number): SearchStatus {
    const limit = this.spent + ticks;
    while (!this.goals.isMet) {
      if (this.spent >= limit) return 'paused';
      const isStuck = this.isInputsTurn ? this.inputs?.isExhausted : this.actions.isExhausted;
      if (isStuck || this.spent >= this.turnEnds) this.changeTurn();
      if (this.actions.isExhausted && (this.inputs?.isExhausted ?? true)) return 'exhausted';
      if (this.isInputsTurn ? this.inputs?.advance() : this.actions.advance()) this.noteDiscovery();
    }
    return 'met';
  }

  private noteDiscovery(): void {
    this.hasNewGoals = true;
    this.isInputsTurn = false;
    this.turnEnds = this.spent + this.turnLength;
  }

  private changeTurn(): void {
    this.isInputsTurn = !this.isInputsTurn && this.options.rawInputs !== false;
    if (!this.isInputsTurn) this.turnLength = Math.min(1.5 * this.turnLength, 16 * FIRST_TURN);
    // Ropes are dear and are not fired by raw inputs, so with a grapple the moves keep most of the time.
    const share = this.isInputsTurn && this.planning.profile.grapple.enabled ? 0.25 : 1;
    this.turnEnds = this.spent + share * this.turnLength;
    if (this.isInputsTurn) this.prepareInputs();
  }

  private prepareInputs(): void {
    this.inputs ??= new InputSearch(this.planning, this.trials, (node) => {
      const isNew = !node.foothold || !this.visits.has(node.foothold, node.context);
      return isNew && this.actions.accept(node) === 'place' && node.foothold !== undefined;
    });
    if (!this.hasNewGoals) return;
    this.hasNewGoals = false;
    this.inputs.headFor(this.frontier());
    for (const node of [this.first, ...this.visits.firstInContext]) {
      if (this.seeded.has(node)) continue;
      this.seeded.add(node);
      this.inputs.add(node);
    }
  }

  /** What is wanted, and whatever else is not reached yet, since that may be the way to it. */
  private frontier(): Box[] {
    const { planning, options } = this;
    const latest = this.visits.firstInContext.at(-1) ?? this.first;
    const footholds = planning.footholds.all.filter(
      (foothold) => !this.visits.has(foothold, latest.context) && (options.isPossible?.(foothold) ?? true),
    );
    const things = planning.touchables.items.filter(
      ({ thing, thingIndex }) => !thing.hidden && this.goals.isWorthTouching(thingIndex, latest),
    );
    return [
      ...this.goals.places,
      ...things.map(({ thing }) => sweptBoundsOf(thing)),
      ...footholds.map(({ x, y }): Box => [x - 0.1, y + 0.1, 0.2, 0.2]),
    ];
  }
}
