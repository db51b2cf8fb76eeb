import type { Point } from '../level/level.js';
import { STRAY } from '../sim/abilities/ledge.js';
import type { ActorState } from '../sim/actor/actor-state.js';
import { Can } from '../sim/actor/compiled-profile.js';
import type { Encounter } from './encounter.js';
import type { Flood } from './flood.js';
import { leaveFooting } from './footing.js';
import { jumpLate } from './late-jump.js';
import {
  carry,
  dashFrom,
  dashFromGround,
  dashLength,
  EASE_ACROSS,
  EASE_UP,
  jumpOffWall,
  throwUp,
  UNKNOWN_SPEED,
} from './moves.js';
import { type Area, grown, overlap } from './outline.js';
import type { AirResources } from './packets.js';
import { createZone } from './zones.js';

function isDeadly({ space }: Flood, area: Area): boolean {
  return space.deadly.some((hazard) => overlap(hazard, area));
}

function startIn(flood: Flood, area: Area, resources: AirResources, rise: number): void {
  const { bands, powers } = flood.space;
  const parts = bands.partsOf(area);
  if (parts.length === 0 || isDeadly(flood, area)) flood.reached.die();
  for (const [band, { bottom, top }] of parts) {
    const lead = EASE_ACROSS + powers.speedLimits.fastest * flood.ballistics.hang;
    flood.release(band, { left: area.left, right: area.right, resources }, bottom, top, lead, UNKNOWN_SPEED);
    if (rise > 0) throwUp(flood, { ...area, bottom, top }, resources, { speed: rise });
  }
}

/** Harm is felt when a tick ends, so a body that begins one in a hazard has that tick to get out. */
function leaveHazard(flood: Flood, area: Area, rise: number): void {
  const { powers, model } = flood.space;
  if (!isDeadly(flood, area)) return;
  const { tick, ground } = model.profile;
  const fastestRise = Math.max(rise, powers.fastestRise);
  const across = powers.stride + EASE_ACROSS + (ground.stepHeight > 0 ? EASE_ACROSS + model.compiled.hull.maxX : 0);
  const after = grown(area, across, powers.step);
  const top = area.top + Math.max(fastestRise * tick, model.hasSlants ? across : 0) + ground.stepHeight + EASE_UP;
  const out = { ...after, top };
  startIn(flood, out, flood.fresh, fastestRise);
  jumpLate(flood, out, 0);
  dashFromGround(flood, out);
}

/** Bodies that are placed with their feet at a point, at any speed that they can have had. */
export function arriveAt(flood: Flood, feet: Point): void {
  const { model, powers } = flood.space;
  const { area } = model.placedAt(feet);
  if (area) startIn(flood, area, flood.fresh, powers.fastestRise);
}

/** Bodies that start again, at rest. */
export function respawnIn(flood: Flood, area: Area): void {
  startIn(flood, area, flood.fresh, 0);
  leaveHazard(flood, area, 0);
}

/** One real body. */
export function startFrom(flood: Flood, state: Readonly<ActorState>): void {
  const { model, powers, bands } = flood.space;
  const { x, y } = state;
  const isLate = state.grounded || state.climbing || state.coyote > 0 || state.windUp > 0;
  const resources = {
    ...flood.fresh,
    airJumps: Math.max(0, powers.airJumps - state.airJumpsUsed),
    dashes: Math.max(0, powers.dashes - state.airDashesUsed),
  };
  const place = { left: x, right: x, bottom: y, top: y };
  const rise = Math.max(0, state.vy);
  startIn(flood, place, resources, rise);
  leaveHazard(flood, place, rise);
  if (state.dash > 0) dashFrom(flood, bands.at(y), place, resources.airJumps, resources.dashes);
  if (state.ledge) {
    const lead = Math.abs(state.ledge.x - x) + STRAY + EASE_ACROSS;
    carry(flood, { ...place, top: state.ledge.y + STRAY }, flood.fresh, lead);
  }
  // What it stands on or holds may have gone as the tick ended, and still serves for the next one.
  if (state.grounded || state.climbing)
    leaveFooting(flood, createZone(-1, state.climbing ? 'ladder' : 'floor', place, {}));
  if (state.wall !== 0) jumpOffWall(flood, place, resources);
  if (isLate) jumpLate(flood, place, Math.max(0, -state.vy));
  if (rise === 0 || !isLate || !(powers.abilities & Can.jump)) return;
  const speed = powers.jumpSpeed + (model.profile.jump.additive ? rise : 0);
  const lead = powers.speedLimits.fastest * powers.grace;
  throwUp(flood, { ...place, top: y + rise * powers.grace }, flood.fresh, { speed, lead });
}

/** Goes on from where an earlier flood touched something. */
export function resumeFrom(flood: Flood, encounter: Encounter): void {
  const { bands, powers, model } = flood.space;
  const { left, right, airJumps, dashes, apex } = encounter;
  const resources = {
    speedLimit: encounter.isFast ? flood.fresh.speedLimit : powers.speedLimits.steady,
    age: 0,
    airJumps,
    dashes,
  };
  const unspent = (model.hasSlants ? powers.step : powers.stride) + powers.speedLimits.fastest * flood.ballistics.hang;
  const lead = Math.max(encounter.lead, unspent + EASE_ACROSS, encounter.isDashing ? dashLength(flood) : 0);
  for (const [band, { bottom, top }] of bands.partsOf(encounter)) {
    flood.release(band, { left, right, resources }, bottom, top, lead, UNKNOWN_SPEED);
    // An aimed dash may be under way.
    if (powers.abilities & Can.dash && model.profile.dash.eightWay)
      dashFrom(flood, band, { left, right, bottom, top }, airJumps, dashes);
    if (apex < bottom) continue;
    const heights = { bottom, top: Math.min(top, apex), lowestApex: bottom, highestApex: apex, mostRise: Infinity };
    flood.launch({ left, right, resources, ...heights, lead: encounter.lead, manner: 'thrown' });
  }
  if (encounter.isLate) jumpLate(flood, encounter, powers.step / model.profile.tick);
}
