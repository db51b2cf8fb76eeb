import { Button } from '../../game/input.js';
import type { Observation } from '../../game/observation.js';
import type { Pilot } from '../../game/pilot.js';
import type { Rng } from '../../game/rng.js';
import { arrowSpeed } from '../../sim/abilities/arrow.js';
import { Can } from '../../sim/actor/compiled-profile.js';
import { lengthOf } from '../../sim/geometry/trig.js';
import { RANDOM_PLAY } from '../../tuning/search.js';
import type { PlanningContext } from '../planning-context.js';

const { left, right, up, down, jump, dash, grapple } = Button;
const SIDES = [left, right, 0];
const WAYS = [up, up, 0, down];

/** The low shot at a random point of some near terrain, if an arrow of the present charge gets there. */
function aimAtTerrain(
  { profile, compiled, geometry }: PlanningContext,
  { x, y, charge }: Observation,
  rng: Rng,
): number | undefined {
  const { gravity, minDistance, minRise } = profile.grapple;
  const far = RANDOM_PLAY.shotRange;
  const terrain = geometry
    .search(x - far, y - far, x + far, y + far)
    .filter(({ role, isEdge, isFixed }) => role !== 'sensor' && isFixed && !isEdge);
  let [across, rise, least] = [0, 0, Infinity];
  for (let draws = terrain.length > 0 ? rng.pick([1, 3, 8]) : 0; draws > 0; draws--) {
    const { minX, minY, maxX, maxY } = rng.pick(terrain);
    const dx = minX + (maxX - minX) * rng.pick([0, 1, rng.share()]) - x;
    const dy = minY + (maxY - minY) * rng.pick([rng.share(), 0.97]) - y;
    const distance = lengthOf(dx, dy);
    if (distance > minDistance && distance < least && dy + compiled.halfHeight > (minRise ?? -Infinity))
      [across, rise, least] = [dx, dy, distance];
  }
  const square = arrowSpeed(profile, charge) ** 2;
  const spare = square ** 2 - gravity * (gravity * across ** 2 + 2 * rise * square);
  if (least === Infinity || spare < 0) return undefined;
  const radians = gravity === 0 ? Math.atan2(rise, across) : Math.atan2(square - Math.sqrt(spare), gravity * across);
  return Math.round((radians * 18_000) / Math.PI) / 100;
}

/** Random play with habits of its own, which draws the bow whenever it can. It is done every few ticks, and can go on. */
export function randomPilot(planning: PlanningContext, rng: Rng): Pilot {
  let [side, way, sprint, ticks] = [rng.pick(SIDES), rng.pick(WAYS), rng.pick([0, dash]), 0];
  const [letsGo, fires, hops] = [rng.pick([0.01, 0.03, 0.9]), rng.pick([0.01, 0.05, 0.5]), rng.pick([0.02, 0.2])];
  return {
    steer(state, input) {
      if (++ticks % (RANDOM_PLAY.step + 1) === 0) return 'done';
      const { rope, arrow, climbing, grounded, held, ready } = state;
      if (rng.share() < 0.03) side = rng.pick(SIDES);
      if (rng.share() < 0.02) way = rng.pick(WAYS);
      if (rng.share() < 0.02) sprint ^= dash;
      input.buttons = side | sprint | (rope || climbing || (way === up && sprint) ? way : 0);
      if (rng.share() < (rope ? letsGo : grounded || climbing ? hops : 0) && !(held & jump)) input.buttons |= jump;
      const mayShoot = !rope && !arrow && ready & Can.grapple && rng.share() < fires;
      const aim = mayShoot ? aimAtTerrain(planning, state, rng) : undefined;
      const shoots = aim !== undefined;
      if (planning.profile.grapple.hold ? rope || arrow || shoots : !rope && !shoots) input.buttons |= grapple;
      input.aim = aim ?? 0;
      return 'running';
    },
  };
}
