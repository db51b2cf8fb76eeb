import type { Point, Thing } from '../../level/level.js';
import { boundsOf } from '../../level/places.js';

/** A thing that shuttles through places given as offsets from where it stands, heading first for the first. */
export function movedBy(thing: Thing, offsets: readonly Point[], speed: number): Thing {
  if (speed <= 0 || offsets.every(([across, up]) => across === 0 && up === 0)) return thing;
  const [x, y] = boundsOf(thing);
  return { ...thing, path: { points: offsets.map(([across, up]) => [x + across, y + up]), speed } };
}
