import type { Band } from './bands.js';
import type { Flood } from './flood.js';
import { meetZones } from './meet.js';
import { useAirMoves } from './moves.js';
import type { AirResources, Launch } from './packets.js';
import { firstFrom } from './stretches.js';

/**
 * A limit on one side of a rising packet: no body was past `x` when it was at height `y`.
 * Reach is counted from here and not band by band, since a body can be at its slowest in one band only.
 */
interface Anchor {
  readonly x: number;
  readonly y: number;
  readonly resources: AirResources;
}

/** A stretch of a rising packet as it enters a band. */
interface Front {
  left: number;
  right: number;
  leftAnchor: Anchor;
  rightAnchor: Anchor;
}

/** The farthest x on one side that a body which was within an anchor gets to by a height. */
function limitFrom(flood: Flood, launch: Launch, { x, y, resources }: Anchor, side: -1 | 1, height: number): number {
  const from = x + side * launch.lead;
  if (launch.manner === 'carried') return from;
  // The slowest body is the one that peaks lowest, and it cannot have set off more than a whole rise below that.
  const apex = Math.max(launch.lowestApex, height);
  const seconds = flood.ballistics.riseTime(apex, Math.max(y, apex - launch.mostRise), height);
  return flood.advance(from, side, resources.speedLimit, resources.age, seconds);
}

/** The parts of the fronts that a band lets in. Those that meet are joined. */
function enter(band: Band, fronts: readonly Front[], y: number, resources: AirResources): Front[] {
  const { open } = band;
  const entered: Front[] = [];
  for (const front of fronts) {
    for (let at = firstFrom(open, front.left); at < open.length && (open[at] as number) <= front.right; at += 2) {
      const left = Math.max(front.left, open[at] as number);
      const right = Math.min(front.right, open[at + 1] as number);
      const last = entered[entered.length - 1];
      if (last && left <= last.right && right >= last.left) {
        last.left = Math.min(last.left, left);
        last.right = Math.max(last.right, right);
        last.leftAnchor = { x: last.left, y, resources };
        last.rightAnchor = { x: last.right, y, resources };
      } else {
        const leftAnchor = left > front.left ? { x: left, y, resources } : front.leftAnchor;
        const rightAnchor = right < front.right ? { x: right, y, resources } : front.rightAnchor;
        entered.push({ left, right, leftAnchor, rightAnchor });
      }
    }
  }
  return entered;
}

/** Takes a launch up through the bands, and starts a fall wherever its rise can end. */
export function riseFrom(flood: Flood, first: Band, launch: Launch): void {
  const { ballistics, space } = flood;
  const { lowestApex, highestApex } = launch;
  const isCarried = launch.manner === 'carried';
  const resourcesAt = (y: number) =>
    flood.aged(
      launch.resources,
      isCarried ? 0 : ballistics.leastRiseTime(highestApex, launch.top, Math.min(y, highestApex)),
    );
  const leftStart: Anchor = { x: launch.left, y: launch.bottom, resources: launch.resources };
  const rightStart: Anchor = { x: launch.right, y: launch.bottom, resources: launch.resources };
  let fronts: Front[] = [{ left: launch.left, right: launch.right, leftAnchor: leftStart, rightAnchor: rightStart }];

  for (let band: Band | undefined = first; band && fronts.length > 0; band = space.bands.all[band.index + 1]) {
    const bottom = Math.max(band.bottom, launch.bottom);
    const top = Math.min(band.top, highestApex);
    if (top < bottom) return;
    const resources = resourcesAt(bottom);
    const leftLimit = limitFrom(flood, launch, leftStart, -1, top);
    const rightLimit = limitFrom(flood, launch, rightStart, 1, top);
    fronts = enter(band, fronts, bottom, resources);
    for (const front of fronts) {
      const { leftAnchor, rightAnchor } = front;
      const at = firstFrom(band.open, front.left);
      const leftmost = Math.max(leftLimit, limitFrom(flood, launch, leftAnchor, -1, top));
      const rightmost = Math.min(rightLimit, limitFrom(flood, launch, rightAnchor, 1, top));
      const left = Math.max(Math.min(leftmost, front.left), band.open[at] as number);
      const right = Math.min(Math.max(rightmost, front.right), band.open[at + 1] as number);
      front.left = left;
      front.right = right;
      if (left > leftmost) front.leftAnchor = { x: left, y: top, resources: resourcesAt(top) };
      if (right < rightmost) front.rightAnchor = { x: right, y: top, resources: resourcesAt(top) };

      const passage = { left, right, resources, bottom, top, highestApex };
      meetZones(flood, band, passage, launch);
      useAirMoves(flood, band, passage);
      if (top < lowestApex) continue;
      const lowest = Math.max(bottom, lowestApex);
      const atApex = lowest > bottom ? resourcesAt(lowest) : resources;
      flood.release(
        band,
        { left, right, resources: atApex },
        lowest,
        top,
        resources.speedLimit.distance(resources.age, ballistics.hang),
      );
    }
  }
}
