import { Button, buttonToward } from '../../game/input.js';
import { canDash } from '../../sim/abilities/dash.js';
import { Can } from '../../sim/actor/compiled-profile.js';
import { type Foothold, footholdNear } from '../ground/foothold.js';
import type { Move, Pilot } from '../plan-action.js';

function dashPilot(direction: number): Pilot {
  let [hasPressed, ticks] = [false, 0];
  return {
    steer(state, input) {
      if (hasPressed && state.dash <= 1) return state.support >= 0 || ticks > 2 ? 'done' : 'failed';
      hasPressed ||= !(state.held & Button.dash);
      ticks++;
      input.buttons = buttonToward(direction) | (hasPressed ? Button.dash : 0);
      return 'running';
    },
  };
}

/** A dash along the ground, which also starts a sprint. Dashes in the air are part of a leap. */
export const dash: Move = {
  applies: ({ state, planning, foothold, settled }) =>
    !settled &&
    (state.abilities & Can.dash) !== 0 &&
    foothold !== undefined &&
    canDash({ state, profile: planning.profile }),
  propose({ planning, state, foothold, level, tick }, offer) {
    const { platform } = foothold as Foothold;
    const { speed } = planning.profile.dash;
    const ticks = planning.compiled.ticks.dash;
    const [shiftX, shiftY] = planning.shiftOf(platform.collider, level, tick);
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
        start: () => dashPilot(direction),
      });
    }
  },
};
