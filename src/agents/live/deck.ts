import type { BotMap } from '../../planner/map/bot-map.js';
import type { Vec } from '../../planner/map/units.js';
import { TRACKING } from '../../tuning/live.js';
import { type BlockKind, Mover } from './block.js';
import type { Claims } from './claims.js';
import type { LivePlatform } from './reported.js';
import { Sighted } from './sighted.js';
import { GONE, LEAP, Track } from './track.js';

/** Its stops are noted on a grid with so many lines to a tile. */
const GRAIN = 4;
const MOST_STOPS = 2000;
/** A thing of the level is this platform if their sizes differ by less. */
const ALIKE = 0.35;
/** Beside the best guess, a platform that keeps to no round may stop, go on or turn back: shares of its top speed. */
const WHIMS = [0, 1, -1];
/** In seconds. */
const VANISHING = 0.4;
/** In steps. */
const BLUR = 6;

/** A platform whose place the game reports. Its places are those of the middle of its bottom, in tiles. */
export class Deck extends Sighted {
  readonly track = new Track();
  /** Everywhere that it has been, or has been said to go. */
  readonly stops: Vec[] = [];
  kind: BlockKind;
  private readonly noted = new Set<number>();
  private lastNews = 0;
  private hasPath = false;
  private isKnown = false;
  private readonly futures: Mover[] = [];
  private readonly foreseenIn: number[] = [];

  constructor(
    private readonly platform: LivePlatform,
    private readonly map: BotMap,
    private readonly steps: number,
    private readonly claims: Claims,
  ) {
    super(platform, map.units);
    this.kind = platform.oneWay ? 'ledge' : 'solid';
    if (this.look()) this.introduce();
  }

  /** Whether it may yet show that it goes somewhere new. */
  get isLearning(): boolean {
    const seconds = (this.map.budget.frame - this.lastNews) * this.map.profile.tick;
    return this.isKnown && (!this.hasPath || this.track.leaps > 0) && !this.track.isSure && seconds < TRACKING.settled;
  }

  /** Whether it is there, or is known to come back. */
  get isInService(): boolean {
    return this.isThere || this.track.round > 0;
  }

  /** How many futures a plan must allow for. */
  get futureCount(): number {
    return this.track.isSure ? 1 : 1 + WHIMS.length;
  }

  follow(): void {
    const { track, map } = this;
    const { leaps } = track;
    if (this.look() && !this.isKnown) this.introduce();
    if (!this.isKnown) return;
    const { x, y } = this.sighting;
    map.budget.spent += track.add(x, this.isThere ? y : GONE);
    if (this.isThere) this.note(x, y);
    if (track.leaps > leaps && leaps < 4) this.lastNews = map.budget.frame;
  }

  /** The likeliest future is number 0. */
  future(which: number): Mover {
    const { track, map } = this;
    const at = which < this.futureCount ? which : 0;
    this.futures[at] ??= new Mover(this.kind, this.steps, this);
    const mover = this.futures[at];
    if (this.foreseenIn[at] === map.budget.frame) return mover;
    this.foreseenIn[at] = map.budget.frame;
    this.shape(mover).isSure = track.isSure;
    const beyond = this.isLearning ? TRACKING.beyond : 0;
    const speed = (WHIMS[at - 1] ?? 0) * track.topSpeed;
    // One that has come and gone may go again at any time, until its round has been seen.
    if (at === 1 && track.leaps > 1 && this.isLearning) {
      mover.xs.fill(track.x);
      mover.ys.fill(GONE).fill(track.y, 0, VANISHING / map.profile.tick);
    } else if (at > 0) track.extend(mover.xs, mover.ys, speed * track.headingX, speed * track.headingY, beyond);
    else if (track.round > 0) track.repeat(mover.xs, mover.ys);
    else track.extend(mover.xs, mover.ys, track.vx, track.vy, beyond);
    if (track.leaps > 0) this.blur(mover.ys, mover.xs);
    map.budget.spent++;
    return mover;
  }

  /** As it would be if it stood at a stop. */
  haltedAt({ x, y }: Vec): Mover {
    const mover = this.shape(new Mover(this.kind, 1, this));
    mover.xs[0] = x;
    mover.ys[0] = y;
    return mover;
  }

  /** Has it gone a little sooner and back a little later than foreseen, since a step either way would be a fall. */
  private blur(ys: Float64Array, xs: Float64Array): void {
    const leaps: number[] = [];
    for (let step = 1; step < ys.length; step++)
      if (
        Math.abs((xs[step] as number) - (xs[step - 1] as number)) +
          Math.abs((ys[step] as number) - (ys[step - 1] as number)) >
        LEAP
      )
        leaps.push(step);
    for (const step of leaps) ys.fill(GONE, Math.max(1, step - BLUR), step + BLUR);
  }

  private shape(mover: Mover): Mover {
    mover.halfWidth = this.sighting.width / 2;
    mover.height = this.sighting.height;
    return mover;
  }

  private introduce(): void {
    const { units } = this.map;
    const { height } = this.sighting;
    const told = this.platform.path?.map(({ x, y }) => ({ x: units.tileX(x), y: units.tileY(y) - height }));
    const drawn = this.takeOver();
    const path = told ?? drawn ?? [];
    this.isKnown = true;
    this.hasPath = path.length > 1;
    this.lastNews = this.map.budget.frame;
    path.forEach((to, at) => {
      const from = path[at - 1] ?? to;
      const parts = Math.min(MOST_STOPS, Math.ceil(GRAIN * Math.hypot(to.x - from.x, to.y - from.y)) + 1);
      for (let part = 1; part <= parts; part++)
        this.note(from.x + ((to.x - from.x) * part) / parts, from.y + ((to.y - from.y) * part) / parts);
    });
  }

  /** Gives its path, if the level has this platform too. */
  private takeOver(): Vec[] | undefined {
    const { width } = this.sighting;
    const thing = this.claims.take(
      this.sighting,
      ALIKE,
      ({ path, kind }) => path !== undefined && (kind === 'solid' || kind === 'oneWay'),
    );
    if (!thing?.path) return undefined;
    if (this.platform.oneWay === undefined && thing.kind === 'oneWay') this.kind = 'ledge';
    const { points, loop } = thing.path;
    return [...points, ...(loop ? points.slice(0, 1) : [])].map(([left, bottom]) => ({
      x: left + width / 2,
      y: bottom,
    }));
  }

  private note(x: number, y: number): void {
    const key = Math.round(x * GRAIN) * 0x8000 + Math.round(y * GRAIN);
    if (this.noted.has(key) || this.stops.length >= MOST_STOPS) return;
    this.noted.add(key);
    this.stops.push({ x, y });
    this.track.include(x, y);
    this.lastNews = this.map.budget.frame;
  }
}
