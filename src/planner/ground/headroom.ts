import { Button } from '../../game/input.js';
import type { Observation } from '../../game/observation.js';
import { Can, type CompiledProfile } from '../../sim/actor/compiled-profile.js';
import { SKIN } from '../../sim/geometry/hull.js';
import { hasAbility } from '../../sim/profile/profile.js';
import type { LevelGeometry } from '../../sim/things/level-geometry.js';
import type { Terrain } from './terrain.js';

interface Fitting {
  readonly geometry: LevelGeometry;
  readonly compiled: CompiledProfile;
}

/** How far ahead of the body a low roof is ducked for, in tiles and in seconds at its speed. */
const AHEAD = { tiles: 0.15, seconds: 0.05 };

/** The lowest shape that the player may come to have in a level. */
export function lowestOf({ geometry, compiled }: Fitting): CompiledProfile {
  const { profile } = compiled;
  const isGranted =
    !profile.without.includes('crouch') && geometry.level.things.some(({ grants }) => grants === 'crouch');
  return isGranted || hasAbility(profile, 'crouch') ? compiled.crouched : compiled;
}

/** Down, if a walk in a direction is under or about to go under something that only a crouched body passes. */
export function duckButton({ geometry, compiled }: Terrain, state: Observation, direction: number): number {
  if (!(state.abilities & Can.crouch)) return 0;
  const feet = state.y - compiled.halfHeight;
  const [low, high] = [feet + 2 * compiled.crouched.halfHeight - SKIN, feet + 2 * compiled.halfHeight - SKIN];
  const ahead = state.x + direction * (AHEAD.tiles + AHEAD.seconds * Math.abs(state.vx));
  const { maxX } = compiled.hull;
  const isLow = geometry
    .search(Math.min(state.x, ahead) - maxX, low, Math.max(state.x, ahead) + maxX, high)
    .some(({ role, kind, minY, moves }) => (role === 'solid' || kind.harms) && !moves && minY >= low);
  return isLow ? Button.down : 0;
}
