import type { Bound } from '../../bound/bound.js';
import type { Thing } from '../../level/level.js';
import { sweptBoundsOf } from '../../level/places.js';
import type { Node } from '../../planner/search/node.js';
import { playInputs } from '../../sim/play.js';
import { type CheckContext, mayHold } from '../check-context.js';
import { movesAround } from '../explore/amend-moves.js';
import { isSameContext, type Place } from '../explore/atlas.js';
import { Excursion } from '../explore/excursion.js';
import { inputsBetween, settled } from '../explore/pilots.js';
import type { GoalReachability } from './goal-reachability.js';
import { isDoomed } from './ways-to-die.js';

/** The ticks for all the glances, for each foothold, and for all the longer searches. */
const BUDGET = { glances: 1000, searches: 300_000, detour: 20_000 };

/** Places from which no way home was found. */
export interface Trap {
  /** A run that stands in it, alive, and has touched no goal. */
  readonly node: Node;
  /** The first is the one that `node` is in. */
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
  for (const { waysOut } of places) for (const { to } of waysOut) if (typeof to !== 'number') places.add(to);
  return [...places];
}

/** The node itself, or another in its place if its run has touched a goal and so is won. */
function beforeWinning(checking: CheckContext, node: Node): Node | undefined {
  const { level, profile, planning, goals } = checking;
  const isUnwon = (one: Node) => !playInputs(level, profile, inputsBetween(undefined, one)).reached;
  if (isUnwon(node)) return node;
  const moves = movesAround(
    planning,
    goals.map((goal) => sweptBoundsOf(level.things[goal] as Thing)),
  );
  const footholds = node.foothold?.platform.footholds;
  const excursion = new Excursion(checking, { until: 'any', footholds }, { moves, rawInputs: false });
  excursion.run(checking.allowance(BUDGET.detour));
  const { found } = excursion;
  return found && isSameContext(found.context, node.context) && isUnwon(found) ? found : undefined;
}

/** Whether a place lies in what a bound from another place allows, with the same keys and switches. */
function isWithin(proof: Bound, from: Place, { context, platform }: Place): boolean {
  return isSameContext(context, from.context) && platform.footholds.some((foothold) => mayHold(proof, foothold));
}

/** The last found are nearest to home, and each that gets there helps those before it. */
function glanceFromAll(checking: CheckContext, reachability: GoalReachability): void {
  const { atlas, planning } = checking;
  const limit = checking.spent + checking.allowance(BUDGET.glances) * Math.max(100, planning.footholds.all.length);
  const lost: [Bound, Place][] = [];
  for (let done = 0; done < atlas.places.length; ) {
    const due = atlas.places.slice(done).reverse();
    done = atlas.places.length;
    for (const place of due) {
      if (place.leadsHome || checking.spent >= limit || lost.some(([proof, from]) => isWithin(proof, from, place)))
        continue;
      reachability.glance(place.node);
      const proof = place.leadsHome ? undefined : reachability.proofOfLoss(place.node.snapshot);
      if (proof) lost.push([proof, place]);
    }
  }
}

/** Judges every place of the atlas. A trap is entered at its first place, and holds all that lie beyond. */
export function findTraps(checking: CheckContext, reachability: GoalReachability): Traps {
  const { atlas } = checking;
  glanceFromAll(checking, reachability);
  const limit = checking.spent + checking.allowance(BUDGET.searches);
  const traps: Trap[] = [];
  const unjudged: Place[] = [];
  const judged = new Set<Place>();

  for (const place of atlas.places) {
    if (place.leadsHome || judged.has(place)) continue;
    const resting = settled(checking, place.node);
    if (!resting || isDoomed(checking, resting)) continue;
    const proof = reachability.proofOfLoss(resting.snapshot);
    const prospect = proof ? 'stuck' : checking.spent < limit ? reachability.search(resting) : 'open';
    if (prospect === 'home') atlas.markHome(place);
    if (prospect === 'open') unjudged.push(place);
    if (prospect !== 'stuck') continue;

    const node = beforeWinning(checking, resting);
    const within = new Set([
      ...placesAfter(place),
      ...(proof ? atlas.places.filter((other) => isWithin(proof, place, other)) : []),
    ]);
    const places = [...within].filter((other) => !other.leadsHome);
    for (const other of places) judged.add(other);
    if (node) traps.push({ node, places, proof: node === resting ? proof : reachability.proofOfLoss(node.snapshot) });
  }
  // A later search may have found the way out of what was only suspected.
  return {
    traps: traps.filter(({ places, proof }) => proof || !places[0]?.leadsHome),
    unjudged: unjudged.filter((place) => !place.leadsHome && !judged.has(place)),
  };
}
