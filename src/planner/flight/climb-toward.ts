import { Button, buttonToward } from '../../game/input.js';
import type { Observation } from '../../game/observation.js';
import type { Terrain } from '../ground/terrain.js';

/**
 * The buttons that take a body on a ladder toward a place of its feet; none once it is there.
 * It stops at that height or just over it, never under, so that it can step on to a floor there.
 */
export function climbToward(
  { profile, compiled, steering }: Terrain,
  state: Observation,
  x: number,
  feet: number,
): number {
  const step = profile.climb.speed * steering.tickLength;
  const above = state.y - compiled.halfHeight - feet;
  const vertical = above < -0.01 ? Button.up : above > step - 0.01 ? Button.down : 0;
  return vertical | (Math.abs(x - state.x) > 0.51 * step ? buttonToward(x - state.x) : 0);
}
