import type { Severity } from '../analysis/result.js';
import { labelOf } from '../formats/replay/replay-file.js';
import { markupText, plainText } from './escape.js';
import type { Check, Summary } from './summary.js';

function testCase(file: string, { name, severity, message = '', fails }: Check): string {
  const open = `    <testcase classname="${markupText(file)}" name="${markupText(name)}"`;
  if (!severity) return `${open}/>\n`;
  const text = markupText(message);
  const body = fails
    ? `<failure type="${severity}" message="${text}">${text}</failure>`
    : `<system-out>${severity}: ${text}</system-out>`;
  return `${open}>${body}</testcase>\n`;
}

/** JUnit XML in three parts, so that each level's suite can be written as it comes. */
export const junitXml = {
  start: '<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name="foothold-junit">\n',
  suite({ verdict, detail, checks = [], ...level }: Summary): string {
    const file = labelOf(level);
    const name = markupText(file);
    const isBad = verdict === 'error';
    const counts = `tests="${isBad ? 1 : checks.length}" failures="${checks.filter(({ fails }) => fails).length}" errors="${+isBad}"`;
    const cases = isBad
      ? `    <testcase classname="${name}" name="level"><error message="${markupText(detail)}"/></testcase>\n`
      : checks.map((check) => testCase(file, check)).join('');
    return `  <testsuite name="${name}" ${counts}>\n${cases}  </testsuite>\n`;
  },
  end: '</testsuites>\n',
};

const COMMANDS: Readonly<Record<Severity, string>> = { error: 'error', warning: 'warning', info: 'notice' };

const escaped = (text: string, special: RegExp) => plainText(text).replace(special, encodeURIComponent);

function annotation(command: string, properties: Readonly<Record<string, string | number>>, message: string): string {
  const listed = Object.entries(properties).map(([key, value]) => `${key}=${escaped(String(value), /[%:,]/g)}`);
  return `::${command} ${listed.join(',')}::${escaped(message, /%/g)}\n`;
}

/** A workflow command for each finding. `firstLine` is where a text level's top row is in its file, from 1. */
export function githubAnnotations(
  { file, levelName, verdict, detail, checks = [] }: Summary,
  firstLine?: number,
): string {
  if (verdict === 'error') return annotation('error', { file, title: 'Foothold' }, detail);
  return checks
    .flatMap(({ name, severity, message = '', cell, fails }) => {
      if (!severity) return [];
      const isInFile = cell !== undefined && firstLine !== undefined && cell[1] >= 0;
      const place: Record<string, number> = isInFile ? { line: firstLine + cell[1], col: cell[0] + 1 } : {};
      return annotation(
        fails ? 'error' : COMMANDS[severity],
        { file, ...place, title: levelName ? `${levelName}: ${name}` : name },
        message,
      );
    })
    .join('');
}
