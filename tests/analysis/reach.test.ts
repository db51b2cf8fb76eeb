import { describe, expect, it } from 'vitest';
import { checkRoute } from '../../src/analysis/check-route.js';
import { withTile } from '../../src/analysis/reach/fixes.js';
import { mirrorLevel } from '../../src/level/mirror.js';
import { PROFILES } from '../../src/sim/profile/built-in.js';
import { withFigure } from '../../src/sim/profile/figure-keys.js';
import { checked, findingOf, kindsOf, levelOf, played } from './checking.js';

const WALL = levelOf('.......G.', '....#####', '....#####', '....#####', '.S..#####', '#########');

describe('what is out of reach', () => {
  it.each([WALL, mirrorLevel(WALL)])('is explained by the ledge on the way, with a replay that comes near', (level) => {
    const result = checked(level);
    const finding = findingOf(result, 'unreachable-goal');
    expect(finding.message).toMatch(/the ledge at \[4, 0\] is 0\.85 too high/);
    expect(Math.abs(played(result, finding).cell[0] - 4)).toBeLessThanOrEqual(1);
    expect(result.notRun).toEqual(['fixes']);
  });

  it('is never measured through terrain', () => {
    const cellar = levelOf(
      '..........',
      '.......###',
      '.......#.#',
      '.......#.#',
      '.......#.#',
      'S......#.#',
      '########.#',
      '#G.......#',
      '##########',
    );
    const open = levelOf(
      '......#...',
      '......#.##',
      '......#.##',
      '......#.##',
      '......#.##',
      'S.....#.##',
      '#######.##',
      '#G......##',
      '##########',
    );
    expect(findingOf(checked(cellar), 'unreachable-goal').shortfall?.reason).toBe('walled-in');
    expect(findingOf(checked(open), 'unreachable-goal').message).toMatch(/the ledge at \[6, -1\] is 2\.85 too high/);
  });

  it('comes with fixes that work, and with the least figure', () => {
    const [tile, figure] = findingOf(checked(WALL, { fixes: true }), 'unreachable-goal').fixes ?? [];
    if (tile?.change !== 'add-tile' || figure?.change !== 'set-figure') throw new Error('A fix is missing.');
    const verdictWith = (value: number) => checkRoute(WALL, withFigure(PROFILES.basic, figure.key, value)).verdict;
    expect(checkRoute(withTile(WALL, tile.cell, true), PROFILES.basic).verdict).toBe('reachable');
    expect(verdictWith(figure.to)).toBe('reachable');
    expect(verdictWith(figure.to * 0.97)).toBe('unreachable');
  });

  it('is opened by removing a tile where it is walled in', () => {
    const finding = findingOf(checked(levelOf('#######', '#S.#.G#', '#######'), { fixes: true }), 'unreachable-goal');
    expect(finding).toMatchObject({
      shortfall: { reason: 'walled-in' },
      fixes: [{ change: 'remove-tile', cell: [3, 1] }],
    });
  });

  it('names the door and the key where it is locked', () => {
    const result = checked(levelOf('#########', '#S.D.k.G#', '#########'));
    expect(kindsOf(result)).toEqual(['error unreachable-goal', 'info unreachable-key']);
    expect(result.findings[0]?.message).toContain(
      'the door at [3, 1] stays shut, since the key at [5, 1] cannot be reached',
    );
  });

  it('is one finding for each room, however much lies in it', () => {
    const result = checked(
      levelOf('#######........####', '#ooooo#........#oo#', '#ooooo#.S....G.#oo#', '###################'),
    );
    expect(result.findings.map(({ kind, cells }) => [kind, cells.length])).toEqual([
      ['unreachable-collectible', 10],
      ['unreachable-collectible', 4],
    ]);
  });

  it('names the objects that have no role', () => {
    const finding = findingOf(checked(WALL, { objects: ['class "pipe"'] }), 'unreachable-goal');
    expect([finding.objects, finding.message.includes('class "pipe"')]).toEqual([['class "pipe"'], true]);
  });

  it('says what was spent and what to try where it is only unknown', () => {
    // The jump falls short by less than the bound adds to be safe.
    const wall = levelOf('..G', '..#', '..#', 'S.#', '###');
    const result = checked(wall, { effort: 'quick' }, withFigure(PROFILES.basic, 'jump.speed', 13.63));
    expect(findingOf(result, 'unknown-goal').message).toMatch(/[\d,]+ simulated ticks.*--effort deep/);
  });

  it('is proved by route long before the budget is spent', () => {
    const { verdict, spent } = checkRoute(WALL, PROFILES.basic);
    expect([verdict, spent.ticks < spent.budget / 100]).toEqual(['unreachable', true]);
  });

  it('is told by area in a level with no goal', () => {
    const result = checked(levelOf('.', '....#####', '....#####', '....#####', '....#####', '.S..#####', '#########'));
    expect([result.verdict, findingOf(result, 'unreachable-area').cells.length]).toEqual(['no-goal', 5]);
  });
});

it('blames the first of several gaps that are too wide', () => {
  const level = levelOf(`${'.'.repeat(33)}G`, `S${'.'.repeat(33)}`, '####.......###.......###.......###');
  expect(findingOf(checked(level), 'unreachable-goal').message).toMatch(
    /the ledge at \[11, 1\] is 0\.\d+ too far, and more is in the way/,
  );
});

it('refuses an effort that there is not', () => {
  expect(() => checked(levelOf('S.G', '###'), { effort: 'fast' })).toThrow('effort is "fast", but must be one of');
});
