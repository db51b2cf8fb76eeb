import { availableParallelism } from 'node:os';
import { DEFAULT_LIMITS } from '../batch/check-levels.js';
import { inlineRunner } from '../batch/do-job.js';
import type { Job, Runner } from '../batch/job.js';
import type { Limits } from '../batch/thread-runner.js';
import { InputError } from '../level/input-error.js';
import type { BatchOptions, ThreadOptions } from './options.js';

export function limitsOf({ timeout, memory }: ThreadOptions): Limits {
  const given = `${process.env.NODE_OPTIONS} ${process.execArgv.join(' ')}`.matchAll(/--max.old.space.size=(\d+)/g);
  const nodesOwn = Number([...given].at(-1)?.[1]) || undefined;
  return { seconds: timeout ?? DEFAULT_LIMITS.seconds, megabytes: memory ?? nodesOwn ?? DEFAULT_LIMITS.megabytes };
}

export function threadsOf({ jobs }: ThreadOptions): number {
  return jobs ?? availableParallelism();
}

/** The queue if there is one, else threads; but one level with no limit asked for needs neither. */
export async function chooseRunner(
  options: BatchOptions,
  count: number | undefined,
  say: (message: string) => void,
): Promise<Runner> {
  const [threads, limits] = [threadsOf(options), limitsOf(options)];
  if (options.queue !== undefined) {
    if (options.memory !== undefined) throw new InputError('With --queue, give --memory to each foothold worker.');
    const { QueueRunner } = await import('../batch/queue-runner.js');
    return QueueRunner.open({ address: options.queue, seconds: limits.seconds, threads, say });
  }
  if (count === 1 && options.timeout === undefined && options.memory === undefined) return inlineRunner;
  const { ThreadRunner } = await import('../batch/thread-runner.js');
  return new ThreadRunner(Math.min(threads, count ?? threads), limits);
}

/** A level of fewer cells is mostly done in a second or two. */
const MANY_CELLS = 50_000;

export function mayBeSlow({ level: { grid }, effort }: Job): boolean {
  return effort === 'deep' || grid.cols * grid.rows >= MANY_CELLS;
}

/** A thread with no limits but Node's own, which leaves this one free to show progress. */
export async function spareThread(): Promise<Runner> {
  const [{ ThreadRunner }, v8] = [await import('../batch/thread-runner.js'), await import('node:v8')];
  return new ThreadRunner(1, {
    seconds: Infinity,
    megabytes: Math.round(v8.getHeapStatistics().heap_size_limit / 2 ** 20),
  });
}
