import type { Profile } from '../sim/profile/profile.js';
import { failureOf } from './failure.js';
import type { Job, Outcome, Runner } from './job.js';

let last: { readonly figures: string; readonly profile: Profile } | undefined;

/** Each job arrives with its own copy of the profile, but a player's recorded jumps are kept by the profile's identity. */
function familiar(profile: Profile): Profile {
  const figures = JSON.stringify(profile);
  if (last?.figures !== figures) last = { figures, profile };
  return last.profile;
}

async function doTask(job: Job, onStage?: (stage: string) => void): Promise<Outcome> {
  switch (job.task) {
    case 'check':
      return (await import('./check-task.js')).checkTask({ ...job, onStage });
    case 'route':
      return (await import('./route-task.js')).routeTask(job);
    case 'playtest':
      return (await import('./playtest-task.js')).playtestTask(job);
    case 'playtest-runs':
      return (await import('./playtest-task.js')).runsTask(job);
  }
}

/** Does a job on this thread. It never rejects. */
export function doJob(job: Job, onStage?: (stage: string) => void): Promise<Outcome> {
  return doTask({ ...job, profile: familiar(job.profile) }, onStage).catch((error: unknown) =>
    failureOf(job.file, error),
  );
}

/** For one level, where starting a thread would cost more than the work. */
export const inlineRunner: Runner = { window: 1, run: doJob, close: () => Promise.resolve() };
