import type { HeldInput } from '../../game/input.js';
import type { Level } from '../../level/level.js';
import { PERSONAS } from '../../playtest/persona.js';
import type { RunRecord } from '../../playtest/play-run.js';
import { runPlayer } from '../../playtest/playtest.js';
import type { Profile } from '../../sim/profile/profile.js';

export interface CrowdOrder {
  readonly level: Level;
  readonly profile: Profile;
  readonly persona: keyof typeof PERSONAS;
  readonly runs: number;
}

export interface CrowdRun extends Pick<RunRecord, 'outcome' | 'diedAt'> {
  readonly inputs: readonly HeldInput[];
}

/** The first runs of a playtest, one by one. */
export function* crowd({ level, profile, persona, runs }: CrowdOrder): Generator<CrowdRun> {
  const play = runPlayer(level, profile, { persona: PERSONAS[persona] });
  for (let run = 0; run < runs; run++) {
    const { inputs, record } = play(run);
    yield { inputs, outcome: record.outcome, diedAt: record.diedAt };
  }
}
