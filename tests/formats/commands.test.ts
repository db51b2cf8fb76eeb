import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { openLevel } from '../../src/node.js';
import { foothold, inFolder, jsonLines } from '../cli/workbench.js';
import { objectLayer, properties, tiledMap, tileLayer } from './maps.js';

const CAVE = '..o.H\nS.=^G\n#####\n';
const lift = {
  type: 'Lift',
  x: 16,
  y: 0,
  width: 16,
  height: 4,
  properties: [{ name: 'to', type: 'object', value: 2 }, ...properties({ speed: 16 })],
};
const MAP = JSON.stringify(
  tiledMap(
    [4, 2],
    [
      tileLayer('Ground', ['....', '1121']),
      objectLayer('Things', [
        { name: 'Player', x: 8, y: 16, point: true },
        lift,
        { id: 2, x: 32, y: 0, point: true },
        { name: '\x1b[2J\nvase', x: 0, y: 0 },
      ]),
    ],
    [{ id: 1, properties: properties({ spike: true }) }],
  ),
);

const inspected = async (...words: string[]) => jsonLines((await foothold('inspect', '--json', ...words)).stdout)[0];

describe('inspect', () => {
  it('counts cells of terrain and objects of the rest', async () => {
    inFolder({ 'cave.txt': CAVE });
    expect(await inspected('cave.txt')).toMatchObject({
      level: { file: 'cave.txt', cols: 5, rows: 3 },
      start: [0, 1],
      counts: { solid: 5, oneWay: 1, ladder: 1, hazard: 1, collectible: 1, goal: 1 },
    });
  });

  it('shows the picture, the reason for each role, and what was ignored, as plain text', async () => {
    inFolder({ 'a.tmj': MAP });
    const { status, stdout } = await foothold('inspect', 'a.tmj', '--out', 'a.svg');
    expect(status).toBe(0);
    expect(stdout).toContain('1 ##^#');
    expect(stdout).toMatch(/solid +3 cells +layer "Ground": guessed, as "Ground" suggests ground/);
    expect(stdout).toContain('name "\\u001b[2J\\u000avase" on layer "Things": no name or property suggests a role');
    expect(readFileSync('a.svg', 'utf8')).toMatch(/^<svg/);
  });

  it('shows a map that check refuses for having no ground', async () => {
    inFolder({ 'a.tmj': JSON.stringify(tiledMap([1, 1], [tileLayer('A', ['1']), tileLayer('B', ['1'])])) });
    expect(await inspected('a.tmj')).toMatchObject({
      start: null,
      notes: expect.arrayContaining([expect.stringContaining('Candidates')]),
    });
    expect(await foothold('check', 'a.tmj')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('Candidates'),
    });
  });

  it('goes on after a bad file, and never draws over a level', async () => {
    inFolder({ 'bad.txt': 'S?', 'cave.txt': CAVE });
    const { status, stdout } = await foothold('inspect', '--json', 'bad.txt', 'cave.txt');
    expect([status, ...jsonLines(stdout).map((line) => 'error' in line)]).toEqual([2, true, false]);
    expect((await foothold('inspect', 'cave.txt', '--out', 'cave.txt')).status).toBe(2);
    expect(readFileSync('cave.txt', 'utf8')).toBe(CAVE);
  });
});

describe('init', () => {
  it('writes a config that reads the level as the guesses did, and is found from below', async () => {
    inFolder({ 'maps/a.tmj': MAP });
    const guessed = await foothold('convert', 'maps/a.tmj');
    expect((await foothold('init', 'maps/a.tmj')).status).toBe(0);
    const configured = await foothold('convert', 'maps/a.tmj');
    expect(guessed.stdout).toContain('"path"');
    expect(configured.stdout).toBe(guessed.stdout);
    expect(configured.stderr).toBe('Settings come from foothold.config.json.\n');
  });

  it('gives figures that are those of the basic player once their comments are taken away', async () => {
    inFolder({ 'a.tmj': MAP });
    await foothold('init', 'a.tmj');
    const filledIn = readFileSync('foothold.config.json', 'utf8').replace(
      /\/\/ (?="(body|run|gravity|jump|files)")/g,
      '',
    );
    inFolder({ 'a.tmj': MAP, 'foothold.config.json': filledIn });
    const { profile } = await openLevel('a.tmj', {});
    const basic = (await openLevel('a.tmj', { profile: 'basic' })).profile;
    expect(filledIn).toContain('\n    "gravity": 480,');
    expect({ ...profile, name: 'basic' }).toEqual(basic);
  });

  it('names a built-in legend that fits', async () => {
    inFolder({ 'a.txt': '--E-\nXXXX\n' });
    await foothold('init', 'a.txt');
    expect(readFileSync('foothold.config.json', 'utf8')).toContain('"legend": "vglc-smb"');
  });

  it('leaves unknown characters to be filled in, so that none is taken for air', async () => {
    inFolder({ 'a.txt': '1."X\n####\n' });
    await foothold('init', 'a.txt');
    expect(readFileSync('foothold.config.json', 'utf8')).toContain('// "\\"": "empty", // 1 cell');
    expect((await foothold('inspect', 'a.txt')).stderr).toContain('a.txt:1:1: "1" is not in the legend');
  });

  it('never overwrites a config', async () => {
    inFolder({ 'foothold.config.json': '{}' });
    expect(await foothold('init')).toMatchObject({ status: 2, stderr: expect.stringContaining('is kept') });
    expect(readFileSync('foothold.config.json', 'utf8')).toBe('{}');
  });
});

describe('a config', () => {
  const config = {
    legend: 'legends/ours.json',
    profile: 'runner',
    goal: 'right',
    files: { 'b.*': { start: [2, 0], profile: 'climber' } },
  };
  const files = {
    'game/foothold.config.json': JSON.stringify(config),
    'game/legends/ours.json': '{ "characters": { "W": "solid", "@": "start" } }',
    'game/levels/a.txt': '@..\nWWW',
    'game/levels/b.txt': '@..\nWWW',
    'game/levels/own.json':
      '{ "format": "foothold-level", "version": 1, "profile": "archer", "start": [0, 0], "things": [] }',
  };

  it('gives settings to every level below it, and more to some', async () => {
    inFolder(files);
    expect(await inspected('game/levels/a.txt')).toMatchObject({ start: [0, 0], counts: { solid: 3, goal: 1 } });
    expect((await inspected('game/levels/b.txt')).start).toEqual([2, 0]);
  });

  it("yields to options, and to a level's own profile", async () => {
    inFolder(files);
    const profileOf = async (name: string, profile?: string) =>
      (await openLevel(`game/levels/${name}`, { profile })).profile.name;
    const names = await Promise.all([
      profileOf('a.txt'),
      profileOf('b.txt'),
      profileOf('own.json'),
      profileOf('own.json', 'basic'),
    ]);
    expect(names).toEqual(['runner', 'climber', 'archer', 'basic']);
    expect((await inspected('game/levels/b.txt', '--start', '1,0')).start).toEqual([1, 0]);
    expect((await inspected('game/levels/b.txt', '--no-config')).error.message).toContain('"@" is not in the legend');
  });

  it.each([
    ['{\n "legnd": "mario-ai" }', 'foothold.config.json:2:2: "legnd" is not a known key. Did you mean "legend"?'],
    [
      '{ "legend": { "rules": [\n{ "layer": "A", "role": "slid" }] } }',
      'foothold.config.json:2:17: legend.rules[0].role is "slid". Did you mean "solid"?',
    ],
    ['{ "profile": {\n "gravity": -3 } }', 'foothold.config.json:2:2: gravity'],
    ['{ "start": "3,4" }', 'start is "3,4", but must be a list'],
  ])('is refused as %j', async (text, message) => {
    inFolder({ 'cave.txt': CAVE, 'foothold.config.json': text });
    expect(await foothold('check', 'cave.txt')).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  });
});

describe('convert', () => {
  it('writes a file that reads as the same level, and never over another', async () => {
    inFolder({ 'cave.txt': CAVE });
    expect((await foothold('convert', 'cave.txt', '--out', 'out/cave.json')).status).toBe(0);
    expect((await foothold('convert', 'out/cave.json')).stdout).toBe((await foothold('convert', 'cave.txt')).stdout);
    expect((await foothold('convert', 'out/cave.json', '--out', 'cave.txt')).status).toBe(2);
    expect(readFileSync('cave.txt', 'utf8')).toBe(CAVE);
  });

  it("keeps a level's own profile file in reach", async () => {
    inFolder({
      'a/level.json':
        '{ "format": "foothold-level", "version": 1, "profile": "p.json", "start": [0, 0], "things": [] }',
    });
    await foothold('convert', 'a/level.json', '--out', 'b/level.json');
    expect(JSON.parse(readFileSync('b/level.json', 'utf8')).profile).toBe('../a/p.json');
  });
});
