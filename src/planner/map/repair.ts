import { DEEPEST_ARC } from '../flight/arcs.js';
import type { Foothold } from '../ground/foothold.js';
import type { ActionGraph } from './action-graph.js';
import { Edge, type Extent, isStill, overlaps } from './edge.js';

/** A long fall carries about this much farther than a level jump. */
const FALLING_REACH = 1.75;

function nameOf({ x, y, platform }: Foothold): string {
  return `${x} ${y} ${platform.kind}`;
}

/**
 * Gives a new graph all that an old one knew and that some changes leave true. Footholds within a leap of a change are
 * proposed again, and of their proofs only those that came near it are lost.
 */
export function inherit(graph: ActionGraph, old: ActionGraph, changes: readonly Extent[]): void {
  const { footholds, arcs, profile } = graph.planning;
  const byName = new Map(footholds.all.filter(isStill).map((foothold) => [nameOf(foothold), foothold]));
  const twins = old.planning.footholds.all.map((foothold) =>
    isStill(foothold) ? byName.get(nameOf(foothold)) : undefined,
  );
  const across = FALLING_REACH * arcs.range.across + 1;
  const up = arcs.range.up + profile.body.height + 1;
  const isChanged = (extent: Extent): boolean => changes.some((change) => overlaps(change, extent));

  for (const before of old.planning.footholds.all) {
    const from = twins[before.id];
    if (!from) continue;
    const waiting = old.unproposed.get(before);
    const known = waiting ?? old.outgoing[before.id] ?? [];
    const kept = known.flatMap((edge) => {
      const to = twins[edge.to.id];
      return to && !isChanged(old.prover.withBody(edge.swept)) ? [new Edge(from, to, edge)] : [];
    });
    const isNear = isChanged([from.x - across, from.y - DEEPEST_ARC - 1, from.x + across, from.y + up]);
    if (!waiting && !isNear && kept.length === known.length) graph.adopt(from, kept);
    else
      graph.unproposed.set(
        from,
        kept.filter((edge) => edge.grade !== 'proposed'),
      );
  }
}
