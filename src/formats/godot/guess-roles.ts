import type { Point } from '../../level/level.js';
import { type Meaning, meaning, type Role, type Rule } from '../legend/legend.js';
import { stemOf } from '../paths.js';
import { fitsRule, isSet, withoutNumber } from '../scene/match-rule.js';
import { type Guess, type Piece, pathOf, remembered } from '../scene/scene.js';
import { type Hint, hintOfProperty, hintOfThing, hintOfWholeName, wordsOf } from '../scene/vocabulary.js';
import { quote } from '../wording.js';
import type { SceneNode } from './tree.js';

/** Properties that the reader adds: the player collides with it, only from above, and is carried at this speed. */
export const BLOCKS = 'blocks';
export const ONE_WAY = 'one_way';
export const BELT = 'belt';

/** Whether a rule says no more than that what collides is ground. */
export function isGroundRule(rule: Rule | undefined): boolean {
  return Object.keys(rule ?? {}).length === 2 && [BLOCKS, ONE_WAY].includes(rule?.property?.[0] ?? '');
}

/** What a piece's role is guessed from. */
export interface Facts {
  readonly is: 'player' | 'body' | 'area' | 'marker' | 'tile';
  readonly node: SceneNode;
  /** Its own names, those of the nodes around it from the nearest, and those of its collision layers. */
  readonly own: readonly string[];
  readonly around: readonly string[];
  readonly physics: readonly string[];
  /** It is, or is part of, a body that moves itself. */
  readonly walks: boolean;
  readonly script: string;
  /** It is all that lies below a line. */
  readonly isEndless?: boolean;
}

type Conditions = Omit<Rule, 'meaning'>;

interface Clue {
  readonly hint: Hint;
  readonly when: Conditions;
  readonly why: string;
}

/** Words that say more of an area, which is there to be touched, than they do of any object on a map. */
const AREA_WORDS: readonly (readonly [Hint, RegExp])[] = [
  [
    'hazard',
    /\b(fall(ing|off|out)? (detect\w*|limit|trigger|check\w*|plane)|out of (bounds|map|world)|abyss|game over)\b/,
  ],
  ['scenery', /\b(detect\w*|sight|vision|range|aggro|magnet|dialog\w*|tutorial|music|sound|bullet|projectile)\b/],
  ['hazard', /\b(hit ?box|hurtbox|(dead|fall) ?(zone|area)|pit|void|fire|flame|laser|blade|sawblade|crusher)\b/],
  ['goal', /\b(door|doorway|flag|win|end|trophy|transition|(level|scene) (change|changer|switch|complete))\b/],
  ['spring', /\b(bounce|jumper|launcher)\b/],
  ['collectible', /\b(heart|cherry|cherries|apple|banana|(straw)?berry|orb|ring|crystal|gold|money|potion|chest)s?\b/],
];
const TOUCHED: readonly Hint[] = ['hazard', 'ladder', 'spring', 'checkpoint', 'key', 'collectible', 'goal'];
const CREATURE: Meaning = meaning('hazard', { creature: true });
const SCENE_PATH = /\.t?scn$|^uid:\/\//;
const SPAWNED = /bullet|projectile|particle|effect|explosion|spawn_?scene|drop|enemy|item/i;

const LEADS_ON = /next|target|dest|level|room|map/i;
const LOSES = /game_? ?over|death|dead|\blose|defeat|retry/i;
const HARMS =
  /reload_?current_?scene|\b(die|(?<!tween\.)kill|hurt|respawn|(take_?|get_?|apply_?)?damage|take_?hit)(_?player)?\(/i;
/** A last word that says more than those before it: a "boss door" is no enemy, and a "key door" no key. */
const LAST_WORDS: readonly (readonly [Hint, RegExp])[] = [
  ['goal', /\b(boss|key|star|coin|gem) (door|exit|portal|gate)$/],
  [
    'scenery',
    /\b(enemy|enemies|boss|mob) (spawn\w*|trigger|block\w*|turn\w*|limit|stop\w*|bound\w*|room|arena)s?( area| zone)?$/,
  ],
];

const phrase = (name: string) => wordsOf(name).join(' ');
const hintIn = (list: typeof AREA_WORDS, name: string) => list.find(([, words]) => words.test(phrase(name)))?.[0];
const hintOfBody = (name: string) => hintIn(LAST_WORDS, name) ?? hintOfThing(name);
const hintOfArea = (name: string): Hint | undefined => {
  const usual = hintOfBody(name);
  return usual === undefined || usual === 'start' || usual === 'collision' ? hintIn(AREA_WORDS, name) : usual;
};
const suggests = (name: string, hint: Hint) => `${quote(name)} suggests ${hint === 'enemy' ? 'an' : 'a'} ${hint}`;
const guess = (when: Conditions, means: Meaning, why: string, caveat?: string): Guess => ({
  rule: { ...when, meaning: means },
  why,
  ...(caveat && { caveat }),
});

/** Guesses each piece's role. What collides is stated by the scene; what an area is for is only in names and scripts. */
export class RoleGuesser {
  private readonly hintOfArea = remembered(hintOfArea);
  private readonly hintOfThing = remembered(hintOfBody);
  private readonly hasHarmingArea = remembered((node: SceneNode) =>
    node.family.some(
      (each) =>
        each.type === 'Area2D' && [each.name, ...each.scenes].some((name) => this.hintOfArea(name) === 'hazard'),
    ),
  );

  constructor(
    private readonly facts: ReadonlyMap<Piece, Facts>,
    private readonly cell: Point,
    private readonly playerWhy: string,
  ) {}

  /** Ordinary rules, the most particular first, so that a legend which holds them reads the scene in the same way. */
  rulesFor(pieces: readonly Piece[], known: { start: boolean; goal: boolean }): Guess[] {
    const factsOf = (piece: Piece) => this.facts.get(piece) as Facts;
    const wanted = new Map(pieces.map((piece) => [piece, this.guessOf(piece, factsOf(piece))]));
    const has = (...roles: Role[]) =>
      [...wanted.values()].some((each) => each?.rule.meaning.roles.some((role) => roles.includes(role)));

    const start = known.start ? undefined : this.startAmong(pieces);
    if (start) wanted.set(...start);
    const [only, second] = pieces.filter((piece) => {
      const { is, node } = factsOf(piece);
      return is === 'area' && !wanted.get(piece) && node.values.has('script');
    });
    if (only && !second && !known.goal && !has('goal', 'collectible')) {
      const why = 'it is the only area with a script, and the scene has nothing else to reach';
      wanted.set(only, guess({ name: [withoutNumber(only.name)] }, meaning('goal'), why));
    }
    return inOrder(wanted);
  }

  private startAmong(pieces: readonly Piece[]): [Piece, Guess] | undefined {
    const of = (is: Facts['is']) => pieces.filter((piece) => this.facts.get(piece)?.is === is);
    const [player] = of('player');
    if (player) return [player, guess({ name: [player.name] }, meaning('start'), this.playerWhy)];
    for (const hintOf of [hintOfWholeName, this.hintOfThing]) {
      for (const marker of [...of('marker'), ...of('area')]) {
        const { own, around } = this.facts.get(marker) as Facts;
        const name = own.find((each) => hintOf(each) === 'start' && /spawn|start|^player$/i.test(each));
        if (name && !around.some((each) => hintOfThing(each) === 'enemy'))
          return [marker, guess({ class: [name] }, meaning('start'), `${quote(name)} suggests the start`)];
      }
    }
    return undefined;
  }

  private guessOf(piece: Piece, facts: Facts): Guess | undefined {
    const { is, own, around, walks, node } = facts;
    if (is === 'player' || is === 'marker') return undefined;
    const isFixture = is === 'tile' || (is === 'body' && !walks);
    const names = isFixture ? [] : [...own, ...around];
    const enemy = names.find((name) => this.hintOfThing(name) === 'enemy');
    if (enemy !== undefined) return this.partOfEnemy(piece, facts, enemy);
    if (is === 'body' && walks && this.hasHarmingArea(node) && !piece.motion && node.values.has('script'))
      return guess(
        { class: [own[0] ?? ''], name: [withoutNumber(piece.name)] },
        meaning('empty'),
        'its area is what harms',
      );
    const clue = this.clueOf(piece, facts);
    if (piece.properties.has(BLOCKS)) return this.ground(piece, facts, clue);
    if (!clue || (is === 'tile' && clue.hint === 'goal' && !clue.when.property)) return undefined;
    // The area of a locked door is what opens it, and touching that wins nothing.
    if (clue.hint === 'goal' && node.parent?.type.endsWith('Body2D') && this.isLocked(node.parent)) return undefined;
    if (clue.hint === 'scenery' || clue.hint === 'liquid') {
      const caveat = clue.hint === 'liquid' ? 'water is read as air' : undefined;
      return guess(clue.when, meaning('empty'), clue.why, caveat);
    }
    const patrols = clue.hint === 'hazard' && walks && !piece.motion;
    return guess(clue.when, patrols ? { ...CREATURE, patrol: true } : meaning(clue.hint as Role), clue.why);
  }

  /** An enemy harms by its area for that. What its body does to the player is only in its script. */
  private partOfEnemy(piece: Piece, { is, own, walks, node }: Facts, enemy: string): Guess {
    const when = own.includes(enemy) ? { class: [enemy] } : { class: [enemy], name: [withoutNumber(piece.name)] };
    const hints = own.map(this.hintOfArea);
    if (is === 'body' && !this.hasHarmingArea(node))
      return guess(
        when,
        meaning('empty'),
        `${suggests(enemy, 'enemy')}, with no area that harms`,
        'such enemies are left out',
      );
    const harms = hints.includes('hazard') || hints.includes('enemy') || (!walks && !hints.includes('scenery'));
    if (is === 'body' || !harms)
      return guess(when, meaning('empty'), `it is not the part of ${quote(enemy)} that harms`);
    if (piece.motion) return guess(when, CREATURE, suggests(enemy, 'enemy'));
    const caveat = 'enemies that scripts move only patrol or stand still';
    return guess(when, walks ? { ...CREATURE, patrol: true } : CREATURE, suggests(enemy, 'enemy'), caveat);
  }

  private ground(piece: Piece, { is, own, node }: Facts, clue: Clue | undefined): Guess {
    const collides = (when: Conditions) => (when.property ? when : { ...when, property: [BLOCKS] });
    const hasArea = is === 'body' && [...node.children.values()].some(({ type }) => type === 'Area2D');
    if (clue?.hint === 'hazard' && !hasArea)
      return guess(collides(clue.when), { roles: ['solid', 'hazard'] }, `${clue.why}, and the player collides with it`);
    if (clue?.hint === 'spring' && !hasArea) return guess(collides(clue.when), meaning('spring'), clue.why);
    const door = is === 'body' ? own.find((name) => /\b(door|gate|lock|locked)\b/.test(phrase(name))) : undefined;
    if (door !== undefined && !piece.motion) {
      const when = collides({ class: [door] });
      if (this.isLocked(node)) return guess(when, meaning('door'), `${quote(door)} suggests a door that a key opens`);
      return guess(
        when,
        meaning('empty'),
        `${quote(door)} suggests a door`,
        'doors that scripts open are read as open',
      );
    }
    if (node.type === 'RigidBody2D' && !piece.motion && !piece.properties.has(ONE_WAY)) {
      const crate = own.find((name) => /\b(crate|box|pushable)\b/.test(phrase(name)));
      if (crate)
        return guess(
          collides({ class: [crate] }),
          meaning('solid', { pushable: true }),
          `${quote(crate)} suggests a crate`,
        );
    }
    const belt = piece.properties.get(BELT)?.[0];
    if (typeof belt === 'number') {
      const means = meaning('conveyor', { belt: Math.max(-30, Math.min(30, belt / this.cell[0])) });
      return guess({ property: [BELT], equals: [belt] }, means, 'it has a constant velocity');
    }
    if (piece.properties.has(ONE_WAY))
      return guess({ property: [ONE_WAY] }, meaning('oneWay'), 'its collision is one-way');
    return guess({ property: [BLOCKS] }, meaning('solid'), 'the player collides with it');
  }

  /** Whether a door waits for a key. */
  private isLocked(door: SceneNode): boolean {
    const words = [door.name, ...door.scenes, ...door.values.keys()].map(phrase).join(' ');
    const isKey = ({ own }: Facts) => own.some((name) => this.hintOfThing(name) === 'key');
    return /\b(lock|locked|key)\b/.test(words) || [...this.facts.values()].some(isKey);
  }

  /** The first of its properties, names and script that says what touching it does. */
  private clueOf(piece: Piece, { is, node, own, around, physics, script, isEndless }: Facts): Clue | undefined {
    const blocks = piece.properties.has(BLOCKS);
    const hintOf = is === 'area' ? this.hintOfArea : this.hintOfThing;
    const named = (names: readonly string[], when: (name: string) => Conditions, hints = TOUCHED) =>
      names.flatMap((name): Clue | [] => {
        const hint = hintOf(name);
        return hint && hints.includes(hint) ? { hint, when: when(name), why: suggests(name, hint) } : [];
      });
    const byClass = (name: string) => ({ class: [name] });
    // A coin or a trap may hold a scene too, to show it.
    const isOtherThing = named(own, byClass).some(({ hint }) => hint !== 'goal');
    const properties = [...piece.properties].flatMap(([name, values]): Clue | [] => {
      const isExit = is === 'area' && SCENE_PATH.test(String(values[0])) && !SPAWNED.test(name);
      if (isExit && !LOSES.test(`${name} ${stemOf(String(values[0]))}`) && (!isOtherThing || LEADS_ON.test(name)))
        return { hint: 'goal', when: { property: [name] }, why: `${quote(name)} names another scene` };
      if (is !== 'tile' || !isSet(values)) return [];
      const text = /^(tile_?)?(type|kind)$/i.test(name) ? String(values[0]) : undefined;
      const hint = text === undefined ? hintOfProperty(name) : hintOfWholeName(text);
      const when = { property: [name], ...(text && { equals: [text] }) };
      return hint && TOUCHED.includes(hint) ? { hint, when, why: suggests(text ?? name, hint) } : [];
    });
    // A class that is only the node's type would fit every area.
    const last = own.at(-1) ?? node.type;
    const itself = last === node.type ? { layer: [pathOf(piece.layer)], name: [piece.name] } : byClass(last);
    const sign = (holds: boolean | undefined, hint: Hint, why: string): Clue[] =>
      is === 'area' && holds ? [{ hint, when: itself, why }] : [];
    const changes = script.match(/change_?scene.*/gi) ?? [];
    const leaves = changes.some((call) => !LOSES.test(call));
    const harm = sign(
      !leaves && (changes.length > 0 || HARMS.test(script)),
      'hazard',
      'its script ends or harms the player',
    );
    const ownClues = named(own, byClass, blocks ? TOUCHED : [...TOUCHED, 'scenery', 'liquid']);
    const aroundClues =
      is === 'tile'
        ? named(around, (name) => (piece.classes.includes(name) ? byClass(name) : { layer: [name] }))
        : named(blocks ? [] : around, (name) => ({ class: [name], name: [withoutNumber(piece.name)] }));
    // Any scene may call its area a hitbox, or its only one a detector, so there the scene's name leads.
    const isAlone = [...(node.parent?.children.values() ?? [])].every(
      (each) => each === node || each.type !== 'Area2D',
    );
    const isVague = own.every(
      (name) =>
        /^((hit|hurt) ?box|area( d)?)$/.test(phrase(name)) || (isAlone && /^(player )?detect/.test(phrase(name))),
    );
    const isPortal = own.some((name) => /\bportal\b/.test(phrase(name))) && !/position *=/i.test(script);
    const [first] = [
      ...properties,
      ...(isVague ? aroundClues : []),
      ...ownClues,
      ...aroundClues,
      ...(physics.length === 1 ? named(physics, byClass) : []),
      ...sign(leaves, 'goal', 'its script changes the scene'),
      ...harm,
      ...sign(isPortal, 'goal', 'it is a portal that moves nobody within the scene'),
    ];
    const below = sign(isEndless, 'hazard', 'it is all that lies below a line');
    if (first?.hint === 'liquid' || (first?.hint === 'scenery' && isVague)) return harm[0] ?? first;
    // A "respawn" area under the whole level is a fall.
    return !first || first.hint === 'checkpoint' ? (below[0] ?? first) : first;
  }
}

/** Rules that give each piece what is wanted for it. Where a wider rule would take a piece in, it gets one of its own. */
function inOrder(wanted: ReadonlyMap<Piece, Guess | undefined>): Guess[] {
  const rank = ({ rule }: Guess) =>
    Object.keys(rule).length - (rule.property?.[0] === BLOCKS ? 0.6 : rule.property?.[0] === ONE_WAY ? 0.3 : 0);
  const distinct = new Map<string, Guess>();
  for (const each of wanted.values()) {
    const key = JSON.stringify({ ...each?.rule, meaning: undefined });
    if (each && (!distinct.has(key) || (each.caveat && isSame(distinct.get(key), each)))) distinct.set(key, each);
  }
  const rules = [...distinct.values()].sort((a, b) => rank(b) - rank(a));
  const exceptions = new Map<string, Guess>();
  for (const [piece, own] of wanted) {
    const taken = rules.find(({ rule }) => fitsRule(piece, rule));
    if (!taken || isSame(taken, own)) continue;
    const { layer, name, tile, properties } = piece;
    const where: Conditions = tile
      ? { tile: [tile.id], property: ['atlas'], equals: properties.get('atlas'), shaped: piece.shaped }
      : { name: [name], ...(own?.rule.property && { property: own.rule.property }) };
    const when = { layer: [pathOf(layer)], ...where };
    const why = own?.why ?? 'nothing suggests a role';
    exceptions.set(JSON.stringify(when), guess(when, own?.rule.meaning ?? meaning('empty'), why, own?.caveat));
  }
  // "Door" fits "Door2" too, so the longer name comes first.
  const lengthOf = ({ rule }: Guess) => rule.name?.[0]?.length ?? 0;
  return [...[...exceptions.values()].sort((a, b) => lengthOf(b) - lengthOf(a)), ...rules];
}

function isSame(a: Guess | undefined, b: Guess | undefined): boolean {
  const [first, second] = [a, b].map((each) => JSON.stringify(each?.rule.meaning ?? meaning('empty')));
  return first === second;
}
