import { stopsArrows } from '../sim/abilities/arrow.js';
import { SKIN } from '../sim/geometry/hull.js';
import type { Band } from './bands.js';
import { type Area, grown } from './outline.js';
import type { Reached } from './reached.js';
import { exitOf } from './rules.js';
import { firstFrom } from './stretches.js';

/** An arrow's last step, and the body's in that tick. */
const LAST_STEPS = 4;

/** Whether an arrow from anywhere that the flood has been may get to something that holds it. What lies between is ignored. */
export function mayHook({ space, cover }: Reached): boolean {
  const { grapple } = space.model.profile;
  const speed = Math.max(grapple.speed, grapple.minSpeed);
  const rise = grapple.muzzle + (speed * speed) / (2 * grapple.gravity);
  return space.present.some(({ collider, areas }) => {
    const isSmooth = grapple.pointsOnly || collider.isEdge || (collider.thing.hook?.length === 0 && !grapple.anySide);
    if (!collider.kind.catchesArrows && (isSmooth || !stopsArrows(collider))) return false;
    return areas.some((area) => {
      const inRange = grown(area, grapple.range + grapple.muzzle + LAST_STEPS);
      const lowEnough = grapple.minRise === null ? Infinity : area.top + 2 * SKIN - grapple.minRise;
      // The body can move between the shot and the hit, so each has its own place.
      const mayHold = cover.enters({ ...inRange, top: Math.min(inRange.top, lowEnough) });
      return mayHold && cover.enters({ left: -Infinity, right: Infinity, bottom: area.bottom - rise, top: Infinity });
    });
  });
}

/** Gives a function that floods all the open space joined to an area, as if the body could fly. */
export function looseFloodOf(reached: Reached): (source: Area | undefined) => void {
  const { bands, model } = reached.space;
  const seen = bands.all.map(() => new Set<number>());
  const waiting: [Band, number][] = [];
  const enter = (band: Band | undefined, left: number, right: number): void => {
    if (!band) return;
    const { open } = band;
    const entered = seen[band.index] as Set<number>;
    for (let at = firstFrom(open, left); at < open.length && (open[at] as number) <= right; at += 2) {
      if (!entered.has(at)) waiting.push([band, at]);
      entered.add(at);
    }
  };
  const startIn = (area: Area | undefined): void => {
    if (!area) return;
    const { left, right, bottom, top } = area;
    const parts = bands.between(bottom, top);
    if (parts.length === 0) reached.die();
    for (const band of parts) enter(band, left, right);
  };

  return (source) => {
    startIn(source);
    for (let next = waiting.pop(); next && !reached.isEnough; next = waiting.pop()) {
      const [band, at] = next;
      const [left, right] = [band.open[at] as number, band.open[at + 1] as number];
      for (const cover of [reached.cover, reached.envelope]) cover.add(band, left, right, band.top);
      if (band.index === 0) reached.die();
      for (let column = bands.columnOf(left); column <= bands.columnOf(right); column++) {
        for (const zone of band.zones[column] ?? []) {
          if (zone.left > right || zone.right < left) continue;
          if (zone.kind === 'sensor')
            reached.encounterAt(zone).include(zone, { left, right, bottom: band.bottom, top: band.top });
          if (!reached.meet(zone)) continue;
          const exit = exitOf(model.level.things[zone.thing]);
          if (exit) startIn(model.placedAt(exit).area);
        }
      }
      enter(bands.all[band.index - 1], left, right);
      enter(bands.all[band.index + 1], left, right);
    }
  };
}
