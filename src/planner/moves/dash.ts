import { Button, buttonToward } from '../../game/input.js';
import type { Pilot } from '../../game/pilot.js';
import { mayDash } from '../../sim/abilities/dash.js';
import { type Foothold, footholdNear } from '../ground/foothold.js';
import type { Move } from '../plan-action.js';

function dashPilot(direction: number, duration: number): Pilot {
  let [pressedFor, ticks] = [0, 0];
  return {
    steer(state, input) {
      if (pressedFor > 0 && (pressedFor >= duration || !state.dashing))
        return state.supported || ticks > 2 ? 'done' : 'failed';
      if (pressedFor > 0 || !(state.held & Button.dash)) pressedFor++;
      ticks++;
      input.buttons = buttonToward(direction) | (pressedFor > 0 ? Button.dash : 0);
      return 'running';
    },
  };
}

/** A dash along the ground, which also starts a sprint. Dashes in the air are part of a leap. */
export const dash: Move = {
  applies: ({ state, planning, foothold, settled }) =>
    !settled && foothold !== undefined && mayDash(state, planning.profile),
  propose({ planning, state, foothold, level, tick }, offer) {
    const { platform } = foothold as Foothold;
    const { speed } = planning.profile.dash;
    const ticks = planning.compiled.ticks.dash;
    const [shiftX, shiftY] = planning.geometry.shiftOf(platform.collider, level, tick);
    for (const direction of [-1, 1]) {
      const x = state.x + direction * speed * ticks * planning.steering.tickLength;
      const to = footholdNear(platform, x - shiftX);
      const vx = direction * speed;
      offer({
        move: 'dash',
        ticks,
        x: to.x + shiftX,
        y: to.y + shiftY,
        vx,
        to,
        revisits: 'speed',
        start: () => dashPilot(direction, ticks),
      });
    }
  },
};
