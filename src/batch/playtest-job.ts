import type { Effort } from '../planner/effort.js';
import type { Persona } from '../playtest/persona.js';
import type { RunRecord } from '../playtest/play-run.js';
import type { PlaytestResult } from '../playtest/result.js';
import type { LevelJob } from './job.js';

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
