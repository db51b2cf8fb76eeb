import { Button, buttonToward } from '../game/input.js';
import type { Foothold } from '../planner/ground/foothold.js';
import { playToLanding } from '../planner/landing/predict-landing.js';
import { isStill } from '../planner/map/edge.js';
import { RESCUE } from '../tuning/bots.js';
import { holding, type Leg, SECOND_LOOK } from './legs.js';
import { legsTo } from './rehearse.js';
import type { ShadowObserver } from './shadow-observer.js';

/** The ticks after which it thinks again, if it had no room to finish. */
const HURRIED_LOOK = 3;

function rescue(observer: ShadowObserver): Leg[] | undefined {
  const { planning } = observer.graph;
  const { x, y } = observer.state;
  const footholds = planning.footholds
    .within(x - RESCUE.reach, y - RESCUE.reach, x + RESCUE.reach, y + RESCUE.reach)
    .flatMap((platform) => platform.footholds.filter(isStill));
  if (footholds.length === 0) return undefined;
  const { graph, moment, interacts, isExact } = observer;
  const request = { until: 'any', footholds, interacts, budget: RESCUE.ticks } as const;
  const found = graph.budget.resultOf(graph.searchInSlices(moment, request))?.found;
  return found && legsTo(found, planning, isExact);
}

/**
 * What to do for a body that is on no foothold and in no action, as after a push: the direction whose landing is best by
 * `costOf`, or if each would be its death, a search for any way to safety.
 */
export function recover(observer: ShadowObserver, heading: number, costOf: (foothold: Foothold) => number): Leg[] {
  const { scratch, planning } = observer.graph;
  const { budget } = observer.map;
  const from = { x: observer.state.x, y: observer.feet };
  const legOf = (buttons: number, ticks: number, to = from): Leg[] => [holding(buttons, ticks, from, to)];
  if (!budget.hasRoom) return legOf(0, 1);
  const { moment, state } = observer;
  // It stands on something that the level does not know of, or has no room to.
  if (state.supported || state.climbing || (!observer.isExact && observer.sighting.grounded))
    return legOf(buttonToward(heading), SECOND_LOOK);

  let best: Leg[] | undefined;
  let least = Infinity;
  for (const direction of [0, heading, -heading]) {
    const buttons = buttonToward(direction) | (state.rising ? Button.jump : 0);
    scratch.restore(moment);
    const landing = playToLanding(scratch, buttons, budget);
    const foothold = landing.outcome === 'lands' ? planning.footholds.locate(scratch.observe()) : undefined;
    const cost = foothold ? Math.min(1e6, costOf(foothold)) + landing.ticks : Infinity;
    if (cost < least) [best, least] = [legOf(buttons, SECOND_LOOK, landing), cost];
  }
  const legs = (state.rope ? undefined : best) ?? rescue(observer) ?? best;
  return legs ?? legOf(buttonToward(heading), budget.hasRoom ? SECOND_LOOK : HURRIED_LOOK);
}
