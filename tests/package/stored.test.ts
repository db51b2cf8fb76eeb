// Files as a release wrote them. They are never rewritten: a new version of a format gets a folder beside them.
import { cpSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { beforeEach, describe, expect, it } from 'vitest';
import { PlanMap } from '../../src/index.js';
import { openLevel } from '../../src/node.js';
import { foothold, inFolder } from '../cli/workbench.js';

const SAMPLES = resolve('tests/package/stored/v1');
const json = async (...words) => {
  const { status, stdout, stderr } = await foothold(...words, '--json');
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
};

/** The fields of a value and their types, which is what a script that reads it relies on. */
function shapeOf(value) {
  if (Array.isArray(value)) return value.length > 0 ? expect.arrayContaining([shapeOf(value[0])]) : expect.any(Array);
  if (typeof value !== 'object') return expect.any(value.constructor);
  return expect.objectContaining(Object.fromEntries(Object.entries(value).map(([key, each]) => [key, shapeOf(each)])));
}

describe('version 1 of', () => {
  beforeEach(() => cpSync(SAMPLES, inFolder(), { recursive: true }));

  it('a level and a profile open whole', async () => {
    const { level, profile } = await openLevel('level.json');
    expect(level.things).toEqual(JSON.parse(readFileSync('level.json', 'utf8')).things);
    expect(profile).toMatchObject({ body: { width: 0.75 }, run: { speed: 7 }, jump: { coyoteTime: 0.1 } });
  });

  it('a legend and a config are followed', async () => {
    const { targets, expectations } = await json('check', 'drawn.txt', '--config', 'config.json');
    expect(targets.map(({ kind, cell }) => `${kind} ${cell}`).sort()).toEqual(['collectible 3,1', 'goal 8,2']);
    expect(expectations.map(({ outcome }) => outcome)).toEqual(['met', 'met']);
  });

  it('a persona plays', async () => {
    const played = await json(
      'playtest',
      'drawn.txt',
      '--config',
      'config.json',
      '--persona',
      'persona.json',
      '--runs',
      '2',
    );
    expect(played).toMatchObject({ persona: 'thumbs', runs: 2 });
  });

  it('a replay reaches its goal, with nothing seen as changed', async () => {
    expect(await json('replay', 'replay.json')).toMatchObject({ reached: true, changed: [] });
  });

  it('a baked map is used', async () => {
    const { level, profile } = await openLevel('drawn.txt', { config: 'config.json' });
    const map = new PlanMap(level, profile, { baked: readFileSync('plan-map.json', 'utf8') });
    expect(map.baked).toBe('used');
    expect(map.addPlan({ x: 8.5, y: 1 }).stepAt({ x: 1.5, y: 1 })).toBeDefined();
  });

  it("a report's fields are all still written", async () => {
    expect(await json('check', 'level.json')).toEqual(shapeOf(JSON.parse(readFileSync('report.json', 'utf8'))));
  });
});

it('version 2 of a baked map is used', async () => {
  const { level, profile } = await openLevel('tests/package/stored/v2/gap.txt', { profile: 'climber', config: false });
  const map = new PlanMap(level, profile, { baked: readFileSync('tests/package/stored/v2/plan-map.json', 'utf8') });
  expect(map.baked).toBe('used');
  expect(map.addPlan({ x: 13.5, y: 1 }).stepAt({ x: 1.5, y: 1 })).toBeDefined();
});
