import { Rng } from '../../playtest/rng.js';
import type { GameLevel, Target } from '../game-level.js';
import { chainTo, type Moment } from '../link/copy.js';
import type { Session } from '../link/session.js';
import type { Work } from '../link/work.js';
import { Experiments } from '../measure/experiments.js';
import { findRoles } from '../measure/find-roles.js';
import { type Measured, measure, roomBeside } from '../measure/measure.js';
import { type Effect, tryButtons } from '../measure/try-buttons.js';
import { type Field, Guide } from '../model/guide.js';
import { Manoeuvres } from '../model/manoeuvres.js';
import { Predictor } from '../model/predict.js';
import { Tile, TileGrid } from '../model/tile-grid.js';
import { Archive, Novelty, type Place, Ranking } from './archive.js';
import { Improviser, pick } from './improvise.js';
import { type Leg, type Means, rollout, type Trial } from './rollout.js';
import { isAlive, type Node, Tracker } from './tracker.js';

/**
 * Where trials begin, in turn. `near`: nearest the targets. `around`: the same, by a field that has come to doubt the
 * ways which keep failing. `spot` and `context`: where least has been tried. `errand`: by way of keys and collectibles.
 */
const TURNS = ['near', 'around', 'spot', 'near', 'context', 'around', 'near', 'errand'] as const;
type Turn = (typeof TURNS)[number];

/** Trials without progress before the other turns begin, and before several are played at once. */
const STUCK = { turns: 6, batch: 40 };
const BATCH = 8;
/** More copies are started after so many ticks. */
const LONG_SEARCH = 40_000;
const MOST_MEASURINGS = 3;
const MOST_FIELDS = 40;
/** The tiles of clear air overhead that a jump is measured in. */
const HEADROOM = 6;

/** What to look for, and for how long. */
export interface Quest {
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
  hasBeenHurt = false;
  /** The node that came nearest to what was last looked for. */
  nearest: Node;
  private readonly rng = new Rng(1, 0);
  private readonly fields = new Map<string, Field>();
  private rankings = new Map<Turn, Ranking>();
  private quest: Quest = { targets: [], until: 0, patience: 0, mayHurt: false };
  private doubting: Field | undefined;
  private floodedAt = 0;
  private hasLearned = false;
  private trials = 0;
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
    this.improviser = new Improviser(this.tracker.guide.manoeuvres);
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
    const { targets, mayHurt } = this.quest;
    return (node.moment.state.hurt === true && !mayHurt) || node.taken.some((index) => targets.includes(index));
  };

  has(target: number, mayHurt: boolean): boolean {
    const node = this.reached.get(target);
    return node !== undefined && (mayHurt || !node.moment.state.hurt);
  }

  *tryButtons(): Work<readonly Effect[]> {
    this.effects ??= yield* tryButtons(this.experiments, this.measured);
    this.improviser.learnEffects(this.effects);
    return this.effects;
  }

  /** Says whether it found one of the targets. */
  *seek(quest: Quest): Work<boolean> {
    const { session } = this;
    this.quest = quest;
    [this.stuck, this.progressedAt, this.doubting] = [0, session.spent, undefined];
    this.rankings = new Map();
    const { win } = this;
    const isMet = () =>
      quest.targets.length > 0
        ? quest.targets.some((target) => this.has(target, quest.mayHurt))
        : this.win !== win && !win;
    while (!isMet() && session.spent < quest.until && session.spent - this.progressedAt < quest.patience) {
      if (this.roomy) yield* this.measureAgain(this.roomy);
      if (this.stuck >= STUCK.turns && !this.effects) yield* this.tryButtons();
      const count = this.stuck >= STUCK.batch ? BATCH : 1;
      if (count > 1 && session.spent > LONG_SEARCH) yield* session.widen(count);
      this.refreshFields();
      const trials = Array.from({ length: count }, () => this.nextTrial()).filter((trial) => trial !== undefined);
      if (trials.length === 0) break;
      const before = session.spent;
      const results = yield* session.share(trials, this.ticksIn(1.5), (trial, copy) => rollout(this, trial, copy));
      for (const [index, legs] of results.entries()) this.takeIn(trials[index] as Trial, legs);
      // A game that ends at once must use up the budget too.
      if (session.spent === before) session.spent++;
    }
    return isMet();
  }

  fieldTo(targets: readonly number[]): Field {
    const key = targets.join();
    const field = this.fields.get(key) ?? this.tracker.guide.flood(new Set(targets));
    if (this.fields.size >= MOST_FIELDS) this.fields.clear();
    this.fields.set(key, field);
    return field;
  }

  private ticksIn(seconds: number): number {
    return this.experiments.ticksIn(seconds);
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
    if (measured.handling.isCramped) return;
    this.measured = measured;
    this.effects = undefined;
    this.tracker = this.trackerFor(measured);
    this.improviser.manoeuvres = this.tracker.guide.manoeuvres;
    this.forgetFields();
  }

  private forgetFields(): void {
    this.fields.clear();
    this.rankings = new Map();
    this.doubting = undefined;
    this.hasLearned = false;
  }

  /** Floods take time, so the larger the level, the more trials there are between them. */
  private refreshFields(): void {
    if (this.trials - this.floodedAt < STUCK.turns + (this.grid.tiles.length + this.archive.places.length) / 250)
      return;
    this.floodedAt = this.trials;
    if (this.hasLearned) this.forgetFields();
    this.doubting = undefined;
    this.rankings.delete('around');
  }

  private doubtingField(): Field {
    const { archive, tracker } = this;
    const { seen, regions } = archive;
    const doubt = (from: number, to: number) =>
      seen[from] && seen[to] !== 2 && (seen[from] === 2 || !seen[to])
        ? 3 * tracker.guide.manoeuvres.ticksPerTile * (regions.get(archive.regionOf(from))?.tries ?? 0)
        : 0;
    this.doubting ??= tracker.guide.flood(new Set(this.quest.targets), doubt);
    return this.doubting;
  }

  private rankingFor(turn: Turn): Ranking {
    const known = this.rankings.get(turn);
    if (known) return known;
    const { guide } = this.tracker;
    const { ticks } = turn === 'around' ? this.doubtingField() : this.fieldTo(this.quest.targets);
    const best = (place: Place) => place.nodes[0] as Node;
    const tilesFrom = (place: Place) =>
      Math.min(1e6, ticks[guide.nodeOf(best(place).body)] as number) / guide.manoeuvres.ticksPerTile;
    const near = (place: Place) =>
      tilesFrom(place) +
      2 * place.tries +
      0.5 * place.region.tries +
      0.1 * place.wholeRegion.tries +
      (place.isAir ? 6 : 0);
    const ranks: Record<Turn, (place: Place) => number> = {
      near,
      around: near,
      errand: (place) => place.tries + (place.isAir ? 1e3 : 0) - 8 * best(place).taken.length,
      spot: (place) =>
        place.spot.tries +
        0.1 * Math.floor(place.wholeRegion.tries / 4) * 2 +
        (place.isAir ? 3 : 0) +
        1e-6 * tilesFrom(place),
      context: (place) =>
        place.tries +
        Math.floor(Math.log2(1 + place.context.tries)) -
        Math.log2(1 + best(place).changes) +
        (place.isAir ? 3 : 0) +
        1e-6 * tilesFrom(place),
    };
    const { mayHurt } = this.quest;
    const ranking = new Ranking(this.archive, (place) => (place.isHurt && !mayHurt ? Infinity : ranks[turn](place)));
    this.rankings.set(turn, ranking);
    return ranking;
  }

  /** The keys, switches and collectibles that a node has yet to reach. Collectibles are only sometimes worth it. */
  private errandsOf({ taken }: Node, withCollectibles: boolean): number[] {
    const isErrand = ({ kind }: Target) =>
      kind !== 'goal' && (withCollectibles || (kind !== 'collectible' && kind !== 'checkpoint'));
    return this.gameLevel.targets.flatMap((target, index) =>
      isErrand(target) && !taken.includes(index) && !this.quest.targets.includes(index) ? index : [],
    );
  }

  private nextTrial(): Trial | undefined {
    const { targets } = this.quest;
    const rng = new Rng(2, ++this.trials);
    let turn: Turn = this.stuck < STUCK.turns ? 'near' : (TURNS[this.trials % TURNS.length] as Turn);
    const withCollectibles = rng.share() < 0.3;
    if (turn === 'errand' && this.errandsOf(this.nearest, withCollectibles).length === 0)
      turn = rng.share() < 0.5 ? 'spot' : 'context';
    if (targets.length === 0) turn = this.trials % 2 === 0 || this.stuck < STUCK.turns ? 'spot' : 'context';
    const place = this.rankingFor(turn).first();
    if (!place) return undefined;
    const start = place.tries < 1 || rng.share() < 0.5 ? (place.nodes[0] as Node) : pick(place.nodes, rng);
    const explores = turn === 'spot' || turn === 'context';
    const field = turn === 'around' ? this.doubtingField() : this.fieldTo(targets);
    const byTaken = new Map<Node['taken'], Field>();
    const errandField = (node: Node) => {
      if (!byTaken.has(node.taken)) {
        const errands = this.errandsOf(node, withCollectibles);
        byTaken.set(node.taken, errands.length > 0 ? this.fieldTo(errands) : field);
      }
      return byTaken.get(node.taken) as Field;
    };
    const wildness = Math.min(0.75, (place.isAir ? 0.6 : 0) + 0.15 * place.tries + 0.01 * place.region.tries);
    // Without snapshots each trial begins by playing its way there again, so it had better go on for longer.
    const patience = this.ticksIn(0.3) + (this.session.snapshots ? 0 : Math.round(0.4 * start.moment.tick));
    this.archive.waste(place, 1);
    return {
      from: start.moment,
      start,
      place,
      fieldFor: turn === 'errand' ? errandField : () => field,
      explores,
      wildness,
      patience,
      rng,
    };
  }

  /** Files a node, and what it has reached. */
  private note(node: Node): void {
    const { state, tick } = node.moment;
    const isBetterThan = (other: Node | undefined) =>
      !other || (Number(state.hurt) - Number(other.moment.state.hurt) || tick - other.moment.tick) < 0;
    for (const target of node.taken) if (isBetterThan(this.reached.get(target))) this.reached.set(target, node);
    if (state.status === 'won' && isBetterThan(this.win)) this.win = node;
    this.hasBeenHurt ||= state.hurt === true;
    if (isAlive(node) && node.body.y >= this.grid.bottom + 1) this.archive.add(node, this.rng);
  }

  private isRoomy({ body: { x, y, airborne }, moment }: Node): boolean {
    const { grid } = this;
    const room = Math.max(roomBeside(grid, x, y, -1), roomBeside(grid, x, y, 1));
    return (
      airborne === 0 &&
      moment.tick > this.measured.rest.tick + this.ticksIn(1) &&
      room >= 4 &&
      !grid.has(Tile.solid, x - 2, y + 0.5, x + 2, y + HEADROOM)
    );
  }

  private takeIn(trial: Trial, legs: readonly Leg[]): void {
    const { archive } = this;
    const { guide } = this.tracker;
    const field = this.fieldTo(this.quest.targets);
    const ticksAt = ({ body }: Node) => field.ticks[guide.nodeOf(body)] as number;
    let [most, stood]: [number, Node | undefined] = [Novelty.none, undefined];
    let blamed: Leg | undefined;
    let hasProgressed = false;
    for (const leg of legs) {
      const { from, nodes, proposal, script } = leg;
      if (from.body.airborne === 0) [stood, blamed] = [from, leg];
      let gained: number = Novelty.none;
      for (const node of nodes) {
        const counts =
          isAlive(node) && (this.quest.mayHurt || !node.moment.state.hurt) && node.body.y >= this.grid.bottom + 1;
        const novelty = counts ? archive.noveltyOf(node) : Novelty.none;
        this.note(node);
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
      most = Math.max(most, gained);
      if (!proposal && gained >= Novelty.context && script.length > 1) this.improviser.remember(script);
      if (proposal && gained === Novelty.none && (leg === legs[0] || end.surprise > 0.4)) this.blame(leg);
      if (stood && isAlive(end) && end.body.airborne === 0) {
        const ticks = end.moment.tick - stood.moment.tick;
        if (ticksAt(stood) > ticksAt(end) + 2 * ticks + 4 * guide.manoeuvres.ticksPerTile)
          this.hasLearned = guide.learn(stood.body, end.body, ticks) || this.hasLearned;
      }
    }
    const last = legs.at(-1)?.nodes.at(-1);
    if (blamed && last && (last.moment.state.status === 'dead' || (last.moment.state.hurt && !this.quest.mayHurt)))
      this.blame(blamed, 1);
    if (most >= Novelty.context) this.progressedAt = this.session.spent;
    if (most >= Novelty.place && trial.explores) archive.waste(trial.place, -0.5);
    this.stuck = hasProgressed ? Math.min(this.stuck >> 2, STUCK.turns - 2) : this.stuck + 1;
  }

  private blame({ from, proposal }: Leg, waste = 0): void {
    const place = this.archive.placeOf(from);
    if (place && proposal) place.failures[proposal.id] = (place.failures[proposal.id] ?? 0) + 1;
    if (place) place.tries += waste;
  }
}
