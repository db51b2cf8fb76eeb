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
  // A body that moves by whole pixels can step over that window, up and down for ever.
  const isOver = above > (state.held & Button.up ? 2 : 1) * step - 0.01;
  const vertical = above < -0.01 ? Button.up : isOver ? Button.down : 0;
  // A body with room to spare need be no nearer than a pixel, which is all that some engines can do.
  const slack = Math.max(0.51 * step, Math.min(0.07, (1 - profile.body.width) / 2));
  return vertical | (Math.abs(x - state.x) > slack ? buttonToward(x - state.x) : 0);
}
