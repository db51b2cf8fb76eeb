import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { hiddenCauses } from '../../bench/support/hidden-causes.js';
import { foothold, inFolder, LEVELS } from './workbench.js';

const CONFIG = 'foothold.config.json';
const rows = (...lines: string[]) => `${lines.join('\n')}\n`;
const cliff = (run: number) =>
  rows(
    ...['..', '.G', '##', '##', '##'].map((end) => end.padStart(run + 2, '.')),
    `${'S'.padEnd(run, '.')}##`,
    '#'.repeat(run + 2),
  );
const seeded = Array.from({ length: 60 }, (_, seed) => hiddenCauses(seed));
const BURROW = rows(...Array(4).fill('....#####...'), 'S...d......G', '############');

/** The explanations of some levels. `route` must win each level with the config of each. */
async function explained(...words: string[]) {
  const { status, stdout } = await foothold('explain', ...words, '--json');
  const { explanations, levels } = JSON.parse(stdout);
  for (const { config } of explanations) {
    writeFileSync('tried.jsonc', JSON.stringify(config));
    for (const { file } of levels) expect((await foothold('route', file, '--config', 'tried.jsonc')).status).toBe(0);
  }
  expect(status).toBe(0);
  return explanations;
}

describe('foothold explain', () => {
  it('weighs levels together, and prefers a mechanic to a bigger jump', async () => {
    inFolder({ 'a.txt': cliff(4), 'b.txt': cliff(6), 'c.txt': LEVELS.easy });
    const { stdout } = await foothold('explain', 'a.txt', 'b.txt', 'c.txt');
    expect(stdout).toMatch(/1\. The player pulls up onto ledges \(1 tile\)\.\s+2 levels miss a ledge by 0\.8\d\./);
    expect(stdout).not.toContain("jump's speed");
    expect(existsSync(CONFIG)).toBe(false);
  });

  it('finds causes that only work as a pair, in a legend that joins characters', async () => {
    const legend = { characters: { '#d': 'solid', S: 'start', G: 'goal' }, edges: { top: 'wall' } };
    inFolder({ 'a.txt': BURROW, [CONFIG]: JSON.stringify({ legend, profile: { 'body.height': 1.8 } }) });
    expect((await explained('a.txt'))[0].causes.toSorted()).toEqual(['"d" is broken by an attack', 'crouch']);
  });

  it.each([
    ['air', 'empty'],
    ['solid, and most of what is', 'solid'],
  ])('finds ledges that were read as %s', async (_, role) => {
    const legend = { characters: { '#': 'solid', '-': role, '.': 'empty', S: 'start', G: 'goal' } };
    const tower = rows('..G..', ...Array(4).fill(['-----', '.....']).flat().slice(0, -1), 'S....', '#####');
    inFolder({ 'a.txt': tower, [CONFIG]: JSON.stringify({ legend }) });
    expect((await explained('a.txt'))[0].causes).toEqual(['"-" is a one-way ledge']);
  });

  it('passes over a change that walls in the start, and puts scenery after a mechanic', async () => {
    const { map, lacking } = seeded.find(({ names }) => names.join() === 'wallJump');
    const tiled = JSON.parse(map);
    const [ground] = tiled.layers;
    tiled.layers.push({ ...ground, name: 'Back', data: ground.data.map(() => 2) });
    inFolder({ 'a.tmj': JSON.stringify(tiled), [CONFIG]: lacking });
    expect((await explained('a.tmj'))[0].causes).toEqual(['wallJump']);
  });

  it('gives a role to an object that has none', async () => {
    const { map, lacking, causes } = seeded.find(({ names }) => names.join() === 'key');
    inFolder({ 'a.tmj': map, [CONFIG]: lacking });
    const named = (await explained('a.tmj')).map((each) => each.causes);
    expect(named).toContainEqual(causes.map((cause) => expect.stringMatching(cause)));
    expect((await foothold('check', 'a.tmj')).stdout).toMatch(
      /^NOT AS READ .*class "\w+" on\s+layer\s+"Things"\s+\(no\s+role\)/s,
    );
  });

  it("writes the chosen one in the config's own units, and keeps its comments", async () => {
    const files = {
      'hero.json': '{ "engine": "pico-8", "jump.height": 26 }',
      [CONFIG]: '// ours\n{ "profile": "hero.json" }',
    };
    inFolder({ 'a.txt': cliff(4), ...files });
    expect((await foothold('explain', 'a.txt', '--write', '--choose', '9')).status).toBe(2);
    expect((await foothold('explain', 'a.txt', '--write')).status).toBe(0);
    expect(readFileSync(CONFIG, 'utf8')).toMatch(/^\/\/ ours.*"extends": "hero.json".*"reach": 8\b/s);
    expect((await foothold('explain', 'a.txt')).stdout).toContain('Nothing needs explaining');
  });

  it('changes a player that the level or an option names', async () => {
    inFolder({ 'a.txt': cliff(4) });
    const level = JSON.parse((await foothold('convert', 'a.txt')).stdout);
    writeFileSync('own.json', JSON.stringify({ ...level, profile: 'basic' }));
    expect((await explained('own.json'))[0].config.set).toContain('ledgeGrab.enabled=true');
    expect((await explained('a.txt', '--set', 'jump.speed=13.9'))[0].config.set[0]).toBe('jump.speed=13.9');
  });

  it('says so where no change wins, and writes nothing', async () => {
    const sealed = { format: 'foothold-level', version: 1, start: [0.5, 1] };
    const things = [
      { kind: 'solid', box: [0, 0, 9, 1] },
      { kind: 'solid', box: [4, 1, 5, 5] },
      { kind: 'goal', box: [6, 3, 1, 1] },
    ];
    inFolder({ 'a.json': JSON.stringify({ ...sealed, things }) });
    expect(await foothold('explain', 'a.json', '--write')).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('No change wins'),
    });
    expect(existsSync(CONFIG)).toBe(false);
  });
});

describe('foothold check', () => {
  it('calls nothing unreachable for a player that nobody described, and points to explain', async () => {
    inFolder({ 'a.txt': cliff(4) });
    const { status, stdout } = await foothold('check', 'a.txt');
    expect([status, stdout]).toEqual([1, expect.stringMatching(/^NOT WITH THE DEFAULT PLAYER .*foothold explain/s)]);
    expect(JSON.parse((await foothold('check', 'a.txt', '--json')).stdout).verdict).toBe('unreachable');
    expect((await foothold('check', 'a.txt', '--profile', 'basic')).stdout).toMatch(/^UNREACHABLE/);
    await foothold('init', 'a.txt');
    expect((await foothold('route', 'a.txt')).stdout).toMatch(/^NOT WITH THE DEFAULT PLAYER/);
  });

  it('names the pieces that nothing needs, and no others', async () => {
    const air = Array(6).fill('.');
    inFolder({ 'a.txt': rows('.o', ...air, '...Sk..............G', '#B###############B##') });
    const { findings } = JSON.parse((await foothold('check', 'a.txt', '--unneeded', '--json', '--out', 'out')).stdout);
    const unneeded = findings.filter(({ kind }) => kind === 'unneeded');
    expect(unneeded.map(({ cells }) => cells[0][0]).sort((a, b) => a - b)).toEqual([4, 17]);
    expect((await foothold('replay', unneeded.find(({ replay }) => replay).replay)).status).toBe(0);
  });
});
