import { describe, expect, it } from 'vitest';
import { windowAround } from '../../src/analysis/timing/window.js';
import { Button } from '../../src/game/input.js';
import type { Level } from '../../src/level/level.js';
import { playInputs } from '../../src/sim/play.js';
import { PROFILES } from '../../src/sim/profile/built-in.js';
import { withFigure } from '../../src/sim/profile/figure-keys.js';
import type { Profile } from '../../src/sim/profile/profile.js';
import { checked, findingOf, kindsOf, levelOf, played, withThings } from './checking.js';

const gapOf = (width: number) => levelOf(`S${'.'.repeat(width + 14)}G`, `${'#'.repeat(12)}${'.'.repeat(width)}####`);

/** Counts the ticks on which a jump in a flat-out run wins, with no planner. */
function winningTicks(level: Level, profile: Profile): number {
  const wins = (ticks: number) =>
    playInputs(level, profile, [
      { buttons: Button.right, aim: 0, ticks },
      { buttons: Button.right | Button.jump, aim: 0, ticks: 200 },
    ]).reached;
  return Array.from({ length: 160 }, (_, ticks) => ticks).filter(wins).length;
}

describe('timing windows', () => {
  it.each([
    ['basic', 6, PROFILES.basic],
    ['basic with coyote time', 6, withFigure(PROFILES.basic, 'jump.coyoteTime', 0.1)],
    ['runner', 8, PROFILES.runner],
    ['runner', 10, PROFILES.runner],
  ])('of %s over a gap of %i are those of trying every tick', (_name, width, profile) => {
    const window = checked(gapOf(width), {}, profile).difficulty?.hardest?.window ?? Infinity;
    expect(Math.abs(window - winningTicks(gapOf(width), profile))).toBeLessThanOrEqual(1);
  });

  it('name the hardest move, and only a tight one is a finding, whose replay makes it', () => {
    const result = checked(levelOf('.S.................G.', '####..#####......####'));
    expect(result.difficulty?.moves.map(({ window }) => window < 6)).toEqual([false, true]);
    const finding = findingOf(result, 'tight-jump');
    expect([finding.cells, played(result, finding).died]).toEqual([[result.difficulty?.hardest?.from, [17, 0]], false]);
  });

  it('are those of the most forgiving route, and not of the quickest', () => {
    const stairs = levelOf(
      '....===..==.....',
      '................',
      '.==.............',
      '...S...........G',
      '######......####',
    );
    expect(kindsOf(checked(gapOf(6)))).toEqual(['warning tight-jump']);
    expect([kindsOf(checked(stairs)), checked(stairs).difficulty?.hardest]).toEqual([[], undefined]);
  });

  it('do not count an enemy that can be waited out', () => {
    const enemy = {
      kind: 'enemy',
      box: [15.2, 1, 0.8, 0.8],
      path: {
        points: [
          [17, 1],
          [15.2, 1],
        ],
        speed: 2,
      },
    } as const;
    expect(checked(withThings(gapOf(3), enemy)).difficulty?.hardest).toBeUndefined();
  });

  it('are found exactly from any shift within them', () => {
    for (let width = 1; width < 16; width++)
      for (let seed = 0; seed < width; seed++)
        expect(windowAround(seed, 12, (shift) => shift >= 0 && shift < width)).toBe(Math.min(12, width));
  });
});
