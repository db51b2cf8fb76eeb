import { meaning, type PropertyValue, type Rule } from '../legend/legend.js';
import { quote } from '../wording.js';
import { isSet, withoutNumber } from './match-rule.js';
import { type Guess, type Layer, type Piece, remembered } from './scene.js';
import { type Hint, hintOfName, hintOfProperty, hintOfWholeName, wordsOf } from './vocabulary.js';

type Conditions = Omit<Rule, 'meaning'>;

const isGround = (hint: Hint | undefined) => hint === 'solid' || hint === 'collision';

function solid(when: Conditions, why: string): Guess {
  return { rule: { ...when, meaning: meaning('solid') }, why };
}

/** Rules for what is solid, among the pieces that have no other role. What a file states outranks what names suggest. */
export function guessGround(pieces: readonly Piece[], hasGround: boolean): Guess[] {
  const layers = new Map<Layer, Piece[]>();
  for (const piece of pieces) {
    if (piece.contours.length === 0) continue;
    if (!layers.get(piece.layer)?.push(piece)) layers.set(piece.layer, [piece]);
  }
  const flagged = groundByFlag(layers);
  // Where the pieces of a layer say for themselves whether they collide, its name says nothing.
  const unflagged = [...layers.keys()].filter((layer) => layer.holds !== 'pictures' && !flagged.layers.has(layer));
  const stated = unflagged.flatMap((layer) => statedGround(layer) ?? []);
  const named = unflagged.filter((layer) => hintOfName(layer.name) === 'solid' && !isStatedOpen(layer));
  const guesses = [
    ...flagged.guesses,
    ...stated,
    ...(stated.length > 0 ? [] : named.map(({ name }) => solid({ layer: [name] }, `${quote(name)} suggests ground`))),
    ...groundByName([...layers.values()].flat()),
  ];
  // Pipes stand on the ground, so they never say that it has been found.
  const pipes = unflagged.filter(
    (layer) => stated.length === 0 && /^pipes?$/.test(wordsOf(layer.name).join('')) && !isStatedOpen(layer),
  );
  const others = new Map([...layers].filter(([layer]) => !pipes.includes(layer)));
  return [
    ...exceptionsAmong(pieces),
    ...(guesses.length > 0 || hasGround ? guesses : lastResort(others)),
    ...pipes.map(({ name }) => solid({ layer: [name] }, `${quote(name)} suggests ground`)),
  ];
}

/** The conditions of a property that says whether something collides, whichever way it says it. */
function groundFlag(
  name: string,
  values: readonly PropertyValue[],
): { when: Conditions; collides: boolean } | undefined {
  const texts = values.map(String);
  const equal = (text: string) => ({ property: [name], equals: [text] });
  if (/(^|\.)body[_.]?(type)?$/i.test(name)) {
    const text = texts.find((each) => /^static$/i.test(each));
    return { when: equal(text ?? texts.join()), collides: text !== undefined };
  }
  if (isGround(hintOfProperty(name))) return { when: { property: [name] }, collides: isSet(values) };
  if (!/(^|\.)(type|kind|role|tags|flags)$/i.test(name)) return undefined;
  const text = texts.find((each) => isGround(hintOfWholeName(each)));
  return text === undefined ? undefined : { when: equal(text), collides: true };
}

function flagsOf({ properties }: Pick<Piece, 'properties'>) {
  return [...properties].flatMap(([name, values]) => groundFlag(name, values) ?? []);
}

function groundByFlag(layers: ReadonlyMap<Layer, readonly Piece[]>): { guesses: Guess[]; layers: Set<Layer> } {
  const found = new Map<string, { when: Conditions; on: Set<Layer> }>();
  for (const [layer, pieces] of layers) {
    for (const { when, collides } of pieces.flatMap(flagsOf)) {
      const key = JSON.stringify(when);
      if (collides) found.set(key, { when, on: (found.get(key)?.on ?? new Set<Layer>()).add(layer) });
    }
  }
  const guesses = [...found.values()].map(({ when, on }) => {
    // Games reuse their solid tiles as scenery, on layers that they never collide with.
    const inPlay = [...on].filter(({ name }) => hintOfName(name) !== 'scenery');
    const only = inPlay.length > 0 && inPlay.length < on.size ? { layer: inPlay.map(({ name }) => name) } : {};
    return solid({ ...when, ...only }, 'the property suggests that it collides');
  });
  const flaggedLayers = [...found.values()].flatMap(({ on }) => [...on]);
  // On a layer that is there for collision alone, a few flags take nothing from the rest.
  return {
    guesses,
    layers: new Set(flaggedLayers.filter((layer) => !statedGround(layer))),
  };
}

/** What says of itself that it does not collide, whatever its layer is. */
function exceptionsAmong(pieces: readonly Piece[]): Guess[] {
  return pieces.flatMap(({ properties }) =>
    [...properties]
      .filter(([name, values]) => values.length > 0 && !isSet(values) && hintOfProperty(name) === 'collision')
      .map(([name, equals]) => ({
        rule: { property: [name], equals, meaning: meaning('empty') },
        why: 'it says that it does not collide',
      })),
  );
}

function isStatedOpen(layer: Layer): boolean {
  return flagsOf(layer).some(({ collides }) => !collides);
}

function statedGround(layer: Layer): Guess | undefined {
  const flag = flagsOf(layer).find(({ collides }) => collides);
  if (flag) return solid({ ...flag.when, layer: [layer.name] }, "the layer's property suggests that it collides");
  if (isStatedOpen(layer) || layer.holds === 'pictures') return undefined;
  if (isGround(hintOfName(layer.class)))
    return solid({ class: [layer.class] }, `${quote(layer.class)} suggests ground`);
  const name = [layer.name, ...layer.groups].find((text) => hintOfName(text) === 'collision');
  return name === undefined ? undefined : solid({ layer: [name] }, `${quote(name)} suggests that it collides`);
}

function groundByName(pieces: readonly Piece[]): Guess[] {
  // A whole name must say so, since a "wall torch" is no wall.
  const namesGround = remembered((name: string) => isGround(hintOfWholeName(name)));
  const isScenery = remembered((layer: Layer) => hintOfName(layer.name) === 'scenery');
  return pieces.flatMap(({ layer, name, classes, value }) => {
    const because = (text: string) => `${quote(text)} suggests ground`;
    if (isScenery(layer)) return [];
    if (value !== undefined)
      return isGround(hintOfName(name)) ? solid({ layer: [layer.name], value: [name] }, because(name)) : [];
    const text = classes.find(namesGround);
    if (text !== undefined) return solid({ class: [text] }, because(text));
    return namesGround(name) ? solid({ name: [withoutNumber(name)] }, because(withoutNumber(name))) : [];
  });
}

function lastResort(layers: ReadonlyMap<Layer, readonly Piece[]>): Guess[] {
  const shaped = [...layers].filter(
    ([layer, pieces]) => hintOfName(layer.name) !== 'scenery' && pieces.some((piece) => piece.shaped),
  );
  if (shaped.length > 0) {
    return [solid({ shaped: true, layer: shaped.map(([{ name }]) => name) }, 'nothing else is marked as colliding')];
  }
  for (const [holds, kind] of [
    ['values', 'IntGrid'],
    ['tiles', 'tile'],
  ] as const) {
    const all = [...layers.keys()].filter((layer) => layer.holds === holds && !isStatedOpen(layer));
    const [only, second] = all.length === 1 ? all : all.filter(({ name }) => hintOfName(name) !== 'scenery');
    const why = `it is the only ${kind} layer${all.length > 1 ? ' that is not named as scenery' : ''}`;
    if (only) return second ? [] : [solid({ layer: [only.name] }, why)];
  }
  return [];
}
