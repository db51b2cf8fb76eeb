import { buttonToward } from '../../game/input.js';
import { endOf, type Foothold, footholdNear, type Platform, rungNear } from '../../planner/ground/foothold.js';
import type { Footholds } from '../../planner/ground/footholds.js';
import { isStill } from '../../planner/map/edge.js';
import { STILL } from '../../planner/steering.js';
import { RUNNING } from '../../tuning/bots.js';
import type { Gait } from './gait.js';
import { Sketch } from './sketch.js';
import { type Step, StepPilot } from './step-pilot.js';

export const LONGEST_STOP = 120;

/** Plays steps on sketches, and counts the work. */
export class Rehearsal {
  /** In ticks of a sketch. */
  work = 0;
  private readonly pilot: StepPilot;
  private readonly stopper: Sketch;

  /** `tolerance` is the share by which the real body may be weaker or stronger. */
  constructor(
    readonly gait: Gait,
    private readonly footholds: Footholds,
    private readonly tolerance: number,
  ) {
    this.pilot = new StepPilot(gait);
    this.stopper = new Sketch(gait);
  }

  /** A weaker and a stronger body in the same state. */
  othersLike(body: Sketch): Sketch[] {
    return [-1, 1].map((sign) => {
      const other = body.clone();
      other.physique = this.gait.changedBy(sign * this.tolerance);
      return other;
    });
  }

  /** Gives the ticks that a step takes; -1 if it fails. */
  play(body: Sketch, step: Step): number {
    const pilot = this.pilot.begin(step);
    for (let ticks = 0; !body.isLost; ticks++) {
      const progress = pilot.steer(body);
      if (progress !== 'running') return progress === 'done' ? ticks : -1;
      body.step(pilot.buttons);
      this.work++;
    }
    return -1;
  }

  /** Whether a step takes a body to a platform. A walk may end on the one that goes on from it. */
  reaches(body: Sketch, step: Step, platform: Platform): boolean {
    if (this.play(body, step) < 0) return false;
    const isWalk = !step.flight && step.move !== 'climb';
    return isWalk || this.locate(body, platform)?.platform === platform;
  }

  locate(body: Sketch, likely?: Platform): Foothold | undefined {
    const { x, climbing } = body;
    const feet = body.y - this.gait.build.halfHeight;
    const isOver = likely !== undefined && likely.minX <= x && x <= likely.maxX;
    if (isOver && climbing && likely.kind === 'ladder') return rungNear(likely, feet);
    const isOn = isOver && !climbing && likely.kind === 'flat' && Math.abs(endOf(likely, 1).y - feet) < 0.03;
    if (isOn) return footholdNear(likely, x);
    this.work += RUNNING.workOfThought;
    const foothold = climbing ? this.footholds.rungAt(x, feet) : this.footholds.groundAt(x, feet);
    return foothold && isStill(foothold) ? foothold : undefined;
  }

  /** Whether a body that brakes, so many ticks late, ends on its feet. */
  canStop(body: Sketch, late = 1): boolean {
    const { steering, profile } = this.gait;
    if (body.climbing || (!steering.hasMomentum && !profile.run.coast && body.grounded && !body.isHurtling))
      return true;
    const stopper = this.stopper.copy(body);
    for (let tick = 0; Math.abs(stopper.vx) >= STILL && tick < LONGEST_STOP && stopper.supported; tick++, this.work++)
      stopper.step(tick >= late ? buttonToward(steering.halt(stopper)) : 0);
    return !stopper.isLost && stopper.grounded && Math.abs(stopper.vx) < STILL;
  }
}
