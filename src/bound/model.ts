import type { Level, Point, Thing } from '../level/level.js';
import { type LevelState, UNTOUCHED } from '../level/level-state.js';
import { boundsOf, outlineOf } from '../level/places.js';
import type { Character } from '../sim/actor/character.js';
import type { CompiledProfile } from '../sim/actor/compiled-profile.js';
import type { Convex } from '../sim/geometry/convex.js';
import { findRoom, NUDGE, ROOM } from '../sim/life.js';
import type { Profile } from '../sim/profile/profile.js';
import { Collider } from '../sim/things/collider.js';
import type { LevelGeometry } from '../sim/things/level-geometry.js';
import { type Snapshot, World } from '../sim/world.js';
import { type Ballistics, ballisticsOf } from './ballistics.js';
import { standInFor } from './crates.js';
import {
  type Area,
  areaOf,
  type Face,
  facesOf,
  grown,
  isSlanted,
  outlineAround,
  overlap,
  searchIn,
} from './outline.js';
import type { PossibleChanges } from './possible-changes.js';
import { ruleOf } from './rules.js';
import { sweptAlong, turningBoundsOf } from './sweeps.js';

/** A body that is placed nearer than this to a solid may be moved aside. */
const CROWDING = ROOM + 0.001;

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
  /** The most speed that a moving thing or a belt gives the body. */
  readonly carried: number;
  hasSlantIn(area: Area): boolean;
  placedAt(feet: Point): Placement;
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
    if (collider.isEdge || (collider.role === 'sensor' && !collider.kind.isClimbed && !collider.kind.isMedium))
      continue;
    for (const area of areas) {
      left = Math.min(left, area.left);
      right = Math.max(right, area.right);
      bottom = Math.min(bottom, area.bottom);
      top = Math.max(top, area.top);
    }
  }
  return { left, right, bottom, top };
}

/** The parts of a model that follow from where its colliders can be. */
function shapesOf(
  drawn: Level,
  compiled: CompiledProfile,
  geometry: LevelGeometry,
  placed: readonly Collider[],
  state: LevelState,
) {
  const { profile, hull } = compiled;
  const things = [...drawn.things];
  const colliders = placed.map((collider) => {
    if (!collider.thing.pushable) return collider;
    const thing = standInFor(collider, geometry, compiled, state);
    things[collider.thingIndex] = thing;
    return new Collider(collider.id, collider.thingIndex, thing, collider.role, outlineOf(thing));
  });
  const level = geometry.crates.length > 0 ? { ...drawn, things } : drawn;
  const obstacles = colliders.map((collider) => obstacleOf(collider, hull));
  const slants = obstacles.flatMap(({ collider, faces, areas }): readonly Area[] => {
    if (!collider.moves) return faces.filter(isSlanted);
    return collider.role !== 'sensor' && (collider.thing.spin || faces.some(isSlanted)) ? areas : [];
  });
  const hasSlants = slants.length > 0;
  let carried = 0;
  for (const { role, topSpeed, thing } of colliders) {
    const drags = role === 'solid' || (role === 'ledge' && (profile.body.friction > 0 || hasSlants));
    carried = Math.max(carried, (drags ? topSpeed : 0) + (ruleOf(thing).carries?.(thing) ?? 0));
  }
  // Wind adds to whatever else carries the body.
  carried += colliders.reduce((most, { thing }) => Math.max(most, ruleOf(thing).bears?.(thing)[0] ?? 0), 0);
  const slantsIn = searchIn(slants, (area) => area);
  const hasSlantIn = (area: Area) => slantsIn(area).length > 0;
  return { level, obstacles, extent: extentOf(level, obstacles), hasSlants, carried, hasSlantIn };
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
  const shapes = shapesOf(level, compiled, geometry, geometry.colliders, UNTOUCHED);
  const placedAt = (feet: Point) => placementOf(world.player, shapes.obstacles, feet);
  const ballistics = ballisticsOf(profile);
  return Object.assign({ profile, compiled, geometry, placedAt, ballistics, start: world.snapshot() }, shapes);
}

/** The model with some moving things halted for good where they are at a tick, and with the crates as they then are. */
export function withHalted(model: Model, halted: ReadonlyMap<number, number>, { tick, state }: PossibleChanges): Model {
  const { level, geometry, compiled } = model;
  const things = [...level.things];
  const colliders = geometry.colliders.map((collider) => {
    if (!halted.has(collider.thingIndex)) return collider;
    const [across, up] = geometry.shiftOf(collider, state, tick);
    const shifted = (points: readonly Point[]) => points.map(([x, y]): Point => [x + across, y + up]);
    const { box, path, toggledBy, on, ...traits } = collider.thing;
    const polygon = shifted(outlineOf(collider.thing));
    const [x, y, width, height] = boundsOf({ polygon });
    const around = grown(
      { left: x, right: x + width, bottom: y, top: y + height },
      compiled.hull.maxX,
      compiled.hull.maxY,
    );
    const isBySlant = model.hasSlantIn(grown(around, compiled.longestStep + 1));
    // Beside a slant, even a halted mover lets the body turn its speed up to the mover's own.
    const thing: Thing = { ...traits, polygon, ...(isBySlant && path && { path: { ...path, points: [[x, y]] } }) };
    things[collider.thingIndex] = thing;
    return new Collider(collider.id, collider.thingIndex, thing, collider.role, shifted(collider.restCorners));
  });
  return { ...model, ...shapesOf({ ...level, things }, compiled, geometry, colliders, state) };
}
