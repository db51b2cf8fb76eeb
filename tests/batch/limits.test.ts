import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { PassThrough } from 'node:stream';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { Journal } from '../../src/batch/journal.js';
import { ThreadRunner } from '../../src/batch/thread-runner.js';
import { mayBeSlow } from '../../src/cli/choose-runner.js';
import { Progress } from '../../src/cli/progress.js';
import { check, PROFILES, parseTextLevel } from '../../src/index.js';
import { foothold, inFolder, LEVELS, PROGRAM, Started } from '../cli/workbench.js';

const flat = (cols: number, rows = 14) => `${'.\n'.repeat(rows - 2)}S${'.'.repeat(cols - 2)}G\n${'#'.repeat(cols)}\n`;

/** Runs a command line in a shell, where `"$@"` stands for it. */
const inShell = (script: string, ...words: string[]) =>
  spawnSync('sh', ['-c', script, 'sh', process.execPath, ...PROGRAM, ...words], { encoding: 'utf8' });

describe.skipIf(!existsSync('/dev/full'))('a process', () => {
  it('keeps to --memory though NODE_OPTIONS sets a heap size', () => {
    inFolder({ 'a.txt': flat(40_000) });
    const ran = inShell('NODE_OPTIONS=--max-old-space-size=4096 "$@"', 'check', 'a.txt', '--memory', '48');
    expect(ran).toMatchObject({ status: 3, stderr: expect.stringContaining('ran out of memory at 48 MB') });
  });

  it('exits 2 when the disk is full, and keeps no file that was cut short', () => {
    inFolder({ 'a.txt': flat(400) });
    expect(inShell('"$@" >/dev/full', 'convert', 'a.txt')).toMatchObject({
      status: 2,
      stderr: 'Standard output: The disk is full.\n',
    });
    // A limit on the size of files cuts a write short, as a disk that fills up does.
    const limited = 'ulimit -f 1; TSX_DISABLE_CACHE=1 "$@"';
    expect(inShell(`${limited} >report`, 'check', 'a.txt')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('Standard output'),
    });
    expect(inShell(limited, 'route', 'a.txt', '--out', 'run.json').status).toBe(2);
    expect(readdirSync('.')).toEqual(['a.txt', 'report']);
  });
});

describe('a run that was killed', () => {
  it('leaves only its results once it is resumed', async () => {
    inFolder();
    const words = ['check', '--csv', 's.csv', '--junit', 'j.xml', '--out', 'out', '--resume', 'done', '-j', '1'];
    writeFileSync('a.txt', LEVELS.easy);
    const killed = new Started([...words, '-']);
    killed.child.stdin.write('{"file":"a.txt"}\n');
    await killed.says('stdout', /reachable/);
    killed.child.kill('SIGKILL');
    await killed.ended;
    expect((await foothold(...words, '*.txt')).stderr).toContain('1 came from done');
    expect([readdirSync('.'), readdirSync('out')]).toEqual([
      ['a.txt', 'done', 'j.xml', 'out', 's.csv'],
      ['a', 'foothold.js', 'index.html'],
    ]);
  });

  it('has the draft that it was writing removed, and no other file', () => {
    inFolder({ 'map.svg.1': 'mine', 'map.svg.20480': '<sv' });
    const journal = new Journal('done');
    for (const draft of ['map.svg.1', 'map.svg.20480']) journal.noteDraft(draft);
    journal.close();
    new Journal('done').close();
    expect([readdirSync('.'), readFileSync('map.svg.1', 'utf8')]).toEqual([['done', 'map.svg.1'], 'mine']);
  });
});

describe('a long level', () => {
  const jobOf = (text: string) =>
    ({
      task: 'check',
      effort: 'normal',
      file: 'a.txt',
      level: parseTextLevel(text),
      notes: [],
      profile: PROFILES.basic,
    }) as const;

  it('is not searched a second time for a gentler way than an easy hop', () => {
    const { level, profile } = jobOf(flat(2000).replace('...G', '#..G'));
    expect(check(level, profile).spent.ticks).toBeLessThan(
      1.2 * check(level, profile, { findings: false }).spent.ticks,
    );
  });

  it('goes to a thread, which tells what it is doing', async () => {
    const job = jobOf(flat(4000));
    expect([job, jobOf(LEVELS.easy)].map(mayBeSlow)).toEqual([true, false]);
    const runner = new ThreadRunner(1, { seconds: Infinity, megabytes: 512 });
    const stages = new Set();
    const timer = setInterval(() => stages.add(runner.slowest()?.stage), 1);
    await runner.run(job).finally(() => clearInterval(timer));
    await runner.close();
    expect([stages.has('looking for a route'), runner.slowest()]).toEqual([true, undefined]);
  });

  it.each([false, true])('shows progress though no level has ended (terminal: %s)', async (isTTY) => {
    vi.stubEnv('TERM', 'xterm');
    vi.useFakeTimers();
    onTestFinished(() => void vi.useRealTimers().unstubAllEnvs());
    const stream = Object.assign(new PassThrough({ encoding: 'utf8' }), { isTTY });
    const progress = await Progress.start(1, stream);
    progress.slowest = () => ({ label: 'a.txt', stage: 'exploring', seconds: 15 });
    vi.advanceTimersByTime(15_000);
    progress.stop();
    expect(stream.read()).toContain('a.txt: exploring, 15 s so far');
  });
});
