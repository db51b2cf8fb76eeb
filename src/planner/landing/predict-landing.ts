import { Button } from '../../game/input.js';
import type { Observation } from '../../game/observation.js';
import { pressing } from '../../game/pilot.js';
import { simulate } from '../../game/simulate.js';
import type { World } from '../../sim/world.js';
import { SLICE } from '../../tuning/map.js';
import type { Budget } from '../map/budget.js';
import type { Vec } from '../map/units.js';

/** Where and when a body next comes to ground or takes a ladder. Places are the middle of its feet. */
export interface Landing extends Vec {
  /** It is `airborne` if it is still in flight after ten seconds. The place is where it lands, dies or is by then. */
  readonly outcome: 'lands' | 'dies' | 'airborne';
  /** From now. Both are 0 for a body that is on the ground and not about to leave it. */
  readonly ticks: number;
  readonly seconds: number;
  /** Its place now, and after each tick. */
  readonly path: readonly Vec[];
  /** True for a body on a rope that would only go on swinging: the rest is then what comes of letting go now. */
  readonly ifReleased: boolean;
}

const LONGEST_FLIGHT = 10;
const LONGEST_SWING = 2;

function isDown(state: Observation): boolean {
  return (state.supported || state.climbing) && !state.launching && !state.dashing && !state.rope;
}

function follow(world: World, buttonsAt: (tick: number) => number, ifReleased: boolean, budget?: Budget): Landing {
  const { compiled, geometry } = world.player;
  const [longestFlight, longestSwing] = [geometry.ticksIn(LONGEST_FLIGHT), geometry.ticksIn(LONGEST_SWING)];
  const path: Vec[] = [];
  let [hasLanded, wasInAir] = [false, false];
  const pilot = pressing((state, tick) => {
    path.push({ x: state.x, y: state.y - compiled.halfHeight });
    hasLanded = isDown(state) || (wasInAir && state.supported && state.rope !== null);
    wasInAir = !state.supported;
    const isCutShort = budget !== undefined && tick % SLICE.ticks === 1 && !budget.hasRoom;
    if (budget && tick > 0) budget.spent++;
    return hasLanded || isCutShort || !state.alive || tick >= (state.rope ? longestSwing : longestFlight)
      ? undefined
      : buttonsAt(tick);
  });
  const { end, ticks } = simulate(world, { pilot, mayHurt: true });
  // One who falls out of the level is back at the start within the same tick.
  if (end === 'died') path.push(path.at(-1) as Vec);
  const outcome = typeof end === 'string' || !end.state.alive ? 'dies' : hasLanded ? 'lands' : 'airborne';
  return { outcome, ...(path.at(-1) as Vec), ticks, seconds: ticks * geometry.tickLength, path, ifReleased };
}

/**
 * Plays a private world on, with its player's buttons unchanged, until that lands. It is left at that moment.
 * With a `budget` it pays for each tick, and is still `airborne` where that runs out.
 */
export function playToLanding(world: World, buttons = world.observe().held, budget?: Budget): Landing {
  const swinging = world.observe().rope && world.save();
  const landing = follow(world, () => buttons, false, budget);
  if (!swinging || landing.outcome !== 'airborne') return landing;
  world.restore(swinging);
  // A click lets go only if the button was up before it.
  const clickAt = world.player.profile.grapple.hold ? -1 : world.observe().held & Button.grapple ? 1 : 0;
  return follow(
    world,
    (tick) => (tick === clickAt ? buttons | Button.grapple : buttons & ~Button.grapple),
    true,
    budget,
  );
}
