import { appendFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';
import fc from 'fast-check';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { failure, failureOf } from '../../src/batch/failure.js';
import { inOrder } from '../../src/batch/in-order.js';
import { type Job, type JobOutput, type Outcome, Status } from '../../src/batch/job.js';
import { Journal } from '../../src/batch/journal.js';
import { ThreadRunner } from '../../src/batch/thread-runner.js';
import { uniqueNames } from '../../src/batch/unique-names.js';
import { writeFiles } from '../../src/batch/write-files.js';
import { progressText } from '../../src/cli/progress.js';
import { writeWhole } from '../../src/node/whole-file.js';
import { PROFILES } from '../../src/sim/profile/built-in.js';
import { inFolder } from '../cli/workbench.js';
import { levelOf } from '../report/sample-report.js';

const level = levelOf('S.G', '###');
const jobFor = (file: string): Job => ({
  task: 'check',
  effort: 'quick',
  file,
  level,
  notes: [],
  profile: PROFILES.basic,
});

describe('inOrder', () => {
  it('keeps the order and its window, however long each item takes', async () => {
    const property = fc.asyncProperty(fc.array(fc.nat(6)), fc.integer({ min: 1, max: 5 }), async (turns, window) => {
      const taken: number[] = [];
      const work = async ([index, count]: [number, number]) => {
        expect(index - taken.length).toBeLessThan(window);
        for (let turn = 0; turn < count; turn++) await nextTurn();
        return index;
      };
      await inOrder(turns.entries(), window, work, (index) => void taken.push(index));
      expect(taken).toEqual([...turns.keys()]);
    });
    await fc.assert(property, { seed: 6, numRuns: 50 });
  });

  it('ends at a failure, even while its source is silent', async () => {
    async function* source() {
      yield 1;
      await new Promise(() => {});
    }
    const run = inOrder(
      source(),
      4,
      () => Promise.reject(new Error('lost')),
      () => {},
    );
    await expect(run).rejects.toThrow('lost');
  });
});

describe('threads', () => {
  it('lose only the level that never ends, runs out of memory or kills its thread', async () => {
    const runner = new ThreadRunner(1, { seconds: 600, megabytes: 64 }, new URL('unruly-thread.mjs', import.meta.url));
    onTestFinished(() => runner.close());
    const files = ['a', 'endless', 'b', 'greedy', 'c', 'quitter', 'd'];
    const outcomes = await Promise.all(files.map((file) => runner.run(jobFor(file), file === 'endless' ? 0.05 : 600)));
    expect(outcomes.map((outcome) => outcome.status)).toEqual([0, 3, 0, 3, 0, 3, 0]);
    expect(outcomes[1]?.summary.detail).toMatch(/^endless: given up after 0.05 s/);
    expect(outcomes[3]?.summary.detail).toMatch(/^greedy: ran out of memory at 64 MB/);
  });

  it('grow in number once a batch has lasted, so that one slow level holds up no other for long', async () => {
    vi.useFakeTimers({ toFake: ['setTimeout'] });
    const entry = new URL('unruly-thread.mjs', import.meta.url);
    const runner = new ThreadRunner({ first: 1, most: 2 }, { seconds: Infinity, megabytes: 64 }, entry);
    onTestFinished(() => {
      vi.useRealTimers();
      return runner.close();
    });
    const ended = [];
    const runs = ['a', 'endless', 'b', 'c'].map((file) => runner.run(jobFor(file)).then(() => ended.push(file)));
    await runs[0];
    expect(ended).toEqual(['a']);
    vi.advanceTimersByTime(4000);
    await runs[3];
    expect(ended).toEqual(['a', 'b', 'c']);
  });
});

describe('the journal', () => {
  const outcome: Outcome = { ...failure('a', 'fine', Status.passed), text: 'é'.repeat(700_000) };
  function afterReopening<Value>(use: (journal: Journal) => Value): Value {
    const journal = new Journal('done.jsonl');
    try {
      return use(journal);
    } finally {
      journal.close();
    }
  }

  it('keeps whole entries past a line that was cut short, and no errors', () => {
    inFolder();
    afterReopening((journal) => journal.record(jobFor('a'), outcome));
    appendFileSync('done.jsonl', '{"key":"01');
    afterReopening((journal) => {
      journal.record(jobFor('b'), outcome);
      journal.record(jobFor('c'), failure('c', 'too slow', Status.fault));
    });
    const found = afterReopening((journal) => ['a', 'b', 'c'].map((file) => journal.find(jobFor(file))));
    expect(found).toEqual([outcome, outcome, undefined]);
  });

  it.each([
    ['S.G\n###', 'so it is kept'],
    ['{"format":"foothold-journal","version":2}\n{"half', 'another version'],
  ])('leaves alone a file that holds %j', (content, message) => {
    inFolder({ 'done.jsonl': content });
    expect(() => new Journal('done.jsonl')).toThrow(message);
    expect(readFileSync('done.jsonl', 'utf8')).toBe(content);
  });
});

describe('files', () => {
  it('keep their earlier content until they are whole, and leave no draft', () => {
    inFolder();
    writeFileSync('a.csv', 'file,verdict,detail,old');
    const seen: string[] = [];
    writeWhole('a.csv', 'file,verdict,detail,new', () => seen.push(readFileSync('a.csv', 'utf8')));
    expect(seen).toEqual(['file,verdict,detail,old']);
    expect(() => writeWhole('b.csv', 'file,verdict,detail,', () => JSON.parse('cut short'))).toThrow();
    expect([readFileSync('a.csv', 'utf8'), readdirSync('.')]).toEqual(['file,verdict,detail,new', ['a.csv']]);
  });

  it('are never written outside their folder', async () => {
    inFolder();
    const outcome = { ...failure('a', '', Status.passed), files: [{ path: 'a/../../b.txt', content: '' }] };
    await expect(writeFiles({ root: 'out', main: 'a.json' } as JobOutput, outcome)).rejects.toThrow('outside');
    expect(readdirSync('.')).toEqual([]);
  });

  it('get safe names that differ, even on a disk that ignores case', () => {
    const name = fc.oneof(fc.constantFrom('a', 'A', 'a-2', '..', '', 'a/b', 'con', 'index.html'), fc.string());
    fc.assert(
      fc.property(fc.array(name, { maxLength: 30 }), (wanted) => {
        const names = wanted.map(uniqueNames());
        expect(new Set(names.map((given) => given.toLowerCase())).size).toBe(wanted.length);
        for (const given of names) expect(given).toMatch(/^(?!con$)[\w-]+$/);
      }),
      { seed: 7 },
    );
  });
});

describe('messages', () => {
  it('tell a fault of ours from bad input, with exit 3 and no trace', () => {
    const { status, summary } = failureOf('a.txt', new TypeError('x is undefined'));
    expect(status).toBe(3);
    expect(summary.detail).toMatch(/^a\.txt: a fault in Foothold \(x is undefined\)\. [^\n]*$/);
  });

  it('show progress with the time left where the total is known', () => {
    expect(progressText(25, 100, 10)).toBe('25 of 100, 2.5 a second, 30 s left');
    expect(progressText(80, 100, 10, 70)).toMatch(/80 of 100, 1.0 a second, 20 s left$/);
    expect(progressText(25, undefined, 10)).toBe('25 done, 2.5 a second');
  });
});
