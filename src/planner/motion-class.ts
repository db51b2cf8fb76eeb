import type { Observation } from '../game/observation.js';
import { Can } from '../sim/actor/compiled-profile.js';
import { clamp } from '../sim/geometry/trig.js';
import { GRAIN } from '../tuning/search.js';
import type { Foothold } from './ground/foothold.js';
import type { PlanningContext } from './planning-context.js';

/** Moments are told apart to this many ticks. */
export const PHASE_TICKS = 10;

/** 0 is rest. Speed matters only where it takes time to build; a sprint, only where it cannot be started at will. */
export function speedClassOf(
  { steering }: PlanningContext,
  { vx, sprinting, abilities }: Pick<Observation, 'vx' | 'sprinting' | 'abilities'>,
): number {
  const sprint = sprinting && abilities & Can.dash ? 100 : 0;
  if (!steering.hasMomentum) return sprint;
  const share = vx / steering.handling(true, sprinting).top;
  return sprint + (clamp(share * (GRAIN.speedClasses + 0.4), -GRAIN.speedClasses, GRAIN.speedClasses) | 0);
}

/** Where a tick lies in the period of what moves near a foothold; 0 where nothing does. */
export function phaseOf(planning: PlanningContext, foothold: Foothold, tick: number): number {
  const period = planning.periodAt(foothold);
  return period > 0 ? Math.floor(tick / PHASE_TICKS) % Math.ceil(period / PHASE_TICKS + 1) : 0;
}
