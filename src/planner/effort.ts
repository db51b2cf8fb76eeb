import { InputError } from '../level/input-error.js';
import type { PlanningContext } from './planning-context.js';

export const EFFORTS = ['quick', 'normal', 'deep'] as const;
export type Effort = (typeof EFFORTS)[number];

const BUDGETS: Readonly<Record<Effort, number>> = { quick: 150_000, normal: 1_500_000, deep: 15_000_000 };
/** A level with more footholds than this gets a budget in proportion. */
const ORDINARY_LEVEL = 500;

export function checkEffort(effort: Effort): Effort {
  if (!EFFORTS.includes(effort))
    throw new InputError(`effort is ${JSON.stringify(effort)}, but must be one of: ${EFFORTS.join(', ')}.`);
  return effort;
}

/** The ticks that one search may simulate. It is never counted in seconds, so that results repeat. */
export function budgetOf(planning: PlanningContext, effort: Effort): number {
  return Math.round(BUDGETS[checkEffort(effort)] * Math.max(1, planning.footholds.all.length / ORDINARY_LEVEL));
}
