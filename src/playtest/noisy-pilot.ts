import type { Input } from '../game/input.js';
import type { Observation } from '../game/observation.js';
import type { Pilot, Progress } from '../game/pilot.js';
import type { DelayedState } from './delayed-state.js';
import type { InputSequence, Intent } from './intent.js';

/** Rising or falling faster than this, in tiles a second, is more than a step. */
const FLYING = 4;

/** Carries out an intent with a persona's slips, and tells its delayed state what was meant. It runs on into the overtime. */
export class NoisyPilot implements Pilot {
  private tick = 0;
  private hasFlown = false;

  constructor(
    readonly intent: Intent,
    private readonly meant: InputSequence,
    private readonly pressed: InputSequence,
    private readonly delayed: DelayedState,
  ) {}

  get rest(): Intent {
    const { sequence } = this.intent;
    return { ...this.intent, sequence: sequence.slice(Math.min(this.tick, sequence.length - 1)) };
  }

  get isEarly(): boolean {
    return this.tick < this.intent.sequence.length;
  }

  /** An early landing ends it too: to run on by the plan would be to run up to the next brink. */
  isUnderWay(isDown: boolean, isRoped: boolean): boolean {
    if (this.intent.isWaiting || (isRoped && this.intent.hook)) return this.isEarly;
    return isDown ? this.isEarly && !this.hasFlown : this.tick < this.meant.length;
  }

  steer(state: Observation, input: Input): Progress {
    const [meant, pressed] = [this.meant[this.tick], this.pressed[this.tick]];
    if (!meant || !pressed) return 'done';
    this.tick++;
    this.hasFlown ||= !state.supported && !state.climbing && Math.abs(state.vy) > FLYING;
    this.delayed.note(meant, pressed);
    input.buttons = pressed.buttons;
    input.aim = pressed.aim;
    return 'running';
  }
}
