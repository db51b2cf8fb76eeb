import { mkdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { playReplay } from '../../src/formats/replay/play-replay.js';
import { readReplay } from '../../src/formats/replay/read-replay.js';
import { levelFingerprint, type Replay, writeReplay } from '../../src/formats/replay/replay-file.js';
import { PROFILES } from '../../src/sim/profile/built-in.js';
import { levelOf } from '../report/sample-report.js';
import { foothold, inFolder, jsonLines, LEVELS } from './workbench.js';

const FILES = {
  'game/a.txt': LEVELS.easy,
  'game/hero.jsonc': '{ "run": { "speed": 7 } }',
  'wall.txt': LEVELS.walledIn,
};
const REPLAY = 'game/runs/a.json';

async function saveRoute(...words: string[]) {
  inFolder(FILES);
  const ran = await foothold(
    'route',
    'game/a.txt',
    '--profile',
    'game/hero.jsonc',
    '--out',
    REPLAY,
    '--json',
    ...words,
  );
  return JSON.parse(ran.stdout);
}

async function replayed(file = REPLAY, ...words: string[]) {
  const ran = await foothold('replay', file, '--json', ...words);
  return { status: ran.status, stderr: ran.stderr, ...JSON.parse(ran.stdout) };
}

describe('foothold route', () => {
  it('gives only the goal, with inputs that last as long as the route', async () => {
    const { targets, findings } = await saveRoute();
    expect([targets.length, findings]).toEqual([1, []]);
    expect(targets[0]).toMatchObject({ kind: 'goal', replay: REPLAY, moves: expect.arrayContaining(['jump']) });
    expect(targets[0].inputs.reduce((sum: number, held: { ticks: number }) => sum + held.ticks, 0)).toBe(
      targets[0].ticks,
    );
  });

  it('prints the moves and their buttons', async () => {
    inFolder(FILES);
    expect((await foothold('route', 'game/a.txt')).stdout).toMatch(/buttons×ticks.*jump +\[\d+, 4\] .*jump×\d/s);
  });

  it('exits 1 and saves nothing where it finds none', async () => {
    inFolder(FILES);
    expect((await foothold('route', 'wall.txt', '--out', 'r.json')).status).toBe(1);
    expect(() => readFileSync('r.json')).toThrow('ENOENT');
  });

  it.each(['game/a.txt', 'game/hero.jsonc', 'link.txt'] as const)('never writes over %s', async (file) => {
    inFolder(FILES);
    symlinkSync('game/a.txt', 'link.txt');
    const before = readFileSync(file, 'utf8');
    expect((await foothold('route', 'game/a.txt', '--out', file)).status).toBe(2);
    expect(readFileSync(file, 'utf8')).toBe(before);
  });
});

describe('foothold replay', () => {
  it('needs no option, from any directory, after the project has moved', async () => {
    const { targets } = await saveRoute('--set', 'gravity=35', '--start', '1,4', '--goal', '9,4', '--without', 'drop');
    mkdirSync('far/away', { recursive: true });
    renameSync('game', 'far/game');
    process.chdir('far/away');
    const { trace, ...played } = await replayed('../game/runs/a.json', '--trace');
    expect(played).toMatchObject({ status: 0, stderr: '', reached: true, ticks: targets[0].ticks, changed: [] });
    expect(trace).toHaveLength(played.ticks + 1);
    expect(trace[0]).toEqual([1.5, expect.closeTo(1.45)]);
  });

  it('plays on the level as it is now, and says that it has changed', async () => {
    await saveRoute();
    writeFileSync('game/a.txt', LEVELS.easy.replace('o', '.'));
    const stderr = expect.stringContaining('a.txt has changed');
    expect(await replayed()).toMatchObject({ status: 0, changed: ['level'], stderr });
    writeFileSync('game/a.txt', LEVELS.easy.replace('#####..#####', '#..........#'));
    expect(await replayed()).toMatchObject({ status: 1, reached: false, died: true, changed: ['level'] });
    expect((await foothold('replay', REPLAY)).stdout).toMatch(
      /^MISSED The goal at \[11, 4\] is missed: the player dies/,
    );
  });

  it('takes new line ends and comments for no change', async () => {
    await saveRoute();
    writeFileSync('game/a.txt', LEVELS.easy.replaceAll('\n', '\r\n'));
    writeFileSync('game/hero.jsonc', '// faster\n{ "run.speed": 7.0 }');
    expect(await replayed()).toMatchObject({ status: 0, changed: [] });
  });

  it('plays with the profile as it is now, or with its own figures once that is gone', async () => {
    await saveRoute();
    writeFileSync('game/hero.jsonc', '{ "run": { "speed": 2 } }');
    expect(await replayed()).toMatchObject({ status: 1, changed: ['profile'] });
    rmSync('game/hero.jsonc');
    expect(await replayed()).toMatchObject({ status: 0, stderr: expect.stringContaining('is not there') });
  });

  it('misses a collectible that is gone, though the inputs pass another', async () => {
    inFolder(FILES);
    await foothold('check', 'game/a.txt', '--out', 'out');
    writeFileSync('game/a.txt', LEVELS.easy.replace('.o', 'o.'));
    const { status, stdout } = await foothold('replay', 'out/a/collectible-3-4.replay.json');
    expect([status, stdout.split('\n')[0]]).toEqual([1, 'MISSED The collectible at [3, 4] is no longer in the level.']);
  });

  it.each([
    ['"version": 1', '"version": 2', ':3:3: This is version 2'],
    ['foothold-replay', 'foothold-level', ': This is not a replay'],
    ['"right"', '"rihgt"', 'Did you mean "right"?'],
    ['{"ticks":', '{"ticks":-', 'must be at least 0'],
    ['{"ticks":', '{"ticks":9999999', 'the limit is 5,000,000'],
    ['"gravity":30', '"gravity":-30', 'gravity is -30'],
    ['../a.txt', '../b.txt', 'b.txt is not there'],
  ])('refuses a file with %s turned into %s', async (from, to, message) => {
    await saveRoute();
    writeFileSync(REPLAY, readFileSync(REPLAY, 'utf8').replace(from, to));
    const { status, stderr } = await foothold('replay', REPLAY);
    expect([status, stderr.startsWith(REPLAY)]).toEqual([2, true]);
    expect(stderr).toContain(message);
  });
});

describe('a replay file', () => {
  const level = levelOf('S.....', '######');
  const origin = { level: { file: 'a.txt', fingerprint: levelFingerprint(level) }, profile: { from: 'basic' } };

  it('gives back any inputs and figures to the bit', () => {
    const aim = fc.double({ min: 1e-9, max: 360, noNaN: true });
    const inputs = fc.array(fc.record({ buttons: fc.nat(127), aim, ticks: fc.nat(500) }));
    fc.assert(
      fc.property(inputs, fc.constantFrom(...Object.values(PROFILES)), (held, profile) => {
        const replay: Replay = { origin, profile, target: { kind: 'goal', thing: 3, cell: [1, 2] }, inputs: held };
        expect(readReplay(writeReplay(replay), 'r.json')).toEqual(replay);
      }),
      { seed: 5, numRuns: 40 },
    );
  });

  it('of a finding has reached its target when it ends where it did', () => {
    const target = { kind: 'finding', finding: 'softlock', end: [3.5, 1.45] } as const;
    const replay: Replay = { origin, profile: PROFILES.basic, target, inputs: [{ buttons: 2, aim: 0, ticks: 30 }] };
    expect(playReplay(replay, level, PROFILES.basic).reached).toBe(true);
    expect(playReplay(replay, levelOf('S.#...', '######'), PROFILES.basic).reached).toBe(false);
  });
});

it('plays many replays in one process, and goes on past a bad one', async () => {
  await saveRoute();
  const { status, stdout } = await foothold('replay', REPLAY, 'gone.json', REPLAY, '--json');
  expect([status, jsonLines(stdout).map(({ reached }) => reached)]).toEqual([2, [true, undefined, true]]);
});
