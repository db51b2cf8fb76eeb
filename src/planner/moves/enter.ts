import { Button } from '../../game/input.js';
import type { Observation } from '../../game/observation.js';
import type { Pilot } from '../../game/pilot.js';
import { isWithin } from '../../sim/geometry/queries.js';
import type { Collider } from '../../sim/things/collider.js';
import type { Move, PlanAction, Situation } from '../plan-action.js';
import { amendMove } from './amend.js';

/** Ticks that it waits to be inside a teleporter after the way there has ended. */
const PATIENCE = 3;

function isIn({ planning, level, tick }: Situation, { x, y }: Observation, door: Collider, ticks = 0): boolean {
  const [across, up] = planning.geometry.shiftOf(door, level, tick + ticks);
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
      for (const door of doors) {
        const { to } = door.thing;
        if (to && isIn(from, from.state, door))
          offer({ move: 'walk', ticks: 1, x: to[0], y: to[1], start: () => enterPilot(from, door) });
      }
      const through = (action: PlanAction): PlanAction => {
        const door = doors.find(({ thingIndex }) => thingIndex === action.thing);
        return door ? { ...action, start: () => enterPilot(from, door, action.start()) } : action;
      };
      amendMove(move, through).propose(from, offer);
    },
  };
}
