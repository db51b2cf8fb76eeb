import { UNTOUCHED } from '../../level/level-state.js';
import type { Convex } from '../geometry/convex.js';
import type { Collider } from './collider.js';
import type { LevelGeometry } from './level-geometry.js';

const PATCH = 4;
const ROWS_OF_PATCHES = 1_048_576;
/** How far to look beyond the longest step, for probes and for what moves toward the body. */
const MARGIN = 1;

const NONE: readonly Collider[] = [];

/** The colliders that can ever be near one patch of the level, and those of them that were there at the last look. */
class Patch {
  /** Solids and ledges. The lists are replaced, never altered, and only when something came or went. */
  terrain = NONE;
  sensors = NONE;
  /** Whether none of what is listed ever moves, comes or goes. */
  isFixed = true;
  readonly changing: Collider[] = [];
  readonly isThere: boolean[] = [];

  constructor(private readonly colliders: readonly Collider[]) {
    for (const collider of colliders) {
      if (collider.isFixed) continue;
      this.changing.push(collider);
      this.isThere.push(false);
    }
    this.list();
  }

  list(): void {
    const terrain: Collider[] = [];
    const sensors: Collider[] = [];
    let next = 0;
    for (const collider of this.colliders) {
      if (collider.isFixed || this.isThere[next++]) (collider.role === 'sensor' ? sensors : terrain).push(collider);
    }
    this.terrain = terrain;
    this.sensors = sensors;
    this.isFixed = !this.isThere.includes(true);
  }
}

/** The colliders that a body of one size could meet in the coming tick, listed once per patch of the level. */
export class Surroundings {
  terrain = NONE;
  sensors = NONE;
  /** Whether none of them ever moves, comes or goes. */
  isFixed = true;
  private readonly patches = new Map<number, Patch>();
  private key = Number.NaN;
  private patch = new Patch(NONE);
  /** The last roll call. A tick begins where the one before ended, and need not call it again. */
  private readonly last = { x: 0.5, y: 0.5, tick: -1, poses: -1, state: UNTOUCHED };

  constructor(
    private readonly geometry: LevelGeometry,
    private readonly hull: Convex,
    private readonly longestStep: number,
  ) {}

  /** Lists what is near a point, with the movers in their places. */
  lookAround(x: number, y: number): void {
    const col = Math.floor(x / PATCH);
    const row = Math.floor(y / PATCH);
    const key = col * ROWS_OF_PATCHES + row;
    if (key !== this.key) {
      this.key = key;
      this.patch = this.patches.get(key) ?? this.survey(key, col * PATCH, row * PATCH);
    } else if (this.patch.changing.length === 0 || this.isUnchanged(x, y)) return;
    const { patch } = this;
    if (patch.changing.length > 0) this.callRoll(patch, x, y);
    this.terrain = patch.terrain;
    this.sensors = patch.sensors;
    this.isFixed = patch.isFixed;
  }

  private isUnchanged(x: number, y: number): boolean {
    const { last, geometry } = this;
    return (
      last.tick === geometry.tick &&
      last.x === x &&
      last.y === y &&
      last.poses === geometry.poses &&
      last.state === geometry.state
    );
  }

  private callRoll(patch: Patch, x: number, y: number): void {
    const { geometry } = this;
    const { changing, isThere } = patch;
    const across = this.hull.maxX + (this.longestStep + MARGIN);
    const up = this.hull.maxY + (this.longestStep + MARGIN);
    let isSame = true;
    for (let i = 0; i < changing.length; i++) {
      const collider = changing[i] as Collider;
      const found = collider.alwaysMoves
        ? geometry.isNowIn(collider, x - across, y - up, x + across, y + up)
        : geometry.bringUpToDate(collider);
      isSame &&= found === isThere[i];
      isThere[i] = found;
    }
    if (!isSame) patch.list();
    const { last } = this;
    last.x = x;
    last.y = y;
    last.tick = geometry.tick;
    last.poses = geometry.poses;
    last.state = geometry.state;
  }

  private survey(key: number, x: number, y: number): Patch {
    const across = this.hull.maxX + (this.longestStep + MARGIN);
    const up = this.hull.maxY + (this.longestStep + MARGIN);
    const patch = new Patch(this.geometry.search(x - across, y - up, x + PATCH + across, y + PATCH + up));
    this.patches.set(key, patch);
    return patch;
  }
}
