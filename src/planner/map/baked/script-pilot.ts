import { Button, buttonToward, SIDEWAYS } from '../../../game/input.js';
import { type Pilot, playback } from '../../../game/pilot.js';
import type { Foothold } from '../../ground/foothold.js';
import type { Terrain } from '../../ground/terrain.js';
import { STILL } from '../../steering.js';
import type { Script } from './format.js';

/** In tiles: how far a flight may drift before it is steered back, and before it is given up. */
const [DRIFT, LOST] = [0.2, 3];
/** In ticks: for getting on to the very spot, and for coming to rest at the end. */
const PATIENCE = 40;

/** Stands on a foothold, waits for the script's moment, plays it and comes to rest. */
export function scriptPilot({ steering }: Terrain, from: Foothold, { inputs, xs, timing }: Script): Pilot {
  const played = playback(inputs.map(([buttons, aim, ticks]) => ({ buttons, aim, ticks })));
  let [settling, tick] = [0, 0];
  return {
    steer(state, input) {
      if (tick === 0) {
        if (!state.climbing && !steering.isAt(state, from.x) && settling++ < PATIENCE) {
          input.buttons = buttonToward(steering.toward(state, from.x));
          return 'running';
        }
        const [phase, period] = timing ?? [0, 1];
        if (state.held || (state.tick + period - phase + 0.5) % period >= 1) return 'running';
      }
      const drift = (xs[tick++] ?? state.x) - state.x;
      if (Math.abs(drift) > LOST) return 'failed';
      if (played.steer(state, input) === 'running') {
        // A dash goes the way that is held.
        if (Math.abs(drift) > DRIFT && !(input.buttons & Button.dash))
          input.buttons = (input.buttons & ~SIDEWAYS) | buttonToward(drift);
        return 'running';
      }
      if (state.climbing || (state.supported && Math.abs(state.vx) < STILL)) return 'done';
      input.buttons = buttonToward(steering.brake(state));
      return settling++ < 2 * PATIENCE ? 'running' : 'failed';
    },
  };
}
