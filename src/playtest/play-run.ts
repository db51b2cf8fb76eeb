import { type HeldInput, record } from '../game/input.js';
import type { Cell, Point } from '../level/level.js';
import type { Snapshot, World } from '../sim/world.js';
import type { Attempt } from './attempts.js';
import type { PlanCache } from './plan-cache.js';
import { Playtester } from './playtester.js';
import type { RunSummary } from './result.js';

/** All that is counted of one run, as plain data. */
export interface RunRecord extends RunSummary {
  readonly hasRoute: boolean;
  readonly diedAt: readonly Cell[];
  /** Each cell that the feet were in, once, as row × cols + col. */
  readonly visited: readonly number[];
  readonly attempts: readonly Attempt[];
}

export interface PlayedRun {
  readonly record: RunRecord;
  readonly inputs: readonly HeldInput[];
  /** The goal that it touched, if it did. */
  readonly goal: number | undefined;
  /** The body's centre when it was last alive. */
  readonly last: Point;
}

/** Plays one run in a world, which is first put back to `start`. */
export function playRun(plans: PlanCache, world: World, start: Snapshot, run: number): PlayedRun {
  world.restore(start);
  const { state } = world.player;
  const { grid, things } = world.level;
  const bot = new Playtester(plans, world.player, run);
  const inputs: HeldInput[] = [];
  const visited = new Set<number>();
  let last: Point = [state.x, state.y];
  for (let input = bot.steer(); bot.status === 'playing'; input = bot.steer()) {
    visited.add(bot.cell[1] * grid.cols + bot.cell[0]);
    record(inputs, input);
    world.step(input);
    if (state.deaths === bot.deaths.length || state.dead > 0) last = [state.x, state.y];
  }
  const counted: RunRecord = {
    run,
    outcome: bot.status,
    ticks: world.tick,
    deaths: bot.deaths.length,
    collected: world.geometry.state.collected.length,
    end: bot.cell,
    hasRoute: plans.guideFor(run).reachesGoal,
    diedAt: bot.deaths,
    visited: [...visited],
    attempts: bot.attempts.all,
  };
  const goal = bot.status === 'won' ? state.inside.find((thing) => things[thing]?.kind === 'goal') : undefined;
  return { record: counted, inputs, goal, last };
}
