import { steeringLimit, topSpeed } from '../sim/abilities/run.js';
import type { ActorState } from '../sim/actor/actor-state.js';
import { Can } from '../sim/actor/compiled-profile.js';
import type { ConfigSpace } from './config-space.js';
import { distancesAt, type RisingTable } from './rising-table.js';
import { ruleOf } from './rules.js';

const LONGEST = 600;
/** Within this share of the top speed, a longer run-up is not worth counting. */
const FULL_SPEED = 0.995;
/** What planck can push a body back without slowing it. */
const SLIP = 0.05;

/** Speed takes room to build up, so near a wall at the level's side no body is fast in moving away from it. */
export class Runway {
  /** The distance run after each tick, from the least speed that needs no room. */
  private readonly distances: RisingTable;

  constructor(
    speeds: readonly number[],
    private readonly tick: number,
    private readonly leftWall: number,
    private readonly rightWall: number,
  ) {
    this.distances = distancesAt(speeds, tick);
  }

  /** The farthest that a body which is at `x` or short of it gets in so many seconds. */
  reach(x: number, side: -1 | 1, seconds: number): number {
    const { distances } = this;
    const run = side > 0 ? x - this.leftWall : this.rightWall - x;
    if (run >= distances.last) return Infinity;
    // A body that sped up in other steps than these can be a tick ahead.
    const ticks = distances.placeOf(run) + 1;
    const end = ticks + seconds / this.tick;
    return end >= distances.length - 1 ? Infinity : distances.at(end) - distances.at(ticks);
  }
}

/** Whether speed comes from steering alone, and is never kept in a tick that does not cover the ground for it. */
function needsRoom({ model, powers, present }: ConfigSpace): boolean {
  if (powers.abilities & (Can.dash | Can.wallJump) || model.hasSlants || model.carried > 0) return false;
  if (present.some(({ collider }) => (collider.role === 'sensor' ? ruleOf(collider.thing).leadsTo : collider.moves)))
    return false;
  const tops = [...new Set(present.flatMap(({ collider }) => (collider.role === 'sensor' ? [] : [collider.maxY])))];
  const step = model.profile.ground.stepHeight + SLIP;
  return tops.sort((a, b) => a - b).every((top, i) => top - (tops[i - 1] ?? -Infinity) > step);
}

function speedsOf({ model, powers, present }: ConfigSpace): number[] {
  const { profile } = model;
  const { tick, run, climb, drag } = profile;
  const steered = (speed: number, grounded: boolean): number => {
    const missing = topSpeed(profile, grounded, (powers.abilities & Can.sprint) !== 0) - speed;
    const change = (grounded ? run.control : run.airControl) * missing;
    // In the tick of a turn, the limit on braking may apply.
    const limit = Math.max(
      steeringLimit(profile, grounded, false),
      speed > 0 ? 0 : steeringLimit(profile, grounded, true),
    );
    return speed + Math.max(0, Math.min(change, limit * tick));
  };
  const next = (speed: number) => Math.max(steered(speed, true), steered(speed, false)) / (1 + tick * drag);
  const climbs = powers.abilities & Can.climb && present.some(({ collider }) => collider.kind.isClimbed);
  const speeds = [Math.max(next(0), climbs ? Math.min(climb.speed, run.speed) : 0)];
  for (let speed = speeds[0] as number; speed < FULL_SPEED * powers.speedLimits.fastest && speeds.length < LONGEST; ) {
    speed = Math.max(speed, next(speed));
    speeds.push(speed);
  }
  return speeds;
}

const runways = new WeakMap<ConfigSpace, Runway | undefined>();

function createRunway(space: ConfigSpace): Runway | undefined {
  const { level, profile, compiled } = space.model;
  const { edges, grid } = level;
  if (!needsRoom(space)) return undefined;
  const left = edges.left === 'wall' ? grid.x + compiled.hull.maxX - SLIP : -Infinity;
  const right = edges.right === 'wall' ? grid.x + grid.cols - compiled.hull.maxX + SLIP : Infinity;
  const speeds = speedsOf(space);
  return speeds.length > 2 ? new Runway(speeds, profile.tick, left, right) : undefined;
}

/** There is none if speed can be had without a run-up, or if the body that is flooded from has come by some. */
export function runwayOf(space: ConfigSpace, body: Readonly<ActorState> | undefined): Runway | undefined {
  if (!runways.has(space)) runways.set(space, createRunway(space));
  const runway = runways.get(space);
  if (!runway || !body) return runway;
  const { tick } = space.model.profile;
  return Math.abs(body.vx) * tick <= runway.reach(body.x, body.vx > 0 ? 1 : -1, tick) ? runway : undefined;
}
