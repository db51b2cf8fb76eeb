import { type Band, HAIR } from './bands.js';
import type { Flood } from './flood.js';
import { leaveFooting } from './footing.js';
import { carry, coarse, EASE_ACROSS, jumpOffWall, UNKNOWN_SPEED } from './moves.js';
import type { Launch, Passage } from './packets.js';
import { exitOf } from './rules.js';
import { arriveAt } from './sources.js';
import type { Zone } from './zones.js';

function bumpHead(flood: Flood, band: Band, zone: Zone, passage: Passage): void {
  const { resources } = passage;
  const from = { left: Math.max(zone.left, passage.left), right: Math.min(zone.right, passage.right), resources };
  // The body stays under the ceiling for the rest of that tick.
  const lead = resources.speedLimit.distance(resources.age, flood.space.model.profile.tick + flood.ballistics.hang);
  flood.release(band, from, Math.max(zone.bottom, band.bottom), Math.min(zone.top, band.top), lead);
}

/** A slanted face takes speed away, but within the tick it turns the body along itself by up to a whole step. */
function glance(flood: Flood, band: Band, zone: Zone, passage: Passage, launch: Launch | undefined): void {
  const { powers, model } = flood.space;
  let resources = coarse(flood, passage.resources);
  // A dash that is turned aside goes on.
  if (resources.speedLimit === powers.speedLimits.dash && resources.age === 0)
    resources = { ...resources, dashes: Math.max(1, powers.dashes) };
  const { left, right } = zone;
  const [bottom, top] = [Math.max(zone.bottom, band.bottom), Math.min(zone.top, band.top)];
  const isSteep = zone.kind === 'slant';
  if (isSteep) flood.release(band, { left, right, resources }, bottom, top, powers.step, UNKNOWN_SPEED);
  if (!launch || launch.manner === 'carried') return;
  if (launch.manner === 'deflected' && launch.bottom >= bottom - HAIR) return;
  // Running into a slope lifts the body by up to half of its stride. The controller allows no such push into a steep one.
  const highestApex = launch.highestApex + (isSteep ? 0 : powers.stride / 2);
  if (!isSteep && powers.jumpSpeed > 0 && highestApex <= top + flood.heightFrom(powers.jumpSpeed)) return;
  if (!flood.isNewAt(band, zone, resources, highestApex)) return;
  const lead = Math.min(powers.step, Math.hypot(powers.speedLimits.fastest, powers.fastestRise) * model.profile.tick);
  flood.launch({
    left,
    right,
    resources,
    bottom,
    top: highestApex,
    lowestApex: bottom,
    highestApex,
    mostRise: Infinity,
    lead,
    manner: 'deflected',
  });
}

/** A rise goes on from anywhere across the zone. */
function slipPast(flood: Flood, band: Band, zone: Zone, passage: Passage, { highestApex }: Launch): void {
  const resources = coarse(flood, passage.resources);
  if (!flood.isNewAt(band, zone, resources, highestApex)) return;
  const { left, right, bottom } = zone;
  const heights = { bottom, top: highestApex, lowestApex: bottom, highestApex, mostRise: Infinity };
  flood.launch({ left, right, resources, ...heights, lead: EASE_ACROSS, manner: 'deflected' });
}

function slideDown(flood: Flood, band: Band, zone: Zone, passage: Passage): void {
  const from = { left: zone.left, right: zone.right, resources: coarse(flood, passage.resources) };
  flood.release(band, from, zone.bottom, Math.min(zone.top, passage.top), 0, UNKNOWN_SPEED);
}

function kickOff(flood: Flood, band: Band, zone: Zone, { resources: { airJumps, dashes } }: Passage): void {
  const resources = { speedLimit: flood.space.powers.speedLimits.steady, age: 0, airJumps, dashes };
  if (flood.isNewAt(band, zone, resources)) jumpOffWall(flood, zone, resources);
}

function meetZone(flood: Flood, band: Band, zone: Zone, passage: Passage, launch: Launch | undefined): void {
  const { reached } = flood;
  switch (zone.kind) {
    case 'sensor':
      reached.encounterAt(zone).note(zone, passage, launch, flood.space.powers.speedLimits);
      if (reached.meet(zone)) {
        const exit = exitOf(flood.space.model.level.things[zone.thing]);
        if (exit) arriveAt(flood, exit);
      }
      return;
    case 'floor':
      if (!launch && reached.meet(zone)) leaveFooting(flood, zone);
      return;
    case 'slope':
      if (reached.meet(zone)) leaveFooting(flood, zone);
      if (launch) glance(flood, band, zone, passage, launch);
      return;
    case 'ladder':
    case 'wake':
      if (reached.meet(zone)) leaveFooting(flood, zone);
      return;
    case 'mover':
      if (reached.meet(zone)) leaveFooting(flood, zone);
      // A mover can stop, slow or shove a rising body without taking all its speed.
      if (launch) glance(flood, band, zone, passage, launch);
      return;
    case 'ceiling':
      if (launch) bumpHead(flood, band, zone, passage);
      return;
    case 'corner':
      if (launch && launch.manner !== 'carried') slipPast(flood, band, zone, passage, launch);
      return;
    case 'grip':
      if (reached.meet(zone)) carry(flood, zone, flood.fresh, EASE_ACROSS);
      return;
    case 'seam':
      if (!launch) slideDown(flood, band, zone, passage);
      return;
    case 'wall':
      if (!launch) slideDown(flood, band, zone, passage);
      kickOff(flood, band, zone, passage);
      return;
    case 'slant':
      glance(flood, band, zone, passage, launch);
  }
}

/** Notes that bodies pass through part of a band, rising from `launch` or else falling, and acts on what is there. */
export function meetZones(flood: Flood, band: Band, passage: Passage, launch: Launch | undefined): void {
  const { reached, space } = flood;
  const { bands, model } = space;
  const { left, right, bottom, top } = passage;
  flood.steps++;
  reached.cover.add(band, left, right, top);
  reached.envelope.add(band, left, right, launch ? top : band.bottom);
  if (bottom < model.level.killY + model.compiled.halfHeight - HAIR) reached.die();
  const first = bands.columnOf(left);
  for (let column = first, last = bands.columnOf(right); column <= last; column++) {
    const zones = band.zones[column];
    if (!zones) continue;
    for (let i = 0; i < zones.length; i++) {
      const zone = zones[i] as Zone;
      if (zone.left > right || zone.right < left || zone.bottom > top + HAIR || zone.top < bottom - HAIR) continue;
      if (column === first || bands.columnOf(zone.left) === column) meetZone(flood, band, zone, passage, launch);
    }
  }
}
