import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Queue, QueueEvents } from 'bullmq';
import type { Redis } from 'ioredis';
import { InputError } from '../level/input-error.js';
import { failure } from './failure.js';
import { type Job, type Outcome, type Runner, Status } from './job.js';
import {
  connectToRedis,
  loadQueueLibraries,
  publicAddress,
  QUEUE_NAME,
  QUEUED_FORMAT,
  type QueuedJob,
} from './queue-connection.js';
import { VERSION } from './version.js';

export interface QueueOptions {
  readonly address: string;
  /** The time limit of each job. */
  readonly seconds: number;
  /** About how many threads the workers have among them. */
  readonly threads: number;
  readonly say: (message: string) => void;
}

interface Waiting {
  readonly queued: QueuedJob;
  readonly resolve: (outcome: Outcome) => void;
  readonly reject: (error: unknown) => void;
}

const SWEEP_SECONDS = 3;
const OUTAGE_SECONDS = 15;
/** An outage may begin just before a sweep, and it takes a moment to connect again. */
const SILENT_SWEEPS = OUTAGE_SECONDS / SWEEP_SECONDS + 1;
/** Results that nobody came for, because their batch was killed, do not stay for ever. */
const KEPT = { age: 3600 };

/** Hands jobs to `foothold worker` processes through Redis. A job may be done twice, but its outcome comes once. */
export class QueueRunner implements Runner {
  readonly window: number;
  private readonly batch = randomUUID();
  private readonly waiting = new Map<string, Waiting>();
  private readonly timer = setInterval(() => this.sweep(), SWEEP_SECONDS * 1000);
  private lastId = 0;
  private silentSweeps = 0;
  private hasSaidIdle = false;

  static async open(options: QueueOptions): Promise<QueueRunner> {
    const connection = await connectToRedis(options.address);
    const { bullmq } = await loadQueueLibraries();
    const queue = new bullmq.Queue<QueuedJob, Outcome>(QUEUE_NAME, {
      connection,
      streams: { events: { maxLen: 1000 } },
    });
    return new QueueRunner(options, connection, queue, new bullmq.QueueEvents(QUEUE_NAME, { connection }));
  }

  private constructor(
    private readonly options: QueueOptions,
    private readonly redis: Redis,
    private readonly queue: Queue<QueuedJob, Outcome>,
    private readonly events: QueueEvents,
  ) {
    this.window = Math.max(256, options.threads * 8);
    // A lost connection is remade, and `sweep` gives up if that takes too long.
    queue.on('error', () => {});
    events.on('error', () => {});
    events.on('completed', ({ jobId }) => this.collect(jobId));
    events.on('failed', ({ jobId }) => this.collect(jobId));
  }

  run(job: Job): Promise<Outcome> {
    const id = `${this.batch}-${++this.lastId}`;
    const queued: QueuedJob = { format: QUEUED_FORMAT, version: VERSION, seconds: this.options.seconds, job };
    return new Promise((resolve, reject) => {
      this.waiting.set(id, { queued, resolve, reject });
      this.add(id, queued).catch((error: Error) => reject(this.lost(`refused a job (${error.message})`)));
    });
  }

  async close(): Promise<void> {
    clearInterval(this.timer);
    const abandoned = [...this.waiting.keys()];
    this.waiting.clear();
    const tidy = async () => {
      await Promise.allSettled(abandoned.map((id) => this.queue.remove(id)));
      await Promise.allSettled([this.events.close(), this.queue.close()]);
    };
    await Promise.race([tidy(), sleep(SWEEP_SECONDS * 1000, undefined, { ref: false })]);
    this.redis.disconnect();
  }

  private add(jobId: string, queued: QueuedJob): Promise<unknown> {
    return this.queue.add(queued.job.task, queued, { jobId, removeOnComplete: KEPT, removeOnFail: KEPT });
  }

  private lost(what: string): InputError {
    return new InputError(`Redis at ${publicAddress(this.options.address)} ${what}. --resume keeps finished levels.`);
  }

  private async collect(id: string): Promise<void> {
    const waiting = this.waiting.get(id);
    if (!waiting) return;
    try {
      const stored = await this.queue.getJob(id);
      if (!this.waiting.has(id)) return;
      // Redis has restarted without its data.
      if (!stored) return void (await this.add(id, waiting.queued));
      if (!stored.finishedOn) return;
      this.waiting.delete(id);
      const { file } = waiting.queued.job;
      waiting.resolve(stored.returnvalue ?? failure(file, `${file}: ${stored.failedReason}.`, Status.fault));
      await stored.remove();
    } catch {
      // The next sweep tries again.
    }
  }

  /** BullMQ lists the workers of every database. A server that lists no clients gives one entry with no database. */
  private async hasWorkers(): Promise<boolean> {
    return (await this.queue.getWorkers()).some(({ db }) => db === undefined || Number(db) === this.redis.options.db);
  }

  /** Events can be missed while a connection is down, so every waiting job is also looked up now and then. */
  private async sweep(): Promise<void> {
    if (++this.silentSweeps > SILENT_SWEEPS) {
      const error = this.lost(`has not answered for over ${OUTAGE_SECONDS} s`);
      for (const { reject } of this.waiting.values()) reject(error);
    }
    try {
      await this.redis.ping();
      this.silentSweeps = 0;
      await Promise.all([...this.waiting.keys()].map((id) => this.collect(id)));
      if (this.hasSaidIdle || this.waiting.size === 0 || (await this.hasWorkers())) return;
      this.hasSaidIdle = true;
      this.options.say(
        `Waiting for a worker. Start one: foothold worker --queue ${publicAddress(this.options.address)}`,
      );
    } catch {
      // This sweep counts as silent.
    }
  }
}
