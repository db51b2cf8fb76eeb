import type { IndexRow } from '../report/pages/index-page.js';
import { failureOf, withLevelName } from './failure.js';
import { inOrder } from './in-order.js';
import { type Job, type Outcome, type Runner, Status } from './job.js';
import type { Journal } from './journal.js';
import type { Listing } from './listings.js';

export interface Batch {
  /** A level that could not be made a job comes as its outcome. */
  readonly jobs: Iterable<Job | Outcome> | AsyncIterable<Job | Outcome>;
  readonly runner: Pick<Runner, 'window' | 'run'>;
  readonly journal?: Journal;
  readonly listings?: readonly Listing[];
  /** Called as each level ends, in any order. */
  readonly onEnd?: (isResumed: boolean) => void;
  /** Called for each level in the order of the jobs, once its files are written. */
  readonly take: (outcome: Outcome) => void | Promise<void>;
}

export interface BatchResult {
  /** The worst of the levels'. */
  readonly status: Status;
  /** How many levels got each verdict. */
  readonly totals: ReadonlyMap<string, number>;
  /** How many came from the journal. */
  readonly resumed: number;
}

/** Does jobs of any task on any runner. The results and their order are the same on every runner. */
export async function runBatch({ jobs, runner, journal, listings = [], onEnd, take }: Batch): Promise<BatchResult> {
  const result = { status: Status.passed as Status, totals: new Map<string, number>(), resumed: 0 };

  async function outcomeOf(job: Job): Promise<Outcome> {
    const outcome = await runner.run(job);
    let { files } = outcome;
    try {
      if (job.output)
        files = await (await import('./write-files.js')).writeFiles(job.output, outcome, journal?.noteDraft);
    } catch (error) {
      return failureOf(job.file, error);
    }
    journal?.record(job, { ...outcome, files });
    return { ...outcome, files: [] };
  }

  async function work(item: Job | Outcome) {
    if (!('task' in item)) {
      onEnd?.(false);
      return { outcome: item };
    }
    const earlier = journal?.find(item);
    if (earlier) result.resumed++;
    const outcome = earlier ?? (await outcomeOf(item));
    onEnd?.(earlier !== undefined);
    return { outcome: withLevelName(outcome, item.levelName), output: item.output };
  }

  const rows: IndexRow[] = [];
  await inOrder(jobs, runner.window, work, async ({ outcome, output }) => {
    const { verdict } = outcome.summary;
    result.totals.set(verdict, (result.totals.get(verdict) ?? 0) + 1);
    if (outcome.status > result.status) result.status = outcome.status;
    if (listings.length > 0) rows.push({ ...outcome.summary, page: verdict === 'error' ? undefined : output?.main });
    await take(outcome);
  });
  for (const listing of listings) listing(rows, journal?.noteDraft);
  return result;
}
