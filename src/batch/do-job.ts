import type { Profile } from '../sim/profile/profile.js';
import { failureOf } from './failure.js';
import type { Job, Outcome } from './job.js';

let last: { readonly figures: string; readonly profile: Profile } | undefined;

/** Each job arrives with its own copy of the profile, but a player's recorded jumps are kept by the profile's identity. */
function familiar(profile: Profile): Profile {
  const figures = JSON.stringify(profile);
  if (last?.figures !== figures) last = { figures, profile };
  return last.profile;
}

type Task = (onStage?: (stage: string) => void) => Outcome;

/** Loads the code for a job, and gives what does it. */
async function taskOf(job: Job): Promise<Task> {
  switch (job.task) {
    case 'check': {
      const { checkTask } = await import('./check-task.js');
      return (onStage) => checkTask({ ...job, onStage });
    }
    case 'route':
      return (await import('./route-task.js')).routeTask.bind(null, job);
    case 'playtest':
      return (await import('./playtest-task.js')).playtestTask.bind(null, job);
    case 'playtest-runs':
      return (await import('./playtest-task.js')).runsTask.bind(null, job);
  }
}

/** Does a job on this thread. It never rejects. */
export async function doJob(job: Job, onStage?: (stage: string) => void, onLoaded?: () => void): Promise<Outcome> {
  try {
    const task = await taskOf({ ...job, profile: familiar(job.profile) });
    onLoaded?.();
    return task(onStage);
  } catch (error) {
    return failureOf(job.file, error);
  }
}
