import type { Change } from '../analysis/diff.js';
import type { CheckResult } from '../analysis/result.js';
import type { Terminal } from './terminal-map.js';
import { labelled } from './terminal-report.js';
import { answerText, placesText } from './wording.js';

const MOST_PLACES = 2;

/** One side of a diff: the file or profile as the user named it, and its result. */
export interface Side {
  readonly name: string;
  readonly result: CheckResult;
}

/** What `diff` prints. A level that was added to a project has no `before`. */
export function diffText(
  before: Side | undefined,
  after: Side,
  changes: readonly Change[],
  terminal: Terminal,
): string {
  const head = (label: string, { name, result }: Side) =>
    labelled(label, `${name}: ${answerText(result)}`, terminal, result.verdict);
  const lines = changes.flatMap(({ kind, severity, cells, message }) => {
    const { level } = kind === 'gone-finding' && before ? before.result : after.result;
    const where = cells.length > 0 ? ` at ${placesText(level, cells, MOST_PLACES)}` : '';
    return labelled(severity.padEnd(7), `${kind}${where}: ${message}`, terminal, severity);
  });
  const body = lines.length > 0 ? lines : ['Nothing became reachable, unreachable or harder.'];
  return `${[...(before ? head('Old', before) : []), ...head('New', after), '', ...body].join('\n')}\n`;
}
