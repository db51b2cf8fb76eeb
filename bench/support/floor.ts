import { World as PlanckWorld, Polygon } from 'planck';
import type { Level } from '../../src/level/level.js';
import { planRoute } from '../../src/planner/plan-route.js';
import type { Profile } from '../../src/sim/profile/profile.js';
import { World } from '../../src/sim/world.js';
import { PINNED_TICKS } from './pinned-ticks.js';
import { medianOf } from './timing.js';

/** The bare box knows no ledges or movers, so it is put back on the route this often. */
const TICKS_BETWEEN_RESETS = 32;
const ROUNDS = 9;

interface Sample {
  readonly position: { x: number; y: number };
  readonly velocity: { x: number; y: number };
}

function samplesOfRoute(level: Level, profile: Profile): Sample[] {
  const found = planRoute(level, profile);
  if (found.status !== 'found') throw new Error(`${level.name} has no route to measure a floor along.`);
  const world = new World(level, profile);
  const { state } = world.player;
  return found.route.inputs.flatMap((held) =>
    Array.from({ length: held.ticks }, () => {
      const position = { x: state.x, y: state.y };
      world.step(held);
      return { position, velocity: { x: state.vx, y: state.vy } };
    }),
  );
}

/**
 * The yardstick, in milliseconds: bare planck stepping the player's box along a route, over the level's solids as one
 * static body, for the ticks pinned for that level. Building the world is not counted.
 */
export function floorOf(level: Level, profile: Profile, ticks = PINNED_TICKS[level.name]): number {
  if (ticks === undefined) throw new Error(`No ticks are pinned for ${level.name}.`);
  const samples = samplesOfRoute(level, profile);
  const { geometry, player } = new World(level, profile);
  const polygonOf = ({ xs, ys }: { xs: readonly number[]; ys: readonly number[] }) =>
    new Polygon(xs.map((x, i) => ({ x, y: ys[i] as number })));
  const world = new PlanckWorld({ gravity: { x: 0, y: -profile.gravity }, allowSleep: false });
  const ground = world.createBody();
  for (const collider of geometry.colliders) if (collider.role === 'solid') ground.createFixture(polygonOf(collider));
  const body = world.createDynamicBody({ fixedRotation: true });
  body.createFixture(polygonOf(player.compiled.hull), { friction: profile.body.friction });
  return medianOf(ROUNDS, () => {
    for (let tick = 0; tick < ticks; tick++) {
      const { position, velocity } = samples[tick % samples.length] as Sample;
      if (tick % TICKS_BETWEEN_RESETS === 0) body.setPosition(position);
      body.setLinearVelocity(velocity);
      world.step(profile.tick, profile.solver.velocityIterations, profile.solver.positionIterations);
    }
  });
}
