import { expect } from 'vitest';
import { check, type Level, PROFILES, type Profile } from '../../src/index.js';
import { mirrorLevel } from '../../src/level/mirror.js';

/** Holds the verdict on a level's first target of a kind, as drawn and mirrored. */
export function expectVerdict(level: Level, verdict: string, profile: Profile = PROFILES.basic, kind = 'goal'): void {
  const verdicts = [level, mirrorLevel(level)].map(
    (each) => check(each, profile, { effort: 'quick' }).targets.find((target) => target.kind === kind)?.verdict,
  );
  expect(verdicts).toEqual([verdict, verdict]);
}
