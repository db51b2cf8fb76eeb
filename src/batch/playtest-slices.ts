import { setImmediate as breathe } from 'node:timers/promises';
import { Tally } from '../playtest/tally.js';
import { inOrder } from './in-order.js';
import type { Outcome, PlaytestJob, Runner, RunsJob, RunsJson } from './job.js';

/** Few enough runs to keep a progress bar moving, and enough to be worth sending. */
const SLICE = 5;

function* slicesOf({ file, level, profile, persona, seed, effort, runs }: PlaytestJob): Generator<RunsJob> {
  const players = { file, notes: [], level, profile, persona, seed, effort };
  for (let first = 0; first < runs; first += SLICE)
    yield { ...players, task: 'playtest-runs', first, runs: Math.min(SLICE, runs - first) };
}

/** Does one playtest with its runs shared out over a runner. The outcome is the same as if it had been done whole. */
export async function playInSlices(
  job: PlaytestJob,
  runner: Runner,
  onRuns: (count: number) => void,
): Promise<Outcome> {
  const tally = new Tally(job.level.grid, job.profile.tick);
  let failed: Outcome | undefined;
  const work = async (slice: RunsJob): Promise<Outcome> => {
    const outcome = await runner.run(slice);
    onRuns(slice.runs);
    // On this thread, a progress bar is drawn only between slices.
    await breathe();
    return outcome;
  };
  try {
    await inOrder(slicesOf(job), runner.window, work, (outcome) => {
      failed = outcome.summary.verdict === 'error' ? outcome : undefined;
      if (failed) throw new Error(outcome.summary.detail);
      for (const record of (outcome.json as RunsJson).records) tally.add(record);
    });
  } catch (error) {
    if (failed) return failed;
    throw error;
  }
  return runner.run({ ...job, result: tally.result(job.persona, job.seed) });
}
