import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { World as PlanckWorld, Polygon } from 'planck';
import type { Input } from '../src/game/input.js';
import type { Level } from '../src/level/level.js';
import type { ActorState } from '../src/sim/actor/actor-state.js';
import { PROFILES } from '../src/sim/profile/built-in.js';
import type { Profile } from '../src/sim/profile/profile.js';
import { type Snapshot, World } from '../src/sim/world.js';
import { mash } from '../tests/support/sim-mash.js';
import { randomLevel } from '../tests/support/sim-terrain.js';

const OFF_ROPE_LIMIT = 1.5;
const ON_ROPE_LIMIT = 4;
const MEMORY_TICKS = 1_000_000;
const GROWTH_LIMIT_MB = 1;
const SEEDS = 24;
const TICKS = 1500;
const ROUNDS = 7;

interface Case {
  readonly name: string;
  readonly profile: Profile;
  readonly living: boolean;
  readonly limit: number;
  /** Picks the ticks of random play that are timed, by the state in which they begin. */
  readonly includes: (state: Readonly<ActorState>) => boolean;
}

/** Some ticks in a row, and the velocity that the body had after each. */
interface Stretch {
  readonly from: Snapshot;
  readonly inputs: Input[];
  readonly velocities: { x: number; y: number }[];
}

const offRope = (profile: Profile, living: boolean): Case => ({
  name: `${profile.name}, ${living ? 'moving' : 'still'} terrain`,
  profile,
  living,
  limit: OFF_ROPE_LIMIT,
  includes: ({ rope }) => !rope,
});

const onRope = (profile: Profile, wrapped: boolean): Case => ({
  name: `${profile.name}, ${wrapped ? 'rope wrapped' : 'on the rope'}`,
  profile,
  living: false,
  limit: ON_ROPE_LIMIT,
  includes: ({ rope }) => rope !== null && rope.pins.length > 1 === wrapped,
});

const CASES: readonly Case[] = [
  ...[PROFILES.basic, PROFILES.runner, PROFILES.climber, PROFILES.archer].flatMap((profile) => [
    offRope(profile, false),
    offRope(profile, true),
  ]),
  ...[PROFILES.archer, PROFILES['archer-rod']].flatMap((profile) => [onRope(profile, false), onRope(profile, true)]),
];

function stretchesOf(world: World, inputs: readonly Input[], { includes }: Case): Stretch[] {
  const stretches: Stretch[] = [];
  let current: Stretch | undefined;
  for (const input of inputs) {
    if (!includes(world.player.state) || world.player.state.dead > 0) current = undefined;
    else if (!current) {
      current = { from: world.snapshot(), inputs: [], velocities: [] };
      stretches.push(current);
    }
    world.step(input);
    current?.inputs.push(input);
    current?.velocities.push({ x: world.player.state.vx, y: world.player.state.vy });
  }
  return stretches;
}

/** The yardstick: planck alone, with the same body sent over the same solids. They all stand still. */
function barePlayer({ geometry, player }: World): (stretch: Stretch) => void {
  const { profile } = player;
  const world = new PlanckWorld({ gravity: { x: 0, y: -profile.gravity }, allowSleep: false });
  const polygonOf = (xs: readonly number[], ys: readonly number[]) =>
    new Polygon(xs.map((x, i) => ({ x, y: ys[i] as number })));
  const ground = world.createBody();
  for (const { role, xs, ys } of geometry.colliders) if (role === 'solid') ground.createFixture(polygonOf(xs, ys));
  const body = world.createDynamicBody({ fixedRotation: true });
  body.createFixture(polygonOf(player.compiled.hull.xs, player.compiled.hull.ys), { friction: profile.body.friction });
  return ({ from, velocities }) => {
    body.setPosition(from.actors[0] as ActorState);
    for (const velocity of velocities) {
      body.setLinearVelocity(velocity);
      world.step(profile.tick, profile.solver.velocityIterations, profile.solver.positionIterations);
    }
  };
}

function millisecondsOf(work: () => void): number {
  const began = performance.now();
  work();
  return performance.now() - began;
}

/** Microseconds for a tick and for a bare step. Rounds alternate and the best counts, as noise only adds time. */
function timeCase(timed: Case): { tick: number; bare: number } {
  const runs = Array.from({ length: SEEDS }, (_, seed) => {
    const world = new World(randomLevel(seed, timed.living), timed.profile);
    const playBare = barePlayer(world);
    return { world, playBare, stretches: stretchesOf(world, mash(seed, timed.profile, TICKS), timed) };
  });
  const playFull = (world: World, { from, inputs }: Stretch): void => {
    world.restore(from);
    for (const input of inputs) world.step(input);
  };
  let [full, bare] = [Infinity, Infinity];
  for (let round = 0; round < ROUNDS; round++) {
    const fullTime = millisecondsOf(() => {
      for (const { world, stretches } of runs) for (const stretch of stretches) playFull(world, stretch);
    });
    const bareTime = millisecondsOf(() => {
      for (const { playBare, stretches } of runs) stretches.forEach(playBare);
    });
    [full, bare] = [Math.min(full, fullTime), Math.min(bare, bareTime)];
  }
  const ticks = runs.flatMap((each) => each.stretches).reduce((sum, { inputs }) => sum + inputs.length, 0);
  return { tick: (1000 * full) / ticks, bare: (1000 * bare) / ticks };
}

/** Megabytes by which the heap grows over a million ticks, once play has been everywhere for a while. */
function heapGrowth(level: Level, profile: Profile): number {
  setFlagsFromString('--expose-gc');
  const collectGarbage = runInNewContext('gc') as () => void;
  const world = new World(level, profile);
  const inputs = mash(0, profile, 50_000);
  const heapAfter = (ticks: number): number => {
    for (let tick = 0; tick < ticks; tick++) world.step(inputs[tick % inputs.length]);
    collectGarbage();
    return process.memoryUsage().heapUsed / 2 ** 20;
  };
  const before = heapAfter(MEMORY_TICKS / 10);
  return heapAfter(MEMORY_TICKS) - before;
}

/** Times a tick of the full controller against a bare planck step, and watches memory. True if all is in its limit. */
export async function run(): Promise<boolean> {
  const verdict = (ok: boolean): string => (ok ? 'ok' : 'OVER');
  let allOk = true;
  console.log(`${'A tick of random play'.padEnd(30)} tick µs  bare µs   ratio  limit`);
  for (const timed of CASES) {
    const { tick, bare } = timeCase(timed);
    const ok = tick / bare <= timed.limit;
    const figures = [tick, bare, tick / bare].map((figure) => figure.toFixed(2).padStart(8)).join(' ');
    console.log(`${timed.name.padEnd(29)} ${figures} ${String(timed.limit).padStart(5)}  ${verdict(ok)}`);
    allOk &&= ok;
  }
  const growth = heapGrowth(randomLevel(2, true), PROFILES.archer);
  const isFlat = growth <= GROWTH_LIMIT_MB;
  console.log(`Heap growth in a million ticks: ${growth.toFixed(2)} MB, limit ${GROWTH_LIMIT_MB}  ${verdict(isFlat)}`);
  return allOk && isFlat;
}
