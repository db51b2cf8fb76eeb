import { Button, buttonToward } from '../../game/input.js';
import type { Observation, Pin, Rope } from '../../game/observation.js';
import type { Pilot } from '../../game/pilot.js';
import { Can } from '../../sim/actor/compiled-profile.js';
import { lengthOf } from '../../sim/geometry/trig.js';
import type { Collider } from '../../sim/things/collider.js';
import { ROPE } from '../../tuning/moves.js';
import type { Move, PlanAction, Situation } from '../plan-action.js';
import { sprintButton } from '../steering.js';

/** A few ticks on the rope. A manoeuvre is a chain of them, so that the search can let go after any. */
interface Swing extends PlanAction {
  readonly climbing: boolean;
  /** How many more parts the manoeuvre may have, and how many it has had. */
  readonly left: number;
  readonly done: number;
  /** Where the part began, to tell a climb that is getting nowhere. */
  readonly length: number;
  readonly stalls: number;
  /** Whether this is one of the moments from which the next rope is looked for. */
  readonly isGoodToLeave: boolean;
}

export function isSwing(action: PlanAction | undefined): action is Swing {
  return action !== undefined && 'isGoodToLeave' in action;
}

/** Pumps the way that it is already going, which is what builds a swing. */
function swingPilot({ planning }: Situation, climbing: boolean, pivotX: number): Pilot {
  const hold = planning.profile.grapple.hold ? Button.grapple : 0;
  let ticks = 0;
  return {
    steer(state, input) {
      if (!state.rope) return 'done';
      if (ticks++ === ROPE.part) return 'done';
      const direction = Math.abs(state.vx) > 0.3 ? state.vx : pivotX - state.x || 1;
      input.buttons = hold | sprintButton(state) | buttonToward(direction) | (climbing ? Button.up : 0);
      return 'running';
    },
  };
}

/** Climbs until the feet are at a height or the rope gets no shorter. */
function hoistPilot({ planning }: Situation, height: number): Pilot {
  const hold = planning.profile.grapple.hold ? Button.grapple : 0;
  let [shortest, stalls] = [Infinity, 0];
  return {
    steer(state, input) {
      if (!state.rope || state.y - planning.compiled.halfHeight >= height) return 'done';
      if (state.rope.length < shortest - 0.05) [shortest, stalls] = [state.rope.length, 0];
      else if (++stalls > ROPE.part * (state.rope.pins.length > 1 ? 7 : 1)) return 'done';

      input.buttons = hold | sprintButton(state) | Button.up;
      return 'running';
    },
  };
}

function pivotOf({ planning, level, tick }: Situation, rope: Rope): readonly [number, number] {
  const pin = rope.pins.at(-1) as Pin;
  const [shiftX, shiftY] = planning.geometry.shiftOf(planning.geometry.colliders[pin.piece] as Collider, level, tick);
  return [pin.x + shiftX, pin.y + shiftY];
}

/** The parts that a swing there and back and there again takes, or a ride under something that moves. */
function partsToSwing(from: Situation, rope: Rope, state: Observation): number {
  const { planning } = from;
  const [x, y] = pivotOf(from, rope);
  const period = 2 * Math.PI * Math.sqrt(lengthOf(state.x - x, state.y - y) / planning.profile.gravity);
  const { geometry } = planning;
  const ride = geometry.travelOf(geometry.colliders[(rope.pins[0] as Pin).piece] as Collider)?.period ?? 0;
  const cooldown = state.ready & Can.grapple ? 0 : planning.profile.grapple.cooldown;
  return Math.ceil(Math.max(1.6 * period, ride, cooldown + period) / (ROPE.part * geometry.tickLength));
}

/** On a rope: swing at its length, or climb it to the top and swing at lengths on the way. */
export const swing: Move = {
  applies: ({ state }) => state.rope !== null,
  propose(from, offer) {
    const { state, planning, arrivedBy } = from;
    const rope = state.rope as Rope;
    const [pivotX] = pivotOf(from, rope);
    const seconds = ROPE.part * planning.steering.tickLength;
    const last = isSwing(arrivedBy) ? arrivedBy : undefined;
    const part = (climbing: boolean, left: number, done: number, stalls: number, over: Partial<Swing> = {}): void => {
      const action: Swing = {
        move: 'grapple',
        ticks: ROPE.part,
        x: state.x + state.vx * seconds,
        y: state.y - planning.compiled.halfHeight,

        climbing,
        left,
        done,
        stalls,
        length: rope.length,
        isGoodToLeave: done % 3 === 2 && Math.abs(state.vx) + state.vy > 1,
        start: () => swingPilot(from, climbing, pivotX),
        ...over,
      };
      offer(action);
    };
    const beginSwing = (doubt = 0): void => part(false, partsToSwing(from, rope, state), 0, 0, { doubt });

    if (!last) {
      // What the shot was for may be a long climb away, and nothing on the way up is then worth a thought.
      const { x, y } = arrivedBy ?? { x: state.x, y: -Infinity };
      const height = y - ROPE.leapShare * planning.arcs.range.up;
      const rise = height - (state.y - planning.compiled.halfHeight);
      const ticks =
        rise > 1 ? rise / (Math.max(0.1, planning.profile.grapple.climbSpeed) * planning.steering.tickLength) : 0;
      if (ticks > 0) part(true, 200, 0, 0, { x, y, ticks, start: () => hoistPilot(from, height) });
      part(true, 200, 0, 0, { doubt: ticks });
      if (!state.supported) beginSwing(ticks);
    } else if (!last.climbing) {
      const isResting = state.supported && Math.abs(state.vx) < 0.1;
      if (last.left > 0 && !isResting) part(false, last.left - 1, last.done + 1, 0);
    } else {
      const stalls = rope.length > last.length - 0.05 ? last.stalls + 1 : 0;
      // Going round a bend shortens nothing for a while.
      const isOver = stalls > (rope.pins.length > 1 ? 7 : 1) || last.left === 0;
      if (!isOver) part(true, last.left - 1, last.done + 1, stalls);
      if (!state.supported && (isOver || last.done % ROPE.partsBetweenSwings === 2)) beginSwing();
    }
  },
};
