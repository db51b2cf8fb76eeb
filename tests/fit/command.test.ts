import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { loadProfile } from '../../src/formats/profile/load-profile.js';
import { readFromDisk } from '../../src/node/read-file.js';
import { measureReach } from '../../src/sim/reach.js';
import { foothold, inFolder } from '../cli/workbench.js';
import { csvOf, GAMES, jumpOf, person, play } from './games.js';

const LOG = csvOf(play(GAMES.plain, person(1), 8));

describe('foothold fit', () => {
  it('writes a commented profile beside the log, which loads and jumps as the game does', async () => {
    inFolder({ 'logs/hero.csv': LOG });
    const { status, stdout } = await foothold('fit', 'logs/hero.csv', '--tile-size', '16x20', '--body', '12x28');
    expect([status, stdout]).toEqual([0, expect.stringContaining('strays from the log by 0.00 tiles on average')]);
    expect(readFileSync('logs/hero.profile.jsonc', 'utf8')).toContain('  // The pull downward.\n  "gravity": 900,\n');
    const profile = loadProfile({ from: 'logs/hero.profile.jsonc' }, readFromDisk);
    expect(profile.body).toMatchObject({ width: 0.75, height: 1.4 });
    expect(measureReach(profile).height * 20).toBeCloseTo(jumpOf(GAMES.plain).height, 2);
  });

  it('never writes over a file', async () => {
    inFolder({ 'hero.csv': LOG, 'hero.profile.jsonc': 'mine' });
    const { status, stderr } = await foothold('fit', 'hero.csv', '--tile-size', '16');
    expect([status, stderr]).toEqual([2, expect.stringContaining('This file exists, and is kept.')]);
    expect(readFileSync('hero.profile.jsonc', 'utf8')).toBe('mine');
  });

  it('extends a base profile from wherever it is written, and reports as JSON', async () => {
    inFolder({ 'hero.csv': LOG, 'base.json': '{ "jump": { "height": 9 }, "dash": { "enabled": true } }' });
    const words = ['hero.csv', '--tile-size', '16', '--profile', 'base.json', '--out', 'new/hero.jsonc', '--json'];
    const report = JSON.parse((await foothold('fit', ...words)).stdout);
    expect(report).toMatchObject({ format: 'foothold-fit', version: 1, profile: 'new/hero.jsonc', isClose: true });
    const profile = loadProfile({ from: 'new/hero.jsonc' }, readFromDisk);
    expect([profile.dash.enabled, measureReach(profile).height]).toEqual([true, expect.closeTo(report.jump.height, 3)]);
  });

  it.each([
    ['--tile-size', '0'],
    ['--body', '1x2x3'],
    ['--fps', '5'],
    ['--column', 'leap=a'],
  ])('refuses %s %s', async (...option) => {
    inFolder({ 'hero.csv': LOG });
    const { status, stderr } = await foothold('fit', 'hero.csv', '--tile-size', '16', ...option);
    expect([status, stderr]).toEqual([2, expect.stringContaining(option[0])]);
  });
});
