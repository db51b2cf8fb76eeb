// The share of targets that get a verdict on seeded random levels. PROFILE=basic,runner runs only some, and LEVELS=50 fewer.
import { check } from '../src/analysis/check.js';
import { PROFILES } from '../src/sim/profile/built-in.js';
import type { Profile } from '../src/sim/profile/profile.js';
import { randomLevel } from '../tests/support/random-level.js';
import { playRandomly } from '../tests/support/random-play.js';

import { FIRST_SEED } from './support/seeds.js';
import { atMost } from './support/timing.js';

const LEVELS = Number(process.env.LEVELS ?? 200);
const PLAY_TICKS = 10_000;

function decides(profile: Profile): boolean {
  const open: string[] = [];
  let [targets, unknown, wrong] = [0, 0, 0];
  for (let seed = FIRST_SEED; seed < FIRST_SEED + LEVELS; seed++) {
    const level = randomLevel(seed);
    const result = check(level, profile, { findings: false });
    const those = (verdict: string) => result.targets.flatMap((one) => (one.verdict === verdict ? [one.thing] : []));
    const [left, ruledOut] = [those('unknown'), those('unreachable')];
    const played = playRandomly(level, profile, { seed, ticks: ruledOut.length > 0 ? PLAY_TICKS : 0 });
    wrong += ruledOut.filter((thing) => played.targets.has(thing)).length;
    targets += result.targets.length;
    unknown += left.length;

    if (left.length > 0) open.push(`${seed} (${left.length})`);
  }
  console.log(
    `${profile.name}: ${targets - unknown} of ${targets} decided. Open, by seed: ${open.join(', ') || 'none'}`,
  );

  return [
    atMost('ruled out, but reached in random play', wrong, 0, 'targets'),
    atMost('targets left unknown', (100 * unknown) / targets, profile === PROFILES.basic ? 0.5 : 2, '%'),
  ].every(Boolean);
}

export async function run(): Promise<boolean> {
  const all: Record<string, Profile> = PROFILES;
  const profiles = (process.env.PROFILE?.split(',') ?? Object.keys(all)).map((name) => {
    const profile = all[name];
    if (!profile) throw new Error(`There is no profile "${name}". Choose from: ${Object.keys(all).join(', ')}.`);
    return profile;
  });
  return profiles.map(decides).every(Boolean);
}
