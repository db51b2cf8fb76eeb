import type { Status } from '../../batch/job.js';
import { SUMMARY_FIGURES } from '../../report/summary.js';
import type { CheckFlags } from '../options.js';
import { type LevelCommand, runLevels } from '../run-levels.js';
import { ciListings } from './check-listings.js';

function commandFor(options: CheckFlags): LevelCommand {
  const { effort, fixes, abilities, failOn, junit, github } = options;
  const itemised = junit !== undefined || github;
  return {
    jobOf: (common, { demands }) => ({
      ...common,
      task: 'check',
      effort,
      fixes,
      abilities,
      failOn,
      ...demands,
      itemised,
    }),
    wholeProjects: true,
    placeOf: (root, folder, isOnly) => ({ root, folder, main: isOnly ? 'index.html' : `${folder}/index.html` }),
    hasPages: true,
    figures: SUMMARY_FIGURES,
    listings: ciListings(options),
  };
}

export async function check(levels: readonly string[], options: CheckFlags): Promise<Status> {
  if (!options.watch) return runLevels(levels, options, commandFor(options));
  return (await import('./check-watch.js')).watchLevels(levels, options, () => commandFor(options));
}
