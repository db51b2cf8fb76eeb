import type { Status } from '../../batch/job.js';
import { SUMMARY_FIGURES } from '../../report/summary.js';
import type { CheckOptions } from '../options.js';
import { replayPlace, runLevels } from '../run-levels.js';

export function route(levels: readonly string[], options: CheckOptions): Promise<Status> {
  return runLevels(levels, options, {
    jobOf: (common) => ({ ...common, task: 'route', effort: options.effort, human: options.human }),
    placeOf: replayPlace,
    hasPages: false,
    figures: SUMMARY_FIGURES,
  });
}
