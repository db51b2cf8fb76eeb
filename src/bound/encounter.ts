import type { Area } from './outline.js';
import type { Launch, Passage } from './packets.js';
import type { SpeedLimits } from './speed-limit.js';

/** The most that any body had left as it touched one zone, so that a later flood can go on from there. */
export class Encounter implements Area {
  left = Infinity;
  right = -Infinity;
  bottom = Infinity;
  top = -Infinity;
  apex = -Infinity;
  lead = 0;
  airJumps = 0;
  dashes = 0;
  isFast = false;
  isDashing = false;
  isLate = false;

  include(zone: Area, { left, right, bottom, top }: Area): void {
    this.left = Math.min(this.left, Math.max(left, zone.left));
    this.right = Math.max(this.right, Math.min(right, zone.right));
    this.bottom = Math.min(this.bottom, Math.max(bottom, zone.bottom));
    this.top = Math.max(this.top, bottom, Math.min(top, zone.top));
  }

  note(zone: Area, passage: Passage, launch: Launch | undefined, speedLimits: SpeedLimits): void {
    const { resources } = passage;
    this.include(zone, passage);
    this.airJumps = Math.max(this.airJumps, resources.airJumps);
    this.dashes = Math.max(this.dashes, resources.dashes);
    this.isFast ||= resources.speedLimit !== speedLimits.steady;
    this.isDashing ||= resources.speedLimit === speedLimits.dash && resources.age === 0;
    if (!launch) return;
    this.apex = Math.max(this.apex, launch.highestApex);
    this.lead = Math.max(this.lead, launch.lead);
    this.isLate ||= launch.manner === 'late' && passage.bottom <= launch.top;
  }
}
