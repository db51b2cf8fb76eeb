import type { Foothold } from '../planner/ground/foothold.js';
import { Flow } from '../planner/map/flow.js';
import type { FailureHistory } from './failure-history.js';
import type { Observer } from './observer.js';

/** The map's ways as one bot sees them: those that all bots share, unless it has edges to avoid. */
export class Ways {
  private readonly own = new Map<string, { flow: Flow; surcharges: unknown }>();

  constructor(
    private readonly observer: Observer,
    private readonly failures: FailureHistory,
  ) {}

  to(goal: Foothold): Flow {
    const { core, graph } = this.observer;
    return this.failures.surcharges ? this.ownFlow(goal, 'inward') : core.planTo(graph, goal);
  }

  from(start: Foothold): Flow {
    const { core, graph } = this.observer;
    return this.failures.surcharges ? this.ownFlow(start, 'outward') : core.waysFrom(graph, start);
  }

  /** Whether the map seems to lead from one foothold to another. */
  join(from: Foothold, to: Foothold): boolean {
    if (from.platform === to.platform) return true;
    const plan = this.to(to);
    return !plan.refresh(this.observer.core.budget) || plan.costs[from.id] !== Infinity;
  }

  private ownFlow(root: Foothold, direction: 'inward' | 'outward'): Flow {
    const { graph } = this.observer;
    const { surcharges } = this.failures;
    const known = this.own.get(direction);
    if (known?.flow.root === root && known.flow.graph === graph && known.surcharges === surcharges) return known.flow;
    const flow = new Flow(graph, root, direction, surcharges);
    this.own.set(direction, { flow, surcharges });
    return flow;
  }
}
