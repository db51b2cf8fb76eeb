import type { BotMap } from '../../planner/map/bot-map.js';
import type { Target } from '../actor.js';
import { Mover } from './block.js';
import type { Bounded, ThreatOptions } from './reported.js';
import { Sighted } from './sighted.js';
import { Track } from './track.js';

/** The share of its top speed that is remembered after a step, so that one charge is not held against it for ever. */
const KEPT_SPEED = 0.998;

/** Something that hurts and moves as it likes. Its places are those of the middle of its bottom, in tiles. */
export class Threat extends Sighted {
  readonly track = new Track();
  /** In tiles a step. For one that walks, it is the speed across. */
  speed = 0;
  /** The span of x that it has ground under, if it has never left the ground. */
  span: readonly [number, number] = [-Infinity, Infinity];
  /** Whether it has been seen to stand, and to hover. */
  private hasStood = false;
  private hasHovered = false;
  private hasLeft = false;
  private risingBy = 0;
  private steadyFor = 0;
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

  follow(): void {
    const { track, sighting, map } = this;
    if (!this.look()) {
      track.forget();
      return;
    }
    map.budget.spent += track.add(sighting.x, sighting.y);
    const platform = map.graph.lookup.at(sighting)?.platform;
    const isLevel = Math.abs(track.vy) < 1e-3;
    this.hasStood ||= platform !== undefined && isLevel;
    this.hasLeft ||= !platform;
    // What falls gathers speed, and what flies need not.
    const isSteady =
      !platform && Math.abs(track.vy - this.risingBy) < 0.3 * map.profile.gravity * map.profile.tick ** 2;
    this.steadyFor = isSteady && track.vy > -0.1 ? this.steadyFor + 1 : 0;
    this.hasHovered = this.steadyFor > 12 || (this.hasHovered && !(platform && isLevel && this.isToldDown));
    this.risingBy = track.vy;
    this.span = platform && !this.hasLeft ? [platform.minX, platform.maxX] : [-Infinity, Infinity];
    this.speed = Math.max(KEPT_SPEED * this.speed, Math.hypot(track.vx, this.walks ? 0 : track.vy));
  }

  /** Where it goes if it takes no notice of anyone. */
  future(): Mover {
    const { track, mover, map, sighting } = this;
    if (this.foreseenIn === map.budget.frame) return mover;
    this.foreseenIn = map.budget.frame;
    if (track.isSure) track.repeat(mover.xs, mover.ys);
    else {
      track.extend(mover.xs, mover.ys, track.vx, track.vy, Infinity);
      if (this.walks) this.fall();
    }
    const reach = (this.options.reach ?? 0) / map.units.across;
    for (let step = 0; step < mover.ys.length; step++) mover.ys[step] = (mover.ys[step] as number) - reach;
    mover.halfWidth = sighting.width / 2 + reach;
    mover.height = sighting.height + 2 * reach;
    map.budget.spent += 2;
    return mover;
  }

  private get isToldDown(): boolean {
    return 'isGrounded' in this.source && this.sighting.grounded;
  }

  /** Brings a walker that is in the air down again, by the map's own gravity. */
  private fall(): void {
    const { track, map } = this;
    const { lookup } = map.graph;
    const pull = map.profile.gravity * map.profile.tick ** 2;
    const isDown = lookup.at(track) !== undefined && track.vy <= 0.02;
    const floor = isDown ? track.y : (lookup.under(track.x, track.y)?.y ?? -Infinity);
    // Its velocity is the mean of a few steps.
    const vy = track.vy - 2 * pull;
    const { ys } = this.mover;
    for (let step = 0; step < ys.length; step++)
      ys[step] = Math.max(Math.min(floor, track.y), track.y + vy * step - (pull * step * step) / 2);
  }
}
