import type { Given, Reply, TaskName, Yielded } from './tasks.js';

export interface Listener<Value> {
  readonly take: (value: Value) => void;
  /** Called last, unless the task is dropped. */
  readonly done?: (error?: string) => void;
}

interface Task extends Listener<never> {
  readonly name: TaskName;
  readonly given: unknown;
}

/**
 * A worker that cares only for the newest task. One that is under way gets a moment to finish, which keeps what
 * the worker has learnt and lets answers flow while a slider moves; then the worker is replaced.
 */
export class WorkerClient {
  private worker: Worker | undefined;
  private running: Task | undefined;
  private waiting: Task | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;

  /** `patience` is that moment, in milliseconds. */
  constructor(
    private readonly script: URL,
    private readonly patience: number,
  ) {}

  get isBusy(): boolean {
    return this.running !== undefined;
  }

  ask<Name extends TaskName>(name: Name, given: Given<Name>, listener: Listener<Yielded<Name>>): void {
    this.waiting = { name, given, ...listener };
    if (!this.running) this.next();
    else this.timer ??= setTimeout(() => this.replaceWorker(), this.patience);
  }

  /** Nothing more is heard of any task that was asked for. */
  drop(): void {
    this.waiting = undefined;
    if (this.running) this.replaceWorker();
  }

  close(): void {
    this.waiting = undefined;
    this.replaceWorker();
  }

  private replaceWorker(): void {
    if (this.worker) this.worker.onmessage = null;
    this.worker?.terminate();
    this.worker = undefined;
    this.next();
  }

  private next(): void {
    clearTimeout(this.timer);
    [this.running, this.waiting, this.timer] = [this.waiting, undefined, undefined];
    if (!this.running) return;
    this.worker ??= new Worker(this.script, { type: 'module' });
    const { name, given, take, done } = this.running;
    this.worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if ('value' in data) return take(data.value as never);
      this.next();
      done?.(data.error);
    };
    this.worker.onerror = () => {
      this.replaceWorker();
      done?.('The planner could not be started. Reload the page.');
    };
    this.worker.postMessage({ name, given });
  }
}
