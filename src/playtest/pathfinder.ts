import type { Observation } from '../game/observation.js';
import type { Foothold } from '../planner/ground/foothold.js';
import type { Graph, GraphRequest } from '../planner/map/graph.js';
import type { Objective } from '../planner/search/goals.js';
import type { Node } from '../planner/search/node.js';
import type { Snapshot } from '../sim/world.js';
import { STYLE } from '../tuning/playtests.js';
import type { Crossing } from './crossing.js';
import type { Persona } from './persona.js';
import { Risks } from './risks.js';
/** Things to touch and footholds to stand on, of which any one will do. */
export interface Destination extends Pick<Objective, 'things' | 'footholds'> {
  /** Footholds that need only be passed close by, at any speed. */
  readonly near?: readonly Foothold[];
  /** A way there by rope that begins close by. */
  readonly by?: Crossing;
}

const CLOSE = 3;

export interface Path {
  readonly end: Node;
  /** The thing that was touched there. */
  readonly thing: number | undefined;
}

/** Asks a map's graph for paths, with a persona as the cost function. The same question always gets the same answer. */
export class Pathfinder {
  readonly risks: Risks;
  private readonly style: Partial<GraphRequest>;

  constructor(
    readonly graph: Graph,
    persona: Persona,
  ) {
    const { caution } = persona;
    this.risks = new Risks(graph.planning, persona);
    const costOf = (state: Observation, isLanding: boolean): number => {
      const risk = isLanding ? this.risks.ofLanding(state) : this.risks.ofHarm(state);
      return risk < STYLE.harmless ? 0 : risk * caution * STYLE.riskTicks;
    };
    // People who are not racing walk where they need not jump.
    this.style = {
      heuristicWeight: STYLE.heuristicWeight,
      weights: { jump: 1 + caution / 2 },
      costOf: caution > 0 ? costOf : undefined,
    };
  }

  find(
    moment: Snapshot,
    { things, footholds, near = [] }: Destination,
    budget: number,
    options: Partial<GraphRequest> = {},
  ): Path | undefined {
    const { graph, style } = this;
    const passing = near.flatMap(({ platform, index }) =>
      platform.footholds.slice(Math.max(0, index - CLOSE), index + CLOSE + 1),
    );
    const request = { until: 'any', things, footholds, passing, budget, moves: graph.rules.moves } as const;
    const end = graph.findPath({ ...request, ...style, ...options, from: graph.nodeAt(moment) });
    return end && { end, thing: things?.find((thing) => end.touched.includes(thing)) };
  }
}
