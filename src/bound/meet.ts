import { type Band, HAIR } from './bands.js';
import type { Flood } from './flood.js';
import { leaveFooting } from './footing.js';
import { coarse, jumpOffWall, type Passage, UNKNOWN_SPEED } from './moves.js';
import type { Launch } from './packets.js';
import { arriveAt } from './sources.js';
import type { Zone } from './zones.js';

function bumpHead(flood: Flood, band: Band, zone: Zone, passage: Passage): void {
  const { means } = passage;
  const from = { left: Math.max(zone.left, passage.left), right: Math.min(zone.right, passage.right), means };
  // The body stays under the ceiling for the rest of that tick.
  const lead = means.pace.distance(means.age, flood.chart.model.profile.tick + flood.flight.hang);
  flood.release(band, from, Math.max(zone.bottom, band.bottom), Math.min(zone.top, band.top), lead);
}

/** A slanted face takes speed away, but within the tick it turns the body along itself by up to a whole step. */
function glance(flood: Flood, band: Band, zone: Zone, passage: Passage, launch: Launch | undefined): void {
  const { powers, model } = flood.chart;
  let means = coarse(flood, passage.means);
  // A dash that is turned aside goes on.
  if (means.pace === powers.paces.dash && means.age === 0) means = { ...means, dashes: Math.max(1, powers.dashes) };
  const { left, right } = zone;
  const [bottom, top] = [Math.max(zone.bottom, band.bottom), Math.min(zone.top, band.top)];
  const isSteep = zone.kind === 'slant';
  if (isSteep) flood.release(band, { left, right, means }, bottom, top, powers.step, UNKNOWN_SPEED);
  if (!launch || launch.manner === 'carried') return;
  if (launch.manner === 'deflected' && launch.bottom >= bottom - HAIR) return;
  // Running into a slope lifts the body by up to half of its stride. The controller allows no such push into a steep one.
  const highestApex = launch.highestApex + (isSteep ? 0 : powers.stride / 2);
  if (!isSteep && powers.jumpSpeed > 0 && highestApex <= top + flood.heightFrom(powers.jumpSpeed)) return;
  if (!flood.isNewAt(band, zone, means, highestApex)) return;
  const lead = Math.min(powers.step, Math.hypot(powers.paces.fastest, powers.fastestRise) * model.profile.tick);
  flood.launch({
    left,
    right,
    means,
    bottom,
    top: highestApex,
    lowestApex: bottom,
    highestApex,
    lead,
    manner: 'deflected',
  });
}

function slideDown(flood: Flood, band: Band, zone: Zone, passage: Passage): void {
  const from = { left: zone.left, right: zone.right, means: coarse(flood, passage.means) };
  flood.release(band, from, zone.bottom, Math.min(zone.top, passage.top), 0, UNKNOWN_SPEED);
}

function kickOff(flood: Flood, band: Band, zone: Zone, { means: { airJumps, dashes } }: Passage): void {
  const means = { pace: flood.chart.powers.paces.steady, age: 0, airJumps, dashes };
  if (flood.isNewAt(band, zone, means)) jumpOffWall(flood, zone, means);
}

function meetZone(flood: Flood, band: Band, zone: Zone, passage: Passage, launch: Launch | undefined): void {
  const { findings } = flood;
  switch (zone.kind) {
    case 'sensor':
      findings.encounterAt(zone).note(zone, passage, launch, flood.chart.powers.paces);
      if (findings.meet(zone)) {
        const thing = flood.chart.model.level.things[zone.thing];
        if (thing?.kind === 'teleporter' && thing.to) arriveAt(flood, thing.to);
      }
      return;
    case 'floor':
      if (!launch && findings.meet(zone)) leaveFooting(flood, zone);
      return;
    case 'slope':
      if (findings.meet(zone)) leaveFooting(flood, zone);
      if (launch) glance(flood, band, zone, passage, launch);
      return;
    case 'ladder':
    case 'wake':
      if (findings.meet(zone)) leaveFooting(flood, zone);
      return;
    case 'mover':
      if (findings.meet(zone)) leaveFooting(flood, zone);
      // A mover can stop, slow or shove a rising body without taking all its speed.
      if (launch) glance(flood, band, zone, passage, launch);
      return;
    case 'ceiling':
      if (launch) bumpHead(flood, band, zone, passage);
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
  const { findings, chart } = flood;
  const { bands, model } = chart;
  const { left, right, bottom, top } = passage;
  flood.steps++;
  findings.cover.add(band, left, right, top);
  findings.envelope.add(band, left, right, launch ? top : band.bottom);
  if (bottom < model.level.killY + model.build.halfHeight - HAIR) findings.die();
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
