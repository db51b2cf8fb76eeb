import { WEAVE } from '../../tuning/moves.js';
import { isHarmful, Obstacles } from '../dodge/obstacles.js';
import { WeavePilot } from '../dodge/weave-pilot.js';
import type { Arc } from '../flight/arc.js';
import { DEEPEST_ARC } from '../flight/arcs.js';
import { leapsTo } from '../flight/leaps-to.js';
import { type Spot, spotsWithin } from '../flight/spots.js';
import { type TakeOff, takeOffsFrom } from '../flight/take-offs.js';
import { footholdNear } from '../ground/foothold.js';
import type { Move, PlanAction, Situation } from '../plan-action.js';

/** The plain flight from each take-off to a spot, if anything that harms is near the way. */
function* weavesTo(from: Situation, takeOffs: readonly TakeOff[], spot: Spot): Generator<PlanAction> {
  const { planning, state } = from;
  const near = Math.max(spot.minX, Math.min(spot.maxX, state.x));
  const [left, right] = [Math.min(state.x, near), Math.max(state.x, near)];
  const [low, high] = [Math.min(spot.y, state.y - planning.compiled.halfHeight), state.y + planning.arcs.range.up];
  if (!planning.geometry.search(left - 1, low, right + 1, high).some(isHarmful)) return;
  const { across } = planning.arcs.range;
  const bounds = [left - across, low, right + across, high + planning.profile.body.height] as const;
  let obstacles: Obstacles | undefined;
  for (const takeOff of takeOffs) {
    const arc = takeOff.arcs[0] as Arc;
    const leap: PlanAction | undefined = leapsTo(from, [{ ...takeOff, arcs: [arc] }], spot)?.next().value;
    if (!leap) continue;
    const start = () => {
      obstacles ??= new Obstacles(from, bounds, (collider) => collider.role === 'solid' || isHarmful(collider));
      return new WeavePilot(from, leap.start(), arc, spot, obstacles);
    };
    yield { ...leap, start };
  }
}

/** Leaps to new platforms that wind between hazards and enemies, as down a shaft with spikes on either side. */
export const weave: Move = {
  applies: ({ planning, foothold, isFirstVisit, settled }) =>
    planning.hasHarms &&
    isFirstVisit &&
    !settled &&
    foothold !== undefined &&
    (foothold.index === 0 || foothold.index === foothold.platform.footholds.length - 1),
  propose(from, offer) {
    from.later?.(WEAVE.doubt, () => {
      const { x, y } = from.state;
      const { across, up } = from.planning.arcs.range;
      const takeOffs = takeOffsFrom(from).filter(({ dashing }) => !dashing);
      for (const spot of spotsWithin(from, x - across, y - DEEPEST_ARC, x + across, y + up)) {
        const { kind, platform, collider } = spot;
        if (kind !== 'floor' || !platform || collider.moves || from.hasReached(footholdNear(platform, x))) continue;
        offer(weavesTo(from, takeOffs, spot));
      }
    });
  },
};
