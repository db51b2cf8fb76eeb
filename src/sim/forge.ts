import { Button } from '../game/input.js';
import type { Observation } from '../game/observation.js';
import type { Level, Point } from '../level/level.js';
import { changed, type LevelState } from '../level/level-state.js';
import { type ActorState, copyState, NO_COLLIDER } from './actor/actor-state.js';
import type { Character } from './actor/character.js';
import { Can } from './actor/compiled-profile.js';
import { isWithin } from './geometry/queries.js';
import { findRoom, relocate, respawn } from './life.js';
import { enter } from './place.js';
import type { Profile } from './profile/profile.js';
import type { Collider } from './things/collider.js';
import { type Snapshot, World } from './world.js';
// States that no inputs have led to. They serve to measure and to guess, and are never part of a proof.

/** A private world in which to try out what an actor would do. Unless it `interacts`, nothing is taken or switched. */
export function standInWorld(level: Level, profile: Profile, interacts = false): World {
  const world = new World(level, profile, { keepCollectibles: true, standIn: true });
  world.player.interacts = interacts;
  return world;
}

/** The level's first moment. Throws an `InputError` if the body does not fit there. */
export function startOf(world: World): Snapshot {
  const [x, y] = world.level.start;
  world.place({ x, y });
  enter(world.player, world.level.start);
  return world.save();
}

/** One actor's present, as the only actor of a world. */
export function momentOf({ geometry, state }: Character): Snapshot {
  return { tick: geometry.tick, level: geometry.state, actors: [copyState(state)] };
}

/** The same, without what makes no difference to a plan: coins taken, hits, deaths and the checkpoint. */
export function plainMomentOf({ geometry, state }: Character): Snapshot {
  const actor = Object.assign(copyState(state), { deaths: 0, hits: 0, checkpoint: -1 });
  return { tick: geometry.tick, level: changed(geometry.state, { collected: [] }), actors: [actor] };
}

/** A moment with the level changed, and the player given more abilities. */
export function withChanges({ tick, level, actors }: Snapshot, changes: Partial<LevelState>, gains = 0): Snapshot {
  const gained = actors.map((actor) => ({ ...actor, abilities: actor.abilities | gains }));
  return { tick, level: changed(level, changes), actors: gained };
}

/** A moment at another tick, with the feet somewhere else, if the body fits there. `atRest`, it holds only a sprint. */
export function movedTo(world: World, from: Snapshot, feet: Point, tick: number, atRest = false): Snapshot | undefined {
  const body = { ...(from.actors[0] as ActorState), support: NO_COLLIDER, dropping: NO_COLLIDER };
  const sprint = body.abilities & Can.sprint ? 1 : 0;
  if (atRest)
    Object.assign(body, { vx: 0, vy: 0, held: sprint * Button.dash, sprint, dashCooldown: 0, grappleCooldown: 0 });
  world.restore({ ...from, tick, actors: [body] });
  const room = findRoom(world.player, feet);
  if (!room) return undefined;
  relocate(world.player, room);
  return world.save();
}

/** The level's first moment, with the player just come through a door to some place, if the body fits there. */
export function arrivedAt(world: World, feet: Point): Snapshot | undefined {
  world.place({ x: feet[0], y: feet[1] });
  if (!movedTo(world, world.save(), feet, 0)) return undefined;
  const { state, compiled } = world.player;
  const isIn = (door: Collider) =>
    door.thing.kind === 'teleporter' && isWithin(compiled.hull, state.x, state.y, door, 0);
  state.inside = compiled.surroundings.sensors.filter(isIn).map(({ thingIndex }) => thingIndex);
  return world.save();
}

/** The moment after the respawn, if the player were to die now. */
export function rebornFrom(world: World, from: Snapshot): Snapshot {
  world.restore(from);
  respawn(world.player);
  return world.save();
}

/** The hazards, enemies and targets near a body, as they are when it is seen. */
export function sensorsNear({ geometry, player }: World, { x, y, tick, level }: Observation): readonly Collider[] {
  geometry.tick = tick;
  geometry.state = level;
  player.compiled.surroundings.lookAround(x, y);
  return player.compiled.surroundings.sensors;
}
