import type { HeldInput } from '../../game/input.js';
import type { Level } from '../../level/level.js';
import type { Show } from '../../report/player/show.js';
import type { Profile } from '../../sim/profile/profile.js';

/** A run of the user's, with the level and the player as they were. */
export interface OwnRun {
  readonly title: string;
  readonly level: Level;
  readonly profile: Profile;
  readonly inputs: readonly HeldInput[];
}

/** Every run that the user has played on one level, so that nothing which ends a run throws it away. */
export class OwnRuns {
  /** The newest first. */
  readonly all: OwnRun[] = [];

  keep({ isLive, level, profile, lead }: Show): void {
    if (!isLive || lead.inputs.every(({ buttons }) => buttons === 0)) return;
    const length = `${(lead.length * profile.tick).toFixed(1)} s${lead.wonAt === undefined ? '' : ', won'}`;
    this.all.unshift({ title: `Your run ${this.all.length + 1} (${length})`, level, profile, inputs: lead.inputs });
  }
}
