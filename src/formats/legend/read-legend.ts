import { InputError } from '../../level/input-error.js';
import type { Point } from '../../level/level.js';
import { checkJson, nameOf } from '../check-json.js';
import { mixFault, polygonFault, traitFault } from '../check-thing.js';
import { checkVersion } from '../check-version.js';
import { decodeText } from '../decode-text.js';
import type { FileReader } from '../file-reader.js';
import { isRecord, type JsonDocument, type KeyPath, parseJson } from '../parse-json.js';
import { stemOf } from '../paths.js';
import { readLinked } from '../read-linked.js';
import { isUnreadable, listed, nearestWord, quote, UNREADABLE_FIX } from '../wording.js';
import { BUILT_IN_LEGENDS, builtInLegend } from './built-in.js';
import { idRangeOf, type Legend, type Meaning, type Movement, meaning, type Rule } from './legend.js';
import { LEGEND_VERSION, legendSchema, type WrittenMeaning, type WrittenRule } from './legend-schema.js';
import { readVglcLegend } from './vglc-legend.js';

const LONGEST_CHAIN = 16;

/** A built-in legend, or a legend file of ours or of the VGLC. `holder` is the file that names it, if one does. */
export function loadLegend(
  nameOrFile: string,
  read: FileReader,
  holder?: string,
  trail: readonly string[] = [],
): Legend {
  const builtIn = builtInLegend(nameOrFile);
  if (builtIn) return builtIn;
  const { file, text } = openLegend(nameOrFile, read, holder);
  if (trail.includes(file) || trail.length > LONGEST_CHAIN) {
    throw new InputError(`Legends extend each other without end: ${[...trail, file].join(' → ')}.`, {
      file: holder ?? file,
    });
  }
  const document = parseJson(text, file);
  const { value } = document;
  if (isRecord(value) && isRecord(value.tiles)) return readVglcLegend(document, value.tiles, stemOf(file));
  // A config serves as a legend file, so that a replay can name where its legend is written.
  return readLegend(document, isRecord(value) && isRecord(value.legend) ? ['legend'] : [], read, [...trail, file]);
}

function openLegend(named: string, read: FileReader, holder: string | undefined): { file: string; text: string } {
  try {
    return holder ? readLinked(read, holder, named, 'legend') : { file: named, text: decodeText(read(named), named) };
  } catch (error) {
    if (!(error instanceof InputError) || /[./\\]/.test(named)) throw error;
    const known = BUILT_IN_LEGENDS.map(({ name }) => name);
    const nearest = nearestWord(named, known);
    const hint = nearest ? `Did you mean "${nearest}"?` : `Use a legend file, or one of: ${known.join(', ')}.`;
    throw new InputError(`There is no legend ${quote(named)}. ${hint}`, holder ? { file: holder } : {});
  }
}

/** The legend that is written at a path of a document: the whole of a legend file, or a part of a config. */
function readLegend(document: JsonDocument, at: KeyPath, read: FileReader, trail: readonly string[] = []): Legend {
  checkVersion(document, LEGEND_VERSION, at);
  const written = checkJson(legendSchema, document, at);
  const base = written.extends === undefined ? undefined : loadLegend(written.extends, read, document.file, trail);
  const refuse = (path: KeyPath) => (fault: string) =>
    new InputError(`${nameOf([...at, ...path])} ${fault}`, document.placeOf([...at, ...path]));

  const own = new Map<string, Meaning>();
  for (const [key, value] of Object.entries(written.characters ?? {})) {
    const fault = refuse(['characters', key]);
    if (isUnreadable(key)) throw fault(UNREADABLE_FIX);
    const means = meaningOf(typeof value === 'string' || Array.isArray(value) ? { role: value } : value, fault);
    if (means.link !== undefined) throw fault('is a character, which has no properties, so "to" must be [x, y].');
    if (means.lockFrom !== undefined) throw fault('is a character, which has no properties, so "lock" must be a name.');
    for (const character of key) {
      if (own.has(character) && JSON.stringify(own.get(character)) !== JSON.stringify(means)) {
        throw fault(`gives ${quote(character)} a second meaning. Keep one, or give a list of roles.`);
      }
      own.set(character, means);
    }
  }
  const blanks = [...'. '].map((character) => [character, meaning('empty')] as const);
  const rules = written.rules?.map((rule, index) => ruleOf(rule, refuse(['rules', index])));
  return {
    name: stemOf(document.file),
    characters: written.characters ? new Map([...(base?.characters ?? blanks), ...own]) : base?.characters,
    caveats: new Map([...(base?.caveats ?? [])].filter(([character]) => !own.has(character))),
    rules: rules ? [...rules, ...(base?.rules ?? [])] : base?.rules,
    guess: written.guess ?? base?.guess,
    edges: { ...base?.edges, ...written.edges },
    killDepth: written.killDepth ?? base?.killDepth,
    climbThrough: written.climbThrough ?? base?.climbThrough,
    goal: written.goal ?? base?.goal,
  };
}

function meaningOf(written: WrittenMeaning, refuse: (fault: string) => InputError): Meaning {
  const { role, box, polygon, size, patrol, move, to, lock, ...others } = written;
  const roles = [...new Set([role].flat())];
  const link = Array.isArray(to) ? undefined : to;
  const traits = { ...others, ...(typeof lock === 'string' && { lock }), ...(Array.isArray(to) && { to }) };
  if ([box, polygon, size].filter(Boolean).length > 1)
    throw refuse('may have only one of "box", "polygon" and "size".');
  if (patrol && move) throw refuse('may have only one of "patrol" and "move".');
  const lacking = roles.map((kind) => (link && kind === 'teleporter' ? undefined : traitFault(traits, kind)));
  const fault =
    lacking.find(Boolean) ??
    mixFault({ ...traits, ...{ polygon, move, patrol } }, roles) ??
    (polygon && polygonFault(polygon));
  if (fault) throw refuse(fault);
  return {
    roles,
    ...(Object.keys(traits).length > 0 && { traits }),
    ...(box ? { shape: { box } } : polygon && { shape: { polygon } }),
    ...(size && { size }),
    ...(patrol && { patrol }),
    ...(move && { move: movementOf(move, size, refuse) }),
    ...(typeof lock === 'object' && { lockFrom: lock.property }),
    ...(link !== undefined && { link }),
  };
}

const WAYS = ['through', 'along', 'by', 'rail', 'around', 'radius'] as const;

function movementOf(move: Movement, size: Point | undefined, refuse: (fault: string) => InputError): Movement {
  if (WAYS.filter((way) => (move[way] ?? false) !== false).length !== 1)
    throw refuse(`needs just one of ${listed(WAYS.map(quote))} in its "move".`);
  if ((move.speed === undefined) === (move.seconds === undefined))
    throw refuse('needs either "speed" or "seconds" in its "move", and not both.');
  if (move.rail && !size) throw refuse('runs on a rail, so it needs "size": [width, height] for what moves, in tiles.');
  const { by, around } = move;
  const given = typeof move.through === 'object' ? move.through : undefined;
  const offsets = given ?? [by ?? around ?? []];
  if (offsets.every((offset) => offset[0] === 0 && offset[1] === 0))
    throw refuse('has a path of one point, where it stands. Give an offset other than [0, 0].');
  const isPlain = by?.every((amount) => typeof amount === 'number');
  const through = isPlain ? [by as Point] : given;
  // With one place given, the other end is where it stands.
  return through?.length === 1 ? { ...move, ...(isPlain && { by: undefined }), through: [[0, 0], ...through] } : move;
}

function ruleOf(written: WrittenRule, refuse: (fault: string) => InputError): Rule {
  const { layer, name, class: className, property, equals, tileset, tile, id, value, shaped, ...means } = written;
  const lists = Object.entries({ layer, name, class: className, property, equals, tileset, tile, id, value })
    .filter(([, given]) => given !== undefined)
    .map(([key, given]) => [key, [given].flat()]);
  if (lists.length === 0 && shaped === undefined) {
    throw refuse(
      'has no condition. Add "layer", "name", "class", "property", "tile", "id" or "value"; "layer": "*" fits all.',
    );
  }
  if (equals !== undefined && property === undefined) throw refuse('has "equals" but no "property".');
  const isBackward = ([first, last]: readonly [number, number]) => first > last;
  const odd = [...[tile ?? []].flat(), ...[id ?? []].flat().filter(idRangeOf)].find((each) =>
    isBackward(idRangeOf(each) ?? [1, 0]),
  );
  if (odd !== undefined) throw refuse(`has ${quote(String(odd))}, which is no id and no range. Write one as "26-77".`);
  return { ...Object.fromEntries(lists), shaped, meaning: meaningOf(means, refuse) };
}
