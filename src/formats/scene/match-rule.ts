import { idRangeOf, type PropertyValue, type Rule } from '../legend/legend.js';
import { listed, quote } from '../wording.js';
import { type Piece, type Properties, pathOf } from './scene.js';

const FALSE_WORDS = ['', 'false', '0', 'no', 'none', 'off'];

export function isSet(values: readonly PropertyValue[]): boolean {
  return values.some((value) => !FALSE_WORDS.includes(String(value).trim().toLowerCase()));
}

/** Ignores letter case. `*` stands for any text. */
export function fitsPattern(text: string, pattern: string): boolean {
  const name = text.toLowerCase();
  if (!pattern.includes('*')) return name === pattern.toLowerCase();
  const [first = '', ...parts] = pattern.toLowerCase().split('*');
  const last = parts.pop() ?? '';
  let at = first.length;
  for (const part of parts) {
    const found = name.indexOf(part, at);
    if (found === -1) return false;
    at = found + part.length;
  }
  return name.startsWith(first) && name.endsWith(last) && at <= name.length - last.length;
}

/** Designers number their copies: "coin_12" is a "coin". */
export function withoutNumber(name: string): string {
  return name.replace(/(?<=\p{L})[ _#(-]{0,3}\d{1,9}\)?$/u, '');
}

function anyFits(names: readonly string[], patterns: readonly string[] | undefined): boolean {
  return !patterns || patterns.some((pattern) => names.some((name) => fitsPattern(name, pattern)));
}

export function lookUp<Value>(named: ReadonlyMap<string, Value> | undefined, pattern: string): Value | undefined {
  for (const [name, value] of named ?? []) if (fitsPattern(name, pattern)) return value;
  return undefined;
}

/** A piece's own property hides its layer's. */
export function propertyOf(
  piece: { properties: Properties; layer: Piece['layer'] },
  name: string,
): readonly PropertyValue[] | undefined {
  return lookUp(piece.properties, name) ?? lookUp(piece.layer.properties, name);
}

function isAmong(id: number | string | undefined, ids: readonly (number | string)[]): boolean {
  return ids.some((each) => {
    if (each === id || typeof id !== 'number' || typeof each === 'number') return each === id;
    const [first, last] = idRangeOf(each) ?? [1, 0];
    return first <= id && id <= last;
  });
}

export function fitsRule(piece: Piece, rule: Rule): boolean {
  const { layer, tile, value } = piece;
  // Painted tiles cover the values of their own layer, so naming that layer must not take them in.
  if (layer.holds === 'pictures' && !rule.tile && !rule.tileset && !rule.property) return false;
  if (rule.tile && !isAmong(tile?.id, rule.tile)) return false;
  if (rule.id && !isAmong(piece.id, rule.id)) return false;
  if (rule.tileset && !(tile && anyFits([tile.tileset], rule.tileset))) return false;
  if (rule.shaped !== undefined && rule.shaped !== (piece.shaped ?? false)) return false;
  const isValue = (wanted: number | string) =>
    typeof wanted === 'number' ? wanted === value : fitsPattern(piece.name, wanted);
  if (rule.value && (value === undefined || !rule.value.some(isValue))) return false;
  if (rule.layer && !anyFits([layer.name, ...layer.groups, pathOf(layer)], rule.layer)) return false;
  if (rule.class && !anyFits([...piece.classes, layer.class], rule.class)) return false;
  const holds = (name: string) => {
    const found = propertyOf(piece, name);
    if (found === undefined) return false;
    return rule.equals ? anyFits(found.map(String), rule.equals.map(String)) : isSet(found);
  };
  return anyFits([piece.name, withoutNumber(piece.name)], rule.name) && (rule.property?.some(holds) ?? true);
}

/** A rule's conditions in words, such as `property "collides" on layer "Ground"`. */
export function describeRule(rule: Rule): string {
  const part = (label: string, values: readonly (string | number)[] | undefined) =>
    values
      ? [
          `${label} ${listed(
            values.map((value) => (typeof value === 'string' ? quote(value) : String(value))),
            4,
          )}`,
        ]
      : [];
  const what = [
    ...part('id', rule.id),
    ...part('name', rule.name),
    ...part('class', rule.class),
    ...part('property', rule.property).map((text) => [text, ...part('=', rule.equals?.map(String))].join(' ')),
    ...part('value', rule.value),
    ...part('tile', rule.tile),
    ...part('tileset', rule.tileset),
    ...(rule.shaped === undefined ? [] : [`tiles ${rule.shaped ? 'with' : 'without'} collision shapes`]),
  ].join(' and ');
  return [what, ...part('layer', rule.layer)].filter(Boolean).join(' on ') || 'everything';
}
