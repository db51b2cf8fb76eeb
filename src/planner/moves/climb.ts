import { Button, buttonToward } from '../../game/input.js';
import type { Pilot } from '../../game/pilot.js';
import { Can } from '../../sim/actor/compiled-profile.js';
import { climbToward } from '../flight/climb-toward.js';
import { OFF_THE_GROUND } from '../ground/find-stretches.js';
import { type Foothold, rungNear } from '../ground/foothold.js';
import type { Terrain } from '../ground/terrain.js';
import type { Move, PlanAction, Situation } from '../plan-action.js';

const PATIENCE = 6;

/** Takes hold of a ladder if it has none, and climbs to a rung, or to the ground at either end. */
export function climbPilot(planning: Terrain, ladderX: number, to: Foothold): Pilot {
  const { steering, compiled } = planning;
  const toLadder = to.platform.kind === 'ladder';
  let [lastX, lastY, stuckFor, ticks, hasClimbed] = [Number.NaN, Number.NaN, 0, 0, false];
  return {
    steer(state, input) {
      stuckFor = Math.abs(state.x - lastX) + Math.abs(state.y - lastY) < 0.002 ? stuckFor + 1 : 0;
      [lastX, lastY] = [state.x, state.y];
      if (stuckFor > 2 * PATIENCE || ticks++ > 600) return 'failed';
      const above = state.y - compiled.halfHeight - to.y;
      hasClimbed ||= state.climbing;
      if (!state.climbing && hasClimbed) {
        if (state.supported) return 'done';
      } else if (!state.climbing) {
        // On the way down, the whole body must be over the opening.
        const isUnder = Math.abs(state.x - ladderX) < (above > 0.5 ? 0.06 : 0.3) || stuckFor > 1;
        input.buttons = isUnder
          ? above > 0.5
            ? Button.down
            : Button.up
          : buttonToward(steering.toward(state, ladderX));
      } else {
        // A ladder is left at its ends by climbing on, and a little way up it is surely off the ground.
        const feet = toLadder ? to.y : to.y + (above < 0 ? 1 : -1);
        input.buttons = climbToward(planning, state, toLadder ? to.x : ladderX, feet);
        if (input.buttons === 0) return 'done';
        // Where the way is just the body's width, one side of it is found by feel.
        if (stuckFor > 1 && input.buttons & (Button.up | Button.down)) {
          input.buttons = (input.buttons & (Button.up | Button.down)) | buttonToward(ladderX - state.x || 1);
        } else if (stuckFor > 1) return 'done';
      }
      return 'running';
    },
  };
}

function climbAction({ planning, state }: Situation, ladderX: number, to: Foothold): PlanAction {
  const distance = Math.max(Math.abs(to.y - state.y + planning.compiled.halfHeight), Math.abs(ladderX - state.x));
  const ticks = 1 + distance / (planning.profile.climb.speed * planning.steering.tickLength);
  return { move: 'climb', ticks, x: to.x, y: to.y, vx: 0, to, start: () => climbPilot(planning, ladderX, to) };
}

function fromRung(from: Situation, rung: Foothold, offer: (action: PlanAction) => void): void {
  const { footholds } = from.planning;
  for (const vertical of [-1, 1]) {
    const next = rung.platform.footholds[rung.index + vertical];
    const heights =
      vertical > 0 ? [rung.platform.collider.maxY, rung.y + 1, rung.y + 1 - OFF_THE_GROUND] : [rung.y - OFF_THE_GROUND];
    const ground = next
      ? undefined
      : heights
          .filter((y) => Math.abs(y - rung.y) < 1.3)
          .map((y) => footholds.groundAt(rung.x, y))
          .find(Boolean);
    if (next) offer(climbAction(from, next.x, next));
    else if (ground) offer(climbAction(from, rung.x, ground));
  }
  for (const direction of [-1, 1]) {
    const beside = footholds.rungAt(rung.x + direction, rung.y);
    if (beside && beside.platform !== rung.platform && Math.abs(beside.y - rung.y) < 0.5)
      offer(climbAction(from, beside.x, beside));
  }
}

/** On to ladders from the ground at their foot, side and top; along them; and off at their ends. */
export const climb: Move = {
  applies: ({ state, foothold }) => (state.abilities & Can.climb) !== 0 && foothold !== undefined,
  propose(from, offer) {
    const foothold = from.foothold as Foothold;
    const { planning } = from;
    if (foothold.platform.kind === 'ladder') {
      fromRung(from, foothold, offer);
      return;
    }
    const { x, y } = foothold;
    for (const ladder of planning.footholds.within(
      x,
      y - 1.01,
      x,
      y + Math.max(OFF_THE_GROUND, planning.profile.body.height - 0.1),
    )) {
      if (ladder.kind !== 'ladder') continue;
      const near = rungNear(ladder, y);
      const below = near.y < y - 0.1 ? near : ladder.footholds[near.index - 1];
      for (const rung of new Set([near, below])) if (rung) offer(climbAction(from, rung.x, rung));
    }
  },
};
