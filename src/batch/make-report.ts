import { bestGoalOf, type CheckResult, type ReachedTarget } from '../analysis/result.js';
import { type ReplayOrigin, writeReplay } from '../formats/replay/replay-file.js';
import { overlaysOf } from '../report/overlay.js';
import type { Report } from '../report/report.js';
import { playInputs } from '../sim/play.js';
import type { Profile } from '../sim/profile/profile.js';
import { measureReach, type Reach } from '../sim/reach.js';
import type { LevelJob } from './job.js';

/** A batch's levels mostly share their profile. */
let lastMeasured: { readonly figures: string; readonly reach: Reach } | undefined;

function reachOf(profile: Profile): Reach {
  const figures = JSON.stringify(profile);
  if (lastMeasured?.figures !== figures) lastMeasured = { figures, reach: measureReach(profile) };
  return lastMeasured.reach;
}

/** `drawn` says whether a map will be drawn, for which the route must be played once more. */
export function makeReport(
  { file, levelName, notes, doubts, level, profile }: LevelJob,
  result: CheckResult,
  drawn: boolean,
): Report {
  const goal = drawn ? bestGoalOf(result) : undefined;
  const trace = goal ? playInputs(level, profile, goal.route.inputs, goal.thing, goal.route.deaths).trace : [];
  return {
    file,
    levelName,
    notes,
    doubts,
    result,
    reach: reachOf(profile),
    overlays: drawn ? overlaysOf(result, trace) : [],
  };
}

export function targetReplay(origin: ReplayOrigin, { kind, thing, cell, route }: ReachedTarget, profile: Profile) {
  return writeReplay({ origin, profile, target: { kind, thing, cell }, inputs: route.inputs, deaths: route.deaths });
}
