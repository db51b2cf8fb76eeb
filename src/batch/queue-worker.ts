import { failure } from './failure.js';
import { type Outcome, Status } from './job.js';
import {
  connectToRedis,
  loadQueueLibraries,
  publicAddress,
  QUEUE_NAME,
  QUEUED_FORMAT,
  type QueuedJob,
} from './queue-connection.js';
import { type Limits, ThreadRunner } from './thread-runner.js';
import { VERSION } from './version.js';

export interface WorkerOptions {
  readonly address: string;
  readonly threads: number;
  /** A job may ask for less time than this, but not for more. */
  readonly limits: Limits;
  /** The seconds of silence from this worker after which its jobs go to another. */
  readonly lease: number;
  readonly say: (message: string) => void;
}

/** A job that has been with more lost workers than this is taken to be what kills them. */
const MOST_LOST_WORKERS = 2;
/** One worker's check for lost jobs keeps all others from checking for this long, so it must not grow with its lease. */
const STALLED_CHECK_MILLISECONDS = 1000;

/** Takes jobs from the queue until `stop` is called, which lets those in hand finish. */
export async function startWorker(options: WorkerOptions): Promise<{ stop(): Promise<void> }> {
  const { address, threads, limits, lease, say } = options;
  const connection = await connectToRedis(address);
  const { bullmq } = await loadQueueLibraries();
  // The work is on other threads, which leaves this one free to renew its leases.
  const runner = new ThreadRunner(threads, limits);

  async function take({ format, version, seconds, job }: QueuedJob): Promise<Outcome> {
    if (format !== QUEUED_FORMAT) throw new Error('this is not a job of Foothold');
    if (version !== VERSION) {
      const message = `${job.file}: a worker has Foothold ${VERSION} and the batch has ${version}. Use one version.`;
      return failure(job.file, message, Status.badInput);
    }
    say(`began ${job.file}`);
    const outcome = await runner.run(job, Math.min(seconds, limits.seconds));
    say(`ended ${job.file}: ${outcome.summary.verdict}`);
    return outcome;
  }

  const worker = new bullmq.Worker<QueuedJob, Outcome>(QUEUE_NAME, (stored) => take(stored.data), {
    connection,
    concurrency: threads,
    lockDuration: Math.ceil(lease * 1000),
    stalledInterval: STALLED_CHECK_MILLISECONDS,
    maxStalledCount: MOST_LOST_WORKERS,
  });
  let lastTrouble = '';
  worker.on('error', (error: NodeJS.ErrnoException) => {
    const trouble = `Trouble with Redis at ${publicAddress(address)} (${error.code ?? error.message}). Trying again.`;
    if (trouble !== lastTrouble) say(trouble);
    lastTrouble = trouble;
  });
  await worker.waitUntilReady();

  return {
    async stop() {
      await worker.close(connection.status !== 'ready');
      await runner.close();
      connection.disconnect();
    },
  };
}
