import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { findLevels } from '../../src/cli/find-levels.js';
import { LevelOpener } from '../../src/formats/open/level-opener.js';
import { DISK } from '../../src/node/disk.js';
import { foothold, inFolder, jsonLines, LEVELS, Started } from '../cli/workbench.js';
import { gapLevels, gapRows } from './gap-levels.js';

describe('naming levels', () => {
  async function filesFor(...names: string[]) {
    const found: string[] = [];
    for await (const entry of (await findLevels(names, new LevelOpener({}, DISK), true, () => {})).entries)
      found.push('error' in entry ? String(entry.error) : entry.file);
    return found;
  }

  it('takes the levels of a folder in natural order, and passes over what else it holds', async () => {
    const levels = { 'm/l-10.txt': '', 'm/l-2.txt': '', 'm/sub/a.TMX': '', 'm/z.json': '{"layers":[]}' };
    const others = {
      'm/README.txt': '',
      'm/requirements.txt': 'pygame==2.1',
      'm/hero.json': '{"gravity":3}',
      'm/a.png': '',
      'm/node_modules/a.txt': '',
    };
    inFolder({ ...levels, ...others });
    expect(await filesFor('m')).toEqual(['m/l-2.txt', 'm/l-10.txt', 'm/sub/a.TMX', 'm/z.json']);
  });

  it('expands globs, takes each file once, and reports a pattern that matches nothing', async () => {
    inFolder({ 'a.txt': '', 'b.txt': '', '[c].txt': '' });
    const none = 'InputError: *.tmx: No file matches this pattern.';
    expect(await filesFor('b.txt', '?.txt', '[c].txt', '*.tmx')).toEqual(['b.txt', 'a.txt', '[c].txt', none]);
  });
});

describe('many levels', () => {
  it('give the same lines and files on any number of threads, and go on past a bad one', async () => {
    inFolder({ ...gapLevels(4), 'levels/bad.txt': LEVELS.bad, 'levels/more/gap-1.txt': LEVELS.walledIn });
    const runOn = async (jobs: string) => {
      rmSync('out', { recursive: true, force: true });
      const ran = await foothold('check', 'levels', '--json', '--out', 'out', '--csv', 'out/all.csv', '--jobs', jobs);
      const names = readdirSync('out', { recursive: true, encoding: 'utf8' }).filter((name) => name.includes('.'));
      return { ...ran, files: Object.fromEntries(names.map((name) => [name, readFileSync(`out/${name}`, 'utf8')])) };
    };
    const ran = await runOn('1');
    expect(await runOn('2')).toEqual(ran);

    const [bad, ...reports] = jsonLines(ran.stdout);
    expect(ran.status).toBe(2);
    expect(bad).toEqual({ level: { file: 'levels/bad.txt' }, error: { message: expect.stringContaining(':1:3: ') } });
    expect(reports.map((report) => report.verdict === 'reachable')).toEqual([true, true, true, true, false]);
    expect(ran.files['all.csv']?.trim().split('\n')).toHaveLength(7);
    expect(ran.files['gap-1/report.json']).toContain('levels/gap-1.txt');
    expect(ran.files['gap-1-2/report.json']).toContain('levels/more/gap-1.txt');
    const links = [...(ran.files['index.html'] ?? '').matchAll(/href="(.*?)"/g)].map(([, link]) => link);
    expect(links.filter((link) => link && link in ran.files)).toHaveLength(5);
  });

  it('give a level up at the time limit', async () => {
    inFolder({ 'long.txt': `S${'.'.repeat(3000)}G\n${'#'.repeat(3002)}` });
    const { status, stdout } = await foothold('check', 'long.txt', '--json', '--timeout', '0.001');
    expect([status, JSON.parse(stdout).error.message]).toEqual([3, expect.stringContaining('given up after 0.001 s')]);
  });

  it('resume after a kill, and do again only what is new, edited or missing', async () => {
    inFolder(gapLevels(5));
    const options = ['--json', '--out', 'out', '--resume', 'done.jsonl', '--jobs', '1'];
    const killed = new Started(['route', '-', ...options]);
    for (const gap of [1, 2, 3, 4]) killed.child.stdin.write(`{"file":"levels/gap-${gap}.txt"}\n`);
    await killed.says('stdout', /(.*\n){4}/);
    killed.child.kill('SIGKILL');
    const before = jsonLines((await killed.ended).stdout);

    writeFileSync('levels/gap-3.txt', LEVELS.walledIn);
    rmSync('out/gap-4/goal.replay.json');
    const { status, stdout, stderr } = await foothold('route', 'levels', ...options);
    const after = jsonLines(stdout);
    expect([status, after.length]).toEqual([1, 5]);
    expect(stderr).toContain('2 came from done.jsonl');
    expect(after.slice(0, 4).map((report, at) => JSON.stringify(report) === JSON.stringify(before[at]))).toEqual([
      true,
      true,
      false,
      true,
    ]);
    expect((await foothold('replay', 'out/gap-4/goal.replay.json')).status).toBe(0);
  });

  it('answer each line of standard input before the next is sent', async () => {
    inFolder();
    const started = new Started(['check', '-', '--json', '--out', 'out', '--jobs', '1']);
    const things = [{ kind: 'solid', box: [0, 0, 4, 1] }];
    const lines = [
      JSON.stringify({ name: 'first', rows: gapRows(2) }),
      'not JSON',
      JSON.stringify({ name: 7, text: LEVELS.bad }),
      JSON.stringify({ format: 'foothold-level', version: 1, start: [1, 1], things }),
    ];
    for (const [index, line] of lines.entries()) {
      started.child.stdin.write(`${line}\r\n`);
      await started.says('stdout', new RegExp(`(.*\n){${index + 1}}`));
    }
    started.child.stdin.end();
    const { status, stdout } = await started.ended;
    expect(status).toBe(2);
    expect(jsonLines(stdout).map((report) => [report.level.file, report.verdict ?? report.error.message])).toEqual([
      ['first', 'reachable'],
      ['line-2', expect.stringMatching(/^line-2: This is not a JSON object/)],
      ['7', expect.stringMatching(/^7:1:3: /)],
      ['line-4', 'no-goal'],
    ]);
    expect(await foothold('replay', 'out/first/goal.replay.json')).toMatchObject({ status: 0, stderr: '' });
  });
});

describe("a batch's summary", () => {
  it('has the narrowest window, and says where a start was guessed', async () => {
    inFolder({ 'a.txt': 'S..........G\n###......###', 'b.txt': '...G\n####' });
    await foothold('check', 'a.txt', 'b.txt', '--jobs', '1', '--csv', 'all.csv');
    const [, narrow, flat] = readFileSync('all.csv', 'utf8').trim().split('\n');
    const windowOf = (row) => Number(row.split(',').at(-3));
    expect(windowOf(narrow)).toBeGreaterThan(0);
    expect(windowOf(narrow)).toBeLessThan(windowOf(flat));
    expect([narrow, flat].map((row) => row.includes('start guessed'))).toEqual([false, true]);
  });

  it('gives a playtest the verdict that a check would', async () => {
    inFolder({ 'a.txt': 'S...........G\n##.........##', 'b.txt': 'S..G\n####' });
    const { stdout } = await foothold('playtest', 'a.txt', 'b.txt', '--runs', '2', '--jobs', '1');
    expect(stdout).toMatch(/^unreachable +a.txt.*\nreachable +b.txt/);
  });
});
