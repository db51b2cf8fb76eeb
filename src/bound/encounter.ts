import type { Flood } from './flood.js';
import { jumpLate } from './late-jump.js';
import { dashLength, EASE_ACROSS, type Passage, UNKNOWN_SPEED } from './moves.js';
import type { Area } from './outline.js';
import type { Launch } from './packets.js';
import type { SpeedLimits } from './speed-limit.js';

/** The most that any body had left as it touched one zone, so that a later flood can go on from there. */
export class Encounter implements Area {
  left = Infinity;
  right = -Infinity;
  bottom = Infinity;
  top = -Infinity;
  private apex = -Infinity;
  private lead = 0;
  private airJumps = 0;
  private dashes = 0;
  private isFast = false;
  private isDashing = false;
  private isLate = false;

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

  resumeIn(flood: Flood): void {
    const { bands, powers, model } = flood.space;
    const { left, right, airJumps, dashes, apex } = this;
    const resources = {
      speedLimit: this.isFast ? flood.fresh.speedLimit : powers.speedLimits.steady,
      age: 0,
      airJumps,
      dashes,
    };
    const unspent =
      (model.hasSlants ? powers.step : powers.stride) + powers.speedLimits.fastest * flood.ballistics.hang;
    const lead = Math.max(this.lead, unspent + EASE_ACROSS, this.isDashing ? dashLength(flood) : 0);
    for (const band of bands.between(this.bottom, this.top)) {
      const [bottom, top] = [Math.max(this.bottom, band.bottom), Math.min(this.top, band.top)];
      flood.release(band, { left, right, resources }, bottom, top, lead, UNKNOWN_SPEED);
      if (apex < bottom) continue;
      const heights = { bottom, top: Math.min(top, apex), lowestApex: bottom, highestApex: apex };
      flood.launch({ left, right, resources, ...heights, lead: this.lead, manner: 'thrown' });
    }
    if (this.isLate) jumpLate(flood, this, powers.step / model.profile.tick);
  }
}
