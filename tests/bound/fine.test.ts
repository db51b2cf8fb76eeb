import { describe, expect, it } from 'vitest';
import { check } from '../../src/analysis/check.js';
import { checkRoute } from '../../src/analysis/check-route.js';
import { computeBound } from '../../src/bound/bound.js';
import { parseTextLevel } from '../../src/formats/text/text-level.js';
import type { Level, Thing } from '../../src/level/level.js';
import { mirrorLevel } from '../../src/level/mirror.js';
import { PROFILES } from '../../src/sim/profile/built-in.js';
import { World } from '../../src/sim/world.js';

const { basic, runner, climber } = PROFILES;

function draw(rows: readonly string[], ...extras: Thing[]): Level {
  const level = parseTextLevel(rows.join('\n'));
  return { ...level, things: [...level.things, ...extras] };
}

const goalOf = ({ things }: Level) => things.findIndex(({ kind }) => kind === 'goal');

const AIR = '............';
const GAP = [AIR, AIR, AIR, '.S........G.', '###......###'];
const ROOFED = ['############', ...GAP];
/** The only way up is out from under the shelf and back on to it. */
const shelf = (width: number) => [
  'G.........',
  `${'#'.repeat(width)}`.padEnd(10, '.'),
  '..........',
  '..........',
  'S.........',
  '##........',
];

describe('the fine pass', () => {
  it.each([
    ['a gap that a jump clears only if its last hair of height is free', ROOFED, GAP, basic],
    ['a jump round an overhang, by a body that is slow to turn', shelf(5), shelf(2), runner],
  ])('rules out %s', (_, lost, won, profile) => {
    for (const level of [draw(lost), mirrorLevel(draw(lost))]) {
      const coarse = computeBound(level, profile);
      expect([coarse, coarse.refined()].map((bound) => bound.mayTouch(goalOf(level)))).toEqual([true, false]);
    }
    const level = draw(won);
    expect(checkRoute(level, profile).verdict).toBe('reachable');
    expect(computeBound(level, profile).refined().mayTouch(goalOf(level))).toBe(true);
  });

  it('gives its verdict to a check, well within the budget', () => {
    for (const { verdict, spent } of [check(draw(ROOFED), basic), checkRoute(draw(ROOFED), basic)]) {
      expect(verdict).toBe('unreachable');
      expect(spent.ticks).toBeLessThan(spent.budget / 5);
    }
  });

  it('does not blame a door that opens nothing', () => {
    const level = draw(ROOFED, { kind: 'door', box: [0, 7, 1, 1] });
    expect(computeBound(level, basic).refined().shortfallOf(goalOf(level)).reason).toBe('out-of-reach');
  });

  it('leaves alone what it does not follow', () => {
    const lift: Thing = { kind: 'solid', box: [5, 0, 1, 1], path: { points: [[5, 2]], speed: 1 } };
    const level = draw(ROOFED);
    for (const bound of [
      computeBound(level, climber),
      computeBound(draw(ROOFED, lift), basic),
      computeBound(draw(ROOFED, { kind: 'teleporter', box: [0, 1, 1, 1], to: [10, 1] }), basic),
      computeBound(level, basic, { from: new World(level, basic).snapshot() }),
    ])
      expect(bound.refined()).toBe(bound);
  });
});

describe('the flood of bands', () => {
  it('does not climb a ladder that is set flush in a wall', () => {
    const wall = Array<string>(6).fill('...###');
    const level = draw(['....G.', ...wall, '.S.###', '######'], { kind: 'ladder', box: [3, 1, 1, 7] });
    expect(computeBound(level, basic).mayTouch(goalOf(level))).toBe(false);
  });

  it('gives a jump from a ladder no more time than one from the ground', () => {
    const level = draw([AIR, AIR, AIR, AIR, 'S...........', '#...........'], { kind: 'ladder', box: [0, 1, 1, 2] });
    const bound = computeBound(level, basic);
    expect([5, 5.4].map((x) => bound.mayOverlap([x, 6.99, 0.01, 0.01]))).toEqual([true, false]);
  });
});
