import type { Foothold } from '../ground/foothold.js';
import type { Proposal, Situation } from '../plan-action.js';
import type { PlanningContext } from '../planning-context.js';
import type { Node } from './node.js';
import type { Expansion } from './open-list.js';
/** What a move may ask of the search that it proposes to. */
export interface Asker<S> {
  wants(thing: number, node: Node<S>): boolean;
  hasReached(foothold: Foothold, node: Node<S>): boolean;
  estimate(x: number, feet: number): number;
  later(expansion: Expansion<S>, doubt: number): void;
  offer(node: Node<S>, proposal: Proposal): void;
}

/** Actions outlive their search and hold on to their situation, so that knows the search only while it runs. */
export interface SearchRef<S> {
  search: Asker<S> | undefined;
}

export function situationAt<S>(planning: PlanningContext, ref: SearchRef<S>, node: Node<S>, isFirstVisit: boolean) {
  const { state, foothold } = node;
  const from: Situation = {
    planning,
    state,
    tick: state.tick,
    level: state.level,
    foothold,
    arrivedBy: node.action,
    settled: false,
    isFirstVisit,
    wants: (thing) => ref.search?.wants(thing, node) ?? false,
    hasReached: (other) => ref.search?.hasReached(other, node) ?? false,
    estimate: (x, feet) => ref.search?.estimate(x, feet) ?? 0,
    later: (doubt, resume) => ref.search?.later({ node, move: undefined, isFirstVisit, resume }, doubt),
  };
  return { from, offer: (proposal: Proposal): void => ref.search?.offer(node, proposal) };
}
