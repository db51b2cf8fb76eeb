import { writeLevel } from '../../formats/native/write-level.js';
import { PROFILE_FORMAT, PROFILE_VERSION } from '../../formats/profile/profile-file.js';
import { levelFingerprint, type ReplayTarget, writeReplay } from '../../formats/replay/replay-file.js';
import type { HeldInput } from '../../game/input.js';
import type { Level, Point } from '../../level/level.js';
import { cellOfThing } from '../../level/places.js';
import { playInputs } from '../../sim/play.js';
import { PROFILES } from '../../sim/profile/built-in.js';
import { FIGURE_BY_KEY, valueAt } from '../../sim/profile/figure-keys.js';
import type { Profile } from '../../sim/profile/profile.js';
import { firstTicks } from '../open/played-inputs.js';

/** The built-in profile that is nearest to this one, and the figures that differ from it. */
function describeProfile(profile: Profile) {
  const described = Object.entries(PROFILES).map(([base, figures]) => {
    const keys = [...FIGURE_BY_KEY.keys()].filter((key) => valueAt(profile, key) !== valueAt(figures, key));
    return { base, changes: keys.map((key) => [key, valueAt(profile, key)] as const) };
  });
  return described.reduce((best, other) => (other.changes.length < best.changes.length ? other : best));
}

/** The text of a profile file that loads to these figures. */
export function profileText(profile: Profile): string {
  const { base, changes } = describeProfile(profile);
  const without = profile.without.length > 0 ? profile.without : undefined;
  const file = {
    format: PROFILE_FORMAT,
    version: PROFILE_VERSION,
    extends: base,
    without,
    ...Object.fromEntries(changes),
  };
  return `${JSON.stringify(file, undefined, 2)}\n`;
}

function targetOf(level: Level, profile: Profile, inputs: readonly HeldInput[], deaths: number): ReplayTarget {
  for (const [thing, goal] of level.things.entries()) {
    if (goal.kind === 'goal' && playInputs(level, profile, inputs, thing, deaths).reached)
      return { kind: 'goal', thing, cell: cellOfThing(level.grid, goal) };
  }
  return {
    kind: 'finding',
    finding: 'run',
    end: playInputs(level, profile, inputs, undefined, deaths).trace.at(-1) as Point,
  };
}

/**
 * The text of a replay file. A page cannot know where it will be saved, so it holds the level and the figures.
 * It ends at the first goal, as `foothold replay` does.
 */
export function replayText(level: Level, profile: Profile, all: readonly HeldInput[]): string {
  const { base, changes } = describeProfile(profile);
  const origin = {
    level: {
      file: 'level.json',
      text: writeLevel({ ...level, profile: undefined }),
      fingerprint: levelFingerprint(level),
    },
    profile: { from: base, set: changes.map(([key, value]) => `${key}=${value}`), without: profile.without },
  };
  const { ticks, deaths } = playInputs(level, profile, all, undefined, Infinity);
  const inputs = firstTicks(all, ticks);
  return writeReplay({ origin, profile, target: targetOf(level, profile, inputs, deaths), inputs, deaths });
}
