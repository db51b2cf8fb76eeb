import { directionOf } from '../game/input.js';
import type { Point } from '../level/level.js';
import { crateOf, type LevelState, withCrate } from '../level/level-state.js';
import { boundsOf, rangeOf } from '../level/places.js';
import { clipToBand } from '../level/polygon.js';
import type { Character, WorldContext } from './actor/character.js';
import { CLEAR } from './geometry/hull.js';
import { sweepsInto } from './geometry/queries.js';
import type { Collider } from './things/collider.js';

/** In tiles a second. */
export const PUSH_SPEED = 3;
const FASTEST_FALL = 30;
/** Faces this near are flush, so a crate slides along them and fits a hole of its own width. */
export const FLUSH = 1e-4;
/** A body pushes a crate that covers this much of its side, and keeps this far from it. */
const LEAST_HOLD = 0.1;
const ARM = CLEAR + 0.001;

type Span = readonly [from: number, to: number];
type Axis = 0 | 1;

function spanOf({ minX, maxX, minY, maxY }: Collider, axis: Axis): Span {
  return axis === 0 ? [minX, maxX] : [minY, maxY];
}

/** Where something lies along an axis, within a band across it. */
function spanWithin(collider: Collider, axis: Axis, [low, high]: Span): Span | undefined {
  const across = axis === 0 ? 1 : 0;
  const [from, to] = spanOf(collider, across);
  if (from >= high || to <= low) return undefined;
  if (collider.isBox) return spanOf(collider, axis);
  const corners = collider.xs.map((x, i): Point => [x, collider.ys[i] as number]);
  const box = boundsOf({ polygon: clipToBand(corners, across, low, high) });
  return [box[axis], box[axis] + box[axis === 0 ? 2 : 3]];
}

/** The terrain within some distance of a crate that can stop it. It passes through what has a path or a spin. */
function terrainBy({ geometry }: WorldContext, crate: Collider, distance: number): Collider[] {
  return geometry
    .search(crate.minX - distance, crate.minY - distance, crate.maxX + distance, crate.maxY)
    .filter((other) => other !== crate && other.role !== 'sensor' && (!other.moves || other.thing.pushable))
    .filter((other) => geometry.bringUpToDate(other) && !geometry.isUnstruck(other));
}

/** How far a crate can go along an axis, up to `limit`, before terrain or a body stops it. */
function roomOf(world: WorldContext, crate: Collider, axis: Axis, direction: number, limit: number): number {
  const [low, high] = spanOf(crate, axis === 0 ? 1 : 0);
  const [from, to] = spanOf(crate, axis);
  const range = rangeOf(world.geometry.level, crate.thing);
  let room = Math.min(limit, direction > 0 ? range[0] + range[2] - to : from - range[axis]);
  const stopAt = ([near, far]: Span, clearance = 0) => {
    const gap = direction > 0 ? near - to : from - far;
    if (gap > -FLUSH) room = Math.min(room, gap - clearance);
  };
  for (const other of terrainBy(world, crate, limit)) {
    const span = (axis === 1 || other.role === 'solid') && spanWithin(other, axis, [low + FLUSH, high - FLUSH]);
    if (span) stopAt(span);
  }
  for (const { state, compiled } of world.actors) {
    const spans: [Span, Span] = [
      [state.x - compiled.hull.maxX, state.x + compiled.hull.maxX],
      [state.y - compiled.hull.maxY, state.y + compiled.hull.maxY],
    ];
    const [bottom, top] = spans[axis === 0 ? 1 : 0];
    if (bottom < high && top > low) stopAt(spans[axis], ARM);
  }
  return room > FLUSH / 10 ? room : 0;
}

/** A push ends where the crate leaves what it rests on, so that it does not skip a hole that it just fits. */
function slideOf(world: WorldContext, crate: Collider, direction: number, wanted: number): number {
  let slide = roomOf(world, crate, 0, direction, wanted);
  for (const floor of slide > 0 ? terrainBy(world, crate, FLUSH) : []) {
    const left = direction > 0 ? floor.maxX - crate.minX : crate.maxX - floor.minX;
    if (Math.abs(floor.maxY - crate.minY) < FLUSH && left > FLUSH) slide = Math.min(slide, left);
  }
  return slide;
}

/** Whether another solid is in the body's way to a crate's face, which is so far off. */
function isScreened({ state: { x, y }, compiled, geometry }: Character, crate: Collider, way: number): boolean {
  return compiled.surroundings.terrain.some(
    (other) =>
      other !== crate &&
      other.role === 'solid' &&
      !geometry.isUnstruck(other) &&
      sweepsInto(compiled.hull, x, y, x + way, y, other),
  );
}

/** Moves the crates that a body on the ground is about to walk into, and slows it to their pace. */
export function pushCrates(character: Character): void {
  const { state, geometry, context } = character;
  const { hull, surroundings } = character.compiled;
  const direction = directionOf(character.buttons);
  if (!character.interacts || state.vx * direction <= 0) return;
  for (const crate of surroundings.terrain) {
    if (!crate.thing.pushable || crate.maxY < character.feet + LEAST_HOLD || crate.minY > state.y + hull.maxY - FLUSH)
      continue;
    const gap = (direction > 0 ? crate.minX - state.x : state.x - crate.maxX) - hull.maxX - ARM;
    const wanted = Math.min(state.vx * direction * geometry.tickLength - gap, PUSH_SPEED * geometry.tickLength);
    const before = crateOf(geometry.state, crate.thingIndex);
    const slide = gap > -ARM && wanted > 0 && before.vy === 0 ? slideOf(context, crate, direction, wanted) : 0;
    if (slide === 0 || isScreened(character, crate, direction * (gap + ARM))) continue;
    geometry.state = withCrate(geometry.state, { ...before, x: before.x + direction * slide });
    geometry.bringUpToDate(crate);
    state.vx = (direction * Math.max(0, gap + slide)) / geometry.tickLength;
    character.emitAbout('push', crate.thingIndex);
  }
}

/** The states in which every crate was found to rest on what will stay, so that most ticks look at none. */
const settled = new WeakMap<WorldContext, LevelState>();

/** Lets each crate fall for a tick. */
export function dropCrates(world: WorldContext, gravity: number): void {
  const { geometry } = world;
  if (settled.get(world) === geometry.state) return;
  let isSettled = geometry.state.crumbling.length === 0;
  for (const crate of geometry.crates) {
    geometry.bringUpToDate(crate);
    const before = crateOf(geometry.state, crate.thingIndex);
    const speed = Math.min(FASTEST_FALL, gravity * geometry.tickLength - before.vy);
    const fall = roomOf(world, crate, 1, -1, speed * geometry.tickLength);
    // One that rests on a head goes on falling when that moves away.
    isSettled &&= fall === 0 && before.vy === 0 && roomOf({ ...world, actors: [] }, crate, 1, -1, FLUSH) === 0;
    if (fall === 0 && before.vy === 0) continue;
    const vy = fall < speed * geometry.tickLength ? 0 : -speed;
    geometry.state = withCrate(geometry.state, { ...before, y: before.y - fall, vy });
  }
  if (isSettled) settled.set(world, geometry.state);
}
