// Whether an exhaustive search agrees with the verdicts on seeded random levels. It takes minutes.
import { PROFILES } from '../src/sim/profile/built-in.js';
import { sharesOf, tally } from '../tests/bound/tally.js';
import { randomLevel } from '../tests/support/random-level.js';
import { FIRST_SEED } from './support/seeds.js';
import { atMost } from './support/timing.js';

const LEVELS = 200;

const percentShort = (share: number) => 100 * (1 - share);

export async function run(): Promise<boolean> {
  const levels = Array.from({ length: LEVELS }, (_, at) => randomLevel(FIRST_SEED + at));
  const met: boolean[] = [];
  for (const [kind, counts] of Object.entries(tally(levels, PROFILES.basic))) {
    const { found, proved, wrong, missed, unproved } = counts;
    console.log(`${kind} of ${LEVELS} levels with basic: ${found} found, ${proved} proved out of reach`);
    for (const [title, names] of Object.entries({ wrong, missed, unproved })) {
      if (names.length > 0)
        console.log(`  ${title}: ${names.slice(0, 20).join('; ')}${names.length > 20 ? '; …' : ''}`);
    }
    met.push(
      atMost('wrong verdicts', wrong.length, 0, kind),
      atMost('reachable but not found', percentShort(sharesOf(counts).found), 0.5, '%'),
      atMost('unreachable but not proved', percentShort(sharesOf(counts).proved), 5, '%'),
    );
  }
  return met.every(Boolean);
}
