import { type Meaning, meaning, type Rule } from '../legend/legend.js';
import { quote } from '../wording.js';
import { guessGround } from './guess-ground.js';
import { fitsRule, isSet, withoutNumber } from './match-rule.js';
import { type Guess, type Layer, memberOf, type Piece, pathOf, remembered } from './scene.js';
import { type Hint, hintOfName, hintOfProperty, hintOfThing, hintOfWholeName, wordsOf } from './vocabulary.js';

/** A name or property of a piece, the conditions that pick it out, and what it suggests. */
interface Clue {
  readonly when: Omit<Rule, 'meaning'>;
  readonly text: string;
  readonly hint: Hint | undefined;
}

/** What one tile or object is by a flag. Others, such as `start` or `key`, name settings more often than roles. */
const FLAG_HINTS: readonly Hint[] = ['hazard', 'oneWay', 'ladder', 'spring', 'collectible', 'goal', 'checkpoint'];
const KIND_PROPERTY = /^(type|kind|role|class|tags?|flags|collision|collision_?type|tile_?type)$/i;
/** The members that are taken for references where the file does not give their type. */
const LINK_MEMBER = /^(to|target|destination|dest|exit|link|path)$/i;

/**
 * Rules from common conventions, most particular first. They are ordinary rules, so that a legend which holds them
 * reads the level in the same way. `known` says what a legend has settled already.
 */
export function guessRules(
  pieces: readonly Piece[],
  known: { start: boolean; ground: boolean; goal: boolean },
): Guess[] {
  const hintOf = remembered(hintOfThing);
  const nameClues = (piece: Piece) => nameCluesOf(piece, hintOf);
  const layers = [...new Set(pieces.map(({ layer }) => layer))];
  const scenery = layers.flatMap((layer) => sceneryGuessOf(layer) ?? []);
  const inPlay = pieces.filter((piece) => !scenery.some(({ rule }) => fitsRule(piece, rule)));

  const byName = inPlay.flatMap((piece) => nameClues(piece).flatMap((clue) => guessOf(clue, piece) ?? []));
  const byProperty = inPlay.flatMap((piece) => propertyCluesOf(piece).flatMap((clue) => guessOf(clue, piece) ?? []));
  const byLayer = layers.flatMap((layer) => layerCluesOf(layer).flatMap((clue) => guessOf(clue) ?? []));
  const hasGoal =
    known.goal || [...byName, ...byProperty, ...byLayer].some(({ rule }) => rule.meaning.roles.includes('goal'));
  const roles = distinct([
    ...scenery,
    ...(known.start ? [] : guessStart(inPlay, nameClues)),
    ...byName,
    ...byProperty,
    ...byLayer,
    ...(hasGoal ? [] : guessFlag(inPlay, nameClues)),
  ]);
  const ground = guessGround(
    inPlay.filter((piece) => !roles.some(({ rule }) => fitsRule(piece, rule))),
    known.ground,
  );
  return [...roles.flatMap((guess) => [...solidHazards(guess, ground, inPlay), guess]), ...distinct(ground)];
}

/** A layer that is scenery whatever its name and its tiles say. */
function sceneryGuessOf(layer: Layer): Guess | undefined {
  const hint = hintOfName(layer.name);
  if (layer.holds === 'pictures' || hint === 'collision') return undefined;
  const rule = { layer: [pathOf(layer)], meaning: meaning('empty') };
  if (layer.parallax) return { rule, why: 'it scrolls, as scenery does' };
  const group = layer.groups.find((name) => hintOfName(name) === 'scenery' && !/fore|front|fg/i.test(name));
  return hint === 'solid' && group ? { rule, why: `its group, ${quote(group)}, suggests scenery` } : undefined;
}

function distinct(guesses: readonly Guess[]): Guess[] {
  const seen = new Set<string>();
  return guesses.filter(({ rule: { meaning: _, ...when } }) => seen.size < seen.add(JSON.stringify(when)).size);
}

function nameCluesOf(piece: Piece, hintOf: (name: string) => Hint | undefined): Clue[] {
  const { layer } = piece;
  if (piece.value !== undefined) {
    const text = piece.name;
    const hint = hintOfName(text) === 'scenery' ? 'scenery' : hintOf(text);
    return text ? [{ when: { layer: [layer.name], value: [text] }, text, hint }] : [];
  }
  const name = withoutNumber(piece.name);
  const clues: Clue[] = piece.classes.map((text) => ({ when: { class: [text] }, text, hint: hintOf(text) }));
  // A class that says what it is outranks a name, which may be only a label.
  if (name && !clues.some(({ hint }) => hint)) clues.push({ when: { name: [name] }, text: name, hint: hintOf(name) });
  // Among collision shapes, which are solid already, "platform" is the usual word for a one-way ledge.
  return clues.map((clue) =>
    /^platform$/i.test(clue.text) && hintOfName(layer.name) === 'collision'
      ? { ...clue, when: { ...clue.when, layer: [layer.name] }, hint: 'oneWay' }
      : clue,
  );
}

function propertyCluesOf({ properties }: Pick<Piece, 'properties'>): Clue[] {
  const clues = [...properties].flatMap(([name, values]): Clue[] => {
    if (!isSet(values)) return [];
    const kinds = KIND_PROPERTY.test(memberOf(name)) ? values.filter((value) => typeof value === 'string') : [];
    if (kinds.length === 0) return [{ when: { property: [name] }, text: name, hint: hintOfProperty(name) }];
    return kinds.map((text) => ({ when: { property: [name], equals: [text] }, text, hint: hintOfWholeName(text) }));
  });
  return clues.filter(({ hint }) => hint && FLAG_HINTS.includes(hint));
}

function layerCluesOf(layer: Layer): Clue[] {
  if (layer.holds === 'pictures') return [];
  const named: Clue[] = [
    { when: { class: [layer.class] }, text: layer.class, hint: hintOfName(layer.class) },
    { when: { layer: [layer.name] }, text: layer.name, hint: hintOfName(layer.name) },
  ];
  // A layer named as scenery may still be the ground, so that is judged last.
  return [...propertyCluesOf(layer), ...named.filter(({ hint }) => hint !== 'scenery')];
}

function guessOf({ when, text, hint }: Clue, piece?: Piece): Guess | undefined {
  const guess = (means: Meaning, kind: string, caveat?: string): Guess => ({
    rule: { ...when, meaning: means },
    why: `${quote(text)} suggests ${kind}`,
    ...(caveat && { caveat }),
  });
  const [link] =
    [...(piece?.links ?? [])].find(([name, { untyped }]) => !untyped || LINK_MEMBER.test(memberOf(name))) ?? [];
  switch (hint) {
    case undefined:
    case 'start':
    case 'solid':
    case 'collision':
      return undefined;
    case 'scenery':
      return guess(meaning('empty'), 'scenery');
    case 'liquid':
      return guess(meaning('empty'), 'water or air', /water|liquid/i.test(text) ? 'water is read as air' : undefined);
    case 'enemy':
      return guess(meaning('empty'), "enemies, whose moves are in the game's code", 'enemies are left out');
    case 'teleporter':
      return link === undefined ? undefined : guess({ roles: ['teleporter'], link }, 'a teleporter');
    case 'mover': {
      const speed = [...(piece?.properties.keys() ?? [])].find((name) => wordsOf(name).includes('speed'));
      if (link && speed) return guess({ roles: ['solid'], move: { through: link, speed } }, 'a moving platform');
      return guess(meaning('solid'), 'a moving platform, but no path is given', 'moving platforms stand still');
    }
    default:
      return guess(meaning(hint), hint === 'oneWay' ? 'a one-way ledge' : `a ${hint}`);
  }
}

/** The one likeliest name for the start: "Player" before "Spawn Point", and either before "cave-spawn". */
function guessStart(pieces: readonly Piece[], cluesOf: (piece: Piece) => Clue[]): Guess[] {
  const clues = pieces.flatMap(cluesOf).filter(({ hint }) => hint === 'start');
  const isWhole = ({ text }: Clue) => hintOfWholeName(text) === 'start';
  const isAlone = (piece: Piece) => pieces.every((other) => other === piece || other.layer !== piece.layer);
  const layerClues = () =>
    pieces
      .filter(
        (piece) => piece.layer.holds === 'objects' && hintOfWholeName(piece.layer.name) === 'start' && isAlone(piece),
      )
      .map(({ layer }): Clue => ({ when: { layer: [layer.name] }, text: layer.name, hint: 'start' }));
  const best =
    clues.find((clue) => isWhole(clue) && /player|hero/i.test(clue.text)) ??
    clues.find(isWhole) ??
    clues.find(({ text }) => wordsOf(text).some((word) => word === 'spawn' || word === 'start')) ??
    layerClues()[0];
  return best
    ? [{ rule: { ...best.when, meaning: meaning('start') }, why: `${quote(best.text)} suggests the start` }]
    : [];
}

/** A lone flag is the goal of a level that names no other. Several are as likely to be checkpoints. */
function guessFlag(pieces: readonly Piece[], cluesOf: (piece: Piece) => Clue[]): Guess[] {
  const isFlag = ({ text, hint }: Clue) => !hint && wordsOf(text).at(-1) === 'flag';
  const flags = pieces.flatMap((piece) => {
    const clue = [...cluesOf(piece), ...layerCluesOf(piece.layer).filter(({ when }) => !when.property)].find(isFlag);
    return clue ? [{ clue, owner: piece.layer.holds === 'objects' ? (piece.id ?? piece) : piece.layer }] : [];
  });
  if (new Set(flags.map(({ owner }) => owner)).size !== 1) return [];
  return flags.flatMap(({ clue }) => guessOf({ ...clue, hint: 'goal' }) ?? []);
}

/** Harmful tiles on a layer that is solid throughout are solid too. */
function solidHazards({ rule, why }: Guess, ground: readonly Guess[], pieces: readonly Piece[]): Guess[] {
  if (rule.layer || !rule.meaning.roles.includes('hazard')) return [];
  const isOnSolidLayer = (piece: Piece) =>
    piece.layer.holds === 'tiles' &&
    ground.some((solid) => fitsRule({ ...piece, properties: new Map(), classes: [], shaped: false }, solid.rule));
  const layer = [
    ...new Set(
      pieces.filter((piece) => fitsRule(piece, rule) && isOnSolidLayer(piece)).map((piece) => piece.layer.name),
    ),
  ];
  if (layer.length === 0) return [];
  return [{ rule: { ...rule, layer, meaning: { roles: ['solid', 'hazard'] } }, why: `${why}, and its layer is solid` }];
}
