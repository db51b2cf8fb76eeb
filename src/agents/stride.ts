import { buttonToward, type Input } from '../game/input.js';
import type { Observation } from '../game/observation.js';
import type { Pilot, Progress } from '../game/pilot.js';
import { STILL, type Steering, sprintButton } from '../planner/steering.js';

const PATIENCE = { blocked: 8, airborne: 15, creeping: 40, all: 600 };
/** Nearer than this to where it should stop, it is only fidgeting. */
const CLOSE = 0.3;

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
  private closeFor = 0;

  constructor(private readonly steering: Steering) {}

  /** It ends once past `line` in `direction`. With a direction of 0, it ends standing at `aim`. */
  begin(aim: number, line = aim, direction = 0): this {
    this.aim = aim;
    this.line = line;
    this.direction = direction;
    this.lastX = Number.NaN;
    this.ticks = this.blockedFor = this.airborneFor = this.closeFor = 0;
    return this;
  }

  steer(state: Observation, input: Input): Progress {
    const { aim, steering } = this;
    const { x } = state;
    const isDown = state.supported;
    if (isDown && (x - this.line) * this.direction > 0) return 'done';
    this.blockedFor = Math.abs(x - this.lastX) < 0.002 ? this.blockedFor + 1 : 0;
    this.airborneFor = isDown ? 0 : this.airborneFor + 1;
    this.lastX = x;
    if (isDown && Math.abs(x - aim) < CLOSE) {
      if (steering.isAt(state, aim) || this.blockedFor > 3) return 'done';
      // On ice the last inch cannot be steered, only slid.
      if (this.closeFor++ > PATIENCE.creeping) return Math.abs(state.vx) < STILL / 4 ? 'done' : 'running';
    }
    if (this.blockedFor > PATIENCE.blocked || this.airborneFor > PATIENCE.airborne || this.ticks++ > PATIENCE.all)
      return 'failed';
    input.buttons = buttonToward(steering.toward(state, aim)) | sprintButton(state);
    return 'running';
  }
}
