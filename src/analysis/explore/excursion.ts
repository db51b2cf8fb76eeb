import type { HeldInput } from '../../game/input.js';
import { runWithin } from '../../planner/effort.js';
import type { PlanAction } from '../../planner/plan-action.js';
import type { Objective } from '../../planner/search/goals.js';
import type { Node } from '../../planner/search/node.js';
import { Search, type SearchOptions, type SearchStatus } from '../../planner/search/search.js';
import type { CheckContext } from '../check-context.js';
import type { Place } from './atlas.js';
import { recordedPilot } from './pilots.js';

export interface ExcursionOptions extends Omit<SearchOptions, 'from' | 'onTrial'> {
  /** A node of the atlas. The level's start if absent. */
  readonly from?: Node;
}

/** An objective that is never met, for a search that is run only for what it comes across. */
export const WANDER: Objective = { until: 'all', things: [-1] };

/** An action holds on to the whole search that proposed it, and a check makes hundreds of searches. */
function asRecorded({ move, ticks, x, y }: PlanAction, inputs: readonly HeldInput[]): PlanAction {
  return { move, ticks, x, y, start: () => recordedPilot(inputs) };
}

/** A search from a proved state, which tells the atlas all that it proves on its way. */
export class Excursion {
  readonly search: Search;
  private readonly from: Node | undefined;
  private readonly copies = new Map<Node, Node>();
  /** Where each action that touched something went on to end, by the thing. */
  private readonly endings = new Map<number, Node>();
  private readonly seen = new Set<Place>();
  private touchesSeen = 0;
  private touchesNoted = 0;
  private spentNoted = 0;

  constructor(
    private readonly checking: CheckContext,
    objective: Objective,
    { from, ...options }: ExcursionOptions = {},
  ) {
    const { atlas, planning } = checking;
    this.from = from;
    this.search = new Search(planning, objective, {
      ...options,
      from: from?.snapshot,
      onTrial: (start, action, outcome) => {
        const { touched } = this.search.goals;
        const hasTouched = touched.size > this.touchesSeen;
        this.touchesSeen = touched.size;
        if (typeof outcome === 'string') return;
        if (atlas.isNews(outcome)) atlas.add(this.rooted(outcome));
        const place = atlas.placeOf(outcome);
        if (place) this.seen.add(place);
        if (!hasTouched) return;
        for (const [thing, touch] of touched)
          if (touch.parent === start && touch.action === action) this.endings.set(thing, outcome);
      },
    });
  }

  /** How many places its actions have led to. */
  get placesSeen(): number {
    return this.seen.size;
  }

  /** Where the objective was met, for a search until `any`. */
  get found(): Node | undefined {
    const { found } = this.search.goals;
    return found && this.rooted(found);
  }

  /** Where the action that touched a thing ended, if it ended alive. */
  endingAfter(thing: number): Node | undefined {
    const ending = this.endings.get(thing);
    return ending && this.rooted(ending);
  }

  run(ticks: number): SearchStatus {
    return this.noted(this.search.run(ticks));
  }

  /** Runs until `budget` is spent in all, and takes damage in the end if that helps. */
  runWithin(budget: number): SearchStatus {
    const { checking, search } = this;
    return this.noted(checking.maySurviveDamage ? runWithin(search, budget) : search.run(budget - search.spent));
  }

  /** A node of this search, with the chain of parents that leads to it from the level's start. */
  rooted(last: Node): Node {
    if (!this.from) return last;
    const chain: Node[] = [];
    let known = last;
    for (; known.parent && !this.copies.has(known); known = known.parent) chain.push(known);
    let parent = this.copies.get(known) ?? this.from;
    for (const node of chain.reverse()) {
      parent = { ...node, parent, action: node.action && asRecorded(node.action, node.inputs) };
      this.copies.set(node, parent);
    }
    return parent;
  }

  private noted(status: SearchStatus): SearchStatus {
    const { checking, search, found } = this;
    checking.spent += search.spent - this.spentNoted;
    this.spentNoted = search.spent;
    if (found) checking.atlas.addChain(found, this.from);
    const { touched } = search.goals;
    for (const [thing, node] of touched.size > this.touchesNoted ? [...touched].slice(this.touchesNoted) : []) {
      const touch = this.rooted(node);
      if (this.from && !checking.atlas.touches.has(thing)) checking.noteTouchesOn(touch);
      checking.atlas.touch(thing, touch);
    }
    this.touchesNoted = touched.size;
    return status;
  }
}
