import { quote } from '../wording.js';
import { type Constant, withGravity } from './constants.js';
import { evaluate } from './formula.js';
import type { Project } from './project.js';

/** A line of a script that sets or adds to a body's velocity. */
export interface Statement {
  readonly axis: string;
  /** Empty where it sets. */
  readonly sign: string;
  readonly formula: string;
  /** With `delta` and the direction as 1. It is `NaN` if the formula holds anything else that is not known. */
  readonly value: number;
  /** The lines just above it. */
  readonly lead: string;
  readonly from: string;
}

export const DELTA = /\b_?(delta|dt)\b/;
const DIRECTION = /^(input_)?dir(ection)?([._]x)?$/i;
const STATEMENT = /^\s*(?:self\.)?_?(?:velocity|vel|motion)(?:\.([xy]))? *([-+]?)=(?!=)(.*)/i;

export function statementsOf(code: readonly string[], constants: readonly Constant[], project: Project): Statement[] {
  const lookUp = (word: string) =>
    DELTA.test(word) || DIRECTION.test(word) ? 1 : constants.find(({ name }) => name === word)?.value;
  return code.flatMap((line, at) => {
    const [, axis = 'y', sign = '', formula] = STATEMENT.exec(line) ?? [];
    if (formula === undefined) return [];
    const value = evaluate(withGravity(formula, project), lookUp);
    const lead = code.slice(Math.max(0, at - 3), at).join(' ');
    return { axis: axis.toLowerCase(), sign, formula, value, lead, from: `${quote(line.trim())} in its script` };
  });
}
