import { availableParallelism } from 'node:os';
import { getHeapStatistics, setFlagsFromString } from 'node:v8';
import { DEFAULT_LIMITS } from '../batch/check-levels.js';
import { doJob } from '../batch/do-job.js';
import type { Job, Runner } from '../batch/job.js';
import type { Limits } from '../batch/thread-runner.js';
import { InputError } from '../level/input-error.js';
import type { BatchOptions, ThreadOptions } from './options.js';

/** By then the threads have their code. */
const LOADING_MILLISECONDS = 250;

const V8_FLAGS = [
  // A fifth of a short command would go on compiling inlined and unrolled code that runs no faster.
  '--max-inlined-bytecode-size-cumulative=200',
  '--no-turbo-loop-peeling',
  // One long search would have all later nodes made in the old heap, where the dead keep the young alive.
  '--no-allocation-site-pretenuring',
];

/** V8 refuses compiled code that was kept under other flags, so this comes once the code is loaded. */
const tuneV8 = (): void => setFlagsFromString(V8_FLAGS.join(' '));

/** For one level, where starting a thread would cost more than the work. */
export const inlineRunner: Runner = {
  window: 1,
  run: (job) => doJob(job, undefined, tuneV8),
  close: () => Promise.resolve(),
};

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
  setTimeout(tuneV8, LOADING_MILLISECONDS).unref();
  const most = Math.min(threads, count ?? threads);
  // A new thread keeps a second core busy with compiling.
  const first = Math.min(most, options.jobs ?? Math.ceil(threads / 2));
  return new ThreadRunner({ first, most }, limits);
}

/** A level of fewer cells is mostly done in a second or two. */
const MANY_CELLS = 50_000;

export function mayBeSlow({ level: { grid }, effort }: Job): boolean {
  return effort === 'deep' || grid.cols * grid.rows >= MANY_CELLS;
}

/** A thread with no limits but Node's own, which leaves this one free to show progress. */
export async function spareThread(): Promise<Runner> {
  const { ThreadRunner } = await import('../batch/thread-runner.js');
  return new ThreadRunner(1, {
    seconds: Infinity,
    megabytes: Math.round(getHeapStatistics().heap_size_limit / 2 ** 20),
  });
}
