import { counted } from '../formats/wording.js';
import type { Cell } from '../level/level.js';
import { clustersOf } from './clusters.js';
import {
  type CheckResult,
  type Finding,
  SEVERITIES,
  type Severity,
  type TargetResult,
  type Verdict,
} from './result.js';
import { byCell, capital, moveText, windowText } from './words.js';

export type ChangeKind =
  | 'now-reachable'
  | 'now-unreachable'
  | 'now-unknown'
  | 'harder'
  | 'easier'
  | 'new-finding'
  | 'gone-finding'
  | 'removed';

/** One consequence of an edit. Cells are those of the new level, except for what is gone from it. */
export interface Change {
  readonly kind: ChangeKind;
  readonly severity: Severity;
  readonly cells: readonly Cell[];
  readonly message: string;
}

/** A window must change by this many ticks to count, since it depends a little on how a move was recorded. */
const LEAST_SHIFT = 2;
const NEAR = 4;
const STATES: Readonly<Record<Verdict, string>> = {
  reachable: 'now be reached',
  unreachable: 'no longer be reached',
  unknown: 'no longer be shown to be reachable, though none is ruled out',
};

type Shift = (cell: Cell) => Cell;

/** From old cells to new. A level that has grown keeps either its top left corner or its place in the world. */
function shiftBetween(before: CheckResult, after: CheckResult): Shift {
  const [one, other] = [before.level.grid, after.level.grid];
  const now = new Set(after.footholds.map(({ cell }) => cell.join()));
  const shifts = [0, one.x - other.x, other.cols - one.cols].flatMap((across) =>
    [0, other.y + other.rows - one.y - one.rows].map(
      (down): Shift =>
        ([col, row]) => [col + across, row + down],
    ),
  );
  const matches = shifts.map((shift) => before.footholds.filter(({ cell }) => now.has(shift(cell).join())).length);
  return shifts[matches.indexOf(Math.max(...matches))] as Shift;
}

interface Turn {
  readonly noun: string;
  readonly cell: Cell;
  readonly verdict: Verdict;
}

/** What has become reachable or ceased to be, one change for each patch of one kind. */
function turnChanges(turns: readonly Turn[]): Change[] {
  const kinds = [...new Set(turns.map(({ noun, verdict }) => `${noun} ${verdict}`))];
  return kinds.flatMap((kind) => {
    const alike = turns.filter(({ noun, verdict }) => `${noun} ${verdict}` === kind);
    return clustersOf(alike, ({ cell }) => [...cell, 0, 0], 3 * NEAR, 2 * NEAR).map((patch): Change => {
      const { noun, verdict } = patch[0] as Turn;
      const severity =
        verdict === 'reachable' || noun === 'foothold' ? 'info' : verdict === 'unreachable' ? 'error' : 'warning';
      const cells = patch.map(({ cell }) => cell).sort(byCell);
      return {
        kind: `now-${verdict}`,
        severity,
        cells,
        message: `${counted(patch.length, noun)} can ${STATES[verdict]}.`,
      };
    });
  });
}

function goalChanges(before: CheckResult, after: CheckResult): Change[] {
  const { verdict } = after;
  if (verdict === before.verdict) return [];
  if (verdict === 'no-goal')
    return [
      {
        kind: 'removed',
        severity: after.level.goal === 'none' ? 'info' : 'error',
        cells: [],
        message: 'The level no longer has a goal.',
      },
    ];
  const cells = after.targets
    .filter((target) => target.kind === 'goal' && target.verdict === verdict)
    .map(({ cell }) => cell);
  const why = after.findings.find(({ kind }) => kind === `${verdict}-goal`)?.message;
  const message =
    verdict === 'reachable'
      ? 'The goal can now be reached.'
      : `The goal was ${before.verdict === 'no-goal' ? 'missing' : before.verdict}. ${why}`;
  const isWorse = verdict !== 'reachable' && (before.verdict === 'reachable' || before.verdict === 'no-goal');
  return [{ kind: `now-${verdict}`, severity: isWorse ? 'error' : 'info', cells, message }];
}

function targetChanges(before: CheckResult, after: CheckResult, shift: Shift): Change[] {
  const others = ({ targets }: CheckResult) =>
    targets.filter(({ kind }) => kind !== 'goal' || before.verdict === after.verdict);
  const keyOf = ({ kind }: TargetResult, cell: Cell) => `${kind} ${cell}`;
  const earlier = new Map(others(before).map((target) => [keyOf(target, shift(target.cell)), target.verdict]));
  const turned = others(after).filter((target) => {
    const was = earlier.get(keyOf(target, target.cell));
    return was !== undefined && (was === 'reachable') !== (target.verdict === 'reachable');
  });
  const misplaced = others(after).filter(
    (target) => target.kind !== 'goal' && target.verdict === 'unreachable' && !earlier.has(keyOf(target, target.cell)),
  );
  const cells = misplaced.map(({ cell }) => cell);
  return [
    ...turnChanges(turned.map(({ kind, cell, verdict }) => ({ noun: kind, cell, verdict }))),
    ...(cells.length > 0
      ? [
          {
            kind: 'now-unreachable',
            severity: 'error',
            cells,
            message: `${counted(cells.length, 'new or moved target')} cannot be reached.`,
          } as const,
        ]
      : []),
  ];
}

function footholdChanges(before: CheckResult, after: CheckResult, shift: Shift): Change[] {
  const earlier = new Map(before.footholds.map(({ cell, verdict }) => [shift(cell).join(), verdict]));
  const turned = after.footholds.filter(({ cell, verdict }) => {
    const was = earlier.get(cell.join());
    return was !== undefined && was !== verdict && was !== 'unknown' && verdict !== 'unknown';
  });
  return turnChanges(turned.map(({ cell, verdict }) => ({ noun: 'foothold', cell, verdict })));
}

function timingChanges(before: CheckResult, after: CheckResult): Change[] {
  if (!before.difficulty || !after.difficulty) return [];
  const [was, now] = [before, after].map(({ difficulty, profile }) => {
    const window = difficulty?.hardest?.window ?? difficulty?.widest ?? 0;
    return {
      seconds: window * profile.tick,
      text: (difficulty?.hardest ? '' : 'at least ') + windowText(window, profile.tick),
    };
  }) as [{ seconds: number; text: string }, { seconds: number; text: string }];
  if (Math.abs(now.seconds - was.seconds) < (LEAST_SHIFT - 0.5) * after.profile.tick) return [];
  const { hardest } = after.difficulty;
  const isHarder = now.seconds < was.seconds;
  const which = hardest ? `, for ${moveText(hardest)}` : '';
  const message = `The narrowest timing window goes from ${was.text} to ${now.text}${which}.`;
  return [
    {
      kind: isHarder ? 'harder' : 'easier',
      severity: isHarder ? 'warning' : 'info',
      cells: hardest ? [hardest.from] : [],
      message,
    },
  ];
}

/** Findings on verdicts are left out: the verdicts' own changes tell of them. */
function findingChanges(before: CheckResult, after: CheckResult, shift: Shift): Change[] {
  const ofPlay = ({ findings }: CheckResult) => findings.filter(({ kind }) => !/^(unreachable|unknown|no)-/.test(kind));
  const isSame = (old: Finding, fresh: Finding) =>
    old.kind === fresh.kind &&
    old.severity === fresh.severity &&
    (old.message === fresh.message ||
      old.cells
        .map(shift)
        .some(([col, row]) => fresh.cells.some((cell) => Math.abs(cell[0] - col) + Math.abs(cell[1] - row) <= 2)));
  const added = ofPlay(after).filter((fresh) => !ofPlay(before).some((old) => isSame(old, fresh)));
  // A level that can no longer be won is not judged in play, which mends nothing.
  const isJudged = after.verdict === before.verdict || after.verdict === 'reachable';
  const gone = isJudged ? ofPlay(before).filter((old) => !ofPlay(after).some((fresh) => isSame(old, fresh))) : [];
  return [
    ...added.map(
      ({ kind, severity, cells, message }): Change => ({
        kind: 'new-finding',
        severity,
        cells,
        message: `${capital(kind)}: ${message}`,
      }),
    ),
    ...gone.map(
      ({ kind, cells }): Change => ({
        kind: 'gone-finding',
        severity: 'info',
        cells,
        message: `The ${kind} finding is gone.`,
      }),
    ),
  ];
}

/** What an edit to a level or a profile made reachable, unreachable or harder, the worst first. */
export function diffResults(before: CheckResult, after: CheckResult): Change[] {
  const shift = shiftBetween(before, after);
  return [goalChanges, targetChanges, findingChanges, timingChanges, footholdChanges]
    .flatMap((changesOf) => changesOf(before, after, shift))
    .sort((one, other) => SEVERITIES.indexOf(one.severity) - SEVERITIES.indexOf(other.severity));
}
