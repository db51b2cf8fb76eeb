// The tail of routes on the generated Mario levels, on their terrain, in floors. Nothing about a level is warm.
import { GENERATORS, marioLevels } from '../corpus/support/real-levels.js';
import type { Level } from '../src/level/level.js';
import { planRoute } from '../src/planner/plan-route.js';
import { PROFILES } from '../src/sim/profile/built-in.js';
import { floorOf } from './support/floor.js';
import { GENERATED_TICKS } from './support/pinned-ticks.js';
import { atMost, median, medianOf, percentile } from './support/timing.js';

const ROUNDS = 3;

export async function run(): Promise<boolean> {
  const { runner } = PROFILES;
  const won = GENERATORS.flatMap((folder) =>
    marioLevels(`mario-ai/${folder}`, { withoutEnemies: true }).flatMap((level, at) => {
      const ticks = GENERATED_TICKS[folder]?.[at];
      return ticks ? [{ name: `${folder}/${level.name}`, level, ticks }] : [];
    }),
  );
  for (const { level } of won) planRoute(level, runner);
  const timed = won.map(({ name, level, ticks }) => {
    const copies = Array.from({ length: ROUNDS }, () => structuredClone(level));
    return {
      name,
      floors: medianOf(ROUNDS, () => planRoute(copies.pop() as Level, runner)) / floorOf(level, runner, ticks),
    };
  });
  const floors = timed.map((one) => one.floors);
  const worst = timed.sort((one, other) => other.floors - one.floors).slice(0, 10);
  console.log(
    `       median ${median(floors).toFixed(1)}; worst: ${worst.map((one) => `${one.name} ${one.floors.toFixed(0)}`).join(', ')}`,
  );
  return atMost(
    `a route on ${won.length} generated Mario levels, 95th percentile`,
    percentile(floors, 0.95),
    10,
    'floors',
  );
}
