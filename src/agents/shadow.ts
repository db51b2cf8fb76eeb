import { setDown } from '../planner/map/stand-in.js';
import { NO_COLLIDER } from '../sim/actor/actor-state.js';
import type { Character } from '../sim/actor/character.js';
import { leaveGround } from '../sim/actor/ground.js';
import type { Sighting } from './sighting.js';

/** Another engine's ground may be this far above or below ours. */
const GROUND_SLACK = 0.12;
/** And it may let a body hang this much farther over an edge. */
const OVERHANGS = [0, -0.04, 0.04, -0.15, 0.15];
/** Some engines still report ground in the step in which a jump begins. */
const LEAVING = 2;

/**
 * Makes one of our characters agree with a body in another engine: its place, its speed and whether it stands.
 * What the host does not report, such as the timers of a dash, is left as our controller has it.
 */
export function matchTo(character: Character, seen: Sighting): void {
  const { state, compiled, profile } = character;
  const y = seen.y + compiled.halfHeight;
  state.vx = seen.vx;
  state.climbing = seen.climbing ?? (state.climbing && Math.abs(seen.vy) <= 1.3 * profile.climb.speed);
  state.health = profile.health.max;
  state.dead = 0;
  leaveGround(character);
  if (seen.grounded && !(seen.climbing ?? (state.climbing && seen.vy !== 0)) && seen.vy < LEAVING + Math.abs(seen.vx)) {
    const { dropping } = state;
    state.climbing = false;
    for (let i = 0; i < OVERHANGS.length && state.support === NO_COLLIDER; i++) {
      state.dropping = NO_COLLIDER;
      state.vy = 0;
      setDown(character, seen.x + (OVERHANGS[i] as number), y + GROUND_SLACK, 2 * GROUND_SLACK);
    }
    if (state.support !== NO_COLLIDER) return;
    state.dropping = dropping;
  }
  state.x = seen.x;
  state.y = y;
  state.vx = seen.vx;
  state.vy = seen.vy;
}
