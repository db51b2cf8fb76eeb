import { buttonToward } from '../../game/input.js';
import type { Pilot } from '../../game/pilot.js';
import { GROUND, SLIP } from '../../tuning/moves.js';
import { isBarred, isHarmful, Obstacles } from '../dodge/obstacles.js';
import type { Foothold } from '../ground/foothold.js';
import type { Move, PlanAction, Situation } from '../plan-action.js';
import { sprintButton } from '../steering.js';
import { walkTo } from './walk.js';

/** Stands for so many ticks, and then does something else. */
function after({ planning }: Situation, ticks: number, pilot: Pilot): Pilot {
  return {
    steer(state, input) {
      if (ticks-- <= 0) return pilot.steer(state, input);
      input.buttons =
        sprintButton(state) | (planning.steering.hasMomentum ? buttonToward(planning.steering.brake(state)) : 0);
      return 'running';
    },
  };
}

/** For each foothold ahead that is new, the soonest walk there that falls in a safe interval of every place on the way. */
function* slips(from: Situation, here: Foothold, direction: number): Generator<PlanAction> {
  const { planning, state } = from;
  const { steering, profile } = planning;
  const ahead: Foothold[] = [];
  for (
    let to = planning.footholds.next(here, direction);
    to && ahead.length < SLIP.reach;
    to = planning.footholds.next(to, direction)
  )
    ahead.push(to);
  if (ahead.every((to) => from.hasReached(to))) return;
  const handling = steering.handling(true, sprintButton(state) !== 0);
  const stop = state.x + Math.sign(state.vx) * handling.brakingDistance(Math.abs(state.vx), Infinity);
  const far = SLIP.reach + 1;
  const bounds = [here.x - far, here.y, here.x + far, here.y + profile.body.height] as const;
  const harms = new Obstacles(from, bounds, (collider) => collider.moves && isHarmful(collider));
  if (harms.isEmpty) return;
  const barred: number[][] = [];
  const isSafe = (x: number, ticks: number): boolean => {
    const at = Math.round(ticks / SLIP.grain);
    barred[at] ??= harms.barredAt(here.y, at * SLIP.grain);
    return !isBarred(barred[at], x);
  };
  let wait = 0;
  for (const to of ahead) {
    const distance = (to.x - stop) * direction;
    if (distance <= 0 || from.hasReached(to)) continue;
    const { ticks } = handling.runUp(0, distance);
    const isClear = (): boolean => {
      for (let tick = 0, gone = 0, speed = 0; tick <= ticks + SLIP.spare; tick++) {
        if (!isSafe(stop + direction * Math.min(gone, distance), wait + tick)) return false;
        speed = handling.next(speed, 1);
        gone += speed * steering.tickLength;
      }
      return true;
    };
    for (; !isClear(); wait += SLIP.grain) if (wait > planning.periodAt(here) || !isSafe(stop, wait)) return;
    if (wait === 0) continue;
    const [waited, walk] = [wait, walkTo(planning, to, ticks)];
    yield {
      ...walk,
      ticks: waited + ticks,
      weight: GROUND.meetingWeight,
      revisits: undefined,
      start: () => after(from, waited, walk.start()),
    };
  }
}

/** Waits until what patrols the ground ahead has left a way open, and walks through. */
export const slip: Move = {
  applies: ({ planning, foothold, settled, state }) =>
    planning.hasHarms &&
    !settled &&
    state.grounded &&
    foothold !== undefined &&
    !foothold.platform.collider.moves &&
    planning.periodAt(foothold) > 0,
  propose(from, offer) {
    from.later?.(SLIP.doubt, () => {
      for (const direction of [-1, 1]) offer(slips(from, from.foothold as Foothold, direction));
    });
  },
};
