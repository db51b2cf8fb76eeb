import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { marioLevels } from '../corpus/support/real-levels.js';
import { check } from '../src/analysis/check.js';
import { Checker } from '../src/analysis/checker.js';
import { withTile } from '../src/analysis/reach/fixes.js';
import type { CheckResult } from '../src/analysis/result.js';
import type { Level } from '../src/level/level.js';
import { PROFILES } from '../src/sim/profile/built-in.js';
import { Random } from '../tests/support/random.js';
import { floodRawInputs } from './check/flood.js';
import { floorOf } from './support/floor.js';
import { atMost, median, medianOf } from './support/timing.js';

const PROFILE = PROFILES.runner;
const ROUNDS = 5;
const EDITS = 2;

/** A copy shares no cache with the level that it is made from. */
const whole = (level: Level, findings = true) => check({ ...level }, PROFILE, { findings });

function wholeChecks(levels: readonly Level[]): boolean {
  const floors = levels.map((level) => medianOf(ROUNDS, () => whole(level)) / floorOf(level, PROFILE));
  console.log(`       floors of each: ${floors.map((ratio) => ratio.toFixed(0)).join(' ')}`);
  return atMost('a whole check of a Mario original, median', median(floors), 15, 'floors');
}

function againstFlooding(level: Level): boolean {
  const ours = medianOf(ROUNDS, () => whole(level, false));
  const flood = floodRawInputs(level, PROFILE);
  console.log(
    `       ${level.name}: ${ours.toFixed(1)} ms; flooding takes ${flood.milliseconds.toFixed(0)} ms for ${flood.ticks} ticks`,
  );
  return atMost("every foothold's verdict, against flooding raw inputs", (100 * ours) / flood.milliseconds, 1, '%');
}

function gistOf({ verdict, targets, footholds, findings, tour }: CheckResult): string {
  const verdicts = [...targets, ...footholds].map((place) => place.verdict);
  return JSON.stringify([verdict, verdicts, findings.map(({ kind, cells }) => [kind, cells[0]]), tour?.takes.length]);
}

/** Each edit is where it matters: a block put on a foothold, or the tile under one taken away. */
function rechecks(levels: readonly Level[]): boolean {
  const random = new Random(1);
  const shares: number[] = [];
  let differing = 0;
  for (const level of levels) {
    const footholds = whole(level).footholds.filter(({ cell, verdict }) => verdict === 'reachable' && cell[0] > 4);
    for (let edit = 0; edit < EDITS; edit++) {
      const [col, row] = random.pick(footholds).cell;
      const edited = random.chance(0.5) ? withTile(level, [col, row], true) : withTile(level, [col, row + 1], false);
      const checkers = [new Checker(), new Checker(), new Checker()];
      for (const checker of checkers) checker.check({ ...level }, PROFILE);
      const gists = new Set<string>();
      const again = medianOf(checkers.length, () =>
        gists.add(gistOf((checkers.pop() as Checker).check({ ...edited }, PROFILE))),
      );
      shares.push(again / medianOf(3, () => gists.add(gistOf(whole(edited)))));
      if (gists.size > 1) differing++;
    }
  }
  return [
    atMost('a check after a one-tile edit, median', median(shares), 0.1, 'of a whole one'),
    atMost(`edits after which the verdicts or findings differ, of ${shares.length}`, differing, 0, 'edits'),
  ].every(Boolean);
}

/** Memory is a process's own, so each size is checked in a new one. */
function measured(shape: string, times: number): { milliseconds: number; megabytes: number; grown: number } {
  const script = fileURLToPath(new URL('check/one-size.ts', import.meta.url));
  const { stdout, stderr } = spawnSync(
    process.execPath,
    ['--expose-gc', '--import', 'tsx', script, shape, String(times)],
    { encoding: 'utf8' },
  );
  if (!stdout) throw new Error(stderr);
  return JSON.parse(stdout);
}

function medianOfThree(shape: string, times: number): ReturnType<typeof measured> {
  const runs = [0, 1, 2].map(() => measured(shape, times));
  const middle = (key: keyof (typeof runs)[number]) => median(runs.map((run) => run[key]));
  return { milliseconds: middle('milliseconds'), megabytes: middle('megabytes'), grown: middle('grown') };
}

function sizes(): boolean {
  const results = ['wide', 'tall'].flatMap((shape) => {
    const [one, ten] = [medianOfThree(shape, 1), medianOfThree(shape, 10)];
    return [
      atMost(`ten times as ${shape}: time`, ten.milliseconds / one.milliseconds, 12, 'times'),
      atMost(`ten times as ${shape}: memory held`, ten.grown / one.grown, shape === 'wide' ? 10 : 12, 'times'),
      ...(shape === 'wide' ? [atMost('a Mario original: peak memory of the process', one.megabytes, 300, 'MB')] : []),
    ];
  });
  return [
    ...results,
    atMost('10,000 × 16: peak memory of the process', measured('wide', 67).megabytes, 1024, 'MB'),
  ].every(Boolean);
}

export async function run(): Promise<boolean> {
  const levels = marioLevels('mario-ai/original', { withoutEnemies: true });
  for (const level of levels) whole(level);
  return [wholeChecks(levels), againstFlooding(levels[0] as Level), rechecks(levels), sizes()].every(Boolean);
}
