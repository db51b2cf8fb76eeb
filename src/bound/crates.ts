import type { Box, Thing } from '../level/level.js';
import { crateOf, type LevelState } from '../level/level-state.js';
import { boundsOf, rangeOf } from '../level/places.js';
import { abilitiesOf, Can, type CompiledProfile } from '../sim/actor/compiled-profile.js';
import { FLUSH } from '../sim/crates.js';
import type { Collider } from '../sim/things/collider.js';
import type { LevelGeometry } from '../sim/things/level-geometry.js';
import { footOf } from './outline.js';
import { speedLimitsOf } from './speed-limit.js';
import { joined, type Stretch } from './stretches.js';
import { CONTACT } from './zones.js';

/** The farthest that a crate can be from a body that pushes it: a stride, even if a wall is in the way. */
function armOf({ level, colliders }: LevelGeometry, compiled: CompiledProfile): number {
  const { profile, longestStep } = compiled;
  const granted = level.things.flatMap(({ grants }) => (grants && !profile.without.includes(grants) ? grants : []));
  const abilities = granted.reduce((bits, ability) => bits | Can[ability], abilitiesOf(profile));
  const carried = colliders.reduce((most, { role, topSpeed }) => Math.max(most, role === 'sensor' ? 0 : topSpeed), 0);
  const stride = speedLimitsOf(compiled, abilities, carried, 0).fastest * profile.tick;
  // Drag comes after the push.
  return Math.max(stride * (1 + profile.tick * profile.drag), abilities & Can.grapple ? longestStep : 0) + CONTACT;
}

/**
 * What stands for a crate from some state on: a mover that fills every place which it may get to, or a plain solid if
 * it is stuck. It never rises. It stays on a floor that runs from wall to wall, and otherwise may end anywhere below.
 */
export function standInFor(
  crate: Collider,
  geometry: LevelGeometry,
  compiled: CompiledProfile,
  state: LevelState,
): Thing {
  const shift = crateOf(state, crate.thingIndex);
  const [restX, restY, width, height] = boundsOf(crate.thing);
  const [x, y] = [restX + shift.x, restY + shift.y];
  const [farLeft, lowest, across] = rangeOf(geometry.level, crate.thing);
  const fixed = geometry
    .search(farLeft, y - FLUSH, farLeft + across, y + height)
    .filter(({ isFixed, isBox, role }) => isFixed && isBox && role !== 'sensor');
  const walls = fixed.filter(
    ({ role, minY, maxY }) => role === 'solid' && minY < y + height - 2 * FLUSH && maxY > y + 2 * FLUSH,
  );
  // A round body leans over a corner, so it needs less room and reaches farther.
  const { hull } = compiled;
  const lean = hull.maxX - footOf(hull);
  const [room, arm] = [2 * hull.maxX - lean, armOf(geometry, compiled) + lean];
  let [left, right] = [farLeft, farLeft + across];
  for (const { minX, maxX, minY, maxY } of walls) {
    const [before, after] = [x - maxX, minX - x - width];
    if (before > -FLUSH / 2) left = Math.max(left, Math.min(x, maxX));
    if (after > -FLUSH / 2) right = Math.min(right, Math.max(x + width, minX));
    // With no room for a body between the crate and a wall as high and thick enough, nobody pushes it away from there.
    if (minY > y + FLUSH || maxY < y + height - FLUSH) continue;
    if (before > -FLUSH / 2 && before < room && x - minX > arm) right = x + width;
    if (after > -FLUSH / 2 && after < room && maxX - x - width > arm) left = x;
  }
  const floors = fixed.filter(({ maxY }) => Math.abs(maxY - y) < FLUSH / 10);
  const spans = joined(floors.map(({ minX, maxX }): Stretch => [minX - width / 4, maxX + width / 4]));
  const isHeld = spans.some((from, at) => at % 2 === 0 && from <= left && (spans[at + 1] as number) >= right);
  const box: Box = isHeld ? [left, y, right - left, height] : [farLeft, lowest, across, y + height - lowest];
  const { hook, friction, traction } = crate.thing;
  const isStuck = isHeld && right - left < width + 1e-9;
  return {
    kind: 'solid',
    box,
    hook,
    friction,
    traction,
    ...(!isStuck && { path: { points: [[box[0], box[1]]], speed: 0 } }),
  };
}
