import type { Effort } from '../planner/effort.js';
import type { Work } from './link/work.js';
import type { GameSearch } from './search/game-search.js';

/** The ticks of a game that one search may spend. A real engine plays about 8,000 a second. */
export const GAME_BUDGETS: Readonly<Record<Effort, number>> = { quick: 100_000, normal: 1_000_000, deep: 10_000_000 };

/** Shares of a budget: the ticks without progress before harm is allowed and before the search ends, and the rest's. */
const SHARES = { unhurt: 0.08, patience: 0.35, others: 0.5, ground: 0.003 };
/** What each target gets in each round, once looking for all at once has stalled. */
const ROUNDS = [0.002, 0.01, 0.05, 0.2];
/** Without snapshots most ticks go on getting back to where the search is. */
const REPLAYING = 3;

const patienceOf = ({ session }: GameSearch, ticks: number) => ticks * (session.snapshots ? 1 : REPLAYING);

/** Looks for any of the goals, unhurt if it can be. With none, it looks for a win. */
export function* seekGoal(search: GameSearch, targets: readonly number[], budget: number): Work<void> {
  const { session } = search;
  const unhurt = { targets, until: budget / 2, patience: patienceOf(search, SHARES.unhurt * budget), mayHurt: false };
  if (yield* search.seek(unhurt)) return;
  const isWon = yield* search.seek({
    targets,
    until: budget,
    patience: patienceOf(search, SHARES.patience * budget),
    mayHurt: true,
  });
  if (isWon && targets.length > 0)
    yield* search.seek({ ...unhurt, until: Math.min(budget, session.spent + SHARES.unhurt * budget) });
}

/** Looks for every target that is not yet reached, and then for ground that has not been stood on. */
export function* seekOthers(search: GameSearch, targets: readonly number[], budget: number): Work<void> {
  const { session } = search;
  const until = session.spent + SHARES.others * budget;
  for (const [round, share] of ROUNDS.entries()) {
    const [mayHurt, patience] = [round > 1, patienceOf(search, share * budget)];
    const left = () => targets.filter((target) => !search.has(target, mayHurt));
    while (round === 0 && left().length > 0 && (yield* search.seek({ targets: left(), until, patience, mayHurt })));
    for (const target of left())
      yield* search.seek({ targets: [target], until: Math.min(until, session.spent + patience), patience, mayHurt });
  }
  const patience = patienceOf(search, SHARES.ground * budget);
  yield* search.seek({ targets: [], until: Math.min(until, session.spent + 10 * patience), patience, mayHurt: true });
}
