import type { Observation } from '../../game/observation.js';
import type { Level } from '../../level/level.js';
import { boundsOf, cellAt, rangeOf } from '../../level/places.js';
import type { Bounds, BoxIndex } from './box-index.js';
import {
  type Build,
  endOf,
  type Foothold,
  footholdNear,
  type Platform,
  rungNear,
  type Scenery,
  type Stretch,
} from './foothold.js';

function boundsOfPlatform(level: Level, platform: Platform): Bounds {
  const { minX, maxX, collider } = platform;
  const [first, last] = [endOf(platform, -1).y, endOf(platform, 1).y];
  if (!collider.moves) return [minX, Math.min(first, last), maxX, Math.max(first, last)];
  const [x, y, width, height] = rangeOf(level, collider.thing);
  const overhang = boundsOf(collider.thing)[0] - minX;
  return [x - Math.max(0, overhang), y, x + width + Math.max(0, overhang), y + height];
}

type Index = Pick<BoxIndex<Platform>, 'within'>;

/** Every foothold of a level for one size of body. */
export class Footholds {
  readonly all: Foothold[] = [];
  readonly platforms: Platform[] = [];
  private readonly index: Index;
  /** The platforms that each piece has been stood on as part of, so that most look-ups need no search. */
  private readonly byCollider = new Map<number, Platform[]>();
  private readonly neighbours = new Map<number, Foothold | undefined>();

  constructor(
    private readonly geometry: Scenery,
    private readonly compiled: Build,
    stretches: readonly Stretch[],
    Indexer: new (items: readonly Platform[], boundsOf: (item: Platform) => Bounds) => Index,
  ) {
    const { grid } = geometry.level;
    for (const { stands, kind, minX, maxX, collider, hasLedge } of stretches) {
      const footholds: Foothold[] = [];
      const platform = { id: this.platforms.length, kind, footholds, minX, maxX, collider, hasLedge };
      this.platforms.push(platform);
      for (const { x, y, minX, maxX } of stands) {
        const cell = cellAt(grid, x, y + 0.05);
        const foothold = { id: this.all.length, cell, x, y, minX, maxX, platform, index: footholds.length };
        footholds.push(foothold);
        this.all.push(foothold);
      }
    }
    this.index = new Indexer(this.platforms, (platform) => boundsOfPlatform(geometry.level, platform));
  }

  /** Those that a designer would count: not a spring, an enemy's back or a block that play brings or destroys. */
  get lasting(): Foothold[] {
    return this.all.filter(
      ({ platform: { collider } }) =>
        !collider.kind.isRestless && !collider.thing.hidden && !collider.thing.breaks && !collider.thing.pushable,
    );
  }

  /** The platforms that are, or can move, within a rectangle of body centres and heights of the feet. */
  within(minX: number, minY: number, maxX: number, maxY: number): Platform[] {
    return this.index.within(minX, minY, maxX, maxY);
  }

  /** Where an actor stands or holds on. */
  locate(state: Observation): Foothold | undefined {
    const feet = state.y - this.compiled.halfHeight;
    if (state.climbing) return this.rungAt(state.x, feet);
    if (!state.supported || state.rope) return undefined;
    const collider = this.geometry.colliders[state.support];
    if (!collider) return this.groundAt(state.x, feet);
    if (collider.moves) {
      const x = state.x - this.geometry.shiftOf(collider, state.level, state.tick)[0];
      const own = this.within(state.x - 1, feet - 1, state.x + 1, feet + 1).filter(
        (other) => other.collider.thing === collider.thing,
      );
      const platform = own.find(({ minX, maxX }) => minX <= x && x <= maxX) ?? own[0];
      return platform && footholdNear(platform, x);
    }
    const known = this.byCollider.get(collider.id) ?? [];
    for (const platform of known) {
      const isOn = platform.minX <= state.x && state.x <= platform.maxX && Math.abs(endOf(platform, 1).y - feet) < 0.02;
      if (isOn) return footholdNear(platform, state.x);
    }
    const foothold = this.groundAt(
      state.x,
      feet,
      (platform) => platform.collider.isFixed || platform.collider.thing === collider.thing,
    );
    const platform = foothold?.platform;
    if (platform?.kind === 'flat' && !known.includes(platform)) this.byCollider.set(collider.id, [...known, platform]);
    return foothold;
  }

  /** The still ground that a body with the middle of its feet at (x, feet) stands on. */
  groundAt(x: number, feet: number, accepts: (platform: Platform) => boolean = () => true): Foothold | undefined {
    const slack = this.compiled.hull.maxX + 0.05;
    let best: Foothold | undefined;
    let least = Infinity;
    for (const platform of this.within(x - slack, feet - 1.5, x + slack, feet + 1.5)) {
      if (platform.kind === 'ladder' || platform.collider.moves || !accepts(platform)) continue;
      const foothold = footholdNear(platform, x);
      const aside = Math.max(0, foothold.minX - x, x - foothold.maxX);
      const apart = Math.abs(foothold.y - feet);
      const isFlat = platform.kind === 'flat';
      if (isFlat ? aside > 0.03 || apart > 0.06 : apart > (Math.abs(x - foothold.x) + 0.1) * this.compiled.floorTan)
        continue;
      const misfit = aside + (isFlat ? apart : 0.1 + apart / 100);
      if (misfit < least) [best, least] = [foothold, misfit];
    }
    return best;
  }

  /** The ladder's foothold nearest to a body that overlaps it. */
  rungAt(x: number, feet: number): Foothold | undefined {
    let best: Foothold | undefined;
    let least = Infinity;
    for (const platform of this.within(x, feet - 1, x, feet + 2 * this.compiled.halfHeight)) {
      if (platform.kind !== 'ladder') continue;
      const rung = rungNear(platform, feet);
      const misfit = Math.abs((platform.minX + platform.maxX) / 2 - x) + Math.abs(rung.y - feet);
      if (misfit < least) [best, least] = [rung, misfit];
    }
    return best;
  }

  /** The foothold that walking leads to next, up a step or on to a slope too. */
  next(foothold: Foothold, direction: number): Foothold | undefined {
    const { platform, index } = foothold;
    if (platform.kind === 'ladder') return undefined;
    const along = platform.footholds[index + direction];
    if (along || platform.collider.moves) return along;
    const key = 2 * foothold.id + (direction > 0 ? 1 : 0);
    if (!this.neighbours.has(key)) this.neighbours.set(key, this.findNeighbour(foothold, direction));
    return this.neighbours.get(key);
  }

  private findNeighbour(foothold: Foothold, direction: number): Foothold | undefined {
    const { compiled } = this;
    const end = direction > 0 ? foothold.maxX : foothold.minX;
    const slack = compiled.hull.maxX + 0.3;
    let best: Foothold | undefined;
    for (const platform of this.within(end - slack, foothold.y - 2, end + slack, foothold.y + 2)) {
      if (platform === foothold.platform || platform.kind === 'ladder' || platform.collider.moves) continue;
      const near = footholdNear(platform, foothold.x);
      const other = (near.x - foothold.x) * direction > 0 ? near : platform.footholds[near.index + direction];
      if (!other) continue;
      const isFlat = platform.kind === 'flat' && foothold.platform.kind === 'flat';
      const gap = ((direction > 0 ? other.minX : other.maxX) - end) * direction;
      const rise =
        compiled.profile.ground.stepHeight +
        0.02 +
        (isFlat ? 0 : (Math.abs(other.x - foothold.x) + compiled.hull.maxX) * compiled.floorTan);
      if (gap > (isFlat ? 0.03 : slack) || Math.abs(other.y - foothold.y) > rise) continue;
      if (!best || Math.abs(other.y - foothold.y) < Math.abs(best.y - foothold.y)) best = other;
    }
    return best;
  }
}
