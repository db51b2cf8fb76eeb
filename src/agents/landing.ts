import { Button, buttonToward } from '../game/input.js';
import { InputError } from '../level/input-error.js';
import { UNTOUCHED } from '../level/level-state.js';
import { type Landing, playToLanding } from '../planner/landing/predict-landing.js';
import type { MapCore } from '../planner/map/map-core.js';
import { coreOf, type PlanMap } from '../planner/map/plan-map.js';
import { standInWorld } from '../planner/map/stand-in.js';
import { freshState } from '../sim/actor/actor-state.js';
import { Character } from '../sim/actor/character.js';
import { abilitiesOf, type CompiledProfile } from '../sim/actor/compiled-profile.js';
import { clamp } from '../sim/geometry/trig.js';
import { changeProfile, type Profile } from '../sim/profile/profile.js';
import type { World } from '../sim/world.js';
import type { Body } from './actor.js';
import { matchTo } from './shadow.js';
import { Sighting } from './sighting.js';

/** A body that is slower than this share of its run is taken to be pressing no direction. */
const DRIFTING = 0.15;
const MOST_SIZES = 16;
const ownWorlds = new WeakMap<CompiledProfile, World>();
const hostWorlds = new WeakMap<object, WeakMap<Profile, Map<string, World>>>();

/** @internal A private world whose player is where a character is, with the buttons that it holds. */
export function standInForCharacter({ compiled, geometry, profile, state, interacts }: Character): World {
  const world =
    ownWorlds.get(compiled) ?? standInWorld(geometry.level, changeProfile(profile, { tick: geometry.tickLength }));
  ownWorlds.set(compiled, world);
  world.player.interacts = interacts;
  world.restore({ tick: geometry.tick, level: geometry.state, actors: [state] });
  return world;
}

function worldOfSize({ version }: MapCore, profile: Profile, seen: Sighting): World {
  const byProfile = hostWorlds.get(version) ?? new WeakMap<Profile, Map<string, World>>();
  const bySize = byProfile.get(profile) ?? new Map<string, World>();
  hostWorlds.set(version, byProfile.set(profile, bySize));
  const [width, height] = [seen.width, seen.height].map((size) => clamp(+size.toFixed(3), 0.1, 16));
  const key = `${width} ${height}`;
  if (!bySize.has(key) && bySize.size >= MOST_SIZES) bySize.clear();
  const world = bySize.get(key) ?? standInWorld(version.level, changeProfile(profile, { body: { width, height } }));
  bySize.set(key, world);
  return world;
}

/** The same for a body in a host's game. What it does not report is guessed from its velocity. */
export function standInForBody(core: MapCore, seen: Sighting, profile = core.profile): World {
  const world = worldOfSize(core, profile, seen);
  const state = freshState(seen.x, seen.y, abilitiesOf(profile), profile.health.max);
  const direction = Math.abs(seen.vx) > DRIFTING * profile.run.speed ? seen.vx : 0;
  state.held = seen.buttons ?? buttonToward(direction) | Button.jump;
  state.jumpHeld = seen.vy > 0 && (state.held & Button.jump) !== 0;
  state.facing = Math.sign(seen.vx) || 1;
  if (profile.dash.enabled && seen.vy === 0 && Math.abs(seen.vx) > 0.95 * profile.dash.speed)
    state.dash = Math.ceil(world.player.compiled.ticks.dash / 2);
  else if (profile.sprint.enabled && seen.buttons === undefined && Math.abs(seen.vx) > 1.05 * profile.run.speed)
    state.held |= Button.dash;
  world.restore({
    tick: Math.round((core.tick * core.profile.tick) / profile.tick),
    level: UNTOUCHED,
    actors: [state],
  });
  matchTo(world.player, seen);
  return world;
}

/**
 * Where and when a body that is jumping, falling, dashing or swinging will land, if its buttons stay as they are. The
 * flight is played in the physics, so walls, roofs, ledges, springs and moving platforms all count.
 * The answer is in the map's units, or in tiles without one. For a body of your own engine that is gone, it is undefined.
 */
export function predictLanding(character: Character, map?: PlanMap): Landing;
export function predictLanding(body: Body, map: PlanMap): Landing | undefined;
export function predictLanding(target: Character | Body, map?: PlanMap): Landing | undefined {
  const core = map && coreOf(map);
  let world: World;
  if (target instanceof Character) world = standInForCharacter(target);
  else {
    if (!core) throw new InputError('To predict the landing of a body in your own engine, pass its PlanMap too.');
    const seen = new Sighting();
    if (seen.take(target, core.units) !== 'seen') return undefined;
    world = standInForBody(core, seen, target.profile);
  }
  const landing = playToLanding(world, world.player.state.held);
  if (!core) return landing;
  return { ...landing, ...core.units.toGame(landing), path: landing.path.map((point) => core.units.toGame(point)) };
}
