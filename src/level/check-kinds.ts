import { InputError } from './input-error.js';
import { THING_KINDS, type Thing } from './level.js';

const KNOWN: ReadonlySet<unknown> = new Set(THING_KINDS);

/** For a level that a program made: a thing of no known kind would otherwise be passed over, as if it were air. */
export function checkKinds(things: readonly Thing[]): void {
  const index = things.findIndex((thing) => !KNOWN.has(thing?.kind));
  if (index === -1) return;
  const kind = JSON.stringify(things[index]?.kind) ?? 'missing';
  throw new InputError(`The level's things[${index}].kind is ${kind}, but must be one of: ${THING_KINDS.join(', ')}.`);
}
