import { SEVERITIES, type Severity } from '../analysis/result.js';
import { figure } from '../formats/wording.js';
import type { SourcePlace } from '../level/input-error.js';
import { plainText } from './escape.js';
import type { Summary } from './summary.js';

export interface Annotation extends SourcePlace {
  readonly severity: Severity;
  readonly title: string;
  readonly message: string;
}

const COMMANDS: Readonly<Record<Severity, string>> = { error: 'error', warning: 'warning', info: 'notice' };
/** Of each severity in one step. GitHub drops the rest and does not say so. */
const MOST_SHOWN = 10;

const escaped = (text: string, special: RegExp) => plainText(text).replace(special, encodeURIComponent);

function command({ severity, file, line, column: col, title, message }: Annotation): string {
  const properties = Object.entries({ file, line, col, title }).filter(([, value]) => value !== undefined);
  const listed = properties.map(([key, value]) => `${key}=${escaped(String(value), /[%:,]/g)}`);
  return `::${COMMANDS[severity]} ${listed.join(',')}::${escaped(message, /%/g)}\n`;
}

function logLine({ severity, file, line, column, title, message }: Annotation): string {
  const place = [file, line, column].filter((part) => part !== undefined).join(':');
  return `${plainText(`${COMMANDS[severity]} ${place}: ${title}: ${message}`)}\n`;
}

/** One for each finding. `firstLine` is where a text level's top row is in its file, from 1. */
export function annotationsOf(summary: Summary, firstLine?: number): Annotation[] {
  const { file, levelName, verdict, detail, checks = [], place } = summary;
  if (verdict === 'error')
    return [{ severity: 'error', ...place, file: place?.file ?? file, title: 'Foothold', message: detail }];
  return checks.flatMap(({ name, severity, message = '', cell, fails }) => {
    if (!severity) return [];
    const isInFile = cell !== undefined && firstLine !== undefined && cell[1] >= 0;
    const at = isInFile ? { line: firstLine + cell[1], column: Math.max(0, cell[0]) + 1 } : {};
    return {
      severity: fails ? 'error' : severity,
      file,
      ...at,
      title: levelName ? `${levelName}: ${name}` : name,
      message,
    };
  });
}

/** Workflow commands. Where there are more than GitHub shows, the last counts the rest, which follow as plain lines. */
export function workflowCommands(annotations: readonly Annotation[]): string {
  const lines = SEVERITIES.flatMap((severity) => {
    const all = annotations.filter((annotation) => annotation.severity === severity);
    if (all.length <= MOST_SHOWN) return all.map(command);
    const [shown, rest] = [all.slice(0, MOST_SHOWN - 1), all.slice(MOST_SHOWN - 1)];
    const title = `${figure(rest.length)} more ${COMMANDS[severity]}s`;
    const message = `${title}, of ${figure(all.length)} in all, are in this step's log. GitHub shows only ${MOST_SHOWN}.`;
    return [...[...shown, { severity, title, message }].map(command), ...rest.map(logLine)];
  });
  return lines.join('');
}
