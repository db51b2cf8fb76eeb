import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { CORPUS } from '../../corpus/support/real-levels.js';
import { check } from '../../src/analysis/check.js';
import { Checker } from '../../src/analysis/checker.js';
import { parseTextLevel } from '../../src/formats/text/text-level.js';
import type { Level } from '../../src/level/level.js';
import { PROFILES } from '../../src/sim/profile/built-in.js';
import { medianOf } from '../support/timing.js';

/** A Mario original with coins, again and again, with one start and one goal. */
function wide(times: number): Level {
  const rows = readFileSync(join(CORPUS, 'mario-ai/original/lvl-3.txt'), 'utf8').trimEnd().split(/\r?\n/);
  const copyOf = (row: string, at: number) =>
    row.replace(at > 0 ? 'M' : '', at > 0 ? '-' : '').replace(at < times - 1 ? 'F' : '', at < times - 1 ? '-' : '');
  const text = rows.map((row) => Array.from({ length: times }, (_, at) => copyOf(row, at)).join('')).join('\n');
  return parseTextLevel(text, { legend: 'mario-ai', withoutEnemies: true });
}

const STOREY = [
  '............o...',
  '..........####..',
  '................',
  '.....o..........',
  '...#####........',
  '................',
];

/** A tower of ledges, with a coin on each. */
function tall(times: number): Level {
  const storeys = Array.from({ length: 15 * times }, () => STOREY).flat();
  return parseTextLevel(
    [
      '....G...........',
      '...#####........',
      '................',
      ...storeys.slice(0, -1),
      '.',
      'S',
      '#'.repeat(16),
    ].join('\n'),
  );
}

async function heapUsed(): Promise<number> {
  // The engine holds on to the last call's objects, and frees buffers late: both would count against the next check.
  check(parseTextLevel('S.o.G\n#####'), PROFILES.runner);
  for (let round = 0; round < 3; round++) {
    await setTimeout(50);
    globalThis.gc?.();
  }
  const { heapUsed: used, arrayBuffers } = process.memoryUsage();
  return used + arrayBuffers;
}

const [shape, times] = [process.argv[2] === 'tall' ? tall : wide, Number(process.argv[3])];
for (let round = 0; round < 6; round++) check(shape(1), PROFILES.runner);
const level = shape(times);
const milliseconds = times > 10 ? 0 : medianOf(3, () => check({ ...level }, PROFILES.runner));
// A checker keeps all that a check has proved. What it holds is what is freed with it: how far the heap has grown since
// before the check also counts code that the engine compiles or drops meanwhile, which is as much as a small level holds.
const kept = [new Checker()];
const verdict = kept[0]?.check({ ...level }, PROFILES.runner).verdict;
if (verdict !== 'reachable') throw new Error(`The ${process.argv[2]} level is ${verdict}.`);
const full = await heapUsed();
kept.pop();
const grown = full - (await heapUsed());
console.log(JSON.stringify({ milliseconds, grown, megabytes: process.resourceUsage().maxRSS / 1024 }));
