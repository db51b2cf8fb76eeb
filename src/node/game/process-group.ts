import { type ChildProcessWithoutNullStreams, spawn, spawnSync } from 'node:child_process';
import { constants } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;
const IS_WINDOWS = process.platform === 'win32';
/** The milliseconds that a game gets to leave by itself, and again after SIGTERM. */
const GRACE = 400;
const POLL = 5;

const running = new Set<ProcessGroup>();

function killAll(): void {
  for (const group of running) group.signal('SIGKILL');
}

async function interrupt(signal: NodeJS.Signals): Promise<void> {
  // The work in hand must not report its game's end as a fault.
  const groups = [...running];
  for (const group of groups) group.isInterrupted = true;
  await Promise.all(groups.map((group) => group.end(0)));
  process.exit(128 + constants.signals[signal]);
}

/** A shell command with all that it starts, which is never left running when this process ends. */
export class ProcessGroup {
  readonly child: ChildProcessWithoutNullStreams;
  isInterrupted = false;

  constructor(command: string, env: Readonly<Record<string, string>>) {
    this.child = spawn(command, { shell: true, detached: !IS_WINDOWS, env: { ...process.env, ...env } });
    if (running.add(this).size > 1) return;
    process.on('exit', killAll);
    for (const signal of SIGNALS) process.prependListener(signal, interrupt);
  }

  /** Says whether there was a process to send it to. */
  signal(signal: 'SIGTERM' | 'SIGKILL' | 0): boolean {
    const { pid, exitCode } = this.child;
    if (pid === undefined) return false;
    if (IS_WINDOWS) {
      if (signal !== 0 && exitCode === null) spawnSync('taskkill', ['/pid', String(pid), '/t', '/f']);
      return exitCode === null;
    }
    try {
      return process.kill(-pid, signal);
    } catch {
      return false;
    }
  }

  /** Waits for the command to end by itself, then asks, then kills all that is left of it. */
  async end(patience = GRACE): Promise<void> {
    if (!running.has(this)) return;
    await this.waitWhile(() => this.child.exitCode === null && this.child.signalCode === null, patience);
    if (this.signal('SIGTERM')) await this.waitWhile(() => this.signal(0), GRACE);
    this.signal('SIGKILL');
    for (const stream of this.child.stdio) stream?.destroy();
    running.delete(this);
    if (running.size > 0) return;
    process.off('exit', killAll);
    for (const signal of SIGNALS) process.off(signal, interrupt);
  }

  private async waitWhile(holds: () => boolean, milliseconds: number): Promise<void> {
    for (let waited = 0; waited < milliseconds && holds(); waited += POLL) await sleep(POLL);
  }
}
