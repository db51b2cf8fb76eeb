import type { LevelId, ReplayOrigin } from '../formats/replay/replay-file.js';
import type { Level } from '../level/level.js';
import type { Summary } from '../report/summary.js';
import type { Terminal } from '../report/terminal-map.js';
import type { Profile } from '../sim/profile/profile.js';
import type { CheckJob } from './check-task.js';
import type { PlaytestJob, RunsJob } from './playtest-job.js';

export const EFFORTS = ['quick', 'normal', 'deep'] as const;

/** Where a job's files will go. Paths have `/` between folders. */
export interface JobOutput {
  /** The folder as the user named it. The other paths start from it. */
  readonly root: string;
  /** The level's own folder. */
  readonly folder: string;
  /** The level's main file: its page, or the replay of its route. */
  readonly main: string;
  /** Where the level and the profile are, seen from the level's folder. */
  readonly origin: ReplayOrigin;
}

/** What every task is given. It is plain data and needs no disk, so any thread or machine can do it. */
export interface LevelJob extends LevelId {
  readonly level: Level;
  readonly notes: readonly string[];
  readonly profile: Profile;
  /** Asks for the whole report as text. */
  readonly terminal?: Terminal;
  /** Asks for files. */
  readonly output?: JobOutput;
}

/** A new task adds its job here, and its function to `do-job.ts`. */
export type Job = CheckJob | PlaytestJob | RunsJob;

export const Status = { passed: 0, failed: 1, badInput: 2, fault: 3 } as const;
export type Status = (typeof Status)[keyof typeof Status];

export interface OutputFile {
  /** From `JobOutput.root`. */
  readonly path: string;
  readonly content: string;
}

/** All that comes of a job, as plain data. */
export interface Outcome {
  readonly status: Status;
  /** What `--json` prints. */
  readonly json: object;
  readonly summary: Summary;
  readonly text?: string;
  readonly files: readonly OutputFile[];
}

/** A job that is under way. */
export interface Running {
  readonly label: string;
  /** What it is doing, in a few words. */
  readonly stage: string;
  readonly seconds: number;
}

/** Somewhere that jobs are done. A job that fails gives an outcome too: `run` rejects only if no job can be done. */
export interface Runner {
  /** How many jobs to hand it ahead of the oldest unfinished one. */
  readonly window: number;
  run(job: Job): Promise<Outcome>;
  /** The job that has been under way for longest, if it can tell. */
  slowest?(): Running | undefined;
  close(): Promise<void>;
}
