import { KINDS } from '../level/kinds.js';
import type { Thing } from '../level/level.js';
import { HAZARD_REACH } from '../sim/geometry/hull.js';
import type { Model, Obstacle } from './model.js';
import { type Area, areaOf, chordAt, footOf, grown } from './outline.js';

export function harms({ kind, damage }: Thing): boolean {
  return KINDS[kind].harms === true && (damage === undefined || damage > 0);
}

/** Rectangles, each at least as tall as the hull, in which a tick cannot end with the player alive. */
export function deadlyAreasOf(
  { level, profile, compiled }: Model,
  obstacles: readonly Obstacle[],
  isSafe: boolean,
): Area[] {
  const { max } = profile.health;
  // A hit that is survived gives a moment of safety, in which any damage can be passed.
  const maySurvive = isSafe || level.things.some((thing) => harms(thing) && (thing.damage ?? max) < max);
  const foot = footOf(compiled.hull);
  return obstacles.flatMap(({ collider }) => {
    if (collider.role !== 'sensor' || !harms(collider.thing) || (maySurvive && collider.thing.damage !== undefined))
      return [];
    const inner = collider.isBox
      ? [areaOf(collider)]
      : [0, 0.25, 0.5, 0.75, 1].map((share) => {
          const y = collider.minY + (collider.maxY - collider.minY) * share;
          const [left, right] = chordAt(collider, y);
          return { left, right, bottom: y, top: y };
        });
    const reach = collider.isBox && compiled.hull.isBox ? HAZARD_REACH : 0;
    return inner.map((area) => grown(area, foot + reach, compiled.hull.maxY + reach));
  });
}
