// What bots cost a game on the map of planpathplat: garbage, a goal that moves, and a crowd of chasers.
import { PerformanceObserver } from 'node:perf_hooks';
import PF from 'pathfinding';
import { planpathplat } from '../corpus/support/real-levels.js';
import { Bot, type Plan, PlanMap, type Vec } from '../src/agents/index.js';
import { type Input, NO_INPUT } from '../src/game/input.js';
import { TileMap } from '../src/level/tile-map.js';
import type { Foothold } from '../src/planner/ground/foothold.js';

import { World } from '../src/sim/world.js';
import { planpathplatProfile } from '../tests/agents/planpathplat-profile.js';
import { Jumper } from '../tests/agents/trips.js';
import { Random } from '../tests/support/random.js';
import { atMost, fastestOf, median } from './support/timing.js';

const QUERIES = 1_000_000;
const GOALS = 40;
const CHASERS = 1000;
const TICKS = { warming: 600, measured: 1200 };
/** The target is put somewhere else this often, so that the crowd is always on its way and never just stands on it. */
const TICKS_PER_PLACE = 120;

async function bytesPerQuery(plan: Plan, places: readonly Vec[]): Promise<number> {
  let found = 0;
  const ask = (): void => {
    for (let i = 0; i < QUERIES; i++) if (plan.stepAt(places[i % places.length] as Vec)) found++;
  };
  let collections = 0;
  const observer = new PerformanceObserver((list) => {
    collections += list.getEntries().length;
  });
  const pause = () => new Promise((resolve) => setTimeout(resolve, 20));
  observer.observe({ entryTypes: ['gc'] });
  let least = Infinity;
  for (let round = 0; round < 6; round++) {
    await pause();
    collections = 0;
    const before = process.memoryUsage().heapUsed;
    ask();
    const grown = process.memoryUsage().heapUsed - before;
    await pause();
    // A collection would hide garbage.
    if (collections === 0) least = Math.min(least, grown);
  }
  observer.disconnect();
  return found > QUERIES ? Math.round((100 * least) / QUERIES) / 100 : Infinity;
}

/** Each goal is new to the map, and its plan is for every foothold. The query's copy of its grid is not counted. */
function goalMovesPerQuery(map: PlanMap, places: readonly Vec[]): number {
  const { grid } = map.level;
  const tiles = new TileMap(map.level);
  const cells = Array.from({ length: grid.rows }, (_, row) =>
    Array.from({ length: grid.cols }, (_, col) => Number(tiles.any('solid', col, row))),
  );
  const finder = new PF.AStarFinder();
  const ratios = Array.from({ length: Math.floor(places.length / GOALS) }, (_, round) => {
    const grids = Array.from({ length: GOALS }, () => new PF.Grid(cells));
    const queries = fastestOf(1, () => {
      for (const each of grids) finder.findPath(0, 0, grid.cols - 1, grid.rows - 2, each);
    });
    const moves = fastestOf(1, () => {
      for (const goal of places.slice(round * GOALS, (round + 1) * GOALS)) map.addPlan(goal);
    });
    return moves / queries;
  });
  return median(ratios);
}

function steeringPerPhysics(map: PlanMap, grounds: readonly Foothold[]): number {
  const random = new Random(1);
  const world = new World(map.level, map.profile);
  const bots = Array.from({ length: CHASERS }, () => {
    const { x, y } = random.pick(grounds);
    const bot = new Bot(world.addActor(map.profile, { at: [x, y], interacts: false }), map);
    bot.chase(world.player);
    return bot;
  });
  const jumper = new Jumper(world.player, 1);
  const inputs: Readonly<Input>[] = world.actors.map(() => NO_INPUT);
  const ratios: number[] = [];
  const frames: number[] = [];
  let [steering, physics, moving] = [0, 0, 0];
  for (let tick = 1; tick <= TICKS.warming + TICKS.measured; tick++) {
    inputs[0] = jumper.next();
    const began = performance.now();
    for (let i = 0; i < CHASERS; i++) inputs[i + 1] = (bots[i] as Bot).update();
    const steered = performance.now();
    world.step(inputs);
    steering += steered - began;
    physics += performance.now() - steered;
    if (tick % TICKS_PER_PLACE > 0) continue;
    if (tick > TICKS.warming) {
      ratios.push(steering / physics);
      frames.push(steering / TICKS_PER_PLACE);
      moving += bots.filter((bot) => bot.status === 'moving').length;
    }
    [steering, physics] = [0, 0];
    const { x, y } = random.pick(grounds);
    Object.assign(world.player.state, { x, y: y + map.profile.body.height / 2 + 0.01, support: -1 });
  }
  console.log(`${Math.round((100 * moving) / ratios.length / CHASERS)}% of the chasers were on the move`);
  console.log(`Planning and steering them all took ${median(frames).toFixed(2)} ms a frame`);
  return median(ratios);
}

export async function run(): Promise<boolean> {
  const map = new PlanMap(planpathplat(), planpathplatProfile(1, 2)).build();
  const { all } = map.graph.planning.footholds;
  const grounds = all.filter(({ platform }) => platform.kind === 'flat');
  const places = all.map(({ x, y }) => ({ x, y }));
  const moves = goalMovesPerQuery(map, places);
  const bytes = await bytesPerQuery(map.addPlan(places[0] as Vec) as Plan, places);
  const crowd = steeringPerPhysics(map, grounds);
  return [
    atMost('asking for the next action', bytes, 0, 'bytes'),
    atMost('moving the goal', moves, 1, 'A* queries across the map'),
    atMost(`planning and steering ${CHASERS} chasers`, crowd, 0.5, 'of the physics'),
  ].every(Boolean);
}
