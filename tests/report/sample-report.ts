import type { CheckResult } from '../../src/analysis/result.js';
import { memoryReader } from '../../src/formats/file-reader.js';
import { loadLevel } from '../../src/formats/open/load-level.js';
import { Button } from '../../src/game/input.js';
import { type Level, THING_KINDS, type Thing } from '../../src/level/level.js';
import { overlaysOf } from '../../src/report/overlay.js';
import type { Report } from '../../src/report/report.js';
import { playInputs } from '../../src/sim/play.js';
import { PROFILES } from '../../src/sim/profile/built-in.js';
import { measureReach } from '../../src/sim/reach.js';

export function levelOf(...rows: string[]): Level {
  return loadLevel('a.txt', { read: memoryReader({ 'a.txt': rows.join('\n') }) }).level;
}

/** A level with one thing of each kind, side by side on a floor. */
export function levelOfEveryKind(): Level {
  const things = THING_KINDS.map((kind, index): Thing => ({ kind, box: [2 * index + 2, 1, 1, 1] }));
  const cols = 2 * THING_KINDS.length + 2;
  const floor = levelOf('.'.repeat(cols), '.'.repeat(cols), 'S', '#'.repeat(cols));
  return { ...floor, things: [...floor.things, ...things] };
}

/** A jump over a gap to the goal, with a coin on a ledge that is too high. */
export function sampleReport(changes: Partial<CheckResult> = {}): Report {
  const level = levelOf('.........o..', '........###.', '.', '.', '.', 'S..........G', '####..######');
  const profile = PROFILES.basic;
  const [goal, coin] = ['goal', 'collectible'].map((kind) => level.things.findIndex((thing) => thing.kind === kind));
  const inputs = [
    { buttons: Button.right, aim: 0, ticks: 20 },
    { buttons: Button.right | Button.jump, aim: 0, ticks: 1 },
    { buttons: Button.right, aim: 0, ticks: 81 },
  ];
  const steps = [
    { moves: ['walk'], startTick: 0, ticks: 20, from: [0, 5], to: [2, 5] },
    { moves: ['jump'], startTick: 20, ticks: 55, from: [2, 5], to: [8, 5] },
    { moves: ['walk'], startTick: 75, ticks: 27, from: [8, 5], to: [11, 5] },
  ] as const;
  const route = { ticks: 102, hurt: false, steps, inputs };
  const shortfall = { reason: 'out-of-reach', closest: [9.5, 4.15], tooHigh: 0.95, tooFar: 0 } as const;
  const result: CheckResult = {
    level,
    profile,
    verdict: 'reachable',
    targets: [
      { kind: 'goal', thing: goal ?? -1, cell: [11, 5], verdict: 'reachable', route },
      { kind: 'collectible', thing: coin ?? -1, cell: [9, 0], verdict: 'unreachable', shortfall },
    ],
    footholds: [
      { cell: [0, 5], feet: [0.5, 1], verdict: 'reachable' },
      { cell: [8, 0], feet: [8.5, 6], verdict: 'unreachable' },
      { cell: [10, 0], feet: [10.5, 6], verdict: 'unknown' },
    ],
    findings: [{ kind: 'unreachable-collectible', severity: 'warning', cells: [[9, 0]], message: 'It is too high.' }],
    areas: [],
    spent: { ticks: 900, budget: 1000 },
    ...changes,
  };
  const overlays = overlaysOf(result, playInputs(level, profile, inputs).trace);
  return { file: 'a.txt', notes: ['2 enemies are left out.'], result, reach: measureReach(profile), overlays };
}
