import { isJumpVariable } from '../../sim/abilities/jump.js';
import type { Profile } from '../../sim/profile/profile.js';
import { joinedSwarms, type Swarm } from './swarm.js';

/** planck leaves a body that it has stopped with a speed of less than this, of either sign. */
const STILL = 1e-6;

/** What the bodies of a swarm share between two ticks. */
export interface Flight {
  readonly vy: number;
  /** Whether the button of its jump may still be down. */
  readonly isHeld: boolean;
  /** The ticks of coyote time that are left. */
  readonly late: number;
}

export const STOPPED: Flight = { vy: 0, isHeld: false, late: 0 };

/** The upward speed of a tick that begins with another, as in `fall` and `moveBody`. */
export function afterGravity({ tick, gravity, drag, fall }: Profile, vy: number, scale: number): number {
  const limited = Math.max(vy / (1 + tick * fall.drag), tick * scale * gravity - (fall.maxSpeed ?? Infinity));
  return (limited - tick * scale * gravity) / (1 + tick * drag);
}

/** Each way in which a flight can go on for a tick. */
export function sequelsOf(profile: Profile, { vy, isHeld, late }: Flight): Flight[] {
  const { jump, fall } = profile;
  const next = (speed: number, scale: number, staysHeld = false): Flight => ({
    vy: afterGravity(profile, speed, scale),
    isHeld: staysHeld,
    late: Math.max(0, late - 1),
  });
  if (Math.abs(vy) < STILL)
    return [...new Set([1, jump.heldGravityScale, fall.gravityScale])].map((scale) => next(0, scale));
  if (vy < 0) return [next(vy, fall.gravityScale)];
  if (!isHeld || !isJumpVariable(profile)) return [next(vy, 1)];
  return [next(vy, jump.heldGravityScale, true), next(vy * jump.cut, 1)];
}

/** The swarms that are still to be moved, by their flight. */
export class Flights {
  private readonly waiting = new Map<string, [Flight, Swarm[]]>();

  add(flight: Flight, swarm: Swarm): void {
    const key = `${Math.round(flight.vy * 1e9)} ${flight.isHeld} ${flight.late}`;
    if (!this.waiting.get(key)?.[1].push(swarm)) this.waiting.set(key, [flight, [swarm]]);
  }

  /** The one that rises fastest, so that all that will come to share a flight has done so. */
  take(): [Flight, Swarm[]] | undefined {
    let first: [string, [Flight, Swarm[]]] | undefined;
    for (const entry of this.waiting) if (!first || entry[1][0].vy > first[1][0].vy) first = entry;
    if (!first) return undefined;
    const [key, [flight, swarms]] = first;
    this.waiting.delete(key);
    return [flight, joinedSwarms(swarms)];
  }
}
