import { describe, expect, it } from 'vitest';
import { check } from '../../src/analysis/check.js';
import { checkRoute } from '../../src/analysis/check-route.js';
import { playInputs } from '../../src/sim/play.js';
import { PROFILES } from '../../src/sim/profile/built-in.js';
import { randomLevel } from '../support/random-level.js';
import { sharesOf, tally } from './tally.js';

describe('verdicts against an exhaustive search', () => {
  it('are never wrong, find what can be reached, and prove most of what cannot', () => {
    const levels = Array.from({ length: 24 }, (_, seed) => randomLevel(seed));
    for (const counts of Object.values(tally(levels, PROFILES.basic))) {
      expect(counts.wrong).toEqual([]);
      expect(Math.min(counts.found, counts.proved)).toBeGreaterThan(40);
      expect(sharesOf(counts).found, `missed: ${counts.missed.join('; ')}`).toBeGreaterThanOrEqual(0.995);
      expect(sharesOf(counts).proved, `unproved: ${counts.unproved.join('; ')}`).toBeGreaterThanOrEqual(0.95);
    }
  });

  it('end in random play with a rope, whose routes replay', () => {
    const level = randomLevel(2032);
    const { targets } = check(level, PROFILES.archer, { findings: false });
    expect(targets.map(({ verdict }) => verdict)).not.toContain('unknown');
    for (const { route, thing } of targets.filter(({ route }) => route))
      expect(playInputs(level, PROFILES.archer, route.inputs, thing).reached).toBe(true);
  });

  it('go on more finely: a jump round a lip, from a spot that only leaving a far ladder lines up with', () => {
    expect(checkRoute(randomLevel(1083), PROFILES.basic).verdict).toBe('reachable');
  });
});
