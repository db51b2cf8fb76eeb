import { playReplay } from '../../formats/replay/play-replay.js';
import type { Replay } from '../../formats/replay/replay-file.js';
import type { HeldInput } from '../../game/input.js';
import type { Level } from '../../level/level.js';
import type { Profile } from '../../sim/profile/profile.js';

export function firstTicks(inputs: readonly HeldInput[], count: number): HeldInput[] {
  let left = count;
  return inputs.flatMap((input) => {
    const ticks = Math.min(left, input.ticks);
    left -= ticks;
    return ticks > 0 ? { ...input, ticks } : [];
  });
}

/** A replay's inputs up to the tick on which `foothold replay` ends: its target, or a death that it did not have. */
export function playedInputs(replay: Replay, level: Level, profile: Profile): HeldInput[] {
  return firstTicks(replay.inputs, playReplay(replay, level, profile).ticks);
}
