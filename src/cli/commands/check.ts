import { failureOf } from '../../batch/failure.js';
import type { Status } from '../../batch/job.js';
import { InputError } from '../../level/input-error.js';
import { SUMMARY_FIGURES } from '../../report/summary.js';
import type { CheckFlags } from '../options.js';
import { type LevelCommand, pagePlace, runLevels } from '../run-levels.js';

function commandFor(options: CheckFlags): LevelCommand {
  const { effort, fixes, abilities, unneeded, failOn, junit, github } = options;
  const itemised = junit !== undefined || github;
  return {
    jobOf: (common, { demands }) => ({
      ...common,
      task: 'check',
      effort,
      fixes,
      abilities,
      unneeded,
      failOn,
      ...demands,
      itemised,
    }),
    wholeProjects: true,
    placeOf: pagePlace,
    hasPages: true,
    figures: SUMMARY_FIGURES,
  };
}

export async function check(levels: readonly string[], options: CheckFlags): Promise<Status> {
  const command = commandFor(options);
  if (options.watch) return (await import('./check-watch.js')).watchLevels(levels, options, command);
  return runLevels(levels, options, command).catch(async (error) => {
    // What ends the whole run, such as a bad profile, has a place too.
    if (options.github && error instanceof InputError && error.place.line)
      (await import('../annotate.js')).annotate([failureOf('', error).summary]);
    throw error;
  });
}
