// What the bound costs: on the Mario originals, and as a level grows.
import { marioLevels } from '../corpus/support/real-levels.js';
import { computeBound } from '../src/bound/bound.js';
import type { Level } from '../src/level/level.js';
import { PROFILES } from '../src/sim/profile/built-in.js';
import { floorOf } from './support/floor.js';
import { atMost, fastestOf, median } from './support/timing.js';

const ROUNDS = 5;

/** A copy shares nothing that was worked out for the level before. */
const timeOf = (level: Level, rounds = ROUNDS) => fastestOf(rounds, () => computeBound({ ...level }, PROFILES.runner));

/** A level over and over, side by side. */
function repeated(level: Level, cols: number): Level {
  const times = Math.ceil(cols / level.grid.cols);
  const things = Array.from({ length: times }, (_, i) =>
    level.things.flatMap((thing) => {
      if (!thing.box || thing.path) return [];
      const [x, y, width, height] = thing.box;
      return [{ ...thing, box: [x + i * level.grid.cols, y, width, height] as const }];
    }),
  );
  return { ...level, grid: { ...level.grid, cols: times * level.grid.cols }, things: things.flat() };
}

export async function run(): Promise<boolean> {
  const terrains = marioLevels('mario-ai/original', { withoutEnemies: true });
  const floors = marioLevels('mario-ai/original').map(
    (level, i) => timeOf(level) / floorOf(terrains[i] as Level, PROFILES.runner),
  );
  const [short, long] = [1000, 10_000].map((cols) => repeated(terrains[0] as Level, cols)) as [Level, Level];
  const growth = timeOf(long, 3) / long.grid.cols / (timeOf(short) / short.grid.cols);
  const bound = computeBound(long, PROFILES.runner);
  const isWhole = !bound.looseness && bound.mayTouch(long.things.findLastIndex(({ kind }) => kind === 'goal'));
  if (!isWhole) console.log('MISSED the flood of the long level did not run to its end');
  console.log(`       the dearest Mario original: ${Math.max(...floors).toFixed(1)} floors`);
  return [
    isWhole,
    atMost('the bound of a Mario original, median', median(floors), 15, 'floors'),
    atMost('time per column, 10,000 columns against 1,000', growth, 2, 'times'),
    atMost('memory in use after 10,000 columns', process.memoryUsage.rss() / 2 ** 20, 1024, 'MB'),
  ].every(Boolean);
}
