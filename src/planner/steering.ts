import { Button, SIDEWAYS } from '../game/input.js';
import type { Observation } from '../game/observation.js';
import { keptOf, steeringLimit, topSpeed } from '../sim/abilities/run.js';
import { Can } from '../sim/actor/compiled-profile.js';
import type { Profile } from '../sim/profile/profile.js';

/** How left and right change speed in one situation: on the ground or in the air, sprinting or not. */
export class Handling {
  readonly top: number;
  /** No stop from the top speed or less is longer. */
  readonly longestStop: number;
  private readonly control: number;
  private readonly speedUp: number;
  private readonly slowDown: number;
  private readonly damping: number;
  private readonly kept: number;
  private readonly coasts: boolean;
  private readonly turnBrakes: boolean;

  constructor(
    profile: Profile,
    private readonly tickLength: number,
    grounded: boolean,
    sprinting: boolean,
  ) {
    this.top = topSpeed(profile, grounded, sprinting);
    this.control = grounded ? profile.run.control : profile.run.airControl;
    this.speedUp = steeringLimit(profile, grounded, false) * tickLength;
    this.slowDown = steeringLimit(profile, grounded, true) * tickLength;
    this.damping = 1 / (1 + tickLength * profile.drag);
    this.kept = keptOf(profile, grounded);
    this.turnBrakes = profile.run.turnBrakes;
    this.coasts = profile.run.coast && this.control < 1;
    this.longestStop = this.brakingDistance(this.top, LONGEST_BRAKE);
  }

  /** The speed after a tick of pressing forward (1), nothing (0) or back (-1). */
  next(before: number, press: number, wasSteering = false, control = this.control): number {
    const speed = before * this.kept;
    if (press === 0 && this.coasts && !wasSteering) return speed * this.damping;
    const wanted = control * (press * this.top - speed);
    const turning =
      this.turnBrakes || Math.abs(speed) > this.top ? Math.max(this.slowDown, this.speedUp) : this.speedUp;
    const limit = wanted * speed >= 0 ? this.speedUp : press * speed < 0 ? turning : this.slowDown;
    return (speed + Math.max(-limit, Math.min(limit, wanted))) * this.damping;
  }

  /** How far it goes in one tick at `speed` and then braking, within so many ticks. */
  brakingDistance(speed: number, ticks: number): number {
    let sum = speed;
    for (let tick = 1, now = this.next(speed, -1); tick < ticks && now > 0; tick++, now = this.next(now, -1))
      sum += now;
    return sum * this.tickLength;
  }

  /** The same with nothing pressed, until it is as good as still. */
  coastingDistance(speed: number): number {
    let sum = speed;
    for (let tick = 1, now = this.next(speed, 0); tick < LONGEST_BRAKE && now >= STILL; tick++, now = this.next(now, 0))
      sum += now;
    return sum * this.tickLength;
  }

  /** The speed after running a distance, and the ticks that it takes. */
  runUp(speed: number, distance: number): { speed: number; ticks: number } {
    let now = speed;
    let ticks = 0;
    for (let gone = 0; gone < distance && ticks < LONGEST_BRAKE; gone += now * this.tickLength, ticks++)
      now = this.next(now, 1);
    return { speed: now, ticks };
  }
}

const DITHER = { tiles: 0.08, speed: 1.3 };
const LONGEST_BRAKE = 240;
/** Slower than this, in tiles a second, is standing still. */
export const STILL = 0.6;

type Pace = Pick<Observation, 'vx' | 'grounded' | 'sprinting'>;

/** A pilot's sense of how the body handles. It only chooses buttons: the physics has the last word. */
export class Steering {
  /** The ticks that a standing start loses against a flying one. */
  readonly lag: number;
  /** Whether speed takes long enough to build on the ground for the speed of arrival to matter. */
  readonly hasMomentum: boolean;
  /** The run that brings it to nearly top speed. */
  readonly runUpLength: number;
  private readonly handlings: readonly Handling[];

  constructor(
    private readonly profile: Profile,
    readonly tickLength: number,
  ) {
    this.handlings = [0, 1, 2, 3].map((i) => new Handling(profile, tickLength, i >= 2, i % 2 === 1));
    const ground = this.handling(true, profile.sprint.enabled);
    const top = ground.runUp(0, Infinity).speed;
    let [lag, length] = [0, 0];
    for (let speed = ground.next(0, 1); speed < 0.98 * top; speed = ground.next(speed, 1)) {
      lag += 1 - speed / top;
      length += speed * tickLength;
    }
    this.lag = lag;
    this.hasMomentum = lag > 1;
    this.runUpLength = length;
  }

  handling(grounded: boolean, sprinting: boolean): Handling {
    return this.handlings[(grounded ? 2 : 0) + (sprinting ? 1 : 0)] as Handling;
  }

  /** The direction to press so as to get to `x` soonest without being past it in `ticks` ticks. */
  toward(state: Pick<Observation, 'x' | 'vx' | 'grounded' | 'sprinting'>, x: number, ticks = LONGEST_BRAKE): number {
    const handling = this.handling(state.grounded, state.sprinting);
    const direction = x >= state.x ? 1 : -1;
    const speed = state.vx * direction;
    const room = (x - state.x) * direction + (handling.next(0, 1) * this.tickLength) / 2;
    const faster = handling.next(speed, 1);
    // In the air, one that is there already would only tap left and right by turns.
    if (!state.grounded && Math.abs(x - state.x) < DITHER.tiles && Math.abs(speed) < DITHER.speed) return 0;
    if (faster <= handling.top && handling.longestStop <= room) return direction;
    if (faster * this.tickLength * ticks <= room || handling.brakingDistance(faster, ticks) <= room) return direction;
    return handling.brakingDistance(handling.next(speed, 0), ticks) <= room ? 0 : -direction;
  }

  /** The same for a last inch on the ground. It slides to within `slack` where it can, as a press and a brake would be two taps. */
  nudge(state: Pick<Observation, 'x' | 'vx' | 'grounded' | 'sprinting'>, x: number, slack: number): number {
    if (!this.hasMomentum) return this.toward(state, x);
    const handling = this.handling(true, state.sprinting);
    const direction = x >= state.x ? 1 : -1;
    const [speed, room] = [state.vx * direction, (x - state.x) * direction];
    const slide = speed > 0 ? handling.coastingDistance(speed) : 0;
    if (slide > room + slack) return this.toward(state, x);
    if (slide > room - slack) return 0;
    return speed < STILL / 2 || handling.coastingDistance(handling.next(speed, 1)) < room + slack ? direction : 0;
  }

  /** The direction to press so as to stop soonest. */
  brake(state: Pace): number {
    const handling = this.handling(state.grounded, state.sprinting);
    const speed = Math.abs(state.vx);
    return Math.abs(handling.next(speed, -1)) < Math.abs(handling.next(speed, 0)) ? -Math.sign(state.vx) : 0;
  }

  /** The same for a bot on the ground. A body that stops only as it is let go, and landed with nothing pressed, needs a press. */
  halt(state: Pace & Pick<Observation, 'held'>): number {
    if (Math.abs(state.vx) < STILL) return 0;
    if (this.hasMomentum) return this.brake(state);
    return this.profile.run.coast && !(state.held & SIDEWAYS) ? Math.sign(state.vx) : 0;
  }

  /** Whether it stands as near to `x` as single presses can put it. */
  isAt(state: Observation, x: number): boolean {
    const step = this.handling(true, state.sprinting).next(0, 1) * this.tickLength;
    return Math.abs(state.x - x) <= Math.max(0.06, 0.51 * step) && Math.abs(state.vx) < STILL;
  }
}

/** The button that keeps a sprint going. Where a fresh press would dash too, a sprint starts only with a dash. */
export function sprintButton(state: Pick<Observation, 'abilities' | 'held'>): number {
  return state.abilities & Can.sprint && (state.held & Button.dash || !(state.abilities & Can.dash)) ? Button.dash : 0;
}
