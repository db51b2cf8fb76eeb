import { Button, buttonToward, type Input } from '../../game/input.js';
import type { Observation } from '../../game/observation.js';
import type { Pilot, Progress } from '../../game/pilot.js';
import { Can } from '../../sim/actor/compiled-profile.js';
import type { PlanningContext } from '../planning-context.js';
import { sprintButton } from '../steering.js';
import { aimAt, bestCharge, type Mark } from './aim.js';

export interface ShotPlan {
  /** With its ticks counted from the start of the action. */
  readonly mark: Mark;
  /** `stand` shoots from where it is. `jump` leaves the ground or the rope first, and `fly` is in the air already. */
  readonly stance: 'stand' | 'jump' | 'fly';
  /** Where it steers to while in the air. */
  readonly towardX: number;
  /** The ticks in the air before it may fire. */
  readonly delay: number;
  /** About where it will fire from, to judge the charge by. */
  readonly fromX: number;
  readonly fromY: number;
}

const LONGEST_FLIGHT = 100;

/** Charges, gets where it will shoot from, fires, and ends once the rope is tied. */
export class ShotPilot implements Pilot {
  private ticks = 0;
  private airTicks = -1;
  private charge: number | undefined;
  private hasFired = false;
  private hasLetGo = false;

  constructor(
    private readonly planning: PlanningContext,
    private readonly plan: ShotPlan,
  ) {}

  steer(state: Observation, input: Input): Progress {
    const { planning, plan } = this;
    const { hold } = planning.profile.grapple;
    if (this.hasFired && state.rope) return 'done';
    if (this.hasFired && !state.arrow) return 'failed';
    if (this.ticks === 0) {
      this.charge = bestCharge(planning, this.markAfter(plan.delay), plan.fromX, plan.fromY);
      if (this.charge === undefined || (plan.stance === 'fly' && !(state.ready & Can.grapple))) return 'failed';
    }
    input.buttons = sprintButton(state);
    const isReady = this.isReadyToGo(state);
    const progress = this.airTicks < 0 && !isReady ? this.prepare(state, input) : this.go(state, input);
    if (hold && (this.hasFired || (state.rope && !this.hasLetGo))) input.buttons |= Button.grapple;
    this.ticks++;
    return progress;
  }

  /** In ticks. */
  private chargeOf({ charge }: Observation): number {
    return Math.round(charge * this.planning.compiled.ticks.charge);
  }

  private markAfter(ticks: number): Mark {
    const { mark } = this.plan;
    return { anchor: mark.anchor, at: (later) => mark.at(ticks + later) };
  }

  /** On the ground it charges first, so that the shot is ready by the time the jump has got it there. */
  private isReadyToGo(state: Observation): boolean {
    const { stance, delay } = this.plan;
    if (stance === 'fly') return true;
    if (!(state.ready & Can.grapple) || state.held & Button.jump) return false;
    return state.rope !== null || this.chargeOf(state) + (stance === 'jump' ? delay : 0) >= (this.charge as number);
  }

  private prepare(state: Observation, input: Input): Progress {
    if (this.planning.compiled.ticks.charge > 0 && !state.rope && state.ready & Can.grapple)
      input.buttons |= Button.grapple;
    if (this.planning.steering.hasMomentum) input.buttons |= buttonToward(this.planning.steering.brake(state));
    return this.ticks > 4 * LONGEST_FLIGHT ? 'failed' : 'running';
  }

  private go(state: Observation, input: Input): Progress {
    const { planning, plan } = this;
    const charges = planning.compiled.ticks.charge > 0;
    this.airTicks++;
    if (plan.stance === 'jump') {
      // Held on for the jump's full height, but a press on the new rope would jump off it.
      if (state.arrow !== 'stuck') input.buttons |= Button.jump;
      this.hasLetGo = true;
    }
    if (plan.stance !== 'stand') input.buttons |= buttonToward(planning.steering.toward(state, plan.towardX));
    if (this.hasFired) return 'running';
    const isDue = this.airTicks >= plan.delay && !state.rope && state.ready & Can.grapple;
    const canFire = isDue && (charges ? state.charge > 0 : !(state.held & Button.grapple));
    const shot =
      canFire && this.airTicks % 2 === plan.delay % 2
        ? aimAt(planning, this.markAfter(this.ticks), state.x, state.y, this.chargeOf(state))
        : undefined;
    if (shot) {
      this.hasFired = true;
      input.aim = shot.aim;
      if (!charges) input.buttons |= Button.grapple;
    } else if (charges && !state.rope && state.ready & Can.grapple) input.buttons |= Button.grapple;
    return this.airTicks > (plan.stance === 'stand' ? 12 : LONGEST_FLIGHT) ? 'failed' : 'running';
  }
}
