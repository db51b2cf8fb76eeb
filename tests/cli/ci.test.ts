import { readFileSync } from 'node:fs';
import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { describe, expect, it, vi } from 'vitest';
import { foothold, inFolder, LEVELS } from './workbench.js';

const GAP = '\nS.o..........G\n####......####\n';
const CONFIG = 'foothold.config.json';

async function checkWith(config: object, ...words: string[]) {
  inFolder({ 'a.txt': GAP, 'wall.txt': LEVELS.walledIn, [CONFIG]: JSON.stringify(config) });
  const ran = await foothold('check', '--json', ...words);
  return { ...ran, report: JSON.parse(ran.stdout) };
}

describe('expectations', () => {
  it.each([
    [{ reachable: 'goal' }, 'met'],
    [{ reachable: 'collectibles' }, 'met'],
    [{ reachable: [11, 0] }, 'met'],
    [{ reachable: 'goal', without: ['jump'] }, 'broken'],
    [{ unreachable: 'goal', without: ['jump'] }, 'met'],
    [{ unreachable: 'far side' }, 'broken'],
    [{ unreachable: [2, 0], without: ['jump'] }, 'broken'],
    [{ unskippable: 'collectibles' }, 'broken'],
    [{ unskippable: 'far side' }, 'met'],
    [{ minWindow: 2 }, 'met'],
    [{ minWindow: 5 }, 'broken'],
  ])('%j is %s', async (expectation, outcome) => {
    const sections = {
      'far side': [
        [10, 0],
        [13, 0],
      ],
    };
    const { status, report } = await checkWith({ sections, expect: [expectation] }, 'a.txt', '--out', 'out');
    expect([report.expectations[0].outcome, status]).toEqual([outcome, outcome === 'met' ? 0 : 1]);
    for (const { replay } of report.findings)
      if (replay) expect(await foothold('replay', replay)).toMatchObject({ status: 0, stderr: '' });
  });

  it('for one level add to the shared ones, and silence what is meant to be out of reach', async () => {
    const config = { expect: [{ reachable: 'goal' }], files: { 'b.txt': { expect: [{ unreachable: [6, 1] }] } } };
    inFolder({ 'b.txt': '########\nS..G.#o#\n########', [CONFIG]: JSON.stringify(config) });
    const { expectations, findings } = JSON.parse((await foothold('check', 'b.txt', '--json')).stdout);
    expect([expectations.length, findings]).toEqual([2, []]);
  });

  it.each([
    [{ expect: [{ reachable: 'gaol' }] }, 'Did you mean "goal"?'],
    [{ expect: [{ reachable: [99, 0] }] }, 'columns 0 to 13'],
    [{ expect: [{ reachable: 'goal', minWindow: 3 }] }, 'exactly one of'],
    [{ expect: [{ reachable: 'goal', without: ['fly'] }] }, `${CONFIG}:1:`],
    [{ links: [{ from: [1, 0], to: [99, 0] }] }, 'columns 0 to 13'],
  ])('refuse %j', async (config, message) => {
    const { status, stderr } = await checkWith(config, 'a.txt');
    expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
  });
});

describe('a link in the config', () => {
  it('leads through a wall, in the replay too', async () => {
    const { report } = await checkWith({ links: [{ from: [1, 5], to: [3, 5] }] }, 'wall.txt', '--out', 'out');
    expect(report.targets[0].moves).toContain('teleport');
    expect((await foothold('replay', report.targets[0].replay)).status).toBe(0);
  });
});

describe('for CI', () => {
  it.each([
    ['a.txt', 'error', 0],
    ['a.txt', 'warning', 1],
    ['wall.txt', 'never', 0],
  ])('%s with --fail-on %s exits %i', async (file, severity, status) => {
    expect((await checkWith({}, file, '--fail-on', severity)).status).toBe(status);
  });

  it('writes JUnit XML in which names stay text, and can write it again', async () => {
    inFolder({ 'a<&".txt': GAP, 'wall.txt': LEVELS.walledIn, 'bad.txt': LEVELS.bad });
    for (const file of ['wall.txt', 'bad.txt', 'a<&".txt']) {
      await foothold('check', file, '--junit', 'out.xml');
      const text = readFileSync('out.xml', 'utf8');
      expect(XMLValidator.validate(text)).toBe(true);
      const { testsuite } = new XMLParser({
        ignoreAttributes: false,
        attributeNamePrefix: '',
        htmlEntities: true,
      }).parse(text).testsuites;
      expect(testsuite).toMatchObject({
        name: file,
        failures: `${+(file === 'wall.txt')}`,
        errors: `${+(file === 'bad.txt')}`,
      });
    }
  });

  it('gives every JUnit case a name of its own', async () => {
    const config = JSON.stringify({ expect: [{ reachable: 'goal' }, { reachable: 'goal' }, { minWindow: 1 }] });
    inFolder({ 'a.txt': GAP, 'b.txt': GAP, 'foothold.config.json': config });
    await foothold('check', 'a.txt', 'b.txt', '-j', '1', '--junit', 'out.xml');
    const names = [...readFileSync('out.xml', 'utf8').matchAll(/<testcase .*? name="(.*?)"/g)].map(([, name]) => name);
    expect([names.length, new Set(names).size]).toEqual([10, 10]);
  });

  it("annotates bad input at its place, by its path from the workspace's root", async () => {
    const files = { 'game/bad.txt': `\n${LEVELS.bad}`, 'game/a.txt': GAP, 'game/p.json': '{\n  "gravty": 1 }' };
    const workspace = inFolder(files);
    process.chdir('game');
    const firstAnnotation = async (...words: string[]) => {
      vi.stubEnv('GITHUB_WORKSPACE', workspace);
      return /^::.*?,title/m.exec((await foothold('check', '--github', ...words)).stderr)?.[0];
    };
    expect(await firstAnnotation('bad.txt')).toBe('::error file=game/bad.txt,line=2,col=3,title');
    expect(await firstAnnotation(`${workspace}/game/a.txt`)).toBe('::warning file=game/a.txt,line=2,col=4,title');
    expect(await firstAnnotation('a.txt', '--profile', 'p.json')).toBe('::error file=game/p.json,line=2,col=3,title');
  });

  it.each([
    [10, 0],
    [12, 3],
  ])('counts what GitHub would drop of %i errors', async (count, left) => {
    const names = Array.from({ length: count }, (_, at) => `${at}.txt`);
    inFolder(Object.fromEntries(names.map((name) => [name, LEVELS.bad])));
    const { stderr } = await foothold('check', ...names, '-j', '1', '--github');
    expect([stderr.match(/^::error/gm)?.length, stderr.match(/^error \d+\.txt/gm)?.length ?? 0]).toEqual([10, left]);
    expect(stderr.includes('::3 more errors, of 12 in all')).toBe(left > 0);
  });

  it('annotates the line and column of a text level, and leaves JSON alone', async () => {
    const { stderr, report } = await checkWith({}, 'a.txt', '--github');
    expect(report.verdict).toBe('reachable');
    expect(stderr).toMatch(/^::warning file=a\.txt,line=2,col=4,title=tight-jump at \[3%2C 0\]::The jump from/);
  });
});
