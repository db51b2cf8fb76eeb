import type { Level, Point } from '../../level/level.js';
import { clockOf, crateOf, isOn, isPresent, type LevelState, UNTOUCHED } from '../../level/level-state.js';
import { Collider } from './collider.js';
import { type Layout, layoutOf } from './layout.js';
import { pose, poseCrate, type Travel } from './travel.js';

/** How much more than was asked for `solidsNear` lists, so that the list lasts while a rope swings. */
const SOLIDS_MARGIN = 1.5;
const UNMOVED: Point = [0, 0];

function gapBetween(collider: Collider, minX: number, minY: number, maxX: number, maxY: number): number {
  return Math.max(collider.minX - maxX, minX - collider.maxX, collider.minY - maxY, minY - collider.maxY);
}

/** A level's things as convex colliders, at one tick and in one state. */
export class LevelGeometry {
  readonly colliders: readonly Collider[];
  readonly crates: readonly Collider[];
  readonly hasMedia: boolean;
  tick = 0;
  state: LevelState = UNTOUCHED;
  /** Counts the times that a collider was put in a place, so that a look round can tell if it still holds. */
  poses = 0;
  private readonly layout: Layout;
  private readonly travels: readonly (Travel | undefined)[];
  private near = {
    minX: Infinity,
    minY: Infinity,
    maxX: -Infinity,
    maxY: -Infinity,
    solids: [] as readonly Collider[],
  };

  constructor(
    readonly level: Level,
    readonly tickLength: number,
  ) {
    this.layout = layoutOf(level);
    // A collider that moves holds its pose, so each world needs its own.
    this.colliders = this.layout.colliders.map((collider) =>
      collider.moves
        ? new Collider(collider.id, collider.thingIndex, collider.thing, collider.role, collider.restCorners)
        : collider,
    );
    this.travels = this.layout.travels;
    this.hasMedia = this.colliders.some(({ kind }) => kind.isMedium);
    this.crates = this.colliders.filter(({ thing }) => thing.pushable);
  }

  /** Every collider that can ever be in a rectangle, in the order of their ids. */
  search(minX: number, minY: number, maxX: number, maxY: number): Collider[] {
    const found: Collider[] = [];
    for (const id of this.layout.search(minX, minY, maxX, maxY)) found.push(this.colliders[id] as Collider);
    return found;
  }

  /** Every solid that can ever be in a rectangle, and perhaps some more. Which more depends on earlier calls. */
  solidsNear(left: number, bottom: number, right: number, top: number): readonly Collider[] {
    const { near } = this;
    if (left >= near.minX && bottom >= near.minY && right <= near.maxX && top <= near.maxY) return near.solids;
    const [minX, minY] = [left - SOLIDS_MARGIN, bottom - SOLIDS_MARGIN];
    const [maxX, maxY] = [right + SOLIDS_MARGIN, top + SOLIDS_MARGIN];
    const solids = this.search(minX, minY, maxX, maxY).filter((collider) => collider.role === 'solid');
    this.near = { minX, minY, maxX, maxY, solids };
    return solids;
  }

  /** Whether a collider is there at a tick, which is the world's own if absent. One that moves is put in its place. */
  bringUpToDate(collider: Collider, tick = this.tick, state = this.state): boolean {
    if (collider.isFixed) return true;
    if (collider.alwaysMoves) {
      if (collider.clock === tick) return true;
      pose(collider, this.travels[collider.id] as Travel, tick, this.tickLength);
      this.poses++;
      return true;
    }
    if (collider.moves) this.poses++;
    const { thing, thingIndex } = collider;
    if (thing.pushable) poseCrate(collider, crateOf(state, thingIndex));
    else if (collider.moves) {
      const clock = clockOf(state, thing, thingIndex, tick);
      const isHalted = !isOn(state, thing);
      if (collider.clock !== clock || collider.isHalted !== isHalted) {
        pose(collider, this.travels[collider.id] as Travel, clock, this.tickLength);
        collider.isHalted = isHalted;
        if (isHalted) collider.vx = collider.vy = collider.spin = 0;
      }
    }
    return isPresent(state, thing, thingIndex, tick);
  }

  /** Whether a collider that always moves is in a rectangle, or about to be. One that cannot be is not even posed. */
  isNowIn(collider: Collider, minX: number, minY: number, maxX: number, maxY: number): boolean {
    const ticks = Math.abs(this.tick - Math.max(0, collider.clock));
    const stride = collider.topSpeed * this.tickLength;
    if (gapBetween(collider, minX, minY, maxX, maxY) > (ticks + 2) * stride + 1e-6) return false;
    this.bringUpToDate(collider);
    return gapBetween(collider, minX, minY, maxX, maxY) <= 2 * stride;
  }

  /** Whether a collider is a hidden block that has not been struck, which nothing but a rising head meets. */
  isUnstruck(collider: Collider, state = this.state): boolean {
    return !collider.isFixed && collider.thing.hidden === true && !state.spent.includes(collider.thingIndex);
  }

  /** How far a collider will have moved from where it began by `tick`, if no switch is worked till then. */
  shiftOf(collider: Collider, level: LevelState, tick: number): Point {
    if (!collider.moves) return UNMOVED;
    if (collider.thing.pushable) {
      const { x, y } = crateOf(level, collider.thingIndex);
      return [x, y];
    }
    const clock = collider.alwaysMoves ? tick : clockOf(level, collider.thing, collider.thingIndex, tick);
    return (this.travels[collider.id] as Travel).shiftAt(clock * this.tickLength);
  }

  travelOf(collider: Collider): Travel | undefined {
    return this.travels[collider.id];
  }

  /** Every timer counts ticks, rounded up from seconds. */
  ticksIn(seconds: number): number {
    return Math.max(0, Math.ceil(seconds / this.tickLength - 1e-9));
  }
}
