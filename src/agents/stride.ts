import { buttonToward, type Input, SIDEWAYS } from '../game/input.js';
import type { Observation } from '../game/observation.js';
import type { Pilot, Progress } from '../game/pilot.js';
import { STILL, type Steering, sprintButton } from '../planner/steering.js';
import { JOG } from '../tuning/bots.js';

const PATIENCE = { blocked: 8, airborne: 15, all: 600 };
/** Having stopped this near to where it should, another try would only be fidgeting. */
const CLOSE = 0.3;
const SLIDE_WILL_DO = 0.26;

/**
 * Walks toward an x, braking in time to stop there. It can end sooner, at a line on the way, so that a long walk is many
 * short actions that flow into each other. A bot keeps one and uses it again, since most of what bots do is walk.
 */
export class Stride implements Pilot {
  private aim = 0.5;
  private line = 0.5;
  private direction = 0;
  private lastX = 0.5;
  private ticks = 0;
  private blockedFor = 0;
  private airborneFor = 0;
  /** It runs (1), then perhaps coasts (0), then brakes (-1), and goes back on that only once it has stopped. */
  private effort = 1;
  private heading = 0;
  private isOver = true;

  constructor(private readonly steering: Steering) {}

  /** It ends once past `line` in `direction`. With a direction of 0, it ends standing at `aim`. */
  begin(aim: number, line = aim, direction = 0): this {
    if (aim !== this.aim || this.isOver) this.heading = 0;
    this.isOver = true;
    this.aim = aim;
    this.line = line;
    this.direction = direction;
    this.lastX = Number.NaN;
    this.ticks = this.blockedFor = this.airborneFor = 0;
    return this;
  }

  steer(state: Observation, input: Input): Progress {
    const { aim, steering } = this;
    const { x } = state;
    const isDown = state.supported;
    if (isDown && (x - this.line) * this.direction > 0) {
      this.isOver = false;
      return 'done';
    }
    // A body that moves by whole pixels stays put for some ticks of a slow slide.
    const isSliding = !(state.held & SIDEWAYS) && state.vx !== 0;
    this.blockedFor = Math.abs(x - this.lastX) < 0.002 && !isSliding ? this.blockedFor + 1 : 0;
    this.airborneFor = isDown ? 0 : this.airborneFor + 1;
    this.lastX = x;
    const hasStopped = this.heading !== 0 && this.effort < 1 && state.vx * this.heading < STILL;
    if (isDown && Math.abs(x - aim) < CLOSE && (hasStopped || this.blockedFor > 3 || steering.isAt(state, aim)))
      return 'done';
    if (this.heading === 0 || hasStopped) {
      this.heading = aim >= x ? 1 : -1;
      this.effort = 1;
      // Having landed about there, it has only to stop.
      const slide = Math.sign(state.vx) * steering.handling(true, false).coastingDistance(Math.abs(state.vx));
      if (Math.abs(state.vx) >= STILL && Math.abs(x + slide - aim) < SLIDE_WILL_DO)
        [this.heading, this.effort] = [Math.sign(state.vx), 0];
    }
    if (this.effort >= 0) this.effort = Math.min(this.effort, this.effortFor(state));
    const press =
      this.effort < 0 || (this.effort === 0 && !steering.hasMomentum)
        ? steering.halt(state)
        : this.effort * this.heading;
    if (this.blockedFor > PATIENCE.blocked || this.airborneFor > PATIENCE.airborne || this.ticks++ > PATIENCE.all)
      return 'failed';
    input.buttons = buttonToward(press) | sprintButton(state);
    return 'running';
  }

  /** A skid from speed looks meant. From a jog it would be a tap, so there it lets go in time instead. */
  private effortFor(state: Observation): number {
    const { steering, aim, heading } = this;
    const handling = steering.handling(state.grounded, state.sprinting);
    const [speed, room] = [state.vx * heading, (aim - state.x) * heading];
    const slide = handling.coastingDistance(handling.next(speed, 0));
    const isRunning = speed > JOG * handling.top && this.effort > 0;
    if (!steering.hasMomentum || isRunning) return steering.toward(state, aim) * heading;
    if (speed >= STILL && slide > room + SLIDE_WILL_DO) return Math.min(0, steering.toward(state, aim) * heading);
    const isFar = room > handling.coastingDistance(JOG * handling.top) + CLOSE;
    return isFar || speed < STILL || slide + handling.coastingDistance(handling.next(speed, 1)) < 2 * room ? 1 : 0;
  }
}
