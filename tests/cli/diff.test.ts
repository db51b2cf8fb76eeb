import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { foothold, inFolder, jsonLines, Started } from './workbench.js';

const gapOf = (width: number) => `S............o.G\n${`####${'.'.repeat(width)}`.padEnd(16, '#')}\n`;
const FILES = {
  '3.txt': gapOf(3),
  '6.txt': gapOf(6),
  '7.txt': gapOf(7),
  'taller.txt': `.\n.\n${gapOf(3)}`,
  'pit.txt':
    'S............o.G\n####...#########\n####...#########\n####...#########\n####...#########\n################\n',
  'weak.json': '{ "jump": { "speed": 5 } }',
};

async function changesOf(...words: string[]) {
  inFolder(FILES);
  const { status, stdout } = await foothold('diff', ...words, '--json');
  return [
    status,
    JSON.parse(stdout).changes.map(({ severity, kind }: Record<string, string>) => `${severity} ${kind}`),
  ];
}

describe('foothold diff', () => {
  it.each([
    [['3.txt', '3.txt'], 0, []],
    [['3.txt', 'taller.txt'], 0, []],
    [['3.txt', '7.txt'], 1, ['error now-unreachable', 'error now-unreachable', 'info now-unreachable']],
    [['7.txt', '3.txt'], 0, ['info now-reachable', 'info now-reachable', 'info now-reachable']],
    [['3.txt', '6.txt'], 0, ['warning new-finding', 'warning harder']],
    [['3.txt', '6.txt', '--fail-on', 'warning'], 1, ['warning new-finding', 'warning harder']],
    [['6.txt', '3.txt'], 0, ['info gone-finding', 'info easier']],
    [['3.txt', 'pit.txt'], 1, ['error new-finding']],
    [
      ['basic', 'weak.json', '--on', '3.txt'],
      1,
      ['error now-unreachable', 'error now-unreachable', 'info now-unreachable'],
    ],
  ])('%j exits %i', async (words, status, changes) => {
    expect(await changesOf(...words)).toEqual([status, changes]);
  });

  it('says in words what changed', async () => {
    inFolder(FILES);
    expect((await foothold('diff', '3.txt', '6.txt')).stdout).toMatch(
      /^Old 3\.txt.*window goes from at least 12 ticks/s,
    );
  });
});

describe('foothold check --watch', () => {
  it('checks again when the level or its profile is saved, and outlives a bad save', async () => {
    inFolder({ 'a.txt': gapOf(3), 'hero.json': '{}' });
    const started = new Started(['check', 'a.txt', '--profile', 'hero.json', '--watch', '--json', '--out', 'out']);
    const saves = [
      ['a.txt', gapOf(7)],
      ['a.txt', 'Ω'],
      ['a.txt', gapOf(7)],
      ['hero.json', '{ "jump": { "airJumps": 1 } }'],
    ] as const;
    for (let runs = 1; runs <= saves.length + 1; runs++) {
      await started.says('stderr', new RegExp(`(Watching[^]*){${runs}}`));
      const [file, text] = saves[runs - 1] ?? [];
      if (file && text) writeFileSync(file, text);
    }
    await started.says('stdout', /(.+\n){5}/);
    const verdicts = jsonLines(started.written.stdout).map(({ verdict }) => verdict);
    expect(verdicts).toEqual(['reachable', 'unreachable', undefined, 'unreachable', 'reachable']);
  });

  it.each(['game/maps', 'game/maps/a.txt'])('of %s sees each config that is made later above it', async (levels) => {
    inFolder({ 'game/maps/a.txt': gapOf(7) });
    const started = new Started(['check', levels, '--watch', '--json']);
    for (const [runs, folder, jumps] of [
      [1, '.', 1],
      [2, 'game', 0],
      [3, 'game/maps', 1],
    ] as const) {
      await started.says('stderr', new RegExp(`(Watching[^]*){${runs}}`));
      writeFileSync(`${folder}/foothold.config.json`, `{ "set": ["jump.airJumps=${jumps}"] }`);
    }
    await started.says('stdout', /(.+\n){4}/);
    const verdicts = jsonLines(started.written.stdout).map(({ verdict }) => verdict);
    expect(verdicts).toEqual(['unreachable', 'reachable', 'unreachable', 'reachable']);
  });

  it.each(['.', 'maps/a.txt'])('of %s outlives a folder that is removed and made again', async (levels) => {
    inFolder({ 'maps/a.txt': gapOf(3) });
    const started = new Started(['check', levels, '--watch', '--json']);
    await started.says('stderr', /Watching/);
    rmSync('maps', { recursive: true });
    await started.says('stdout', /"error":/);
    mkdirSync('maps');
    writeFileSync('maps/a.txt', gapOf(7));
    await started.says('stdout', /"unreachable-goal"/);
  });

  it('of a pattern sees a first match, and one in a new folder', async () => {
    inFolder();
    const started = new Started(['check', '**/*.txt', '--watch', '--json']);
    await started.says('stderr', /No file matches.*Watching/s);
    writeFileSync('a.txt', gapOf(3));
    await started.says('stdout', /"a.txt"/);
    mkdirSync('maps');
    writeFileSync('maps/b.txt', gapOf(3));
    await started.says('stdout', /"maps\/b.txt"/);
  });

  it.each([[['-']], [['a.txt', '--jobs', '2']], [['nowhere.txt']]])('refuses %j', async (words) => {
    inFolder({ 'a.txt': gapOf(3) });
    expect((await foothold('check', ...words, '--watch')).status).toBe(2);
  });
});
