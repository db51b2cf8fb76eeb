// How well the difficulty score ranks levels as the novice persona does. It takes minutes.
import { GENERATORS, marioLevels } from '../corpus/support/real-levels.js';
import { check } from '../src/analysis/check.js';
import { checkRoute } from '../src/analysis/check-route.js';

import type { Level } from '../src/level/level.js';
import { playtest } from '../src/playtest/playtest.js';
import { PROFILES } from '../src/sim/profile/built-in.js';
import type { Profile } from '../src/sim/profile/profile.js';
import { randomLevel } from '../tests/support/random-level.js';
import { course } from './support/course.js';
import { FIRST_SEED } from './support/seeds.js';
import { atMost } from './support/timing.js';

const [COURSES, RANDOM_LEVELS, RUNS] = [110, 200, 16];

const sum = (values: readonly number[]) => values.reduce((total, value) => total + value, 0);

/** Spearman's, with equal values sharing a rank. */
function rankCorrelation(one: readonly number[], other: readonly number[]): number {
  const [a, b] = [one, other].map((values) =>
    values.map((value) => sum(values.map((rival) => Math.sign(value - rival)))),
  ) as [number[], number[]];
  const dot = (left: number[], right: number[]) => sum(left.map((value, at) => value * (right[at] as number)));
  return dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));
}

function judgeScore(name: string, levels: readonly Level[], profile: Profile): boolean[] {
  const [scores, failures]: [number[], number[]] = [[], []];
  for (const level of levels) {
    const score =
      checkRoute(level, profile, { effort: 'quick' }).verdict === 'reachable'
        ? check(level, profile, { effort: 'quick' }).difficulty?.score
        : undefined;
    if (score === undefined) continue;
    scores.push(score);
    failures.push(1 - playtest(level, profile, { persona: 'novice', runs: RUNS, effort: 'quick' }).winRate.share);
  }
  const tied = Math.max(...scores.map((score) => scores.filter((rival) => rival === score).length));
  return [
    atMost(`${scores.length} ${name}: 1 less the rank correlation`, 1 - rankCorrelation(scores, failures), 0.2, ''),
    atMost('those that share one score', (100 * tied) / scores.length, 5, '%'),
  ];
}

export async function run(): Promise<boolean> {
  const bare = (folder: string) => marioLevels(`mario-ai/${folder}`, { withoutEnemies: true });

  const random = Array.from({ length: RANDOM_LEVELS }, (_, at) => randomLevel(FIRST_SEED + 10_000 + at));
  return [
    ...judgeScore(
      'generated Mario levels',
      GENERATORS.flatMap((folder) => bare(folder).slice(10)),
      PROFILES.runner,
    ),
    ...[PROFILES.basic, PROFILES.runner, PROFILES.climber].flatMap((profile) => {
      const courses = Array.from({ length: COURSES }, (_, at) => course(FIRST_SEED + 10_000 + at, profile));
      return judgeScore(`courses for ${profile.name}`, courses, profile);
    }),
    ...judgeScore('small random levels', random, PROFILES.basic),
  ].every(Boolean);
}
