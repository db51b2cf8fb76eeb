import { keptOf, steeringLimit, topSpeed } from '../sim/abilities/run.js';
import { Can, type CompiledProfile } from '../sim/actor/compiled-profile.js';
import { distancesAt, type RisingTable } from './rising-table.js';

const LONGEST = 240;
/** A speed within this share of what steering keeps up is taken to be that. */
const SETTLED = 1.004;

/** The most that a body can move sideways in each tick of a flight. It never grows with the flight's age. */
export class SpeedLimit {
  /** Seconds from which on the speed is constant. */
  readonly settlesAt: number;
  readonly firstSpeed: number;
  readonly lastSpeed: number;
  /** What it gains on a body at its last speed, after each tick. */
  private readonly gains: RisingTable;
  private readonly distances: RisingTable;

  constructor(
    speeds: readonly number[],
    private readonly tick: number,
    /** Tells the speed limits of one body apart. */
    readonly rank: number,
  ) {
    this.distances = distancesAt(speeds, tick);
    this.settlesAt = (speeds.length - 1) * tick;
    this.firstSpeed = speeds[0] as number;
    this.lastSpeed = speeds.at(-1) as number;
    this.gains = distancesAt(
      speeds.map((speed) => speed - this.lastSpeed),
      tick,
    );
  }

  /** How far it gets in so many seconds, once it is `age` seconds old. */
  distance(age: number, seconds: number): number {
    if (age >= this.settlesAt) return seconds * this.lastSpeed;
    return this.distances.at((age + seconds) / this.tick) - this.distances.at(age / this.tick);
  }

  /** All that it has yet to gain on a body at its last speed. */
  surplus(age: number): number {
    return this.gains.last - this.gains.at(age / this.tick);
  }

  ageWithSurplus(surplus: number): number {
    return this.gains.placeOf(this.gains.last - surplus) * this.tick;
  }
}

export interface SpeedLimits {
  /** What steering keeps up in the air. Every other speed limit is at least this. */
  readonly steady: SpeedLimit;
  /** From the ground, with any speed that can be brought there. */
  readonly ground: SpeedLimit;
  readonly dash: SpeedLimit;
  readonly wall: SpeedLimit;
  /** The speed that nothing exceeds. */
  readonly fastest: number;
}

/** `carried` is the speed that moving things can give, and `initial` the speed of the state that is flooded from. */
export function speedLimitsOf(
  { profile, ticks }: CompiledProfile,
  abilities: number,
  carried: number,
  initial: number,
): SpeedLimits {
  const { tick, run } = profile;
  const damping = 1 / (1 + tick * profile.drag);
  const sprints = (abilities & Can.sprint) !== 0;
  const target = topSpeed(profile, false, sprints);
  const braking = steeringLimit(profile, false, true) * tick;
  const dash = abilities & Can.dash ? profile.dash.speed : 0;
  const push = abilities & Can.wallJump ? profile.wallJump.push : 0;
  const lock = abilities & Can.wallJump ? ticks.steerLock : 0;
  const recovery = dash > 0 ? ticks.dashRecovery : 0;
  const kept = run.airControl > 0 ? (run.airControl * target * damping) / (1 - (1 - run.airControl) * damping) : 0;
  const steadySpeed = damping === 1 && !run.coast && run.airControl === 1 ? kept : kept * SETTLED;

  const steered = (before: number, control: number): number => {
    const speed = Math.max(Math.min(before, target), before * keptOf(profile, false));
    const next = speed + Math.max(control * (target - speed), -braking);
    return damping * (run.coast ? Math.max(speed, next) : next);
  };
  const speedLimitFrom = (first: number, rank: number): SpeedLimit => {
    const speeds = [Math.max(first, steadySpeed)];
    for (let age = 0, speed = speeds[0] as number; age < LONGEST; age++) {
      const recovering = age <= recovery && dash > 0 ? steered(speed, profile.dash.recoveryControl) : 0;
      speed = Math.max(steered(speed, run.airControl), recovering, age < lock ? speed * damping : 0, steadySpeed);
      speeds.push(speed);
    }
    for (let age = LONGEST - 1; age >= 0; age--) speeds[age] = Math.max(...speeds.slice(age, age + 2));
    while (speeds.length > 1 && speeds.at(-1) === speeds.at(-2)) speeds.pop();
    return new SpeedLimit(speeds, tick, rank);
  };

  const running = Math.max(topSpeed(profile, true, sprints), target);
  const climbing = abilities & Can.climb ? Math.min(profile.climb.speed, run.speed) : 0;
  const onGround = Math.max(running * damping, climbing, dash, push, carried, initial);
  return {
    steady: new SpeedLimit([steadySpeed], tick, 3),
    ground: speedLimitFrom(onGround, 0),
    dash: speedLimitFrom(Math.min(dash, profile.dash.endSpeed ?? dash), 1),
    wall: speedLimitFrom(push, 2),
    fastest: Math.max(onGround, Math.max(running, dash, push) + carried, steadySpeed),
  };
}
