import type { Foothold } from '../planner/ground/foothold.js';
import { type Direction, Flow } from '../planner/map/flow.js';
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
    return this.flow(goal, this.observer.interacts ? 'changing' : 'inward');
  }

  from(start: Foothold): Flow {
    return this.flow(start, 'outward');
  }

  /** Whether the map seems to lead from one foothold to another. */
  join(from: Foothold, to: Foothold): boolean {
    if (from.platform === to.platform) return true;
    const plan = this.to(to);
    return !plan.refresh(this.observer.map.budget) || plan.costs[from.id] !== Infinity;
  }

  private flow(root: Foothold, direction: Direction): Flow {
    const { graph, layer } = this.observer;
    const { surcharges } = this.failures;
    if (!surcharges) return graph.flow(layer, root, direction);
    const known = this.own.get(direction);
    if (known?.flow.root === root && known.flow.layer === layer && known.surcharges === surcharges) return known.flow;
    const flow = new Flow(graph.rest, layer, root, direction, surcharges);
    this.own.set(direction, { flow, surcharges });
    return flow;
  }
}
