import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { Checker, changeProfile, PROFILES, parseTextLevel } from '../../src/index.js';
import { mirrorLevel } from '../../src/level/mirror.js';
import { foothold, inFolder } from '../cli/workbench.js';
import { checked, findingOf, kindsOf, levelOf, withThings } from './checking.js';

it('counts holding the direction in a window, so that walking into a shaft is not tight', () => {
  const slow = changeProfile(PROFILES.basic, { run: { control: 0.095, airControl: 0.095 } });
  for (const width of [1, 2, 3, 5]) {
    const row = (mark) => `${'#'.repeat(9)}${mark.repeat(width)}#`;
    const level = levelOf(
      `${'.'.repeat(9 + width)}#`,
      `.S${'.'.repeat(7 + width)}#`,
      ...new Array(6).fill(row('.')),
      row('G'),
      row('#'),
    );
    for (const side of [level, mirrorLevel(level)]) {
      const result = checked(side, {}, slow);
      expect([kindsOf(result), result.difficulty.hardest]).toEqual([[], undefined]);
    }
  }
});

it('passes a level whose goal is expected to be out of reach, and fails one where it is not', async () => {
  const config = JSON.stringify({ expect: [{ unreachable: 'goal' }] });
  inFolder({ 'far.txt': 'S.........G\n#.........#', 'near.txt': 'S.G\n###', 'foothold.config.json': config });
  const { status, stdout } = await foothold('check', 'far.txt', '--json');
  expect([status, JSON.parse(stdout)]).toMatchObject([
    0,
    { verdict: 'unreachable', findings: [], expectations: [{ outcome: 'met' }] },
  ]);
  expect((await foothold('check', 'near.txt')).status).toBe(1);
});

it('blames a teleporter whose exit is in a wall, and not a ledge', () => {
  const rooms = levelOf(
    '..........G.',
    '.......#####',
    ...new Array(4).fill('.......#####'),
    '.S.....#####',
    '############',
  );
  const broken = withThings(rooms, { kind: 'teleporter', box: [4, 1, 1, 1], to: [9.5, 5] });
  const result = checked(broken);
  expect(findingOf(result, 'unreachable-goal').message).toBe(
    'The goal cannot be reached: the teleporter at [4, 6] leads into a wall at [9, 2].',
  );
  expect(findingOf(result, 'blocked-teleporter').cells).toEqual([[4, 6]]);
  expect(kindsOf(checked(withThings(rooms, { kind: 'teleporter', box: [4, 1, 1, 1], to: [8.5, 7] })))).toEqual([]);
});

it.each(['basic', 'runner', 'climber', 'archer'])('tours a row of 200 coins about as fast as %s passes it', (name) => {
  const level = levelOf('', '', `S${'o'.repeat(200)}.G`, '#'.repeat(203));
  const { tour, targets } = checked(level, {}, changeProfile(PROFILES[name], { without: ['dash'] }));
  expect(tour).toMatchObject({ wins: true, takes: { length: 200 } });
  expect(tour.ticks).toBeLessThan(1.1 * targets.find(({ kind }) => kind === 'goal').route.ticks);
});

it('reports a fatal collectible again once the edit that hid it is undone', () => {
  const text = readFileSync('levels/trouble.txt', 'utf8');
  const filled = text.split('\n').map((line, row) => (row === 9 ? `${line.slice(0, 15)}#${line.slice(16)}` : line));
  const checker = new Checker();
  const results = [text, filled.join('\n'), text].map((one) => checker.check(parseTextLevel(one), PROFILES.basic));
  expect(kindsOf(results[2])).toEqual(kindsOf(results[0]));
  expect(results[2].tour).toMatchObject({ wins: true, takes: { length: results[0].tour.takes.length } });
});
