import { Button, type Input } from '../../game/input.js';
import type { ActorState } from '../../sim/actor/actor-state.js';
import type { World } from '../../sim/world.js';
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

function isDown(state: Readonly<ActorState>): boolean {
  return (state.support >= 0 || state.climbing) && state.windUp === 0 && state.dash === 0 && !state.rope;
}

function follow(world: World, input: Readonly<Input>, ifReleased: boolean): Landing {
  const { state, compiled, geometry } = world.player;
  const { deaths } = state;
  const path = [{ x: state.x, y: state.y - compiled.halfHeight }];
  const [longestFlight, longestSwing] = [geometry.ticksIn(LONGEST_FLIGHT), geometry.ticksIn(LONGEST_SWING)];
  let [ticks, isAlive, hasLanded] = [0, state.dead === 0, isDown(state)];
  while (isAlive && !hasLanded && ticks < (state.rope ? longestSwing : longestFlight)) {
    const wasInAir = state.support < 0;
    world.step(input);
    ticks++;
    isAlive = state.deaths === deaths;
    hasLanded = isDown(state) || (wasInAir && state.support >= 0 && state.rope !== null);
    // One who falls out of the level is back at the start within the same tick.
    path.push(isAlive ? { x: state.x, y: state.y - compiled.halfHeight } : (path.at(-1) as Vec));
  }
  const outcome = !isAlive ? 'dies' : hasLanded ? 'lands' : 'airborne';
  return { outcome, ...(path.at(-1) as Vec), ticks, seconds: ticks * geometry.tickLength, path, ifReleased };
}

/** Plays a private world on, with its player's buttons unchanged, until that lands. It is left at that moment. */
export function playToLanding(world: World, buttons: number): Landing {
  const swinging = world.player.state.rope && world.snapshot();
  const landing = follow(world, { buttons, aim: 0 }, false);
  if (!swinging || landing.outcome !== 'airborne') return landing;
  world.restore(swinging);
  const { state, profile } = world.player;
  state.held &= ~Button.grapple;
  const letGo = profile.grapple.hold ? buttons & ~Button.grapple : buttons | Button.grapple;
  return follow(world, { buttons: letGo, aim: 0 }, true);
}
