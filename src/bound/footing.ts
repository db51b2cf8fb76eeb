import { Can } from '../sim/actor/compiled-profile.js';
import { leastStepOf } from '../sim/walk.js';
import type { Flood } from './flood.js';
import { jumpLate } from './late-jump.js';
import { carry, dashFromGround, EASE_ACROSS, jumpOffWall, throwUp } from './moves.js';
import { type Area, grown } from './outline.js';
import { RAY_RISE } from './powers.js';
import type { Zone } from './zones.js';

/** More than the skins by which the ray is made longer. */
const RAY_MARGIN = 0.1;

/** The upward speed that a body can have while it counts as having its footing here. */
function riseOn(flood: Flood, zone: Zone): number {
  const { powers, model } = flood.space;
  const { profile, compiled } = model;
  if (zone.kind === 'ladder') return profile.climb.speed;
  const byRay =
    zone.kind === 'slope' ? powers.speedLimits.fastest * compiled.floorTan + RAY_RISE / compiled.floorCos : RAY_RISE;
  const isMoved = zone.kind === 'mover' || zone.kind === 'wake';
  const given = isMoved || powers.grace > 0 ? zone.bounce : 0;
  return given + (profile.ground.ray === null && !isMoved ? 0 : byRay);
}

/** The part of a zone in which the profile's test finds ground. A ray misses it once the centre is past an edge. */
function groundOf({ space }: Flood, zone: Zone): Area {
  const { profile, compiled, hasSlants, geometry } = space.model;
  const { ray, stepHeight } = profile.ground;
  if (ray === null || zone.kind !== 'floor' || hasSlants) return zone;
  const overhang = compiled.hull.maxX;
  const floor = zone.bottom - compiled.hull.maxY;
  const depth = Math.max(ray, stepHeight, overhang * compiled.floorTan) + RAY_MARGIN;
  const isBare = (from: number) =>
    geometry.search(from, floor - depth, from + overhang, zone.top).every(({ role }) => role === 'sensor');
  const left = isBare(zone.left) ? zone.left + overhang : zone.left;
  const right = isBare(zone.right - overhang) ? zone.right - overhang : zone.right;
  return left <= right ? { left, right, bottom: zone.bottom, top: zone.top } : zone;
}

function jumpFrom(flood: Flood, zone: Zone): void {
  const { powers, model } = flood.space;
  const { jump, climb, tick } = model.profile;
  if (!(powers.abilities & Can.jump) || (zone.kind === 'ladder' && !climb.jumpOff)) return;
  const rise = riseOn(flood, zone);
  const speed = powers.jumpSpeed + (jump.additive ? rise : 0);
  const isPlain = !jump.additive && (zone.kind === 'floor' || zone.kind === 'ladder');
  // A jump that is on its way when the body is lifted goes off from higher up.
  const delay = zone.kind === 'ladder' || rise <= RAY_RISE ? 0 : powers.grace;
  const from = { ...groundOf(flood, zone), top: zone.top + rise * delay };
  const lead = powers.speedLimits.fastest * delay + zone.speed * tick;
  throwUp(flood, from, flood.fresh, { speed, leastSpeed: isPlain && delay === 0 ? jump.speed : 0, lead });
}

function walkOff(flood: Flood, zone: Zone): void {
  const { powers, model } = flood.space;
  const { tick, climb, ground, body } = model.profile;
  const isLadder = zone.kind === 'ladder';
  const stride = powers.stride + zone.speed * tick + EASE_ACROSS;
  // The last tick on a slope or a ladder goes on past its end.
  const slopeLift = zone.kind === 'slope' ? powers.stride : 0;
  const lift = isLadder ? climb.speed * tick : zone.kind === 'mover' ? zone.speed * tick : slopeLift;
  const area = { left: zone.left, right: zone.right, bottom: zone.bottom, top: zone.top + lift };
  carry(flood, area, flood.fresh, stride);
  if (!isLadder || climb.jumpOff) {
    // A ray finds ground under a body that is still falling.
    const sink = ground.ray !== null ? powers.step / tick : Math.max(zone.speed, isLadder ? climb.speed : 0);
    jumpLate(flood, area, sink, grown(groundOf(flood, zone), zone.speed * tick, 0));
  }
  if (isLadder) return;
  if (ground.stepHeight > 0) {
    const lead = stride + leastStepOf(body);
    carry(flood, { ...area, top: zone.top + ground.stepHeight + 0.01 }, flood.fresh, lead);
  }
  dashFromGround(flood, area);
}

/** Starts all that a body can do from anywhere on a floor, a slope, a ladder, a mover or its wake. */
export function leaveFooting(flood: Flood, zone: Zone): void {
  const { powers, model } = flood.space;
  // A wake is no ground, but it can carry off a body whose jump is still to come.
  if (zone.kind !== 'wake' || powers.grace > 0 || model.profile.jump.additive) jumpFrom(flood, zone);
  walkOff(flood, zone);
  if (zone.bounce > 0) {
    const leastSpeed = zone.kind === 'floor' ? zone.bounce : 0;
    throwUp(flood, zone, flood.fresh, {
      speed: zone.bounce,
      leastSpeed,
      isBounce: true,
      lead: zone.speed * model.profile.tick,
    });
  }
  if (zone.isSolid && powers.abilities & Can.wallJump) jumpOffWall(flood, zone, flood.fresh);
}
