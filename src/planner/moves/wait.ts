import { buttonToward } from '../../game/input.js';
import type { Pilot } from '../../game/pilot.js';
import { lengthOf } from '../../sim/geometry/trig.js';
import { GROUND } from '../../tuning/moves.js';
import { type Foothold, footholdNear, type Platform } from '../ground/foothold.js';
import { PHASE_TICKS } from '../motion-class.js';
import type { Move, PlanAction, Situation } from '../plan-action.js';
import { type Steering, sprintButton } from '../steering.js';

function waitPilot(steering: Steering, duration: number): Pilot {
  let ticks = 0;
  return {
    steer(state, input) {
      if (ticks++ >= duration && (state.supported || state.climbing || ticks > duration + PHASE_TICKS)) return 'done';
      const brakes = steering.hasMomentum && !state.climbing;
      input.buttons = sprintButton(state) | (brakes ? buttonToward(steering.brake(state)) : 0);
      return 'running';
    },
  };
}

function waitFor({ planning, state, level, tick }: Situation, here: Foothold, ticks: number, doubt = 0): PlanAction {
  const { collider } = here.platform;
  const [shiftX, shiftY] = planning.geometry.shiftOf(collider, level, tick + ticks);
  return {
    move: collider.moves ? 'ride' : 'wait',
    ticks,
    x: collider.moves ? here.x + shiftX : state.x,
    y: here.y + shiftY,
    vx: 0,
    to: here,
    revisits: 'time',
    doubt,
    start: () => waitPilot(planning.steering, ticks),
  };
}

/** The ticks until another platform next comes within a jump and as near as it gets, if it ever does. */
function nearestApproach({ planning, level, tick }: Situation, here: Foothold, other: Platform): number | undefined {
  const { across, up } = planning.arcs.range;
  const period = planning.periodAt(here);
  let [best, least] = [0, Infinity];
  for (let ticks = 0; ticks <= period; ticks += PHASE_TICKS / 2) {
    const [ownX, ownY] = planning.geometry.shiftOf(here.platform.collider, level, tick + ticks);
    const [otherX, otherY] = planning.geometry.shiftOf(other.collider, level, tick + ticks);
    const x = here.x + ownX - otherX;
    const aside = Math.max(0, other.minX - x, x - other.maxX);
    const rise = footholdNear(other, x).y + otherY - here.y - ownY;
    // Anywhere a little below is as good as level.
    const distance = aside > across || rise > up ? Infinity : lengthOf(aside, Math.max(0, rise - up / 2, -rise - up));
    // What is near already and going away is met on its next round.
    const isLeaving = best === 0 && distance > least;
    if (isLeaving || distance < least - 0.02) [best, least] = [isLeaving ? 0 : ticks, distance];
    else if (least < Infinity && distance > least + 1) break;
  }
  return least < Infinity ? best : undefined;
}

/** One long wait or ride for each platform that time will bring near, and that has not been reached. */
function* meetings(from: Situation, here: Foothold): Generator<Iterator<PlanAction>> {
  const { planning, level } = from;
  const isRiding = planning.isRunning(here.platform.collider, level);
  for (const other of planning.platformsAround(here)) {
    if (other === here.platform || other.collider.kind.harms) continue;
    const to = footholdNear(other, here.x);
    if (!(isRiding || planning.isRunning(other.collider, level)) || from.hasReached(to)) continue;
    const ticks = nearestApproach(from, here, other) ?? 0;
    const waits = GROUND.leads
      .filter((lead) => ticks - lead > PHASE_TICKS)
      .map((lead) => waitFor(from, here, ticks - lead));
    yield waits.map((action) => ({ ...action, to, weight: GROUND.meetingWeight, revisits: undefined })).values();
  }
}

/** Stands or rides, where something nearby keeps time: for a phase, or until a platform comes by. */
export const wait: Move = {
  applies: ({ planning, foothold, settled }) => !settled && foothold !== undefined && planning.periodAt(foothold) > 0,
  propose(from, offer) {
    const here = from.foothold as Foothold;
    const { collider, footholds } = here.platform;
    const isAtEnd = here.index === 0 || here.index === footholds.length - 1;
    const hasBegun = from.arrivedBy?.move === 'wait' || from.arrivedBy?.move === 'ride';
    offer(waitFor(from, here, PHASE_TICKS, isAtEnd || (hasBegun && collider.moves) ? 0 : GROUND.midwayDoubt));
    if (from.isFirstVisit && (isAtEnd || here.index % 3 === 0)) for (const waits of meetings(from, here)) offer(waits);
  },
};
