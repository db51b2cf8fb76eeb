import type { Input } from '../game/input.js';
import type { Observation } from '../game/observation.js';
import type { Pilot } from '../game/pilot.js';
import type { Leg } from './legs.js';
/** Holds the one action that owns an actor, and the legs that are to follow it. Bots and playtesters both steer by it. */
export class PathFollower {
  pilot: Pilot | undefined = undefined;
  /** The leg that the pilot is for, if it is for one. */
  leg: Leg | undefined = undefined;
  legs: Leg[] = [];

  takeLeg(): void {
    this.leg = this.legs.shift();
    this.pilot = this.leg?.start();
  }

  /** Lets the pilot fill in the input. Says whether it did: otherwise its action is over. */
  steer(state: Observation, input: Input): boolean {
    const progress = this.pilot?.steer(state, input);
    if (progress === 'running') return true;
    input.buttons = input.aim = 0;
    if (progress) this.finish(progress === 'done');
    return false;
  }

  /** Ends the action. What was to follow holds only if it is `done`. */
  finish(isDone: boolean): void {
    this.pilot = this.leg = undefined;
    if (!isDone) this.dropLegs();
  }

  /** Drops the action with no blame, as after a shove, or when the world has been put back to another moment. */
  abandon(): void {
    this.pilot = this.leg = undefined;
    this.dropLegs();
  }

  dropLegs(): void {
    if (this.legs.length > 0) this.legs = [];
  }
}
