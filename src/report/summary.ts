import { fails, type Severity } from '../analysis/result.js';
import { NO_START_LEAD } from '../formats/draft/draft.js';
import { type LevelId, labelOf } from '../formats/replay/replay-file.js';
import { counted } from '../formats/wording.js';
import type { SourcePlace } from '../level/input-error.js';
import type { Cell } from '../level/level.js';
import { plainText } from './escape.js';
import type { ReportJson } from './json-report.js';
import type { Terminal } from './terminal-map.js';
import { inColourOf } from './terminal-report.js';
import { countReachable } from './wording.js';

/** One thing that was checked, as CI lists it: a finding, or with no severity, something that holds. */
export interface Check {
  readonly name: string;
  readonly severity?: Severity;
  readonly message?: string;
  readonly cell?: Cell;
  readonly fails: boolean;
}

/** One level of a batch in brief: a line of the terminal, a row of the index page and of the CSV. */
export interface Summary extends LevelId {
  readonly verdict: ReportJson['verdict'] | 'error';
  /** What the verdict rests on, such as "not with the default player". */
  readonly hedge?: string;
  /** A few words on the outcome. */
  readonly detail: string;
  /** The further columns of the CSV. */
  readonly figures: Readonly<Record<string, number | undefined>>;
  /** Where the fault of a level that could not be read is. */
  readonly place?: SourcePlace;
  readonly checks?: readonly Check[];
}

export const SUMMARY_FIGURES = [
  'cols',
  'rows',
  'ticks',
  'targets',
  'targets_reachable',
  'footholds',
  'footholds_reachable',
  'errors',
  'warnings',
  'window',
  'score',
] as const;

export const hedgeText = ({ hedge }: Summary): string => (hedge ? ` (${hedge})` : '');

export function summaryOf(report: ReportJson, hedge?: string): Summary {
  const { level, verdict, targets, footholds, findings, difficulty, notes } = report;
  const times = targets.flatMap(({ kind, ticks }) => (kind === 'goal' && ticks !== undefined ? [ticks] : []));
  const ticks = times.length > 0 ? times.reduce((a, b) => Math.min(a, b)) : undefined;
  const countOf = (severity: string) => findings.filter((finding) => finding.severity === severity).length;
  const kinds = new Set(findings.filter(({ severity }) => severity !== 'info').map(({ kind }) => kind));
  const figures: Record<(typeof SUMMARY_FIGURES)[number], number | undefined> = {
    cols: level.cols,
    rows: level.rows,
    ticks,
    targets: targets.length,
    targets_reachable: countReachable(targets),
    footholds: footholds.total,
    footholds_reachable: footholds.reachable,
    errors: countOf('error'),
    warnings: countOf('warning'),
    window: difficulty?.hardest?.window ?? difficulty?.widest,
    score: difficulty?.score,
  };
  const guesses = notes.some((note) => note.startsWith(NO_START_LEAD)) ? ['start guessed'] : [];
  const detail = [...(ticks === undefined ? [] : [counted(ticks, 'tick')]), ...kinds, ...guesses].join(', ');
  return { file: level.file, verdict, detail, figures, ...(hedge && { hedge }) };
}

export function checksOf({ verdict, expectations = [], findings }: ReportJson, failOn?: Severity | 'never'): Check[] {
  const met = expectations.filter(({ outcome }) => outcome === 'met').map(({ claim }) => `expectation: ${claim}`);
  const isGoalless = verdict === 'no-goal' && !findings.some(({ kind }) => kind === 'no-goal');
  const held = verdict === 'reachable' ? ['goal', ...met] : isGoalless ? ['level', ...met] : met;
  return [
    ...held.map((name) => ({ name, fails: false })),
    ...findings.map(({ kind, severity, message, cells: [cell] }) => ({
      name: cell ? `${kind} at [${cell.join(', ')}]` : kind,
      severity,
      message,
      cell,
      fails: fails(severity, failOn),
    })),
  ];
}

export function summaryLine(summary: Summary, terminal: Terminal): string {
  const [file, { verdict, detail }] = [labelOf(summary), summary];
  // An error's message goes to standard error.
  const text = verdict === 'error' ? file : `${file}  ${detail}`.trimEnd() + hedgeText(summary);
  return `${inColourOf(verdict, verdict.padEnd(11), terminal)}  ${plainText(text)}\n`;
}

/** Such as "12 levels: 11 reachable, 1 unknown." */
export function totalsText(totals: ReadonlyMap<string, number>): string {
  const levels = [...totals.values()].reduce((sum, count) => sum + count, 0);
  const parts = [...totals].sort(([, a], [, b]) => b - a).map(([verdict, count]) => `${count} ${verdict}`);
  return `${counted(levels, 'level')}${levels > 0 ? `: ${parts.join(', ')}` : ''}.`;
}
