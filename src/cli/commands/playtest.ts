import type { Status } from '../../batch/job.js';
import { playInSlices } from '../../batch/playtest-slices.js';
import { PLAYTEST_FIGURES } from '../../report/playtest-json.js';
import { type PlaytestOptions, personaOf } from '../playtest-options.js';
import { pagePlace, runLevels } from '../run-levels.js';

/** A thread is worth starting for about this many runs. */
const RUNS_PER_THREAD = 25;

export async function playtest(levels: readonly string[], options: PlaytestOptions): Promise<Status> {
  const { runs, seed, effort, minWins = 0, save: saved = [] } = options;
  const persona = await personaOf(options);
  return runLevels(levels, options, {
    jobOf: (common) => ({ ...common, task: 'playtest', persona, runs, seed, effort, saved, leastWins: minWins / 100 }),
    placeOf: pagePlace,
    wholeProjects: true,
    hasPages: true,
    figures: PLAYTEST_FIGURES,
    parts: {
      count: runs,
      threads: Math.ceil(runs / RUNS_PER_THREAD),
      run: (job, runner, advance) => (job.task === 'playtest' ? playInSlices(job, runner, advance) : runner.run(job)),
    },
  });
}
