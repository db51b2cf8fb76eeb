import type { PlanningContext } from './planning-context.js';
import type { Search, SearchStatus } from './search/search.js';

export type Effort = 'quick' | 'normal' | 'deep';

const BUDGETS: Readonly<Record<Effort, number>> = { quick: 150_000, normal: 1_500_000, deep: 15_000_000 };
/** A level with more footholds than this gets a budget in proportion. */
const ORDINARY_LEVEL = 500;
/** The share of a budget that is spent before damage is considered. */
const UNHURT_SHARE = 0.5;

/** The ticks that one search may simulate. It is never counted in seconds, so that results repeat. */
export function budgetOf(planning: PlanningContext, effort: Effort): number {
  return Math.round(BUDGETS[effort] * Math.max(1, planning.footholds.all.length / ORDINARY_LEVEL));
}

/** Runs a search until it has spent `budget` in all: unhurt first, then through damage that can be survived. */
export function runWithin(search: Search, budget: number): SearchStatus {
  const { level, profile } = search.planning;
  const maySurvive = level.things.some(({ damage }) => damage !== undefined && damage < profile.health.max);
  const status = search.run((maySurvive ? UNHURT_SHARE : 1) * budget - search.spent);
  if (status === 'met' || !maySurvive) return status;
  search.allowDamage();
  return search.run(budget - search.spent);
}
