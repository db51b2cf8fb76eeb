import { parentPort } from 'node:worker_threads';
import { doJob } from './do-job.js';
import type { Job, Outcome } from './job.js';

export interface ThreadTask {
  readonly id: number;
  readonly job: Job;
}

export interface StageMessage {
  readonly id: number;
  readonly stage: string;
}

/** What each thread of the pool runs. It says when it begins, so that waiting in line counts against no time limit. */
export default function runTask({ id, job }: ThreadTask): Promise<Outcome> {
  const onStage = (stage: string) => parentPort?.postMessage({ id, stage } satisfies StageMessage);
  onStage(job.task === 'check' || job.task === 'route' ? 'looking for a route' : 'playing');
  return doJob(job, onStage);
}
