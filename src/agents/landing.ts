import { Button, buttonToward } from '../game/input.js';
import { InputError } from '../level/input-error.js';
import { footholdNear } from '../planner/ground/foothold.js';
import { type Landing, playToLanding } from '../planner/landing/predict-landing.js';
import { checkMap, type PlanMap } from '../planner/map/plan-map.js';
import { Character } from '../sim/actor/character.js';
import type { CompiledProfile } from '../sim/actor/compiled-profile.js';
import { momentOf, standInWorld } from '../sim/forge.js';
import { clamp } from '../sim/geometry/trig.js';
import { changeProfile, type Profile } from '../sim/profile/profile.js';
import { matchTo } from '../sim/shadow.js';
import type { World } from '../sim/world.js';
import type { Body } from './actor.js';
import { goalOn } from './goal.js';
import { Sighting } from './sighting.js';
import type { Foresee } from './tracked-target.js';

/** A body that is slower than this share of its run is taken to be pressing no direction. */
const DRIFTING = 0.15;
const MOST_SIZES = 16;

/** A profile with the size that a body was seen to have, and its world for each version of a level. */
interface Sized {
  readonly profile: Profile;
  readonly worlds: WeakMap<object, World>;
}

const ownWorlds = new WeakMap<CompiledProfile, World>();
const hostWorlds = new WeakMap<Profile, Map<string, Sized>>();

/** A private world whose player is where a character is, with the buttons that it holds. */
function standInForCharacter(character: Character): World {
  const { compiled, geometry, profile, interacts } = character;
  const world =
    ownWorlds.get(compiled) ?? standInWorld(geometry.level, changeProfile(profile, { tick: geometry.tickLength }));
  ownWorlds.set(compiled, world);
  world.player.interacts = interacts;
  world.restore(momentOf(character));
  return world;
}

function worldOfSize({ graph }: PlanMap, profile: Profile, seen: Sighting): World {
  const bySize = hostWorlds.get(profile) ?? new Map<string, Sized>();
  const [width, height] = [seen.width, seen.height].map((size) => clamp(+size.toFixed(3), 0.1, 16));
  const key = `${width} ${height}`;
  if (!bySize.has(key) && bySize.size >= MOST_SIZES) bySize.clear();
  const sized = bySize.get(key) ?? {
    profile: changeProfile(profile, { body: { width, height } }),
    worlds: new WeakMap(),
  };
  hostWorlds.set(profile, bySize.set(key, sized));
  const world = sized.worlds.get(graph) ?? standInWorld(graph.level, sized.profile);
  sized.worlds.set(graph, world);
  return world;
}

/** The same for a body in a host's game. What it does not report is guessed from its velocity. */
function standInForBody(map: PlanMap, seen: Sighting, profile = map.profile): World {
  const world = worldOfSize(map, profile, seen);
  const { x, y, vx, vy, buttons } = seen;
  const speed = Math.abs(vx);
  const dashing = profile.dash.enabled && vy === 0 && speed > 0.95 * profile.dash.speed;
  const sprint = !dashing && profile.sprint.enabled && speed > 1.05 * profile.run.speed ? Button.dash : 0;
  const held = buttons ?? buttonToward(speed > DRIFTING * profile.run.speed ? vx : 0) | Button.jump | sprint;
  const tick = Math.round((map.tick * map.profile.tick) / profile.tick);
  // A jump that is seen at its full speed is taken to be half way through its hold.
  const holdLeft = vy > 0.99 * world.player.profile.jump.speed ? 0.5 : 0;
  world.place({ tick, x, y, vx, held, dashing, rising: vy > 0 && (held & Button.jump) !== 0, holdLeft });
  matchTo(world.player, seen);
  return world;
}

/** @internal Plays a target's flight in the physics. */
export function foreseeOn(map: PlanMap): Foresee {
  return (target, seen, predicts) => {
    const world = target instanceof Character ? standInForCharacter(target) : standInForBody(map, seen, target.profile);
    const landing = predicts ? map.budget.urgently(() => playToLanding(world, undefined, map.budget)) : undefined;
    const { support, state } = world.player;
    const platform =
      support?.moves &&
      map.graph.planning.footholds.platforms.find(
        ({ collider }) => collider.moves && collider.thingIndex === support.thingIndex,
      );
    if (!platform) return { landing, climbing: state.climbing };
    const { level, tick } = world.observe();
    const restX = (landing ?? seen).x - world.geometry.shiftOf(support, level, tick)[0];
    return { landing, climbing: false, ride: goalOn(footholdNear(platform, restX), restX) };
  };
}

/**
 * Where and when a body that is jumping, falling, dashing or swinging will land, if its buttons stay as they are. The
 * flight is played in the physics, so walls, roofs, ledges, springs and moving platforms all count.
 * The answer is in the map's units, or in tiles without one. For a body of your own engine that is gone, it is undefined.
 */
export function predictLanding(character: Character, map?: PlanMap): Landing;
export function predictLanding(body: Body, map: PlanMap): Landing | undefined;
export function predictLanding(target: Character | Body, map?: PlanMap): Landing | undefined {
  if (map) checkMap(map).settle();
  let world: World;
  if (target instanceof Character) world = standInForCharacter(target);
  else {
    if (!map) throw new InputError('To predict the landing of a body in your own engine, pass its PlanMap too.');
    const seen = new Sighting();
    if (seen.take(target, map.units) !== 'seen') return undefined;
    world = standInForBody(map, seen, target.profile);
  }
  const landing = playToLanding(world);
  if (!map) return landing;
  return { ...landing, ...map.units.toGame(landing), path: landing.path.map((point) => map.units.toGame(point)) };
}
