import type { Level } from '../../level/level.js';
import { cellOfThing } from '../../level/places.js';
import { playInputs } from '../../sim/play.js';
import type { Profile } from '../../sim/profile/profile.js';
import { levelFingerprint, profileFingerprint, type Replay, type ReplayTarget } from './replay-file.js';

export type Played = ReturnType<typeof playInputs> & {
  /** What differs from when the replay was recorded. */
  readonly changed: readonly ('level' | 'profile')[];
  /** The target as the level now has it. Absent if it is gone. */
  readonly target?: ReplayTarget;
};

/** How near to its recorded end, in tiles, the replay of a finding must come. */
const END_TOLERANCE = 0.25;

/** An edit renumbers things, so a target is known by its cell. A goal that has moved is still the goal. */
function findTarget(level: Level, target: ReplayTarget): ReplayTarget | undefined {
  if (target.kind === 'finding') return target;
  const offset = ([col, row]: readonly [number, number]) => Math.hypot(col - target.cell[0], row - target.cell[1]);
  const [nearest] = level.things
    .flatMap((thing, index) =>
      thing.kind === target.kind ? { thing: index, cell: cellOfThing(level.grid, thing) } : [],
    )
    .sort(
      (a, b) => offset(a.cell) - offset(b.cell) || Math.abs(a.thing - target.thing) - Math.abs(b.thing - target.thing),
    );
  return nearest && (target.kind === 'goal' || offset(nearest.cell) === 0) ? { ...target, ...nearest } : undefined;
}

/** Plays a replay in a new world, on the level and the profile as they are now. */
export function playReplay(replay: Replay, level: Level, profile: Profile): Played {
  const isSameLevel = levelFingerprint(level) === replay.origin.level.fingerprint;
  const isSameProfile = profileFingerprint(profile) === profileFingerprint(replay.profile);
  const changed = [...(isSameLevel ? [] : ['level' as const]), ...(isSameProfile ? [] : ['profile' as const])];
  const target = findTarget(level, replay.target);
  if (target && target.kind !== 'finding')
    return { ...playInputs(level, profile, replay.inputs, target.thing, replay.deaths), changed, target };

  const played = playInputs(level, profile, replay.inputs, undefined, replay.deaths);
  const [x, y] = played.trace.at(-1) ?? level.start;
  const reached = target !== undefined && Math.hypot(x - target.end[0], y - target.end[1]) <= END_TOLERANCE;
  return { ...played, reached, changed, target };
}
