// Holds the planner to recorded verdicts, routes and ticks. These are counts, so they repeat on any machine.
// BASELINE=record writes the record anew, and BASELINE=GROUP,… runs only some groups.
import { readFileSync, writeFileSync } from 'node:fs';
import type { CheckResult } from '../src/index.js';
import { baselineScenes } from './support/baseline-scenes.js';
import { atMost } from './support/timing.js';

interface Entry {
  /** A letter for each target: `r`eachable, reachable but `h`urt, `u`nreachable, or `?`. */
  readonly targets: string;
  readonly decidedFootholds: number;
  readonly findings: string;
  /** In ticks: the route to the goal, and the searches. */
  readonly route: number;
  readonly spent: number;
}

const RECORD = new URL('support/baseline.jsonl', import.meta.url);

function entryOf({ targets, footholds, findings, spent }: CheckResult): Entry {
  const routes = targets.flatMap((goal) => (goal.kind === 'goal' && goal.verdict === 'reachable' ? [goal.route] : []));
  const letters = targets.map((target) =>
    target.verdict === 'reachable' ? (target.route.hurt ? 'h' : 'r') : target.verdict === 'unknown' ? '?' : 'u',
  );
  return {
    targets: letters.join(''),
    decidedFootholds: footholds.filter(({ verdict }) => verdict !== 'unknown').length,
    findings: [...new Set(findings.flatMap(({ kind, proved }) => (proved ? [kind] : [])))].sort().join(),
    route: routes[0]?.ticks ?? 0,
    spent: spent.ticks,
  };
}

function lostSince(before: Entry, now: Entry): number {
  return [...before.targets].filter((was, at) => {
    const is = now.targets[at];
    return was !== '?' && is !== was && !(was === 'h' && is === 'r');
  }).length;
}

export async function run(): Promise<boolean> {
  const asked = process.env.BASELINE;
  const scenes = await baselineScenes();
  if (asked === 'record') {
    const lines = scenes.map(({ group, name, run }) => `${JSON.stringify([`${group} ${name}`, entryOf(run())])}\n`);
    writeFileSync(RECORD, lines.join(''));
    return true;
  }
  const lines = readFileSync(RECORD, 'utf8').trim().split('\n');
  const record = new Map<string, Entry>(lines.map((line) => JSON.parse(line)));
  const pairs: [Entry, Entry][] = [];
  const total = (of: readonly [Entry, Entry][], figure: 'route' | 'spent' | 'decidedFootholds', side: 0 | 1) =>
    of.reduce(
      (sum, pair) => sum + (figure === 'route' && !(pair[0].route && pair[1].route) ? 0 : pair[side][figure]),
      0,
    );
  const ratio = (of: readonly [Entry, Entry][], figure: Parameters<typeof total>[1]) =>
    total(of, figure, 1) / total(of, figure, 0) || 1;
  for (const group of asked?.split(',') ?? new Set(scenes.map((scene) => scene.group))) {
    const first = pairs.length;
    for (const { name, run } of scenes.filter((scene) => scene.group === group)) {
      const before = record.get(`${group} ${name}`);
      if (!before) continue;
      const now = entryOf(run());
      pairs.push([before, now]);
      if (now.targets !== before.targets || now.findings !== before.findings)
        console.log(`  ${name}: ${before.targets} ${before.findings} -> ${now.targets} ${now.findings}`);
      if (now.decidedFootholds < before.decidedFootholds)
        console.log(`  ${name}: ${before.decidedFootholds} -> ${now.decidedFootholds} footholds decided`);
    }
    const own = pairs.slice(first);
    const ratios = (['spent', 'route', 'decidedFootholds'] as const).map(
      (key) => `${key} ×${ratio(own, key).toFixed(3)}`,
    );
    console.log(`${group.padEnd(20)}${`${total(own, 'spent', 1)}`.padStart(10)} ticks  ${ratios.join('  ')}`);
  }
  const lost = pairs.reduce((sum, [before, now]) => sum + lostSince(before, now), 0);
  // A search with an open target spends what budget it has, so only levels that were decided whole must stay as quick.
  const decided = pairs.filter(([before]) => !before.targets.includes('?'));
  console.log(`       ticks spent in all: ${ratio(pairs, 'spent').toFixed(2)} times the record`);
  return [
    atMost('verdicts lost', lost, 0, 'targets'),
    atMost('ticks spent on levels that were decided whole', ratio(decided, 'spent'), 1, 'times the record'),
  ].every(Boolean);
}
