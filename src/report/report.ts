import type { CheckResult } from '../analysis/result.js';
import type { Doubts } from '../formats/open/doubts.js';
import type { LevelId } from '../formats/replay/replay-file.js';
import type { Reach } from '../sim/reach.js';
import type { Overlay } from './overlay.js';

/** A result with what every form of its report needs beside it. */
export interface Report extends LevelId {
  /** What the loader assumed or left out. */
  readonly notes: readonly string[];
  readonly doubts?: Doubts;
  readonly result: CheckResult;
  readonly reach: Reach;
  readonly overlays: readonly Overlay[];
}

/** Where replays were saved, by the index of their target or finding in the result. */
export interface ReplayPaths {
  readonly targets: readonly (string | undefined)[];
  readonly findings: readonly (string | undefined)[];
  readonly tour?: string;
  readonly rooms?: readonly (string | undefined)[];
}

export const NO_REPLAYS: ReplayPaths = { targets: [], findings: [] };
