import { expect, it } from 'vitest';
import {
  changeProfile,
  loadProfile,
  memoryReader,
  PROFILES,
  parseTextLevel,
  planRoute,
  World,
} from '../../src/index.js';

const level = parseTextLevel('S.G\n###');

it('refuses a profile made in code when it is first played, with the figure', () => {
  expect(() => new World(level, changeProfile(PROFILES.basic, { gravity: Number.NaN }))).toThrow(/gravity is NaN/);
  expect(() => planRoute(level, changeProfile(PROFILES.basic, { run: { speed: 250 } }))).toThrow(/run\.speed/);
});

it('solves a jump whose trial speeds pass the limit of a slow tick', () => {
  const read = memoryReader({ 'slow.json': '{ "tick": 0.0333, "gravity": 100, "jump": { "height": 3.8 } }' });
  expect(loadProfile({ from: 'slow.json' }, read).jump.speed).toBeCloseTo(29.2, 0);
});
