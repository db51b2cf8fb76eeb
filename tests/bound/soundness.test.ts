import { describe, expect, it } from 'vitest';
import { computeBound } from '../../src/bound/bound.js';
import type { Level } from '../../src/level/level.js';
import { PROFILES } from '../../src/sim/profile/built-in.js';
import { changeProfile, type Profile } from '../../src/sim/profile/profile.js';
import type { Snapshot } from '../../src/sim/world.js';
import { randomLevel } from '../support/random-level.js';
import { playRandomly } from '../support/random-play.js';
import { playForRecords, randomArena } from './arena.js';
import { escapeOf, fitsStart, playAgainst } from './escapes.js';
import { randomProfile, TEST_PROFILES } from './profiles.js';

const seeds = (first: number, count: number) => Array.from({ length: count }, (_, i) => first + i);

function recordsOutside(level: Level, profile: Profile, bounded = profile): string[] {
  const bound = computeBound(level, bounded);
  return playForRecords(level, profile, 1, 4000).flatMap((state) => escapeOf(bound, profile, state) ?? []);
}

describe('random play stays inside the bound', () => {
  it.each(Object.entries(TEST_PROFILES).map((entry, i) => [...entry, i] as const))('as %s', (_, profile, i) => {
    const levels = seeds(3 * i, 3).map((seed) => randomLevel(seed, { everyKind: seed % 3 > 0 }));
    for (const level of levels.filter((one) => fitsStart(one, profile))) {
      expect(playAgainst(computeBound(level, profile), level, profile, { seed: i, ticks: 4000 }).escapes).toEqual([]);
    }
  });

  it('with random profiles, from the start and from states along the way', () => {
    for (const seed of seeds(0, 16)) {
      const [level, profile] = [randomLevel(seed, { everyKind: true, cols: 18, rows: 12 }), randomProfile(seed)];
      if (!fitsStart(level, profile)) continue;
      const { played, escapes } = playAgainst(computeBound(level, profile), level, profile, { seed, ticks: 4000 });
      const from = played.places.at(-1) as Snapshot;
      const later = playAgainst(computeBound(level, profile, { from }), level, profile, { seed, ticks: 1000, from });
      expect([...escapes, ...later.escapes]).toEqual([]);
    }
  });

  it('from the touch of a thing', () => {
    let touches = 0;
    for (const seed of seeds(0, 12)) {
      const level = randomLevel(seed, { everyKind: seed % 2 > 0, cols: 18, rows: 12 });
      const profile = seed < 4 ? PROFILES.basic : randomProfile(seed);
      if (!fitsStart(level, profile)) continue;
      const states = new Map<number, Snapshot>();
      playRandomly(level, profile, {
        seed,
        ticks: 3000,
        onTouch: (thing, world) => states.set(thing, world.snapshot()),
      });
      for (const [touching, from] of states) {
        const bound = computeBound(level, profile, { from: { touching } });
        expect(playAgainst(bound, level, profile, { seed, ticks: 600, from }).escapes).toEqual([]);
        touches++;
      }
    }
    expect(touches).toBeGreaterThan(15);
  });
});

describe('play that seeks the farthest and highest places', () => {
  it('stays inside the bound, with random profiles and things', () => {
    for (const seed of seeds(0, 24)) {
      const [level, profile] = [randomArena(seed), randomProfile(seed)];
      if (fitsStart(level, profile)) expect(recordsOutside(level, profile), level.name).toEqual([]);
    }
  });

  it('is good enough to leave the bound of a player who is a little weaker', () => {
    const arena = randomArena(0);
    const level = { ...arena, things: arena.things.slice(0, 1) };
    for (const weaker of [{ run: { speed: 6 * 0.9 } }, { jump: { speed: 14 * 0.97 } }]) {
      expect(recordsOutside(level, PROFILES.basic, changeProfile(PROFILES.basic, weaker))).not.toEqual([]);
    }
  });
});
