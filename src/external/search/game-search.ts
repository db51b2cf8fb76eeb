import { Button } from '../../game/input.js';
import { Rng } from '../../game/rng.js';
import type { GameLevel } from '../game-level.js';
import { chainTo, type Moment } from '../link/copy.js';
import type { Session } from '../link/session.js';
import type { Work } from '../link/work.js';
import { Experiments, type Trace } from '../measure/experiments.js';
import { findRoles } from '../measure/find-roles.js';
import { type Measured, measure, measureCoyote, roomBeside } from '../measure/measure.js';
import { type Effect, tryButtons } from '../measure/try-buttons.js';
import { type Field, Guide } from '../model/guide.js';
import { hold, Manoeuvres } from '../model/manoeuvres.js';
import { Predictor } from '../model/predict.js';
import { Tile, TileGrid } from '../model/tile-grid.js';
import { Archive, Novelty } from './archive.js';
import { Improviser } from './improvise.js';
import { Lingering } from './lingering.js';
import { type Leg, type Means, Rollout, type Trial } from './rollout.js';
import { Scheduler } from './scheduler.js';
import { isAlive, type Node, Tracker } from './tracker.js';

/** Trials without progress before other strategies are tried, and before several are played at once. */
const STUCK = { strategies: 6, batch: 40 };
const BATCH = 8;
/** More copies are started after so many ticks. */
const LONG_SEARCH = 40_000;
const MOST_MEASURINGS = 3;
/** The tiles of clear air overhead that a jump is measured in. */
const HEADROOM = 6;
/** The seconds that are waited at a goal that has been touched with no win. */
const LINGER = 10;

/** What to look for, and for how long. */
export interface Objective {
  /** Indices of targets, any of which ends it. With none it looks for new ground, or for a win. */
  readonly targets: readonly number[];
  /** The ticks spent in all at which it gives up, and the ticks without progress. */
  readonly until: number;
  readonly patience: number;
  readonly mayHurt: boolean;
}

/** Finds routes in a game: it goes down the model's distances while that works, and tries raw inputs where it does not. */
export class GameSearch implements Means {
  readonly archive: Archive;
  readonly improviser: Improviser;
  tracker: Tracker;
  /** For each target that has been reached, the best node that did. */
  readonly reached = new Map<number, Node>();
  win: Node | undefined;
  effects: readonly Effect[] | undefined;
  /** The node that came nearest to what was last looked for. */
  nearest: Node;
  private readonly rng = new Rng(1, 0);
  private readonly lingering: Lingering;
  private scheduler: Scheduler;
  private objective: Objective = { targets: [], until: 0, patience: 0, mayHurt: false };
  private mostTaken = 0;
  private stuck = 0;
  private progressedAt = 0;
  private measurings = 1;
  private roomy: Node | undefined;

  private constructor(
    readonly experiments: Experiments,
    readonly root: Moment,
    public measured: Measured,
    private readonly grid: TileGrid,
  ) {
    this.tracker = this.trackerFor(measured);
    this.archive = new Archive(this.tracker.guide);
    this.scheduler = new Scheduler(this.tracker, this.archive);
    this.improviser = new Improviser(this.tracker.guide.manoeuvres);
    this.lingering = new Lingering(this.gameLevel);
    this.nearest = this.tracker.first(root);
    this.note(this.nearest);
    let node = this.nearest;
    for (const moment of chainTo(measured.rest)) node = this.tracker.after(node, moment);
    if (node !== this.nearest) this.note(node);
  }

  /** Measures the player at the start, and gives a search that is ready to begin. */
  static *start(session: Session, gameLevel: GameLevel, root: Moment): Work<GameSearch> {
    const experiments = new Experiments(session, gameLevel);
    const grid = new TileGrid(gameLevel.level);
    let rest = yield* experiments.settle(root);
    for (let tries = 1; ; tries++) {
      yield* findRoles(experiments, rest);
      const measured = yield* measure(experiments, rest, grid);
      const moves = measured.traces.some((trace) => trace.some(({ dx, dy }) => dx !== 0 || dy !== 0));
      if (moves || tries === MOST_MEASURINGS) return new GameSearch(experiments, root, measured, grid);
      // Some games take no input for their first moments.
      rest = (yield* experiments.holding(rest, 1.5, 0)).at(-1)?.moment ?? rest;
    }
  }

  get session(): Session {
    return this.experiments.session;
  }

  get gameLevel(): GameLevel {
    return this.experiments.gameLevel;
  }

  ends = (node: Node): boolean => {
    const { targets, mayHurt } = this.objective;
    return (node.moment.state.hurt === true && !mayHurt) || node.taken.some((index) => targets.includes(index));
  };

  has(target: number, mayHurt: boolean): boolean {
    const node = this.reached.get(target);
    return node !== undefined && (mayHurt || !node.moment.state.hurt);
  }

  *tryButtons(): Work<readonly Effect[]> {
    if (this.effects) return this.effects;
    this.effects = yield* tryButtons(this.experiments, this.measured);
    const boosts = this.effects.flatMap((effect) => effect.boosts);
    const { handling } = this.measured;
    const off = handling.coyote === undefined && handling.jumps.length > 0 ? yield* this.runOffLedge() : [];
    const coyote = handling.coyote ?? (yield* measureCoyote(this.experiments, off));
    if (boosts.length > 0 || coyote !== handling.coyote)
      this.remodel({ ...this.measured, handling: { ...handling, boosts, coyote } });
    this.improviser.learnEffects(this.effects);
    // A grapple that hit nothing when it was tried may hit something elsewhere.
    this.scheduler.isAirUseful ||= this.effects.some(
      ({ bit, does }) => bit === Button.grapple || (does !== 'idle' && does !== 'changes'),
    );
    return this.effects;
  }

  /** Runs off the first ledge that has been stood near and has room to fall and to jump, up to the tick that leaves it. */
  *runOffLedge(): Work<Trace> {
    const { grid, experiments } = this;
    for (const { isAir, cell, nodes } of this.archive.places) {
      const [x, y] = [grid.xOf(cell), grid.yOf(cell)];
      const isLedge = (side: number) =>
        [-2, -1, 0, 1].every((up) => [1, 2].every((out) => grid.at(x + side * out, y + up) === Tile.air));
      const side = isAir || !grid.bears(x, y - 1) ? undefined : [1, -1].find(isLedge);
      if (side === undefined) continue;
      const buttons = this.tracker.guide.manoeuvres.toward(side);
      return yield* experiments.play((nodes[0] as Node).moment, 1, (_, sofar) =>
        sofar.some(({ moment }) => !moment.state.grounded) ? undefined : buttons,
      );
    }
    return [];
  }

  /** Says whether it found one of the targets. */
  *seek(objective: Objective): Work<boolean> {
    const { session } = this;
    this.objective = objective;
    [this.stuck, this.progressedAt] = [0, session.spent];
    this.scheduler.aimAt(objective.targets, objective.mayHurt);
    const { win } = this;
    const isMet = () =>
      objective.targets.length > 0
        ? objective.targets.some((target) => this.has(target, objective.mayHurt))
        : this.win !== win && !win;
    while (!isMet() && session.spent < objective.until && session.spent - this.progressedAt < objective.patience) {
      if (this.roomy) yield* this.measureAgain(this.roomy);
      if (this.stuck >= STUCK.strategies && !this.effects) yield* this.tryButtons();
      const atGoal = this.stuck >= STUCK.batch && !this.win ? this.lingering.next() : undefined;
      if (atGoal) {
        const wait = [hold(0, this.experiments.ticksIn(LINGER))];
        for (const node of yield* this.tracker.play(session.first, atGoal, wait, 'exact')) this.note(node);
        continue;
      }
      const count = this.stuck >= STUCK.batch ? BATCH : 1;
      if (count > 1 && session.spent > LONG_SEARCH) yield* session.widen(count);
      const trials = Array.from({ length: count }, () =>
        this.scheduler.next(this.stuck >= STUCK.strategies, this.improviser.quiet),
      ).filter((trial) => trial !== undefined);
      if (trials.length === 0) break;
      const before = session.spent;
      const results = yield* session.share(trials, this.experiments.ticksIn(1.5), (trial, copy) =>
        new Rollout(this, trial).play(copy),
      );
      for (const [index, legs] of results.entries()) this.takeIn(trials[index] as Trial, legs);
      // A game that ends at once must use up the budget too.
      if (session.spent === before) session.spent++;
    }
    return isMet();
  }

  fieldTo(targets: readonly number[]): Field {
    return this.scheduler.fieldTo(targets);
  }

  private trackerFor({ handling }: Measured): Tracker {
    const boxes = this.gameLevel.targets.map(({ box }) => box);
    return new Tracker(this.gameLevel, new Guide(new Manoeuvres(new Predictor(this.grid, handling), boxes), boxes));
  }

  private *measureAgain(node: Node): Work<void> {
    this.roomy = undefined;
    this.measurings++;
    const rest = yield* this.experiments.settle(node.moment);
    const measured = yield* measure(this.experiments, rest, this.grid);
    if (
      measured.handling.isCramped &&
      (this.measured.handling.jumps.length > 0 || measured.handling.jumps.length === 0)
    )
      return;
    this.effects = undefined;
    this.remodel(measured);
  }

  private remodel(measured: Measured): void {
    this.measured = measured;
    this.tracker = this.trackerFor(measured);
    this.improviser.manoeuvres = this.tracker.guide.manoeuvres;
    this.stuck = 0;
    this.scheduler = new Scheduler(this.tracker, this.archive);
    this.scheduler.aimAt(this.objective.targets, this.objective.mayHurt);
  }

  /** Files a node, and what it has reached. */
  private note(node: Node): void {
    const { state, tick } = node.moment;
    const isBetterThan = (other: Node | undefined) =>
      !other || (Number(state.hurt) - Number(other.moment.state.hurt) || tick - other.moment.tick) < 0;
    for (const target of node.taken) if (isBetterThan(this.reached.get(target))) this.reached.set(target, node);
    if (state.status === 'won' && isBetterThan(this.win)) this.win = node;
    if (isAlive(node)) this.lingering.consider(node);
    if (isAlive(node) && node.body.y >= this.grid.bottom + 1) this.archive.add(node, this.rng);
  }

  private isRoomy({ body: { x, y, airborne }, moment }: Node): boolean {
    const { grid } = this;
    const { jumps, buttons } = this.measured.handling;
    // Any ground will do for a jump that has not been seen at all.
    const isUnseen = jumps.length === 0 && (buttons & Button.jump) !== 0;
    const room = Math.max(roomBeside(grid, x, y, -1), roomBeside(grid, x, y, 1));
    return (
      airborne === 0 &&
      moment.tick > this.measured.rest.tick + this.experiments.ticksIn(1) &&
      room >= (isUnseen ? 1 : 4) &&
      !grid.has(Tile.solid, x - 2, y + 0.5, x + 2, y + (isUnseen ? 2 : HEADROOM))
    );
  }

  private takeIn(trial: Trial, legs: readonly Leg[]): void {
    const { archive } = this;
    const { guide } = this.tracker;
    const field = this.fieldTo(this.objective.targets);
    const ticksAt = ({ body }: Node) => field.ticks[guide.nodeOf(body)] as number;
    let [most, stood]: [number, Node | undefined] = [Novelty.none, undefined];
    let blamed: Leg | undefined;
    let hasProgressed = false;
    const longFlight = this.measured.handling.jumps[0]?.rises.length ?? 0;
    for (const leg of legs) {
      const { from, nodes, proposal, script } = leg;
      if (from.body.airborne === 0) [stood, blamed] = [from, leg];
      let gained: number = Novelty.none;
      for (const node of nodes) {
        const counts =
          isAlive(node) && (this.objective.mayHurt || !node.moment.state.hurt) && node.body.y >= this.grid.bottom + 1;
        const novelty = counts ? archive.noveltyOf(node) : Novelty.none;
        this.note(node);
        if (node.body.airborne > longFlight && node.body.vy > 0 && counts) this.scheduler.isAirUseful = true;
        if (!counts || (node.body.airborne > 0 && novelty !== Novelty.context)) continue;
        gained = Math.max(gained, novelty);
        if (ticksAt(node) < ticksAt(this.nearest) && node.body.airborne === 0)
          [this.nearest, hasProgressed] = [node, true];
        if (
          novelty === Novelty.ground &&
          this.measured.handling.isCramped &&
          this.measurings < MOST_MEASURINGS &&
          this.isRoomy(node)
        )
          this.roomy ??= node;
      }
      const end = nodes.at(-1) as Node;
      const passed = trial.strategy === 'detour' ? archive.placeOf(end) : undefined;
      if (passed) passed.runs++;
      most = Math.max(most, gained);
      if (!proposal && gained >= Novelty.context && script.length > 1) this.improviser.remember(script);
      if (proposal && gained === Novelty.none && (leg === legs[0] || end.surprise > 0.4)) this.blame(leg);
      if (!stood || !isAlive(end) || end.body.airborne > 0) continue;
      const isShortCut =
        ticksAt(stood) > ticksAt(end) + 2 * (end.moment.tick - stood.moment.tick) + 4 * guide.manoeuvres.ticksPerTile;
      if (isShortCut || (gained === Novelty.ground && (!proposal || stood !== from))) this.scheduler.learn(stood, end);
    }
    const last = legs.at(-1)?.nodes.at(-1);
    if (blamed && last && (last.moment.state.status === 'dead' || (last.moment.state.hurt && !this.objective.mayHurt)))
      this.blame(blamed, 1);
    if (most < Novelty.ground && !trial.explores) {
      const heading = (node: Node) => trial.fieldFor(node).ticks[guide.nodeOf(node.body)] as number;
      const stands = legs.flatMap(({ nodes }) => nodes.filter((node) => isAlive(node) && node.body.airborne === 0));
      this.scheduler.stallAt(stands.reduce((best, node) => (heading(node) < heading(best) ? node : best), trial.start));
    }
    const hasMore = last !== undefined && isAlive(last) && last.taken.length > this.mostTaken;
    if (hasMore) this.mostTaken = last.taken.length;
    if (most >= Novelty.context || hasMore) this.progressedAt = this.session.spent;
    if (most >= Novelty.context) archive.waste(trial.place, -0.5);
    this.scheduler.reward(
      trial,
      most === Novelty.ground || (hasMore && trial.strategy === 'errand') ? 1 : most === Novelty.context ? 0.5 : 0,
    );
    this.stuck = hasProgressed ? Math.min(this.stuck >> 2, STUCK.strategies - 2) : this.stuck + 1;
  }

  private blame({ from, proposal }: Leg, waste = 0): void {
    const place = this.archive.placeOf(from);
    if (place && proposal) place.failures[proposal.id] = (place.failures[proposal.id] ?? 0) + 1;
    if (place) place.tries += waste;
  }
}
