import { finish, type Steps } from '../game/steps.js';
import { isDestructible, kindOf } from '../level/kinds.js';
import { isMoving, type Level, type Thing } from '../level/level.js';
import { isOn, type LevelState } from '../level/level-state.js';
import { sweptBoundsOf } from '../level/places.js';
import { TileMap } from '../level/tile-map.js';
import type { CompiledProfile } from '../sim/actor/compiled-profile.js';
import { standInWorld } from '../sim/forge.js';
import type { Profile } from '../sim/profile/profile.js';
import type { Collider } from '../sim/things/collider.js';
import type { LevelGeometry } from '../sim/things/level-geometry.js';
import type { World } from '../sim/world.js';
import { GRAIN } from '../tuning/search.js';
import { Contexts } from './context.js';
import { type Arcs, arcsOf } from './flight/arcs.js';
import { type Bounds, BoxIndex } from './ground/box-index.js';
import { findFootholds } from './ground/find-stretches.js';
import type { Foothold, Platform } from './ground/foothold.js';
import type { Footholds } from './ground/footholds.js';
import type { Steering } from './steering.js';

function sweptBounds({ thing, minX, minY, maxX, maxY, moves }: Collider): Bounds {
  if (!moves) return [minX, minY, maxX, maxY];
  const [x, y, width, height] = sweptBoundsOf(thing);
  return [x, y, x + width, y + height];
}

function isWorthTouching(thing: Thing): boolean {
  return thing.hidden === true || isDestructible(thing) || kindOf(thing).acts !== undefined;
}

/** @internal The part of making a `PlanningContext` that takes time. */
export function* survey(level: Level, profile: Profile): Steps<{ world: World; footholds: Footholds }> {
  const world = standInWorld(level, profile, true);
  return { world, footholds: yield* findFootholds(world.geometry, world.player.compiled) };
}

/** What planning knows of one level for one profile, and the private world in which it proves actions. */
export class PlanningContext {
  /** @internal For trials. Whoever uses it restores it first. */
  readonly world: World;
  readonly geometry: LevelGeometry;
  readonly compiled: CompiledProfile;
  readonly contexts: Contexts;
  readonly footholds: Footholds;
  readonly tiles: TileMap;
  readonly arcs: Arcs;
  readonly steering: Steering;
  /** Targets, switches, teleporters, hidden blocks and what can be destroyed. */
  readonly touchables: BoxIndex<Collider>;
  readonly teleporters: readonly Collider[];
  /** The smallest hit that anything in the level deals. */
  readonly leastDamage: number;
  /** Whether anything in the level moves or crumbles. */
  readonly keepsTime: boolean;
  /** Water and wind. */
  readonly media: BoxIndex<Collider>;
  readonly hasBreakables: boolean;
  readonly hasHarms: boolean;
  private readonly changing: BoxIndex<Collider>;
  private readonly periods: Float64Array;

  constructor(
    readonly level: Level,
    readonly profile: Profile,
    { world, footholds } = finish(survey(level, profile)),
  ) {
    this.world = world;
    const { geometry, player } = this.world;
    this.geometry = geometry;
    this.compiled = player.compiled;
    this.contexts = new Contexts(level);
    this.footholds = footholds;
    this.tiles = new TileMap(level);
    this.arcs = arcsOf(profile);
    this.steering = this.arcs.steering;
    this.touchables = new BoxIndex(
      geometry.colliders.filter(({ thing }) => isWorthTouching(thing)),
      sweptBounds,
    );
    this.teleporters = this.touchables.items.filter(({ thing }) => thing.kind === 'teleporter');
    this.changing = new BoxIndex(
      geometry.colliders.filter((collider) => !collider.isFixed),
      sweptBounds,
    );
    this.leastDamage = level.things.reduce((least, { damage = Infinity }) => Math.min(least, damage), Infinity);
    this.keepsTime = this.changing.items.some(({ moves, thing }) => moves || thing.crumble);
    this.media = new BoxIndex(
      geometry.colliders.filter(({ kind }) => kind.isMedium),
      sweptBounds,
    );
    this.hasBreakables = this.touchables.items.some(({ thing }) => thing.breaks);
    this.hasHarms = geometry.colliders.some(({ kind }) => kind.harms);
    this.periods = new Float64Array(this.footholds.all.length).fill(-1);
  }

  /** Whether something that moves, comes or goes is ever within a rectangle. */
  changesWithin(minX: number, minY: number, maxX: number, maxY: number): boolean {
    return this.changing.within(minX, minY, maxX, maxY).length > 0;
  }

  /** The ticks over which what can be done from a foothold changes by itself; 0 where time makes no difference. */
  periodAt(foothold: Foothold): number {
    const known = this.periods[foothold.id] as number;
    if (known >= 0) return known;
    const { geometry } = this;
    const periods = new Set<number>();
    for (const near of this.changing.within(...this.surroundingsOf(foothold))) {
      const { crumble } = near.thing;
      const period = isMoving(near.thing)
        ? geometry.travelOf(near)?.period
        : crumble?.back && crumble.after + crumble.back;
      if (period) periods.add(period);
    }
    // Two rhythms take several rounds to line up.
    const seconds = Math.min(GRAIN.longestWait, Math.max(0, ...periods) * (periods.size > 1 ? 4 : 1));
    this.periods[foothold.id] = geometry.ticksIn(seconds);
    return this.periods[foothold.id] as number;
  }

  /** The platforms that are ever within about a jump of a foothold. */
  platformsAround(foothold: Foothold): Platform[] {
    return this.footholds.within(...this.surroundingsOf(foothold));
  }

  private surroundingsOf({ x, y, platform: { collider } }: Foothold): Bounds {
    const [minX, minY, maxX, maxY] = collider.moves ? sweptBounds(collider) : [x, y, x, y];
    const { across, up } = this.arcs.range;
    return [minX - across, minY - 2 * up, maxX + across, maxY + up + this.profile.body.height];
  }

  /** Whether a piece is one that moves and is switched on. */
  isRunning(collider: Collider, level: LevelState): boolean {
    return collider.moves && isOn(level, collider.thing);
  }
}
