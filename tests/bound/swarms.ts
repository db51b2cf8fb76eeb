import { computeBound } from '../../src/bound/bound.js';
import { Flights } from '../../src/bound/fine/flights.js';
import { between, rangeOf } from '../../src/bound/fine/phase.js';
import type { Swarm } from '../../src/bound/fine/swarm.js';
import type { Level } from '../../src/level/level.js';
import type { ActorState } from '../../src/sim/actor/actor-state.js';
import type { Profile } from '../../src/sim/profile/profile.js';

const NEAR = 1e-5;

/** The fine bound of a level, and a test of whether a state is in one of its swarms, with both of its speeds. */
export function watchedSwarms(level: Level, profile: Profile) {
  const bySpeed = new Map<number, Swarm[]>();
  const { add } = Flights.prototype;
  Flights.prototype.add = function (flight, swarm) {
    const key = Math.round(flight.vy * 1e3);
    if (!bySpeed.get(key)?.push(swarm)) bySpeed.set(key, [swarm]);
    add.call(this, flight, swarm);
  };
  const coarse = computeBound(level, profile);
  const bound = coarse.refined();
  Flights.prototype.add = add;
  const holds = ({ x, y, vx, vy, climbing }: Readonly<ActorState>) =>
    climbing ||
    [-NEAR, NEAR].some((error) =>
      bySpeed.get(Math.round((vy + error) * 1e3))?.some(({ phase, left, right, bottom, top }) => {
        if (y < bottom - NEAR || y > top + NEAR || x < left - NEAR || x > right + NEAR) return false;
        const [least, most] = rangeOf(between(phase, x - NEAR, x + NEAR), 1);
        return vx >= least - NEAR && vx <= most + NEAR;
      }),
    );
  return bound === coarse ? undefined : { bound, holds };
}
