import type { Bound } from '../../bound/bound.js';
import type { Place } from '../../planner/map/reach.js';
import type { Node } from '../../planner/search/node.js';
import { TRAP_BUDGET } from '../../tuning/analysis.js';
import { type CheckContext, mayHold } from '../check-context.js';
import { idleDeath } from '../explore/ways-to-die.js';
import type { GoalReachability } from './goal-reachability.js';

/** Places from which no way home was found. */
export interface Trap {
  /** A run that stands in it, alive, and has touched no goal. */
  readonly node: Node;
  /** Those that the run can get to. For a trap of the graph's own, the first is the one that `node` is in. */
  readonly places: readonly Place[];
  /** The bound from `node`, where that proves that there is no way home. */
  readonly proof: Bound | undefined;
}

export interface Traps {
  readonly traps: readonly Trap[];
  /** Places that the budget did not reach. */
  readonly unjudged: readonly Place[];
}

function placesAfter(first: Place): Place[] {
  const places = new Set([first]);
  for (const { exits } of places)
    for (const { destination } of exits) if (typeof destination !== 'number') places.add(destination);
  return [...places];
}

/** The node itself, or another in its place if its run has touched a goal and so is won. */
function beforeWinning(checking: CheckContext, node: Node): Node | undefined {
  const isUnwon = (one: Node) => !checking.hasWon(one);
  if (isUnwon(node)) return node;
  const costOf = checking.avoidingGoals;
  const footholds = node.foothold?.platform.footholds;
  const found = checking.findPath({ until: 'any', footholds, costOf, rawInputs: false }, TRAP_BUDGET.detour);
  return found && found.context.setting === node.context.setting && isUnwon(found) ? found : undefined;
}

/** Whether a place lies in what a bound from another place allows, with the same keys and switches. */
export function isWithin(proof: Bound, from: Place, { context, platform }: Place): boolean {
  return context.setting === from.context.setting && platform.footholds.some((foothold) => mayHold(proof, foothold));
}

/** The last found are nearest to home, and each that gets there helps those before it. */
function glanceFromAll(checking: CheckContext, reachability: GoalReachability): void {
  const { reach, planning } = checking;
  const limit = checking.spent + checking.allowance(TRAP_BUDGET.glances) * Math.max(100, planning.footholds.all.length);
  const lost: [Bound, Place][] = [];
  for (let done = 0; done < reach.places.length; ) {
    const due = reach.places.slice(done).reverse();
    done = reach.places.length;
    for (const place of due) {
      if (
        reachability.leadsHome(place) ||
        checking.spent >= limit ||
        lost.some(([proof, from]) => isWithin(proof, from, place))
      )
        continue;
      reachability.glance(place.node);
      const proof = reachability.leadsHome(place) ? undefined : reachability.proofOfLoss(place.node.saved);
      if (proof) lost.push([proof, place]);
    }
  }
}

/** Judges every place of the graph. A trap is entered at its first place, and holds all that lie beyond. */
export function findTraps(checking: CheckContext, reachability: GoalReachability): Traps {
  const { reach } = checking;
  glanceFromAll(checking, reachability);
  const limit = checking.spent + checking.allowance(TRAP_BUDGET.searches);
  const traps: Trap[] = [];
  const unjudged: Place[] = [];
  const judged = new Set<Place>();

  for (const place of reach.places) {
    if (reachability.leadsHome(place) || judged.has(place)) continue;
    const resting = checking.settled(place.node);
    if (!resting || idleDeath(checking, resting)) continue;
    const proof = reachability.proofOfLoss(resting.saved);
    const prospect = proof ? 'stuck' : checking.spent < limit ? reachability.search(resting) : 'open';
    if (prospect === 'home') reachability.markHome(place);
    if (prospect === 'open') unjudged.push(place);
    if (prospect !== 'stuck') continue;

    const node = beforeWinning(checking, resting);
    const within = new Set([
      ...placesAfter(place),
      ...(proof ? reach.places.filter((other) => isWithin(proof, place, other)) : []),
    ]);
    const places = [...within].filter((other) => !reachability.leadsHome(other));
    for (const other of places) judged.add(other);
    if (node) traps.push({ node, places, proof: node === resting ? proof : reachability.proofOfLoss(node.saved) });
  }
  // A later search may have found the way out of what was only suspected.
  return {
    traps: traps.filter(({ places, proof }) => proof || !reachability.leadsHome(places[0] as Place)),
    unjudged: unjudged.filter((place) => !reachability.leadsHome(place) && !judged.has(place)),
  };
}
