import { isTargetKind } from '../level/level.js';
import { runWithin } from '../planner/effort.js';
import type { Foothold } from '../planner/ground/foothold.js';
import type { PlanningContext } from '../planner/planning-context.js';
import { chainTo } from '../planner/route.js';
import type { Objective } from '../planner/search/goals.js';
import type { Node } from '../planner/search/node.js';
import { Search, type SearchOptions } from '../planner/search/search.js';
import type { Snapshot } from '../sim/world.js';
import type { Persona } from './persona.js';
import { Risks } from './risks.js';
import { waryMoves } from './wary-moves.js';

/** Things to touch and footholds to stand on, of which any one will do. */
export interface Destination extends Omit<Objective, 'until'> {
  /** Footholds that need only be passed close by, at any speed. */
  readonly near?: readonly Foothold[];
}

/** How much more the way to go counts than the way come. Players do not look for the very best route. */
const HEURISTIC_WEIGHT = 3;
const CLOSE = 3;

export interface Way {
  /** From the state that the search began in. */
  readonly nodes: readonly Node[];
  /** The thing that was touched at the end. */
  readonly thing: number | undefined;
}

/** Searches in a persona's style. The same question always gets the same answer. */
export class Scout {
  /** The ticks that all its searches have simulated. */
  spent = 0;
  readonly risks: Risks;
  private readonly style: SearchOptions;

  constructor(
    readonly planning: PlanningContext,
    persona: Persona,
  ) {
    this.risks = new Risks(planning, persona);
    // People who are not racing walk where they need not jump.
    this.style = {
      heuristicWeight: HEURISTIC_WEIGHT,
      moves: waryMoves(this.risks, persona.caution),
      weights: { jump: 1 + persona.caution / 2 },
    };
  }

  find(from: Snapshot, to: Destination, budget: number, options: SearchOptions = {}): Way | undefined {
    const { planning } = this;
    // The search itself notices only targets being touched.
    const levers = to.things?.filter((thing) => !isTargetKind(planning.level.things[thing]?.kind ?? 'goal')) ?? [];
    const onTrial: SearchOptions['onTrial'] = (_from, _action, node) => {
      if (typeof node === 'string') return;
      const { foothold: here } = node;
      const isNear = (other: Foothold) =>
        other.platform === here?.platform && Math.abs(other.index - here.index) <= CLOSE;
      if (to.near?.some(isNear)) search.goals.found ??= node;
      if (levers.length === 0) return;
      for (const thing of thingsWorked(planning, node)) if (levers.includes(thing)) search.goals.touch(thing, node);
    };
    const search = new Search(planning, { until: 'any', ...to }, { ...this.style, onTrial, ...options, from });
    runWithin(search, budget);
    this.spent += search.spent;
    const { found, touched } = search.goals;
    return found && { nodes: chainTo(found), thing: [...touched].find(([, node]) => node === found)?.[0] };
  }
}

export function endOfWay({ nodes }: Way): Node {
  return nodes.at(-1) as Node;
}

/** The keys, pickups, switches and hidden blocks that were worked between a node and the one before it. */
export function thingsWorked({ world }: PlanningContext, node: Node): number[] {
  const { parent, snapshot } = node;
  if (!parent || (parent.context === node.context && parent.snapshot.level.spent === snapshot.level.spent)) return [];
  const worked: number[] = [];
  world.restore(parent.snapshot);
  world.onTarget = undefined;
  world.onEvent = (event) => {
    if ('thing' in event && ['key', 'pickup', 'switch', 'strike'].includes(event.type)) worked.push(event.thing);
  };
  for (const held of node.inputs) for (let tick = 0; tick < held.ticks; tick++) world.step(held);
  world.onEvent = undefined;
  return worked;
}
