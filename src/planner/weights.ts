import { InputError } from '../level/input-error.js';
import { BUILT_IN_MOVES } from './moves/index.js';
import type { Move } from './plan-action.js';

/** How much each move's ticks count. Absent moves count 1. */
export type Weights = Readonly<Record<string, number>>;

const BUILT_IN_ACTIONS = [
  'walk',
  'jump',
  'fall',
  'drop',
  'climb',
  'dash',
  'grapple',
  'wait',
  'ride',
  'attack',
  'push',
  'swim',
];

/** Refuses a weight that would break a search or do nothing. A user's own moves may have any name. */
export function checkWeights(weights: Weights = {}, moves: readonly Move[] = BUILT_IN_MOVES): void {
  const areNamesKnown = moves.every((move) => BUILT_IN_MOVES.includes(move));
  for (const [name, weight] of Object.entries(weights)) {
    if (!(weight > 0 && weight < Infinity)) throw new InputError(`The weight of ${name} is ${weight}, not above 0.`);
    if (areNamesKnown && !BUILT_IN_ACTIONS.includes(name))
      throw new InputError(`There is no move "${name}" to weigh. Use one of: ${BUILT_IN_ACTIONS.join(', ')}.`);
  }
}
