import Flatbush from 'flatbush';
import type { Level, Point, Thing } from '../level/level.js';
import { type Build, Can } from '../sim/build.js';
import type { Convex } from '../sim/geometry/convex.js';
import type { Profile } from '../sim/profile/profile.js';
import type { Piece } from '../sim/things/piece.js';
import type { Scenery } from '../sim/things/scenery.js';
import { type Snapshot, World } from '../sim/world.js';
import { type Flight, flightOf } from './flight.js';
import { type Area, areaOf, type Face, facesOf, grown, isSlanted, outlineAround, overlap } from './outline.js';
import { type Paces, pacesOf } from './pace.js';
import { sweptAlong, turningBoundsOf } from './sweeps.js';

/** A body that is placed nearer than this to a solid is moved aside, in steps of `NUDGE`. */
const ROOM = 0.015;
const NUDGE = 0.05;

/** A piece as the body's centre meets it. */
export interface Obstacle {
  readonly piece: Piece;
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
  readonly build: Build;
  readonly flight: Flight;
  readonly start: Snapshot;
  readonly scenery: Scenery;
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

function obstacleOf(piece: Piece, hull: Convex): Obstacle {
  const outline = outlineAround(piece, hull);
  const areas = piece.moves
    ? sweptAlong(piece.thing, grown(turningBoundsOf(piece), hull.maxX, hull.maxY))
    : [areaOf(outline)];
  return { piece, outline, faces: piece.role === 'sensor' ? [] : facesOf(outline), areas };
}

function extentOf({ grid, start }: Level, obstacles: readonly Obstacle[]): Area {
  let [left, right] = [Math.min(grid.x, start[0]), Math.max(grid.x + grid.cols, start[0])];
  let [bottom, top] = [Math.min(grid.y, start[1]), Math.max(grid.y + grid.rows, start[1])];
  for (const { piece, areas } of obstacles) {
    if (piece.isEdge || (piece.role === 'sensor' && piece.thing.kind !== 'ladder')) continue;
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
  const { build, scenery } = world.player;
  const obstacles = scenery.pieces.map((piece) => obstacleOf(piece, build.hull));
  const slants = obstacles.flatMap(({ piece, faces, areas }): readonly Area[] => {
    if (!piece.moves) return faces.filter(isSlanted);
    return piece.role !== 'sensor' && (piece.thing.spin || faces.some(isSlanted)) ? areas : [];
  });
  const hasSlants = slants.length > 0;
  let carried = 0;
  for (const { piece } of obstacles) {
    const drags = piece.role === 'solid' || (piece.role === 'ledge' && (profile.body.friction > 0 || hasSlants));
    if (drags) carried = Math.max(carried, piece.topSpeed);
  }
  const extent = extentOf(level, obstacles);
  const start = world.snapshot();
  const placedAt = ([x, feet]: Point): Area => {
    const y = feet + build.halfHeight;
    const around = grown({ left: x, right: x, bottom: y, top: y }, ROOM);
    const isCrowded = obstacles.some(
      ({ piece, areas }) => piece.role === 'solid' && areas.some((area) => overlap(area, around)),
    );
    const shift = isCrowded ? Math.ceil(profile.body.width / 2 / NUDGE) * NUDGE : 0;
    return { left: x - shift, right: x + shift, bottom: y, top: y + shift };
  };
  return {
    level,
    profile,
    build,
    flight: flightOf(profile),
    start,
    scenery,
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
  readonly paces: Paces;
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
  const { profile, build, flight, extent, level } = model;
  const { jump, tick } = profile;
  const paces = pacesOf(build, abilities, model.carried, initialSpeed);
  const jumps = (abilities & Can.jump) !== 0;
  const jumpSpeed = jumps ? jump.speed + jump.runBonus : 0;
  const airJumps = jumps && abilities & Can.airJump ? Math.max(1, jump.airJumps) : 0;
  let given = model.hasSlants && profile.ground.ray !== null ? paces.fastest * build.floorTan : 0;
  for (const { piece } of model.obstacles) {
    if (piece.role !== 'sensor') given = Math.max(given, bounceOf(profile, piece.thing), piece.topSpeed);
    else if (piece.thing.kind === 'ladder') given = Math.max(given, profile.climb.speed);
  }
  const fastestRise = Math.max(
    jump.additive ? jumpSpeed + given + RAY_RISE / build.floorCos : Math.max(jumpSpeed, given),
    airJumps > 0 ? (jump.airJumpSpeed ?? jump.speed) : 0,
    abilities & Can.wallJump ? profile.wallJump.speed : 0,
  );
  const depth = extent.top - Math.max(level.killY, extent.bottom) + (1 + airJumps) * flight.heightFrom(fastestRise);
  const loops = level.things.some((thing) => thing.kind === 'teleporter');
  const slide = abilities & Can.wallJump ? profile.wallJump.slideSpeed : 0;
  const upright = Math.max(fastestRise, slide, flight.speedAfter(loops ? Infinity : Math.max(0, depth)));
  return {
    abilities,
    paces,
    stride: paces.fastest * tick,
    step: Math.min(2, Math.hypot(paces.fastest, upright) * tick),
    jumpSpeed,
    fastestRise,
    airJumps,
    dashes: abilities & Can.dash ? profile.dash.airDashes : 0,
    grace: jumps ? (build.ticks.coyote + build.ticks.windUp) * tick : 0,
  };
}
