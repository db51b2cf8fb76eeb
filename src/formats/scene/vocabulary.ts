import type { Role } from '../legend/legend.js';
import { memberOf } from './scene.js';

/** What a name can suggest. `liquid` and `scenery` are known to hold nobody up. */
export type Hint = Role | 'mover' | 'liquid' | 'scenery' | 'collision';

/** In order of precedence: a "player death zone" is a hazard, and an "enemy spawn" is no start. */
const WORDS: readonly (readonly [Hint, string])[] = [
  [
    'scenery',
    'background bg back backdrop foreground fg front decor deco decoration decal shadow shading parallax sky light camera sign',
  ],
  ['enemy', 'enemy enemies monster mob boss slime zombie foe baddie'],
  [
    'hazard',
    'hazard spike lava acid deadly lethal kill killzone killer death deathzone damage hurt harmful danger dangerous trap saw thorn',
  ],
  ['oneWay', 'oneway jumpthrough jumpthru passthrough dropthrough semisolid'],
  ['ladder', 'ladder climbable climb vine'],
  ['spring', 'spring springboard bouncepad jumppad trampoline bouncer'],
  ['mover', 'movingplatform movingblock elevator lift'],
  ['teleporter', 'teleport teleporter portal warp'],
  ['checkpoint', 'checkpoint savepoint respawn'],
  ['key', 'key'],
  ['collectible', 'collectible collectable coin gem star diamond treasure pickup item loot fruit powerup'],
  ['goal', 'goal exit finish levelend endlevel nextlevel victory flagpole'],
  ['collision', 'collision collider collide collidable solid blocked blocking impassable'],
  ['start', 'player hero spawn spawnpoint playerspawn playerstart start startpoint'],
  ['liquid', 'water liquid air empty'],
  ['solid', 'ground wall platform terrain floor block dirt stone rock brick'],
];

const HINTS = WORDS.map(([hint, words]) => [hint, new Set(words.split(' '))] as const);
const NEGATIONS = new Set(['no', 'non', 'not', 'fake', 'unused', 'old']);
/** Words that add nothing to a name. */
const FILLERS = new Set(
  'is has can main point position pos location entity object tile zone area level one p'.split(' '),
);

/** Splits at capitals, digits and punctuation. */
export function wordsOf(name: string): string[] {
  const spaced = name.replace(/['’]/g, '').replace(/(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, ' ');
  return spaced.toLowerCase().match(/[a-z]+/g) ?? [];
}

function hintOfAny(words: readonly string[]): Hint | undefined {
  const forms = words.flatMap((word) => [word, word.replace(/s$/, '')]);
  return HINTS.find(([, known]) => forms.some((form) => known.has(form)))?.[0];
}

/** What any word of a name, or any two in a row, suggests. */
export function hintOfName(name: string): Hint | undefined {
  const words = wordsOf(name);
  if (words.some((word) => NEGATIONS.has(word))) return undefined;
  return hintOfAny([...words, ...words.slice(1).map((word, index) => `${words[index]}${word}`)]);
}

/** What a name suggests as a whole: `isSpike` does, but `spikeColour` and `wallJump` do not. */
export function hintOfWholeName(name: string): Hint | undefined {
  const words = wordsOf(name);
  const telling = words.filter((word) => !FILLERS.has(word));
  return hintOfAny([words.join(''), telling.join(''), words.slice(FILLERS.has(words[0] ?? '') ? 1 : 0).join('')]);
}

/** Members that only switch on the class-typed property that holds them. */
const SWITCH_MEMBER = /\.(enabled|active|on)$/i;

/** The same for a property. A member of a class speaks for itself: `physics.collides` is `collides`. */
export function hintOfProperty(name: string): Hint | undefined {
  return hintOfWholeName(name) ?? hintOfWholeName(memberOf(name.replace(SWITCH_MEMBER, '')));
}

/** What still holds of a thing that is named as a kind of ground, as in "spike block". */
const KINDS_OF_GROUND: readonly (Hint | undefined)[] = ['hazard', 'oneWay', 'ladder', 'spring', 'mover'];

/** What the name of one object or tile suggests. Its last word leads: a "start platform" is no start. */
export function hintOfThing(name: string): Hint | undefined {
  const hint = hintOfName(name);
  const isGround = hintOfAny(wordsOf(name).slice(-1)) === 'solid';
  return isGround && !KINDS_OF_GROUND.includes(hint) ? undefined : hint;
}
