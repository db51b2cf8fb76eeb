import { Button, buttonToward } from '../../game/input.js';
import type { Observation } from '../../game/observation.js';
import type { Pilot } from '../../game/pilot.js';
import type { Blow, Thing } from '../../level/level.js';
import { breaksBy } from '../../level/level-state.js';
import { Can } from '../../sim/actor/compiled-profile.js';
import { sweepsInto } from '../../sim/geometry/queries.js';
import type { Collider } from '../../sim/things/collider.js';
import { SMASH } from '../../tuning/moves.js';
import type { Move } from '../plan-action.js';
import type { PlanningContext } from '../planning-context.js';

/** Each way to strike, with the button that aims it. */
const AIMS = [
  [-1, 0, Button.left],
  [1, 0, Button.right],
  [0, 1, Button.up],
  [0, -1, Button.down],
] as const;

export function mayDeal({ level, abilities }: Observation, thing: Thing, blow: Blow): boolean {
  return breaksBy(level, thing, blow) && (blow === 'bump' || (abilities & Can[blow]) !== 0);
}

/** Closes in on a solid, with a jump if it is high, strikes once it is in reach, and comes down. */
function smashPilot(
  { compiled, profile }: PlanningContext,
  solid: Collider,
  blow: 'attack' | 'dash',
  jumps: boolean,
): Pilot {
  const button = blow === 'dash' ? Button.dash : Button.grapple;
  const reach = blow === 'dash' ? (profile.dash.speed * profile.dash.time) / 2 : profile.attack.reach;
  const aims = blow === 'dash' ? AIMS.slice(0, 2) : AIMS;
  const middle = (solid.minX + solid.maxX) / 2;
  let [ticks, hasStruck] = [0, false];
  return {
    steer(state, input) {
      const { x, y, held } = state;
      input.buttons = 0;
      if (hasStruck) return !state.dashing && (state.climbing || state.supported) && held === 0 ? 'done' : 'running';
      if (ticks++ > SMASH.patience) return 'failed';
      const aim = aims.find(([across, up]) =>
        sweepsInto(compiled.hull, x, y, x + across * reach, y + up * reach, solid),
      );
      hasStruck = aim !== undefined && !(held & button);
      if (aim) input.buttons = hasStruck ? aim[2] | button : 0;
      else
        input.buttons =
          buttonToward(Math.abs(middle - x) > 0.2 ? middle - x : 0) | (jumps && ticks > 1 ? Button.jump : 0);
      return 'running';
    },
  };
}

/** An attack or a dash at a solid nearby that it breaks. A bump from below is a leap. */
export const smash: Move = {
  applies: ({ planning, settled, foothold }) => planning.hasBreakables && !settled && foothold !== undefined,
  propose({ planning, state, wants }, offer) {
    const { x, y } = state;
    const { halfHeight } = planning.compiled;
    const feet = y - halfHeight;
    const top = y + halfHeight + planning.arcs.range.up;
    for (const solid of planning.touchables.within(x - SMASH.across, feet - 0.1, x + SMASH.across, top)) {
      const { thing, thingIndex, minX, maxX, minY, maxY } = solid;
      const [isBelow, isAbove] = [maxY < feet + 0.1, minY > y + halfHeight - 0.1];
      if (solid.role !== 'solid' || !wants(thingIndex) || (isBelow && (x < minX - 0.5 || x > maxX + 0.5))) continue;
      for (const blow of ['attack', 'dash'] as const) {
        if (!mayDeal(state, thing, blow) || (blow === 'dash' && isBelow)) continue;
        const start = () => smashPilot(planning, solid, blow, isAbove);
        const doubt = isAbove || isBelow ? SMASH.doubt : 0;
        offer({
          move: blow,
          ticks: 10,
          x: (minX + maxX) / 2,
          y: isAbove || isBelow ? minY : feet,
          thing: thingIndex,
          doubt,
          start,
        });
      }
    }
  },
};
