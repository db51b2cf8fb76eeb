import { Button, buttonToward } from '../../game/input.js';
import type { Pilot } from '../../game/pilot.js';
import type { Box, Point } from '../../level/level.js';
import { boundsOf, outlineOf, sweptBoundsOf } from '../../level/places.js';
import { clamp } from '../../sim/geometry/trig.js';
import { FLOAT } from '../../tuning/moves.js';
import { type Spot, spotsWithin } from '../flight/spots.js';
import { footholdNear } from '../ground/foothold.js';
import type { Move, PlanAction, Situation } from '../plan-action.js';

/** The feet are at a stop within so many tiles of it. */
const NEAR = 0.4;
const LONGEST = 1800;

/** Steers through some stops for the feet. It presses jump while it is too low, which in water is a stroke. */
function floatPilot({ planning, foothold }: Situation, stops: readonly Point[], thing: number | undefined): Pilot {
  const { steering, compiled } = planning;
  let [next, ticks, hasLeft] = [0, 0, false];
  let last = { x: Infinity, y: Infinity, ticks };
  return {
    steer(state, input) {
      const feet = state.y - compiled.halfHeight;
      const [x, y] = stops[next] as Point;
      const isLast = next === stops.length - 1;
      if ((hasLeft && isLast && state.supported) || (thing !== undefined && state.touched.includes(thing)))
        return 'done';
      if (Math.abs(state.x - last.x) + Math.abs(feet - last.y) > 1) last = { x: state.x, y: feet, ticks };
      const isStuck = ticks - last.ticks > FLOAT.patience;
      if (ticks++ > LONGEST || (isStuck && isLast)) return 'failed';
      const isOver = Math.abs(state.x - x) < NEAR;
      if (!isLast && (isStuck || (isOver && (Math.abs(feet - y) < NEAR || (hasLeft && state.supported))))) {
        next++;
        last.ticks = ticks;
      }
      hasLeft ||= !state.supported;
      const direction = state.supported || !isOver ? Math.sign(x - state.x) : steering.toward(state, x);
      const ahead = state.x + 2 * state.vx * steering.tickLength + direction * NEAR;
      const isAtEnd = !foothold || ahead < foothold.platform.minX || ahead > foothold.platform.maxX;
      const isLow = feet < y + (isOver ? 0 : NEAR);
      const jumps =
        state.rising || state.launching || (isLow && !(state.held & Button.jump) && (hasLeft || isAtEnd || isOver));
      input.buttons = buttonToward(direction) | (jumps ? Button.jump : 0);
      return 'running';
    },
  };
}

/** Straight there, then by the top of the water or wind, then along its bottom. */
function* waysTo(from: Situation, spot: Spot, [left, bottom, width, height]: Box, move: string): Generator<PlanAction> {
  const { planning, state } = from;
  const inset = Math.min(1, (spot.maxX - spot.minX) / 2);
  const x = clamp(state.x, spot.minX + inset, spot.maxX - inset);
  const to = spot.platform && footholdNear(spot.platform, x);
  const y = to?.y ?? (spot.y + spot.top) / 2;
  const thing = to ? undefined : spot.collider.thingIndex;
  const within = (at: number) => clamp(at, left + Math.min(0.6, width / 2), left + width - Math.min(0.6, width / 2));
  const top = Math.min(y + 1, bottom + height - planning.profile.body.height);
  const detours: Point[][] = [
    [],
    [[within(x), top]],
    [
      [within(state.x), bottom],
      [within(x), bottom],
    ],
  ];
  const ticks =
    Math.hypot(x - state.x, y - state.y) /
    (planning.steering.handling(false, false).top * planning.steering.tickLength);
  for (const stops of detours)
    yield {
      move,
      ticks,
      x,
      y,
      to,
      thing,
      doubt: FLOAT.doubt,
      start: () => floatPilot(from, [...stops, [x, y]], thing),
    };
}

/** Swims through water, or rides the wind, to ground and to what is wanted in it or beside it. */
export const float: Move = {
  applies: ({ planning, settled, state }) => planning.geometry.hasMedia && !settled && !state.rope,
  propose(from, offer) {
    const { planning, state, foothold } = from;
    const { across, up } = planning.arcs.range;
    const { x, y } = state;
    const near = planning.media.within(x - FLOAT.near, y - up, x + FLOAT.near, y + up);
    if (near.length === 0) return;
    const box = boundsOf({ polygon: near.flatMap(({ thing }) => outlineOf({ box: sweptBoundsOf(thing) })) });
    const [left, bottom, width, height] = box;
    const [minX, maxX] = [Math.max(left - across, x - FLOAT.far), Math.min(left + width + across, x + FLOAT.far)];
    const [minY, maxY] = [Math.max(bottom - 1, y - FLOAT.far), Math.min(bottom + height + up, y + FLOAT.far)];
    const move = near.some(({ thing }) => thing.kind === 'water') ? 'swim' : 'jump';
    for (const spot of spotsWithin(from, minX, minY, maxX, maxY)) {
      if (spot.kind !== 'ladder' && !spot.collider.moves && !(foothold && spot.platform === foothold.platform))
        offer(waysTo(from, spot, box, move));
    }
  },
};
