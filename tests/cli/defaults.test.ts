import { readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { check, PERSONAS, PROFILES, parseTextLevel, playtest } from '../../src/index.js';
import { openLevel } from '../../src/node.js';
import { projectOf } from '../viewer/files.js';
import { foothold, inFolder, jsonLines, LEVELS } from './workbench.js';

const read = (file: string) => readFileSync(file, 'utf8');
const CONFIG = 'foothold.config.json';

describe('a level with no goal', () => {
  const hub = 'S..o.\n#####\n';

  it('fails, in every report', async () => {
    inFolder({ 'hub.txt': hub });
    const ran = await foothold('check', 'hub.txt', '--json', '--junit', 'j.xml', '--github', '--out', 'out');
    expect(ran.status).toBe(1);
    expect(JSON.parse(ran.stdout)).toMatchObject({
      verdict: 'no-goal',
      findings: [{ kind: 'no-goal', severity: 'error' }],
    });
    expect(ran.stderr).toMatch(/^::error file=hub.txt,.*No goal was found/m);
    expect(read('j.xml')).toContain('tests="1" failures="1"');
    expect(read('out/index.html')).toContain('No goal was found');
  });

  it('passes once it is said to have none, and its replays and its conversion keep that', async () => {
    inFolder({ 'hub.txt': hub, 'a/hub.txt': hub, [`a/${CONFIG}`]: '{ "files": { "hub.txt": { "goal": "none" } } }' });
    expect((await foothold('check', 'hub.txt', '--goal', 'none', '--out', 'out')).status).toBe(0);
    expect((await foothold('replay', 'out/hub/collectible-3-0.replay.json')).status).toBe(0);
    await foothold('convert', 'a/hub.txt', '--out', 'hub.json');
    expect((await foothold('check', 'a/hub.txt', 'hub.json')).status).toBe(0);
    const { level, profile } = await openLevel('hub.txt', { goal: 'none' });
    expect(check(level, profile)).toMatchObject({ verdict: 'no-goal', findings: [] });
  });

  it('is one error of a diff if the goal was lost', async () => {
    inFolder({ 'old.txt': 'S..oG\n#####\n', 'hub.txt': hub });
    const { changes } = JSON.parse((await foothold('diff', 'old.txt', 'hub.txt', '--json')).stdout);
    expect(changes.filter(({ severity }) => severity === 'error')).toMatchObject([{ kind: 'removed' }]);
  });
});

describe('a project', () => {
  const world = projectOf({ Home: 'S...G', Cave: 'S.#.G', Title: 'S....' });
  const verdicts = async (...words: string[]) =>
    jsonLines((await foothold(...words, '--json')).stdout).map(({ level, verdict }) => `${level.name} ${verdict}`);
  const ALL = ['Home reachable', 'Cave unreachable', 'Title no-goal'];

  it('has every level checked, each with its own files, row and suite, and resumes', async () => {
    inFolder({ 'maps/w.ldtk': world });
    const words = [
      'check',
      'maps/w.ldtk',
      '-j',
      '1',
      '--out',
      'out',
      '--csv',
      's.csv',
      '--junit',
      'j.xml',
      '--resume',
      'r',
    ];
    const ran = await foothold(...words);
    expect([ran.status, ran.stdout]).toEqual([1, expect.stringMatching(/unreachable +maps\/w.ldtk#Cave/)]);
    expect(read('s.csv')).toMatch(/^maps\/w.ldtk#Cave,unreachable,/m);
    expect(read('j.xml')).toContain('<testsuite name="maps/w.ldtk#Title"');
    expect(read('out/index.html')).toContain('w-Cave/index.html');
    expect(JSON.parse((await foothold('replay', 'out/w-Home/goal.replay.json', '--json')).stdout)).toMatchObject({
      reached: true,
      changed: [],
    });
    expect(await foothold(...words)).toMatchObject({
      stdout: ran.stdout,
      stderr: expect.stringContaining('3 came from r'),
    });
    expect(await verdicts('check', 'maps', '-j', '1')).toEqual(ALL);
    expect(await verdicts('check', 'maps/w.ldtk', '--level', 'cave')).toEqual(['Cave unreachable']);
    expect(await verdicts('route', 'maps/w.ldtk')).toEqual(['Home reachable']);
  });

  it('has joined levels judged as one, unless each is asked for', async () => {
    inFolder({ 'w.ldtk': projectOf({ East: '...G', West: 'S...', Far: 'S#..', End: '..G.' }, [4, 0, 20, 24]) });
    expect(await verdicts('check', 'w.ldtk', '-j', '1')).toEqual(['West reachable', 'Far unreachable']);
    const each = await verdicts('route', 'w.ldtk', '-j', '1', '--level', '*');
    expect(each).toEqual(['East reachable', 'West no-goal', 'Far no-goal', 'End reachable']);
  });

  it("takes a config's settings for one of its levels", async () => {
    const files = { 'w.ldtk#Title': { goal: 'none' }, '*#cave': { goal: [1, 5] }, '*#Home': { profile: 'runner' } };
    inFolder({ 'w.ldtk': world, [CONFIG]: JSON.stringify({ files }) });
    expect((await foothold('check', 'w.ldtk', '-j', '1')).status).toBe(0);
    expect((await openLevel('w.ldtk')).profile.name).toBe('runner');
  });

  it('has every level compared by diff, and a new one judged', async () => {
    inFolder({ 'old.ldtk': projectOf({ Home: 'S...G', Cave: 'S...G' }), 'w.ldtk': world });
    const ran = await foothold('diff', 'old.ldtk', 'w.ldtk', '--json');
    const firstChanges = jsonLines(ran.stdout).map(({ changes }) => changes[0]?.kind);
    expect([ran.status, firstChanges]).toEqual([1, [undefined, 'now-unreachable', 'new-finding']]);
    writeFileSync('old.ldtk', world);
    expect((await foothold('diff', 'old.ldtk', 'w.ldtk')).status).toBe(0);
  });
});

describe('the options of playtest()', () => {
  const play = (options) => playtest(parseTextLevel(LEVELS.easy), PROFILES.basic, { runs: 3, ...options });

  it('take a persona by its name, or by some figures', () => {
    expect(play({ persona: 'novice' })).toEqual(play({ persona: PERSONAS.novice }));
    expect(play({ persona: { lives: 1 } }).persona).toEqual({ ...PERSONAS.average, name: 'custom', lives: 1 });
  });

  it.each([
    [{ persona: 'novise' }, /persona.*novice/],
    [{ persona: { patience: Number.NaN } }, /persona.patience/],
    [{ persona: null }, /persona/],
    [{ seed: 'a' }, /seed/],
    [{ effort: 'fast' }, /effort/],
    [{ personna: 'novice' }, /persona/],
  ])('refuse %o', (options, message) => {
    expect(() => play(options)).toThrow(message);
  });
});
