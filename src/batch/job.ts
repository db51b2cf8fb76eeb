import type { CheckOptions } from '../analysis/check.js';
import type { Severity } from '../analysis/result.js';
import type { Doubts } from '../formats/open/doubts.js';
import type { LevelId, ReplayOrigin } from '../formats/replay/replay-file.js';
import type { Level } from '../level/level.js';
import type { Effort } from '../planner/effort.js';
import type { Persona } from '../playtest/persona.js';
import type { RunRecord } from '../playtest/play-run.js';
import type { PlaytestResult } from '../playtest/result.js';
import type { Summary } from '../report/summary.js';
import type { Terminal } from '../report/terminal-map.js';
import type { Profile } from '../sim/profile/profile.js';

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

/** The same for a level that may have no file, as a user's game's has not. */
export type OutputPlace = Omit<JobOutput, 'origin'> & Partial<JobOutput>;

/** What every task is given. It is plain data and needs no disk, so any thread or machine can do it. */
export interface LevelJob extends LevelId {
  readonly level: Level;
  readonly notes: readonly string[];
  readonly profile: Profile;
  readonly doubts?: Doubts;
  /** Asks for the whole report as text. */
  readonly terminal?: Terminal;
  /** Asks for files. */
  readonly output?: JobOutput;
}

export interface CheckJob extends LevelJob, CheckOptions {
  readonly task: 'check' | 'route';
  /** The mildest finding that fails the level. An error if absent. */
  readonly failOn?: Severity | 'never';
  /** Asks for the summary's `checks`. */
  readonly itemised?: boolean;
}

interface Players extends LevelJob {
  readonly persona: Persona;
  readonly seed: number;
  readonly effort: Effort;
  readonly runs: number;
}

export interface PlaytestJob extends Players {
  readonly task: 'playtest';
  /** The runs to save as replays, besides the few that the page shows. */
  readonly saved: readonly number[];
  /** The share of wins below which the level fails. */
  readonly leastWins: number;
  /** Given where the runs were played elsewhere, in slices, so that only the report is left to do. */
  readonly result?: PlaytestResult;
}

/** A slice of a playtest. Its outcome's `json` is a `RunsJson`. */
export interface RunsJob extends Players {
  readonly task: 'playtest-runs';
  readonly first: number;
}

export interface RunsJson {
  readonly records: readonly RunRecord[];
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
