import { Button } from '../../game/input.js';
import { Rng } from '../../game/rng.js';
import type { Target } from '../game-level.js';
import type { Field } from '../model/guide.js';
import { type Archive, type Context, type Place, Ranking } from './archive.js';
import { pick } from './improvise.js';
import type { Trial } from './rollout.js';
import type { Node, Tracker } from './tracker.js';

type Strategy = Trial['strategy'];

/** Where a trial begins and what it makes for, each with its usual share of the trials. */
const STRATEGIES = {
  /** Nearest the targets, and for them. */
  near: 3,
  /** The same, by a field that has come to doubt the ways which keep failing. */
  around: 1.5,
  /** For ground that has not been stood on, where there may be a switch or a door. */
  frontier: 1.5,
  /** Where least has been tried, for anything new. */
  spot: 1,
  /** The same in a context that is young, or that many changes have led to. */
  context: 1.5,
  /** For the keys and collectibles, and then the targets. */
  errand: 1,
  /** Over ground where a button has yet to be pressed, for a lever or a door. */
  sweep: 1,
  /** From the far corners to the targets, in case being there changed something that the game does not tell of. */
  detour: 0.5,
} as const satisfies Record<Strategy, number>;

/** A strategy's share grows up to this many times while its trials keep finding things, and fades by this much a trial. */
const REWARD = { most: 6, fading: 0.15 };
/** The share of the trials that begin in the air: with a button that does something there, and without. */
const IN_AIR = { useful: 0.3, idle: 0.06 };
/** What fruitless trials count against their place and its region, and against a way, in tiles of running. */
const WASTE = { place: 2, region: 0.5, wholeRegion: 0.1, way: 2 };
/** A trial that stalls casts doubt on the ways within this many tiles. */
const DOUBT_REACH = 4;
/** The share of the trials in which a button of the game's own is tapped all along. */
const TAPPING = 0.3;
const MOST_FIELDS = 40;
/** Floods take time, so there is a trial between two of them for every so many cells and places. */
const FLOOD_SIZE = 250;

const bestOf = (place: Place) => place.nodes[0] as Node;

/** Chooses each trial of a search: where it begins, and which way it heads. */
export class Scheduler {
  private readonly fields = new Map<string, Field>();
  private readonly doubting = new Map<Strategy, Field>();
  private readonly rankings = new Map<`${Strategy} ${boolean}`, Ranking>();
  private readonly rewards = new Map<Strategy, number>();
  /** For each button, how many of the archive's places have had it pressed. */
  private readonly swept = new Map<number, number>();
  private readonly stalls: Uint16Array;
  /** Whether a button or a wind has been seen to do something in the air. */
  isAirUseful = false;
  private targets: readonly number[] = [];
  private mayHurt = false;
  private hasLearned = false;
  private trials = 0;
  private floodedAt = 0;

  constructor(
    private readonly tracker: Tracker,
    private readonly archive: Archive,
  ) {
    this.stalls = new Uint16Array(archive.seen.length);
  }

  aimAt(targets: readonly number[], mayHurt: boolean): void {
    [this.targets, this.mayHurt] = [targets, mayHurt];
    this.rankings.clear();
    this.doubting.clear();
  }

  fieldTo(targets: readonly number[]): Field {
    const key = targets.join();
    const field = this.fields.get(key) ?? this.tracker.guide.flood(new Set(targets));
    if (this.fields.size >= MOST_FIELDS) this.fields.clear();
    this.fields.set(key, field);
    return field;
  }

  /** Adds a way that the game has shown to the fields, when they are next flooded. */
  learn(from: Node, to: Node): void {
    if (this.tracker.guide.learn(from.body, to.body, to.moment.tick - from.moment.tick)) this.hasLearned = true;
  }

  /** `gain` is from 0, for a trial that found nothing, to 1. */
  reward({ strategy }: Trial, gain: number): void {
    const before = this.rewards.get(strategy) ?? 0;
    this.rewards.set(strategy, before + (gain > before ? 2 : 1) * REWARD.fading * (gain - before));
  }

  /** Notes where a trial that was heading somewhere got no further. */
  stallAt({ body: { x, y } }: Node): void {
    for (const cell of this.tracker.guide.grid.cellsOf([
      x - DOUBT_REACH,
      y - DOUBT_REACH,
      2 * DOUBT_REACH,
      2 * DOUBT_REACH,
    ]))
      this.stalls[cell] = Math.min(0xffff, (this.stalls[cell] as number) + 1);
  }

  /** Until it `isStuck`, a search only heads for its targets. The `quiet` buttons may be tapped along the way. */
  next(isStuck: boolean, quiet: readonly number[]): Trial | undefined {
    this.refresh();
    const rng = new Rng(this.archive.places.length, ++this.trials);
    const button = isStuck && quiet.length > 0 ? pick(quiet, rng) : 0;
    const unswept = button ? this.unsweptBy(button) : undefined;
    const strategy = this.targets.length > 0 && !isStuck ? 'near' : this.strategyBy(unswept !== undefined, rng);
    const isAir =
      isStuck &&
      strategy !== 'errand' &&
      strategy !== 'detour' &&
      rng.share() < (this.isAirUseful ? IN_AIR.useful : IN_AIR.idle);
    const own = strategy === 'context' ? this.placeInContext(isAir, rng) : strategy === 'sweep' ? unswept : undefined;
    const place = own ?? this.rankingFor(strategy, isAir).first() ?? this.rankingFor(strategy, !isAir).first();
    if (!place) return undefined;
    if (strategy === 'sweep') (this.archive.pressed[place.cell] as number) |= button;
    const start = place.tries < 1 || rng.share() < 0.5 ? bestOf(place) : pick(place.nodes, rng);
    const field = this.fieldOf(strategy);
    // A new context first gets a run for the targets.
    const heads = strategy === 'context' && (place.context.runs === 0 || rng.share() < 0.25) && this.targets.length > 0;
    if (heads) place.context.runs++;
    if (strategy === 'detour') place.runs++;
    const isTame =
      heads ||
      strategy === 'errand' ||
      strategy === 'detour' ||
      (place.tries < 1 && (strategy === 'near' || strategy === 'frontier'));
    const wildness = Math.min(
      0.75,
      (place.isAir && !heads ? 0.6 : 0) + (isTame ? 0.2 : 1) * (0.15 * place.tries + 0.01 * place.region.tries),
    );
    this.archive.waste(place, 1);
    return {
      strategy,
      from: start.moment,
      start,
      place,
      fieldFor: strategy === 'errand' ? this.errandFields(rng.share() < 0.6, field) : () => field,
      explores: strategy === 'spot' || strategy === 'sweep' || (strategy === 'context' && !heads),
      taps: strategy === 'sweep' || rng.share() < (button > Button.jump ? TAPPING : TAPPING / 4) ? button : 0,
      wildness,
      rng,
    };
  }

  private unsweptBy(button: number): Place | undefined {
    const { places, pressed } = this.archive;
    let index = this.swept.get(button) ?? 0;
    // No lever is on a lift.
    const isDone = ({ isAir, isHurt, cell, nodes: [node] }: Place) =>
      (node?.body.unseenFloor !== undefined && node.surprise > 0.05) ||
      isAir ||
      (isHurt && !this.mayHurt) ||
      (pressed[cell] as number) & button;
    while (index < places.length && isDone(places[index] as Place)) index++;
    this.swept.set(button, index);
    return places[index];
  }

  private strategyBy(hasUnswept: boolean, rng: Rng): Strategy {
    const { targets } = this;
    const isOpen: Partial<Record<Strategy, boolean>> = {
      near: targets.length > 0,
      around: targets.length > 0,
      detour: targets.length > 0,
      context: this.archive.contexts.length > 1,
      errand: this.tracker.gameLevel.targets.some(({ kind }, index) => kind !== 'goal' && !targets.includes(index)),
      sweep: hasUnswept,
    };
    const open = (Object.keys(STRATEGIES) as Strategy[]).filter((strategy) => isOpen[strategy] ?? true);
    const weights = open.map(
      (strategy) => STRATEGIES[strategy] * (1 + REWARD.most * (this.rewards.get(strategy) ?? 0)),
    );
    let roll = rng.share() * weights.reduce((sum, weight) => sum + weight);
    for (const [index, strategy] of open.entries()) {
      roll -= weights[index] as number;
      if (roll < 0) return strategy;
    }
    return 'spot';
  }

  private refresh(): void {
    if (this.trials - this.floodedAt < 6 + (this.archive.seen.length + this.archive.places.length) / FLOOD_SIZE) return;
    this.floodedAt = this.trials;
    for (const key of this.rankings.keys())
      if (this.hasLearned || /^(around|frontier)/.test(key)) this.rankings.delete(key);
    if (this.hasLearned) this.fields.clear();
    this.doubting.clear();
    this.hasLearned = false;
  }

  private fieldOf(strategy: Strategy): Field {
    if (strategy !== 'around' && strategy !== 'frontier') return this.fieldTo(this.targets);
    const { stalls } = this;
    const { guide } = this.tracker;
    const { seen } = this.archive;
    const perTry = WASTE.way * guide.manoeuvres.ticksPerTile;
    const doubt = (from: number, to: number) =>
      seen[from] && seen[to] !== 2 && (seen[from] === 2 || !seen[to])
        ? perTry * Math.max(stalls[from] as number, stalls[to] as number)
        : 0;
    const flood = () =>
      strategy === 'around'
        ? guide.flood(new Set(this.targets), doubt)
        : guide.flood(
            new Set(),
            doubt,
            new Map(
              guide.stands.flatMap((cell) =>
                seen[cell] === 2 ? [] : guide.nodesAt(cell).map((node) => [node, 0] as const),
              ),
            ),
          );
    const field = this.doubting.get(strategy) ?? flood();
    this.doubting.set(strategy, field);
    return field;
  }

  private rankingFor(strategy: Strategy, isAir: boolean): Ranking {
    const known = this.rankings.get(`${strategy} ${isAir}`);
    if (known) return known;
    const { guide } = this.tracker;
    const { ticks } = this.fieldOf(strategy);
    const tilesFrom = (place: Place) =>
      Math.min(1e5, (ticks[guide.nodeOf(bestOf(place).body)] as number) / guide.manoeuvres.ticksPerTile);
    // Most places in the air are on a flight that is past saving, so they get fewer tries each.
    const perTry = (isAir ? 4 : 1) * WASTE.place;
    const wasteOf = ({ tries, region, wholeRegion }: Place) =>
      perTry * tries + WASTE.region * region.tries + WASTE.wholeRegion * wholeRegion.tries;
    const leastTried = (place: Place) =>
      place.spot.tries + Math.floor(place.wholeRegion.tries / 16) + 1e-6 * tilesFrom(place);
    const ranks: Record<Strategy, (place: Place) => number> = {
      // This one keeps at an obstacle, while the next backs away from it.
      near: (place) => tilesFrom(place) + (isAir ? wasteOf(place) : 1.5 * wasteOf(place) ** 0.6),
      around: (place) => tilesFrom(place) + wasteOf(place),
      frontier: (place) =>
        tilesFrom(place) + perTry * (place.tries + place.spot.tries) + WASTE.wholeRegion * place.wholeRegion.tries,
      spot: leastTried,
      context: leastTried,
      sweep: leastTried,
      detour: (place) => place.runs + 1e-3 * place.context.depth - 1e-6 * tilesFrom(place),
      errand: (place) => perTry * place.tries - 20 * bestOf(place).taken.length,
    };
    const ranking = new Ranking(
      this.archive,
      (place) => place.isAir === isAir && (this.mayHurt || !place.isHurt),
      ranks[strategy],
    );
    this.rankings.set(`${strategy} ${isAir}`, ranking);
    return ranking;
  }

  /** A boss or a crate takes many changes in a row, each made near the last, so depth and a context's first places count. */
  private placeInContext(isAir: boolean, rng: Rng): Place | undefined {
    const { contexts } = this.archive;
    const perChange = pick([0, 3, 12], rng);
    const rankOf = ({ tries, depth, runs }: Context) =>
      tries - perChange * depth - (runs === 0 && perChange === 0 ? 1e3 : 0);
    const some =
      contexts.length <= 200
        ? contexts
        : [...contexts.slice(-100), ...Array.from({ length: 100 }, () => pick(contexts, rng))];
    const { places } = some.reduce((best, other) => (rankOf(other) <= rankOf(best) ? other : best));
    const open = places.filter((place) => place.isAir === isAir && (this.mayHurt || !place.isHurt));
    const young = rng.share() < 0.5 ? open.slice(0, 4) : open;
    return Array.from({ length: Math.min(3, young.length) }, () => pick(young, rng)).sort(
      (one, other) => one.tries - other.tries,
    )[0];
  }

  /** Leads to the nearest key, switch or collectible that a node has yet to reach, and after the last by `field`. */
  private errandFields(withCollectibles: boolean, field: Field): Trial['fieldFor'] {
    const { targets } = this.tracker.gameLevel;
    const isLever = ({ kind }: Target) => kind !== 'goal' && kind !== 'collectible' && kind !== 'checkpoint';
    const wantsAll = withCollectibles || !targets.some(isLever);
    const byTaken = new Map<Node['taken'], Field>();
    return ({ taken }) => {
      if (!byTaken.has(taken)) {
        const errands = targets.flatMap((target, index) =>
          (wantsAll ? target.kind !== 'goal' : isLever(target)) &&
          !taken.includes(index) &&
          !this.targets.includes(index)
            ? index
            : [],
        );
        byTaken.set(taken, errands.length > 0 ? this.fieldTo(errands) : field);
      }
      return byTaken.get(taken) as Field;
    };
  }
}
