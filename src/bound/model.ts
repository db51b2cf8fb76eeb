import Flatbush from 'flatbush';
import type { Level, Point, Thing } from '../level/level.js';
import { boundsOf, outlineOf } from '../level/places.js';
import type { Character } from '../sim/actor/character.js';
import { Can, type CompiledProfile } from '../sim/actor/compiled-profile.js';
import type { Convex } from '../sim/geometry/convex.js';
import { findRoom, NUDGE, ROOM } from '../sim/life.js';
import type { Profile } from '../sim/profile/profile.js';
import { Collider } from '../sim/things/collider.js';
import type { LevelGeometry } from '../sim/things/level-geometry.js';
import type { Travel } from '../sim/things/travel.js';
import { type Snapshot, World } from '../sim/world.js';
import { type Ballistics, flightOf } from './ballistics.js';
import { type Area, areaOf, type Face, facesOf, grown, isSlanted, outlineAround, overlap } from './outline.js';
import { type SpeedLimits, speedLimitsOf } from './speed-limit.js';
import { sweptAlong, turningBoundsOf } from './sweeps.js';

/** A body that is placed nearer than this to a solid may be moved aside. */
const CROWDING = ROOM + 0.001;
/** planck's cap on one tick's travel. */
const LONGEST_STEP = 2;

/** What comes of putting a body somewhere. */
export interface Placement {
  /** The centres at which it can end up. None if it never fits. */
  readonly area: Area | undefined;
  readonly mayFail: boolean;
}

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
  placedAt(feet: Point): Placement;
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

/** The parts of a model that follow from where its colliders can be. */
function shapesOf(level: Level, { profile, hull }: CompiledProfile, colliders: readonly Collider[]) {
  const obstacles = colliders.map((collider) => obstacleOf(collider, hull));
  const slants = obstacles.flatMap(({ collider, faces, areas }): readonly Area[] => {
    if (!collider.moves) return faces.filter(isSlanted);
    return collider.role !== 'sensor' && (collider.thing.spin || faces.some(isSlanted)) ? areas : [];
  });
  const hasSlants = slants.length > 0;
  let carried = 0;
  for (const { role, topSpeed } of colliders) {
    const drags = role === 'solid' || (role === 'ledge' && (profile.body.friction > 0 || hasSlants));
    if (drags) carried = Math.max(carried, topSpeed);
  }
  return { level, obstacles, extent: extentOf(level, obstacles), hasSlants, carried, hasSlantIn: searchIn(slants) };
}

function placementOf(character: Character, obstacles: readonly Obstacle[], feet: Point): Placement {
  const [x, y] = [feet[0], feet[1] + character.compiled.halfHeight];
  const asked = { left: x, right: x, bottom: y, top: y };
  const shift = Math.ceil(character.profile.body.width / 2 / NUDGE) * NUDGE;
  const shifted = { left: x - shift, right: x + shift, bottom: y, top: y + shift };
  const solidsBy = (place: Area) =>
    obstacles.filter(
      ({ collider, areas }) => collider.role === 'solid' && areas.some((area) => overlap(area, grown(place, 2 * ROOM))),
    );
  if (solidsBy(shifted).some(({ collider }) => !collider.isFixed)) {
    const isCrowded = solidsBy(grown(asked, CROWDING - 2 * ROOM)).length > 0;
    return { area: isCrowded ? shifted : asked, mayFail: isCrowded };
  }
  const room = findRoom(character, feet);
  return { area: room && { left: room[0], right: room[0], bottom: room[1], top: room[1] }, mayFail: !room };
}

export function createModel(level: Level, profile: Profile): Model {
  const world = new World(level, profile);
  const { compiled, geometry } = world.player;
  const shapes = shapesOf(level, compiled, geometry.colliders);
  const placedAt = (feet: Point) => placementOf(world.player, shapes.obstacles, feet);
  return { ...shapes, profile, compiled, geometry, placedAt, ballistics: flightOf(profile), start: world.snapshot() };
}

/** The model with some moving things halted for good, each after so many ticks of its own clock. */
export function withHalted(model: Model, clocks: ReadonlyMap<number, number>): Model {
  const { level, geometry, compiled, profile } = model;
  const things = [...level.things];
  const colliders = geometry.colliders.map((collider) => {
    const clock = clocks.get(collider.thingIndex);
    if (clock === undefined) return collider;
    const [across, up] = (geometry.travelOf(collider) as Travel).shiftAt(clock * profile.tick);
    const shifted = (points: readonly Point[]) => points.map(([x, y]): Point => [x + across, y + up]);
    const { box, path, toggledBy, on, ...traits } = collider.thing;
    const polygon = shifted(outlineOf(collider.thing));
    const [x, y, width, height] = boundsOf({ polygon });
    const around = grown(
      { left: x, right: x + width, bottom: y, top: y + height },
      compiled.hull.maxX,
      compiled.hull.maxY,
    );
    const isBySlant = model.hasSlantIn(grown(around, LONGEST_STEP + 1));
    // Beside a slant, even a halted mover lets the body turn its speed up to the mover's own.
    const thing: Thing = { ...traits, polygon, ...(isBySlant && path && { path: { ...path, points: [[x, y]] } }) };
    things[collider.thingIndex] = thing;
    return new Collider(collider.id, collider.thingIndex, thing, collider.role, shifted(collider.restCorners));
  });
  return { ...model, ...shapesOf({ ...level, things }, compiled, colliders) };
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

/** `initial` is the speed on each axis of the state that is flooded from, where that is more than the usual. */
export function powersOf(model: Model, abilities: number, [initialSpeed, initialUpright]: Point): Powers {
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
    initialUpright > 0 ? initialUpright + (jump.additive ? jumpSpeed : 0) : 0,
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
    step: Math.min(LONGEST_STEP, Math.hypot(speedLimits.fastest, upright) * tick),
    jumpSpeed,
    fastestRise,
    airJumps,
    dashes: abilities & Can.dash ? profile.dash.airDashes : 0,
    grace: jumps ? (compiled.ticks.coyote + compiled.ticks.windUp) * tick : 0,
  };
}
