import { isBumped } from '../../level/kinds.js';
import { isPresent } from '../../level/level-state.js';
import { boundsOf } from '../../level/places.js';
import { Can } from '../../sim/actor/compiled-profile.js';
import type { Collider } from '../../sim/things/collider.js';
import { endOf, footholdNear, type Platform } from '../ground/foothold.js';
import type { Situation } from '../plan-action.js';

/** Somewhere to fly to, in terms of the body's centre across and its feet up, before any move of its piece. */
export interface Spot {
  /** A `floor` is landed on from above, or with `top` above `y` caught from below;
   * a `ladder` is caught and a `thing` touched anywhere from `y` to `top`. */
  readonly kind: 'floor' | 'ladder' | 'thing';
  readonly minX: number;
  readonly maxX: number;
  readonly y: number;
  readonly top: number;
  readonly collider: Collider;
  readonly platform: Platform | undefined;
}

/** A little more than a bare touch, so that a near miss still counts. */
const BITE = 0.04;

function isThere({ level, tick }: Situation, { thing, thingIndex, isFixed }: Collider): boolean {
  return isFixed || (isPresent(level, thing, thingIndex, tick) && (!thing.hidden || level.spent.includes(thingIndex)));
}

function spotOfPlatform({ planning, state }: Situation, platform: Platform): Spot {
  const { minX, maxX, collider } = platform;
  if (platform.kind !== 'ladder') {
    const { y } = footholdNear(platform, state.x);
    return { kind: 'floor', minX, maxX, y, top: y, collider, platform };
  }
  const y = endOf(platform, -1).y - planning.profile.body.height + 0.2;
  return {
    kind: 'ladder',
    minX: minX + BITE,
    maxX: maxX - BITE,
    y,
    top: endOf(platform, 1).y + 0.8,
    collider,
    platform,
  };
}

function spotOfThing({ planning }: Situation, collider: Collider): Spot {
  const { width, height } = planning.profile.body;
  const [x, y, across, up] = boundsOf({ polygon: collider.restCorners });
  const [minX, maxX] = [x - width / 2 + BITE, x + across + width / 2 - BITE];
  // The head must come from right below.
  if (isBumped(collider.thing))
    return {
      kind: 'thing',
      minX: x,
      maxX: x + across,
      y: y - height - BITE,
      top: y - height + 1,
      collider,
      platform: undefined,
    };
  return { kind: 'thing', minX, maxX, y: y - height + BITE, top: y + up - BITE, collider, platform: undefined };
}

/** The platforms that are there, and the things that are wanted, within a rectangle. */
export function spotsWithin(from: Situation, minX: number, minY: number, maxX: number, maxY: number): Spot[] {
  const { planning, state } = from;
  const { height } = planning.profile.body;
  const spots: Spot[] = [];
  for (const platform of planning.footholds.within(minX, minY, maxX, maxY + height)) {
    if (platform.kind === 'ladder' && !(state.abilities & Can.climb)) continue;
    if (isThere(from, platform.collider)) spots.push(spotOfPlatform(from, platform));
  }
  for (const collider of planning.touchables.within(minX, minY, maxX, maxY + height)) {
    if (collider.thing.breaks && collider.role !== 'sensor') continue;
    if (from.wants(collider.thingIndex) && (collider.thing.hidden || isThere(from, collider)))
      spots.push(spotOfThing(from, collider));
  }
  return spots;
}
