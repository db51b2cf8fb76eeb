import type { BotMap } from '../../planner/map/bot-map.js';
import type { Target } from '../actor.js';
import { Mover } from './block.js';
import type { Bounded, ThreatOptions } from './reported.js';
import { Sighted } from './sighted.js';
import type { Terrain } from './terrain.js';
import { GONE, Track } from './track.js';

/** The share of its top speed that is remembered after a step, so that one charge is not held against it for ever. */
const KEPT_SPEED = 0.99;
const SMOOTHING = 0.08;
/** Whether it falls is told from three places, so many steps apart. */
const SPAN = 6;
/** In seconds. */
const LONGEST_JUMP = 2;

/** Something that hurts and moves as it likes. Its places are those of the middle of its bottom, in tiles. */
export class Threat extends Sighted {
  readonly track = new Track();
  /** In tiles a step. For one that walks, it is the speed across. */
  speed = 0;
  /** The span of x that it has ground under, if it has never left the ground. */
  span: readonly [number, number] = [-Infinity, Infinity];
  /** The top speed that it has kept up for a while, and its speed of late. */
  private cruise = 0;
  private lately = 0;
  /** Whether it has been seen on the ground, off it, and in a flight that is no fall. */
  private hasStood = false;
  private hasLeft = false;
  private hasHovered = false;
  private aloftFor = 0;
  private readonly mover: Mover;
  private foreseenIn = -1;

  constructor(
    readonly source: Bounded | Target,
    readonly options: ThreatOptions,
    private readonly map: BotMap,
    steps: number,
  ) {
    super(source, map.units);
    this.mover = new Mover('harm', steps, this);
  }

  get walks(): boolean {
    return this.hasStood && !this.hasHovered;
  }

  get jumps(): boolean {
    return this.walks && this.hasLeft;
  }

  follow(): void {
    const { track, sighting, map } = this;
    if (!this.look()) {
      track.add(track.x, GONE);
      return;
    }
    map.budget.spent += track.add(sighting.x, sighting.y);
    const platform = map.graph.lookup.at(sighting)?.platform;
    const isLevel = Math.abs(track.vy) < 1e-3;
    this.hasStood ||= platform !== undefined && isLevel;
    this.hasLeft ||= !platform;
    this.aloftFor = platform ? 0 : this.aloftFor + 1;
    // What falls gathers speed until it is fast, and what flies need not.
    const isSteady = this.aloftFor > 2 * SPAN && track.vy > -0.1 && track.liftOver(SPAN) > -this.pull / 3;
    // One that says when it stands is believed, since a dash or a second jump looks like flight too.
    const tells = 'isGrounded' in this.source || 'compiled' in this.source;
    if (tells && sighting.grounded) [this.hasStood, this.hasHovered] = [true, false];
    else if (isSteady && (!tells || this.aloftFor * map.profile.tick > LONGEST_JUMP)) this.hasHovered = true;
    this.span = platform && !this.hasLeft ? [platform.minX, platform.maxX] : [-Infinity, Infinity];
    const speed = Math.hypot(track.vx, this.walks ? 0 : track.vy);
    this.lately += SMOOTHING * (speed - this.lately);
    this.cruise = Math.max(this.cruise, this.lately);
    this.speed = Math.max(KEPT_SPEED * this.speed, speed, this.cruise);
  }

  /** Where it goes if it takes no notice of anyone. */
  future(terrain: Terrain): Mover {
    const { track, mover, map, sighting } = this;
    if (this.foreseenIn === map.budget.frame) return mover;
    this.foreseenIn = map.budget.frame;
    if (track.isSure) track.repeat(mover.xs, mover.ys);
    else {
      track.extend(mover.xs, mover.ys, track.vx, track.vy, Infinity);
      if (this.walks) this.fall(terrain);
    }
    const reach = (this.options.reach ?? 0) / map.units.across;
    for (let step = 0; step < mover.ys.length; step++) mover.ys[step] = (mover.ys[step] as number) - reach;
    mover.halfWidth = sighting.width / 2 + reach;
    mover.height = sighting.height + 2 * reach;
    map.budget.spent += 4;
    return mover;
  }

  /** The map's own gravity, in tiles and steps. */
  private get pull(): number {
    return this.map.profile.gravity * this.map.profile.tick ** 2;
  }

  /** Keeps a walker on its ground, and brings one that is in the air down to what is under its course. */
  private fall(terrain: Terrain): void {
    const { track, pull } = this;
    const { xs, ys } = this.mover;
    // Its velocity is the mean of a few steps.
    let [y, vy] = [track.y, track.vy - 2 * pull];
    let isDown = this.aloftFor === 0 && track.vy <= 0.02;
    for (let step = 0; step < ys.length; step++) {
      ys[step] = y;
      if (isDown) continue;
      vy = Math.max(-1, vy - pull);
      const floor = terrain.floorAt(xs[step] as number, y);
      isDown = vy < 0 && y + vy <= floor;
      y = isDown ? floor : y + vy;
    }
  }
}
