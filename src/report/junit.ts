import { XMLBuilder } from 'fast-xml-parser';
import { labelOf } from '../formats/replay/replay-file.js';
import { plainText } from './escape.js';
import type { Check, Summary } from './summary.js';

const builder = new XMLBuilder({
  ignoreAttributes: false,
  attributeNamePrefix: '$',
  format: true,
  suppressEmptyNode: true,
  suppressBooleanAttributes: false,
});

function outcomeOf({ severity, message = '', fails }: Check): object {
  const text = plainText(message);
  if (fails) return { failure: { $type: severity, $message: text, '#text': text } };
  return severity ? { 'system-out': `${severity}: ${text}` } : {};
}

/** A suite for each level. GitLab keeps only the first of the cases that share a name, so no two do. */
export function junitXml(summaries: readonly Summary[]): string {
  const uses = new Map<string, number>();
  const testsuite = summaries.map(({ verdict, detail, checks = [], ...level }) => {
    const label = plainText(labelOf(level));
    const caseOf = (subject: string, outcome: object) => {
      const name = `${plainText(subject)} in ${label}`;
      const count = (uses.get(name) ?? 0) + 1;
      uses.set(name, count);
      return { $classname: label, $name: count > 1 ? `${count}. ${name}` : name, ...outcome };
    };
    const isBad = verdict === 'error';
    const testcase = isBad
      ? [caseOf('level', { error: { $message: plainText(detail) } })]
      : checks.map((check) => caseOf(check.name, outcomeOf(check)));
    const $failures = checks.filter(({ fails }) => fails).length;
    return { $name: label, $tests: testcase.length, $failures, $errors: Number(isBad), testcase };
  });
  return builder.build({
    '?xml': { $version: '1.0', $encoding: 'UTF-8' },
    testsuites: { $name: 'foothold-junit', testsuite },
  });
}
