import { availableParallelism } from 'node:os';
import type { CheckOptions } from '../analysis/check.js';
import { InputError } from '../level/input-error.js';
import type { Level } from '../level/level.js';
import { checkEffort } from '../planner/effort.js';
import type { ReportJson } from '../report/json-report.js';
import type { Profile } from '../sim/profile/profile.js';
import { inOrder } from './in-order.js';
import type { Job } from './job.js';

/** How `checkLevels` checks, and what each level may take. */
export interface PoolOptions extends Omit<CheckOptions, 'moves' | 'onStage'> {
  /** One for each core if absent. */
  readonly threads?: number;
  /** For one level: 600 seconds, and a heap of 2,048 megabytes, if absent. */
  readonly timeout?: number;
  readonly memory?: number;
}

/** What `check --json` prints for a level: its report, or why it has none. */
export type PoolResult =
  ReportJson | { readonly level: { readonly file: string }; readonly error: { readonly message: string } };

export const DEFAULT_LIMITS = { seconds: 600, megabytes: 2048 } as const;

/** Checks many levels on threads. Levels are drawn only as fast as they are done, and `take` gets the results in their order. */
export async function checkLevels(
  levels: Iterable<Level> | AsyncIterable<Level>,
  profile: Profile,
  take: (result: PoolResult, index: number) => void | Promise<void>,
  {
    threads = availableParallelism(),
    timeout = DEFAULT_LIMITS.seconds,
    memory = DEFAULT_LIMITS.megabytes,
    ...options
  }: PoolOptions = {},
): Promise<void> {
  for (const [name, figure] of Object.entries({ threads, timeout, memory }))
    if (!(figure > 0)) throw new InputError(`${name} is ${figure}, but must be more than 0.`);
  if (options.effort !== undefined) checkEffort(options.effort);
  const { ThreadRunner } = await import('./thread-runner.js');
  const runner = new ThreadRunner(threads, { seconds: timeout, megabytes: memory });
  const jobOf = (level: Level): Job => {
    if (!level?.grid) throw new InputError('That is not a level. Make one with parseTextLevel or levelFromTiles.');
    return { ...options, task: 'check', file: level.name, level, profile, notes: [] };
  };
  let index = 0;
  try {
    await inOrder(
      levels,
      runner.window,
      (level) => runner.run(jobOf(level)),
      ({ json }) => take(json as PoolResult, index++),
    );
  } finally {
    await runner.close();
  }
}
