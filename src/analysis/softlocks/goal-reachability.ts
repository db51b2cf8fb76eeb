import type { Bound } from '../../bound/bound.js';
import type { Platform } from '../../planner/ground/foothold.js';
import type { Node } from '../../planner/search/node.js';
import type { SearchStatus } from '../../planner/search/search.js';
import type { Snapshot } from '../../sim/world.js';
import { type CheckContext, mayHold } from '../check-context.js';
import { amendMoves, doubted, THRIFTY_MOVES } from '../explore/amend-moves.js';
import { footingOf } from '../explore/atlas.js';
import { Excursion } from '../explore/excursion.js';

const GLANCE = { slice: 20, ticks: 1500 };
const SEARCH = { rounds: 3, ticks: 20_000 };
/** How far back in the queue a leap goes if it is not known to bring the player home. */
const ASTRAY = 60;

/** `stuck`: the search ran out of new places. `open`: it was still finding them when its budget ended. */
export type Prospect = 'home' | 'stuck' | 'open';

/** Looks for ways home: to a goal, or in a level with none, back to the start. */
export class GoalReachability {
  private readonly start: Platform | undefined;

  constructor(private readonly checking: CheckContext) {
    const { atlas, goals } = checking;
    const first = goals.length === 0 ? atlas.places[0] : undefined;
    if (first) atlas.markHome(first);
    this.start = first?.platform;
  }

  isHome(node: Node): boolean {
    const platform = footingOf(node)?.platform;
    return platform !== undefined && this.checking.atlas.leadsHome(platform, node.context);
  }

  /** The bound from a state, if it proves that there is no way home. */
  proofOfLoss(from: Snapshot): Bound | undefined {
    const { checking, start } = this;
    const bound = checking.boundFrom(from, checking.goals);
    const mayReturn = start?.footholds.some((foothold) => mayHold(bound, foothold));
    return mayReturn || checking.goals.some((goal) => bound.mayTouch(goal)) ? undefined : bound;
  }

  /** A short look around from a node with a footing. It settles nearly every place. */
  glance(from: Node): void {
    const { checking } = this;
    const { atlas, goals } = checking;
    const moves = amendMoves((action, { foothold }) => {
      const to = action.to?.platform;
      const isHomeward = to
        ? to === foothold?.platform || atlas.leadsHome(to, from.context)
        : action.thing !== undefined;
      return isHomeward ? action : doubted(action, ASTRAY);
    }, THRIFTY_MOVES);
    const excursion = new Excursion(
      checking,
      { until: 'all', things: [...goals, -1] },
      { from, moves, rawInputs: false },
    );
    while (!this.isHome(from) && excursion.search.spent < checking.allowance(GLANCE.ticks))
      if (excursion.run(GLANCE.slice) !== 'paused') return;
  }

  /** A search with all the planner's means for a goal, or for any foothold that is known to lead home. */
  search(from: Node): Prospect {
    const { checking } = this;
    const { atlas, goals, planning } = checking;
    const homes = planning.footholds.platforms.filter((platform) => atlas.leadsHome(platform, from.context));
    const footholds = homes.flatMap((platform) => platform.footholds);
    const excursion = new Excursion(checking, { until: 'any', things: goals, footholds }, { from });
    let [status, seen]: [SearchStatus, number] = ['paused', 0];
    for (let round = 1; round <= SEARCH.rounds && status !== 'met' && !this.isHome(from); round++) {
      seen = excursion.placesSeen;
      if (round === 2) excursion.search.allowDamage();
      status = excursion.run(checking.allowance(SEARCH.ticks));
    }
    if (status === 'met' || this.isHome(from)) return 'home';
    return status === 'exhausted' || excursion.placesSeen === seen ? 'stuck' : 'open';
  }
}
