import type { Steps } from '../../game/steps.js';
import type { Box, Level } from '../../level/level.js';
import { crateOf, isPresent } from '../../level/level-state.js';
import { sweptBoundsOf } from '../../level/places.js';
import { PROVING, SLICE } from '../../tuning/map.js';
import { DEEPEST_ARC } from '../flight/arcs.js';
import type { Foothold } from '../ground/foothold.js';
import type { PlanningContext } from '../planning-context.js';
import { type Extent, overlaps, type Setting } from './edge.js';
import { exactEdge } from './exact-edges.js';
import type { Layers } from './layers.js';

function nameOf({ x, y, platform }: Foothold): string {
  return `${x} ${y} ${platform.kind} ${platform.collider.moves}`;
}

/** For each foothold of one version of a level, the one at the same place in another, if there is any. */
export type Twins = readonly (Foothold | undefined)[];

export function* twinsOf(before: readonly Foothold[], after: readonly Foothold[]): Steps<Twins> {
  const byName = new Map<string, Foothold>();
  const twins: (Foothold | undefined)[] = [];
  for (const foothold of after) {
    byName.set(nameOf(foothold), foothold);
    if (foothold.id % SLICE.items === 0) yield SLICE.items / 4;
  }
  for (const foothold of before) {
    twins.push(byName.get(nameOf(foothold)));
    if (foothold.id % SLICE.items === 0) yield SLICE.items / 4;
  }
  return twins;
}

export function isChanged(extent: Extent, changes: readonly Extent[]): boolean {
  return changes.some((change) => overlaps(change, extent));
}

/** All that a leap from a foothold might be aimed at. */
export function rangeFrom({ arcs, profile }: PlanningContext, { x, y }: Foothold): Extent {
  const across = PROVING.fallingReach * arcs.range.across + 1;
  return [x - across, y - DEEPEST_ARC - 1, x + across, y + arcs.range.up + profile.body.height + 1];
}

/**
 * Copies the edges that searches have proved, but for those that pass near a change. Their states hold the old
 * colliders, so only their inputs are kept, as in a baked file.
 */
export function* inheritRuns(layers: Layers, old: Layers, twins: Twins, changes: readonly Extent[]): Steps {
  const { up } = layers.planning.arcs.range;
  for (const layer of old.all)
    for (const [id, edges = []] of layer.outgoing.entries()) {
      if (id % SLICE.items === 0) yield SLICE.items / 16;
      for (const edge of edges) {
        const [from, to] = [twins[id], twins[edge.to.id]];
        if (edge.grade !== 'exact' || !from || !to) continue;
        const [left, bottom] = [Math.min(from.x, to.x) - 1, Math.min(from.y, to.y) - 1];
        if (isChanged([left, bottom, Math.max(from.x, to.x) + 1, Math.max(from.y, to.y) + up], changes)) continue;
        const { speedClass, phase, inputs } = edge;
        const copy = exactEdge(layers.of(layer.setting), from, to, edge);
        Object.assign(copy, { speedClass, phase, baked: inputs, toLayer: layers.of(edge.toLayer.setting) });
        if (!layers.hasLike(copy)) layers.add(copy);
        yield 2;
      }
    }
}

/** They were proved in another version of the level, which is good enough for a hint but not for a whole map. */
export function dropInheritedRuns(layers: Layers): void {
  for (const { outgoing } of layers.all)
    for (const edge of outgoing.flatMap((edges) => edges?.filter(({ baked }) => baked) ?? [])) layers.remove(edge);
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
