import { InputError } from '../../level/input-error.js';
import type { Rule } from '../legend/legend.js';
import { isUnreadable, nearestWord, quote, UNREADABLE_FIX } from '../wording.js';
import { fitsPattern, withoutNumber } from './match-rule.js';
import { memberOf, type Piece, pathOf } from './scene.js';

function namesOf({ layer, name, classes, properties }: Piece): string[] {
  return [layer.name, name, ...classes, ...properties.keys(), ...layer.properties.keys()];
}

/** One legend serves many levels, so a rule that fits nothing is news only if it nearly does. */
export function misspellingsIn(idle: readonly { rule: Rule; why: string }[], pieces: readonly Piece[]): string[] {
  if (idle.length === 0) return [];
  const present = [...new Set(pieces.flatMap(namesOf))].filter(Boolean);
  return idle.flatMap(({ rule, why }) =>
    [rule.layer, rule.name, rule.class, rule.property, rule.value].flat().flatMap((word) => {
      if (typeof word !== 'string' || present.some((name) => fitsPattern(name, word))) return [];
      const nearest = present.find((name) => fitsPattern(memberOf(name), word)) ?? nearestWord(word, present);
      return nearest ? `Nothing is called ${quote(word)}, which ${why} names. Did you mean ${quote(nearest)}?` : [];
    }),
  );
}

const blurred = (text: string) => text.replace(/[^\p{ASCII}]+/gu, '\uFFFD');

/** Refuses a name that a rule may or may not match, by characters that could not be read in the map or in the legend. */
export function checkReadable(rules: readonly Rule[], pieces: readonly Piece[], file: string): void {
  const patterns = rules
    .flatMap(({ layer, name, class: classes, property, equals, tileset, value, meaning: { link, lockFrom, move } }) =>
      [
        layer,
        name,
        classes,
        property,
        equals,
        tileset,
        value,
        lockFrom,
        typeof link === 'object' ? Object.values(link) : link,
        Object.values(move ?? {}),
      ].flat(2),
    )
    .filter((word): word is string => typeof word === 'string' && /[^\p{ASCII}]/u.test(word));
  if (patterns.length === 0) return;
  const textsOf = (piece: Piece) => {
    const { layer, name, tile, properties, links } = piece;
    const values = [...properties.values(), ...layer.properties.values()].flat().map(String);
    const others = [withoutNumber(name), layer.class, pathOf(layer), ...layer.groups, tile?.tileset ?? ''];
    return [...namesOf(piece), ...others, ...values, ...(links?.keys() ?? [])];
  };
  for (const text of new Set(pieces.flatMap(textsOf))) {
    const pattern = patterns.find((each) => isUnreadable(text + each) && fitsPattern(blurred(text), blurred(each)));
    if (pattern === undefined) continue;
    const subject = isUnreadable(text)
      ? `${quote(text)}, which the legend's ${quote(pattern)} may match,`
      : `The legend's ${quote(pattern)}, which may match ${quote(text)},`;
    throw new InputError(`${subject} ${UNREADABLE_FIX}`, { file });
  }
}
