import type { Box, Level } from '../../level/level.js';
import { crateOf, isPresent } from '../../level/level-state.js';
import { sweptBoundsOf } from '../../level/places.js';
import { PROVING } from '../../tuning/map.js';
import { DEEPEST_ARC } from '../flight/arcs.js';
import type { Foothold } from '../ground/foothold.js';
import type { PlanningContext } from '../planning-context.js';
import { Edge, type Extent, isStill, type Layer, overlaps, type Setting } from './edge.js';
import type { Prover } from './prover.js';

function nameOf({ x, y, platform }: Foothold): string {
  return `${x} ${y} ${platform.kind}`;
}

interface Known {
  readonly planning: PlanningContext;
  readonly layer: Layer;
  readonly prover: Prover;
  readonly unproposed: ReadonlyMap<Foothold, readonly Edge[]>;
}

/**
 * The edges from rest of an old layer that some changes leave true, for a new one. Footholds within a leap of a change
 * are not `isWhole` and must be proposed again, and of their proofs only those that came near it are lost.
 */
export function* survivors(
  { footholds, arcs, profile }: PlanningContext,
  layer: Layer,
  old: Known,
  changes: readonly Extent[],
) {
  const byName = new Map(footholds.all.filter(isStill).map((foothold) => [nameOf(foothold), foothold]));
  const twins = old.planning.footholds.all.map((foothold) =>
    isStill(foothold) ? byName.get(nameOf(foothold)) : undefined,
  );
  const across = PROVING.fallingReach * arcs.range.across + 1;
  const up = arcs.range.up + profile.body.height + 1;
  const isChanged = (extent: Extent): boolean => changes.some((change) => overlaps(change, extent));

  for (const before of old.planning.footholds.all) {
    const from = twins[before.id];
    if (!from) continue;
    const waiting = old.unproposed.get(before);
    const known = waiting ?? old.layer.outgoing[before.id]?.filter(({ grade }) => grade !== 'exact') ?? [];
    const kept = known.flatMap((edge) => {
      const to = twins[edge.to.id];
      return to && !isChanged(old.prover.withBody(edge.swept)) ? [new Edge(layer, from, to, edge)] : [];
    });
    const isNear = isChanged([from.x - across, from.y - DEEPEST_ARC - 1, from.x + across, from.y + up]);
    const isWhole = !waiting && !isNear && kept.length === known.length;
    yield { from, isWhole, edges: isWhole ? kept : kept.filter((edge) => edge.grade !== 'proposed') };
  }
}

export function extentOf([x, y, width, height]: Box): Extent {
  return [x, y, x + width, y + height];
}

/** Where a level is not the same in two settings. */
export function differences({ things }: Level, one: Setting, other: Setting): Extent[] {
  return things.flatMap((thing, index) => {
    if (thing.pushable) {
      const [x, y, width, height] = sweptBoundsOf(thing);
      const places = [one, other]
        .map(({ level }) => crateOf(level, index))
        .map((at) => extentOf([x + at.x, y + at.y, width, height]));
      return `${places[0]}` === `${places[1]}` ? [] : places;
    }
    const isSame =
      isPresent(one.level, thing, index, 0) === isPresent(other.level, thing, index, 0) &&
      one.level.spent.includes(index) === other.level.spent.includes(index);
    return isSame ? [] : [extentOf(sweptBoundsOf(thing))];
  });
}
