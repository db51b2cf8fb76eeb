// Routes for people: on the Mario originals, and on levels that were not used to tune the searches.
import { marioLevels } from '../corpus/support/real-levels.js';
import { checkRoute } from '../src/analysis/check-route.js';
import { bestGoalOf } from '../src/analysis/result.js';
import type { Level } from '../src/level/level.js';
import { PROFILES } from '../src/sim/profile/built-in.js';
import type { Profile } from '../src/sim/profile/profile.js';
import { passableLevel } from '../tests/planner/passable-level.js';
import { FIRST_SEED } from './support/seeds.js';
import { atMost, median } from './support/timing.js';

/** For each level that can be won, a person's ticks against the fastest route's. Infinity where there is no such route. */
function ratiosOf(name: string, levels: readonly Level[], profile: Profile): number[] {
  const ratios = levels.flatMap((level) => {
    const fastest = bestGoalOf(checkRoute(level, profile, { effort: 'quick' }));
    const human = fastest && checkRoute(level, profile, { human: true }).human;
    return fastest ? [human?.found ? human.route.ticks / fastest.route.ticks : Infinity] : [];
  });
  const won = ratios.filter(Number.isFinite);
  console.log(
    `${name}: ${won.length} of ${ratios.length}, median ${median(won).toFixed(2)}, worst ${Math.max(...won).toFixed(2)}`,
  );
  return ratios;
}

export async function run(): Promise<boolean> {
  const { runner, archer, climber } = PROFILES;
  const originals = ratiosOf('Mario originals', marioLevels('mario-ai/original', { withoutEnemies: true }), runner);
  const generated = ['ge', 'hopper', 'notch', 'ore', 'patternOccur'].flatMap((folder) =>
    marioLevels(`mario-ai/${folder}`).slice(-3),
  );
  ratiosOf('Generated Mario levels, among enemies', generated, runner);
  for (const profile of [archer, PROFILES['archer-rod'], climber]) {
    const levels = Array.from({ length: 8 }, (_, at) => passableLevel(FIRST_SEED + 500 + at, profile).level);
    ratiosOf(`Passable by ${profile.name}`, levels, profile);
  }
  return atMost("a person's route on the Mario originals, worst", Math.max(...originals), 1.3, 'of the fastest');
}
