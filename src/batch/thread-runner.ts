import { createRequire } from 'node:module';
import { extname } from 'node:path';
import { pathToFileURL } from 'node:url';
import { setFlagsFromString } from 'node:v8';
import { Piscina } from 'piscina';
import { labelOf } from '../formats/replay/replay-file.js';
import { failure, failureOf } from './failure.js';
import { type Job, type Outcome, type Runner, type Running, Status } from './job.js';
import type { StageMessage, ThreadTask } from './thread-entry.js';

/** What one level may take before it is given up. */
export interface Limits {
  readonly seconds: number;
  /** Of one thread's heap. */
  readonly megabytes: number;
}

/** Enough that one slow level does not idle the other threads, and few enough to keep memory flat. */
const JOBS_AHEAD_PER_THREAD = 32;

/** A batch that lasts this long repays what a further thread spends on compiling the planner for itself. */
const SHORT_BATCH_MILLISECONDS = 4000;

/** Node ends a longer timer at once. */
const LONGEST_TIMER_SECONDS = 2 ** 31 / 1000;

/** How many threads there may be, and how many of them a short batch uses. */
export interface Threads {
  readonly first: number;
  readonly most: number;
}

const EXTENSION = extname(import.meta.url);
const ENTRY = new URL(`./thread-entry${EXTENSION}`, import.meta.url);

/** When Foothold runs from its sources, each thread needs the TypeScript loader for itself. */
function threadArguments(): string[] | undefined {
  if (EXTENSION !== '.ts') return undefined;
  const loader = pathToFileURL(createRequire(import.meta.url).resolve('tsx/esm/api')).href.replace(/\.cjs$/, '.mjs');
  const source = `import { register } from ${JSON.stringify(loader)}; register();`;
  return ['--import', `data:text/javascript,${encodeURIComponent(source)}`];
}

/** Does jobs on a pool of threads. A thread that passes a limit is replaced, and only its level is lost. */
export class ThreadRunner implements Runner {
  readonly window: number;
  private readonly pool: Piscina<ThreadTask, Outcome>;
  private readonly onStage = new Map<number, (stage: string) => void>();
  /** In the order in which they began. */
  private readonly running = new Map<
    number,
    { readonly label: string; readonly stage: string; readonly began: number }
  >();
  /** How many more jobs the pool may be given, which starts a thread for each, and the jobs that wait for that. */
  private free: number;
  private readonly waiting: (() => void)[] = [];
  private lastId = 0;
  private isClosed = false;

  constructor(
    threads: number | Threads,
    private readonly limits: Limits,
    entry: URL = ENTRY,
  ) {
    const { first, most } = typeof threads === 'number' ? { first: threads, most: threads } : threads;
    this.window = most * JOBS_AHEAD_PER_THREAD;
    this.free = first < most ? first : Infinity;
    if (first < most) setTimeout(() => this.admit(Infinity), SHORT_BATCH_MILLISECONDS).unref();
    // A heap size from NODE_OPTIONS outranks a thread's own. This thread's heap is made already, and keeps its size.
    setFlagsFromString('--max-old-space-size=0');
    setFlagsFromString('--max-heap-size=0');
    this.pool = new Piscina({
      filename: entry.href,
      minThreads: first,
      maxThreads: most,
      idleTimeout: Infinity,
      execArgv: threadArguments(),
      resourceLimits: { maxOldGenerationSizeMb: limits.megabytes },
      recordTiming: false,
    });
    this.pool.on('message', ({ id, stage }: StageMessage) => this.onStage.get(id)?.(stage));
    // A thread that dies between jobs harms none of them.
    this.pool.on('error', () => {});
  }

  async run(job: Job, seconds = this.limits.seconds): Promise<Outcome> {
    if (this.free > 0) this.free--;
    else await new Promise<void>((resolve) => this.waiting.push(resolve));
    const id = ++this.lastId;
    const timeLimit = new AbortController();
    let timer: NodeJS.Timeout | undefined;
    this.onStage.set(id, (stage) => {
      this.running.set(id, { label: labelOf(job), began: performance.now(), ...this.running.get(id), stage });
      if (seconds < LONGEST_TIMER_SECONDS) timer ??= setTimeout(() => timeLimit.abort(), seconds * 1000);
    });
    const givenUp = (why: string) => failure(job.file, `${job.file}: ${why}, or lower --effort.`, Status.fault);
    try {
      return await this.pool.run({ id, job }, { signal: timeLimit.signal });
    } catch (error) {
      // A job that was cut short has no outcome, and nobody is left to wait for one.
      if (this.isClosed) return new Promise(() => {});
      if (timeLimit.signal.aborted) return givenUp(`given up after ${seconds} s. Raise --timeout`);
      if ((error as NodeJS.ErrnoException).code !== 'ERR_WORKER_OUT_OF_MEMORY') return failureOf(job.file, error);
      return givenUp(`ran out of memory at ${this.limits.megabytes} MB. Raise --memory`);
    } finally {
      clearTimeout(timer);
      this.onStage.delete(id);
      this.running.delete(id);
      this.admit(1);
    }
  }

  private admit(more: number): void {
    for (this.free += more; this.free > 0 && this.waiting.length > 0 && !this.isClosed; this.free--)
      this.waiting.shift()?.();
  }

  slowest(): Running | undefined {
    const [first] = this.running.values();
    return first && { ...first, seconds: (performance.now() - first.began) / 1000 };
  }

  close(): Promise<void> {
    this.isClosed = true;
    return this.pool.destroy();
  }
}
