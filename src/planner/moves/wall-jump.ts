import { Button, buttonToward } from '../../game/input.js';
import type { Pilot } from '../../game/pilot.js';
import { Can } from '../../sim/actor/compiled-profile.js';
import { GROUND } from '../../tuning/moves.js';
import type { Arc } from '../flight/arc.js';
import { type Recipe, recipeButtons } from '../flight/recipe.js';
import { takeOffsFrom } from '../flight/take-offs.js';
import type { Move, Situation } from '../plan-action.js';

/** Jumps at a wall, and ends beside it at the top of the rise, or as soon as it gets there after that. */
function toWallPilot(direction: number, recipe: Recipe, limit: number): Pilot {
  let tick = -1;
  const lastExtra = Math.max(recipe.dash, recipe.airJumps.at(-1) ?? 0);
  return {
    steer(state, input) {
      if (tick > 0 && !state.launching) {
        if (state.supported || (state.wall === direction && state.vy < 2 && tick > lastExtra)) return 'done';
        if (tick > limit) return 'failed';
      }
      // The jump needs a fresh press, and the wall must be kept until then.
      if (tick >= 0 || !(state.held & Button.jump)) tick = Math.max(tick, 0);
      input.buttons =
        tick >= 0 ? buttonToward(direction) | recipeButtons(recipe, tick++, 0) : buttonToward(state.wall || direction);
      return 'running';
    },
  };
}

/** The x of the first tile that rises above the feet in a direction, within a distance. */
function wallAhead(
  { planning, state }: Situation,
  direction: number,
  distance: number,
  height: number,
): number | undefined {
  const { tiles } = planning;
  const { grid } = tiles;
  const row = grid.rows - 1 - Math.floor(state.y - grid.y);
  for (let ahead = 0; ahead <= distance; ahead++) {
    const col = Math.floor(state.x + direction * (ahead + 0.5) - grid.x);
    if (col < 0 || col >= grid.cols) return undefined;
    if (tiles.any('solid', col, row - Math.ceil(height), col, row)) return state.x + direction * ahead;
  }
  return undefined;
}

/** From the ground or a wall to a wall. The jump off it to somewhere else is a leap. */
export const wallJump: Move = {
  doubt: GROUND.wallDoubt,
  applies: ({ state, settled, isFirstVisit }) =>
    !settled && isFirstVisit && (state.abilities & Can.wallJump) !== 0 && (state.grounded || state.wall !== 0),
  propose(from, offer) {
    const takeOff = takeOffsFrom(from).find(({ kind, direction }) => kind === 'jump' && direction === 0);
    if (!takeOff) return;
    const reachOf = (arc: Arc, direction: number): number =>
      arc.distanceAt(arc.ticksToLand(-1), takeOff.vx * direction);
    const plain = takeOff.arcs[0] as Arc;
    const highest = takeOff.arcs.reduce((one, other) => (other.apex > one.apex + 0.01 ? other : one));
    const farthest = takeOff.arcs.reduce((one, other) => (reachOf(other, 1) > reachOf(one, 1) ? other : one));
    for (const direction of [-1, 1]) {
      for (const arc of new Set([plain, highest, farthest])) {
        const x = wallAhead(from, direction, reachOf(arc, direction), arc.apex);
        if (
          x === undefined ||
          (arc === farthest && arc !== highest && Math.abs(x - takeOff.x) < reachOf(plain, direction) / 2)
        )
          continue;
        const start = (): Pilot => toWallPilot(direction, arc.recipe, arc.ticksToLand(-3));
        offer({
          move: 'jump',
          ticks: arc.ticksToRise(Infinity),
          x,
          y: takeOff.feet + arc.apex,
          doubt: arc === plain ? GROUND.wallDoubt : GROUND.wallDoubt + GROUND.wallDoubt,
          start,
        });
      }
    }
  },
};
