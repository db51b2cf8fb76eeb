import { InputError } from '../../level/input-error.js';

/** Refuses options that are no object or that have an unknown key, since a misspelt one would silently do nothing. */
export function checkOptions<Options>(
  what: string,
  options: Options,
  known: readonly (keyof Options & string)[],
): void {
  const names: readonly string[] = known;
  if (typeof options !== 'object' || options === null)
    throw new InputError(`The options of ${what} must be an object with any of: ${names.join(', ')}.`);
  const stray = Object.keys(options).find((key) => !names.includes(key));
  if (stray !== undefined)
    throw new InputError(`There is no option ${JSON.stringify(stray)} for ${what}. Use any of: ${names.join(', ')}.`);
}

/** Refuses members that are given, but not as functions. */
export function checkFunctions<Owner>(what: string, owner: Owner, ...names: (keyof Owner & string)[]): void {
  const slip = names.find((name) => (owner[name] ?? undefined) !== undefined && typeof owner[name] !== 'function');
  if (slip) throw new InputError(`${what}'s ${slip} must be a function, since it is asked anew as the game goes on.`);
}
