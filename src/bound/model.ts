import Flatbush from 'flatbush';
import type { Level, Point, Thing } from '../level/level.js';
import { Can, type CompiledProfile } from '../sim/actor/compiled-profile.js';
import type { Convex } from '../sim/geometry/convex.js';
import type { Profile } from '../sim/profile/profile.js';
import type { Collider } from '../sim/things/collider.js';
import type { LevelGeometry } from '../sim/things/level-geometry.js';
import { type Snapshot, World } from '../sim/world.js';
import { type Ballistics, flightOf } from './ballistics.js';
import { type Area, areaOf, type Face, facesOf, grown, isSlanted, outlineAround, overlap } from './outline.js';
import { type SpeedLimits, speedLimitsOf } from './speed-limit.js';
import { sweptAlong, turningBoundsOf } from './sweeps.js';

/** A body that is placed nearer than this to a solid is moved aside, in steps of `NUDGE`. */
const ROOM = 0.015;
const NUDGE = 0.05;

/** A collider as the body's centre meets it. */
export interface Obstacle {
  readonly collider: Collider;
  /** Where it is before any move. */
  readonly outline: Convex;
  /** None for a sensor. */
  readonly faces: readonly Face[];
  /** Rectangles that cover every centre at which the hull can ever overlap it. */
  readonly areas: readonly Area[];
}

/** What all floods of one level by one profile share. */
export interface Model {
  readonly level: Level;
  readonly profile: Profile;
  readonly compiled: CompiledProfile;
  readonly ballistics: Ballistics;
  readonly start: Snapshot;
  readonly geometry: LevelGeometry;
  readonly obstacles: readonly Obstacle[];
  /** Holds the grid, and all that a body can stand on or climb. */
  readonly extent: Area;
  readonly hasSlants: boolean;
  /** The most speed that a moving thing gives the body. */
  readonly carried: number;
  hasSlantIn(area: Area): boolean;
  /** The centres at which a body can end up when it is placed with its feet at a point. */
  placedAt(feet: Point): Area;
}

export function bounceOf(profile: Profile, thing: Thing): number {
  if (thing.kind === 'spring') return thing.bounce ?? profile.spring.speed;
  return thing.kind === 'enemy' ? (thing.bounce ?? 0) : 0;
}

function obstacleOf(collider: Collider, hull: Convex): Obstacle {
  const outline = outlineAround(collider, hull);
  const areas = collider.moves
    ? sweptAlong(collider.thing, grown(turningBoundsOf(collider), hull.maxX, hull.maxY))
    : [areaOf(outline)];
  return { collider, outline, faces: collider.role === 'sensor' ? [] : facesOf(outline), areas };
}

function extentOf({ grid, start }: Level, obstacles: readonly Obstacle[]): Area {
  let [left, right] = [Math.min(grid.x, start[0]), Math.max(grid.x + grid.cols, start[0])];
  let [bottom, top] = [Math.min(grid.y, start[1]), Math.max(grid.y + grid.rows, start[1])];
  for (const { collider, areas } of obstacles) {
    if (collider.isEdge || (collider.role === 'sensor' && collider.thing.kind !== 'ladder')) continue;
    for (const area of areas) {
      left = Math.min(left, area.left);
      right = Math.max(right, area.right);
      bottom = Math.min(bottom, area.bottom);
      top = Math.max(top, area.top);
    }
  }
  return { left, right, bottom, top };
}

function searchIn(areas: readonly Area[]): (area: Area) => boolean {
  if (areas.length === 0) return () => false;
  const index = new Flatbush(areas.length);
  for (const { left, bottom, right, top } of areas) index.add(left, bottom, right, top);
  index.finish();
  return ({ left, bottom, right, top }) => index.search(left, bottom, right, top).length > 0;
}

export function createModel(level: Level, profile: Profile): Model {
  const world = new World(level, profile);
  const { compiled, geometry } = world.player;
  const obstacles = geometry.colliders.map((collider) => obstacleOf(collider, compiled.hull));
  const slants = obstacles.flatMap(({ collider, faces, areas }): readonly Area[] => {
    if (!collider.moves) return faces.filter(isSlanted);
    return collider.role !== 'sensor' && (collider.thing.spin || faces.some(isSlanted)) ? areas : [];
  });
  const hasSlants = slants.length > 0;
  let carried = 0;
  for (const { collider } of obstacles) {
    const drags = collider.role === 'solid' || (collider.role === 'ledge' && (profile.body.friction > 0 || hasSlants));
    if (drags) carried = Math.max(carried, collider.topSpeed);
  }
  const extent = extentOf(level, obstacles);
  const start = world.snapshot();
  const placedAt = ([x, feet]: Point): Area => {
    const y = feet + compiled.halfHeight;
    const around = grown({ left: x, right: x, bottom: y, top: y }, ROOM);
    const isCrowded = obstacles.some(
      ({ collider, areas }) => collider.role === 'solid' && areas.some((area) => overlap(area, around)),
    );
    const shift = isCrowded ? Math.ceil(profile.body.width / 2 / NUDGE) * NUDGE : 0;
    return { left: x - shift, right: x + shift, bottom: y, top: y + shift };
  };
  return {
    level,
    profile,
    compiled,
    ballistics: flightOf(profile),
    start,
    geometry,
    obstacles,
    extent,
    hasSlants,
    carried,
    hasSlantIn: searchIn(slants),
    placedAt,
  };
}

/** What a body with some abilities can do at most. */
export interface Powers {
  readonly abilities: number;
  readonly speedLimits: SpeedLimits;
  /** The most that it moves sideways in a tick. */
  readonly stride: number;
  /** The most that it moves in a tick in any direction. */
  readonly step: number;
  /** 0 if it cannot jump. */
  readonly jumpSpeed: number;
  readonly fastestRise: number;
  readonly airJumps: number;
  readonly dashes: number;
  /** Seconds after leaving the ground in which a jump from the ground can still go off. */
  readonly grace: number;
}

/** A body that the ray finds ground under may still be rising this fast. */
export const RAY_RISE = 0.1;

export function powersOf(model: Model, abilities: number, initialSpeed: number): Powers {
  const { profile, compiled, ballistics, extent, level } = model;
  const { jump, tick } = profile;
  const speedLimits = speedLimitsOf(compiled, abilities, model.carried, initialSpeed);
  const jumps = (abilities & Can.jump) !== 0;
  const jumpSpeed = jumps ? jump.speed + jump.runBonus : 0;
  const airJumps = jumps && abilities & Can.airJump ? Math.max(1, jump.airJumps) : 0;
  let given = model.hasSlants && profile.ground.ray !== null ? speedLimits.fastest * compiled.floorTan : 0;
  for (const { collider } of model.obstacles) {
    if (collider.role !== 'sensor') given = Math.max(given, bounceOf(profile, collider.thing), collider.topSpeed);
    else if (collider.thing.kind === 'ladder') given = Math.max(given, profile.climb.speed);
  }
  const fastestRise = Math.max(
    jump.additive ? jumpSpeed + given + RAY_RISE / compiled.floorCos : Math.max(jumpSpeed, given),
    airJumps > 0 ? (jump.airJumpSpeed ?? jump.speed) : 0,
    abilities & Can.wallJump ? profile.wallJump.speed : 0,
  );
  const depth = extent.top - Math.max(level.killY, extent.bottom) + (1 + airJumps) * ballistics.heightFrom(fastestRise);
  const loops = level.things.some((thing) => thing.kind === 'teleporter');
  const slide = abilities & Can.wallJump ? profile.wallJump.slideSpeed : 0;
  const upright = Math.max(fastestRise, slide, ballistics.speedAfter(loops ? Infinity : Math.max(0, depth)));
  return {
    abilities,
    speedLimits,
    stride: speedLimits.fastest * tick,
    step: Math.min(2, Math.hypot(speedLimits.fastest, upright) * tick),
    jumpSpeed,
    fastestRise,
    airJumps,
    dashes: abilities & Can.dash ? profile.dash.airDashes : 0,
    grace: jumps ? (compiled.ticks.coyote + compiled.ticks.windUp) * tick : 0,
  };
}
