import type { Character } from '../../sim/actor/character.js';
import type { Chart } from './chart.js';
import { type Edge, moveOf, type PlanStep } from './edge.js';
import type { Flow } from './flow.js';
import type { UnitConverter, Vec } from './units.js';
export function stepOf(edge: Edge, units: UnitConverter): PlanStep {
  edge.step ??= { move: moveOf(edge), from: units.toGame(edge.from), to: units.toGame(edge.to) };
  return edge.step;
}

/** The next action toward one goal, at every foothold that has one. It is for the tiles as they were when it was made. */
export interface Plan {
  /** The middle of the feet at the goal. */
  readonly goal: Vec;
  /** Every foothold's next action, to draw as arrows: first as the level begins, then with the keys and switches on the way. */
  readonly steps: PlanStep[];
  /**
   * The next action for feet at a point. Undefined at the goal, in the air, and where no way is known.
   * On a plan from `addPlan` it allocates nothing. Give a `character` to heed the keys and switches that it has.
   */
  stepAt(feet: Vec, character?: Character): PlanStep | undefined;
}

export class FlowPlan implements Plan {
  readonly goal: Vec;
  private readonly feet = { x: 0.5, y: 0.5 };

  constructor(
    private readonly graph: Chart,
    private readonly units: UnitConverter,
    private readonly flow: Flow,
  ) {
    this.goal = units.toGame(flow.root);
  }

  get steps(): PlanStep[] {
    return this.flow.edges.flatMap((edge) => (edge && edge.grade !== 'failed' ? [stepOf(edge, this.units)] : []));
  }

  stepAt(feet: Vec, character?: Character): PlanStep | undefined {
    const { graph, flow } = this;
    this.units.toTiles(feet, this.feet);
    const foothold = graph.lookup.at(this.feet);
    const edge = foothold && flow.edgeAt(foothold, character ? graph.layers.of(character.observe()) : flow.layer);
    return edge && stepOf(edge, this.units);
  }
}
