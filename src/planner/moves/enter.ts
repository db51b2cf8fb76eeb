import { Button } from '../../game/input.js';
import type { ActorState } from '../../sim/actor/actor-state.js';
import { isWithin } from '../../sim/geometry/queries.js';
import type { Collider } from '../../sim/things/collider.js';
import type { Move, Pilot, PlanAction, Situation } from '../plan-action.js';

/** Ticks that it waits to be inside a teleporter after the way there has ended. */
const PATIENCE = 3;

function isIn(
  { planning, level, tick }: Situation,
  { x, y }: Readonly<ActorState>,
  door: Collider,
  ticks = 0,
): boolean {
  const [across, up] = planning.shiftOf(door, level, tick + ticks);
  return isWithin(planning.compiled.hull, x - across + door.shiftX, y - up + door.shiftY, door, 0);
}

/** Flies an action, if there is one, and presses up as soon as the body is in a teleporter. */
function enterPilot(from: Situation, door: Collider, way?: Pilot): Pilot {
  let [ticks, waited, hasPressed] = [0, 0, false];
  return {
    steer(state, input) {
      if (hasPressed) return 'done';
      hasPressed = isIn(from, state, door, ticks++) && !(state.held & Button.up);
      if (hasPressed) input.buttons = Button.up;
      else if (way?.steer(state, input) !== 'running') [way, input.buttons] = [undefined, 0];
      return way || waited++ <= PATIENCE ? 'running' : 'failed';
    },
  };
}

/** A move that also takes the teleporters which are the player's choice: one that it is in, and any that it aims for. */
export function orEnter(move: Move): Move {
  return {
    propose(from, offer) {
      const doors = from.planning.teleporters.filter(({ thing }) => thing.forced === false);
      if (doors.length === 0) return move.propose(from, offer);
      const through = (action: PlanAction): PlanAction => {
        const door = doors.find(({ thingIndex }) => thingIndex === action.thing);
        return door ? { ...action, start: () => enterPilot(from, door, action.start()) } : action;
      };
      for (const door of doors) {
        const { to } = door.thing;
        if (to && isIn(from, from.state, door))
          offer({ move: 'walk', ticks: 1, x: to[0], y: to[1], start: () => enterPilot(from, door) });
      }
      move.propose(from, (proposal) => {
        if ('start' in proposal) return offer(through(proposal));
        offer({
          next() {
            const next = proposal.next();
            return next.done ? next : { value: through(next.value) };
          },
        });
      });
    },
  };
}
