import type { PlanStep } from './edge.js';
import type { Flow } from './flow.js';
import type { MapCore } from './map-core.js';
import type { Places } from './places.js';
import type { Vec } from './units.js';

/** The next action toward one goal, at every foothold that has one. It is for the tiles as they were when it was made. */
export interface Plan {
  /** The middle of the feet at the goal. */
  readonly goal: Vec;
  /** Every foothold's next action, to draw as arrows. */
  readonly steps: PlanStep[];
  /**
   * The next action for feet at a point. Undefined at the goal, in the air, and where no way is known.
   * On a plan from `addPlan` it allocates nothing.
   */
  stepAt(feet: Vec): PlanStep | undefined;
}

export class FlowPlan implements Plan {
  readonly goal: Vec;
  private readonly feet = { x: 0.5, y: 0.5 };

  constructor(
    private readonly core: MapCore,
    private readonly places: Places,
    private readonly flow: Flow,
  ) {
    this.goal = core.units.toGame(flow.root);
  }

  get steps(): PlanStep[] {
    return this.flow.edges.flatMap((edge) => (edge && edge.grade !== 'failed' ? [this.core.stepOf(edge)] : []));
  }

  stepAt(feet: Vec): PlanStep | undefined {
    this.core.units.toTiles(feet, this.feet);
    const foothold = this.places.at(this.feet);
    const edge = foothold && this.flow.edges[foothold.id];
    return edge && this.core.stepOf(edge);
  }
}
