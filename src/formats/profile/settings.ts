import { InputError, type SourcePlace } from '../../level/input-error.js';
import { ABILITIES, type Ability, type Point } from '../../level/level.js';
import { FIGURE_BY_KEY, type FigureValue } from '../../sim/profile/figure-keys.js';
import type { Figure, NumberFigure } from '../../sim/profile/figures.js';
import { figureFault, valueText } from '../../sim/profile/validate-profile.js';
import { nearestWord } from '../wording.js';

/** One figure as a user gave it, checked and in tiles. */
export interface Setting {
  readonly key: string;
  readonly value: FigureValue;
  readonly place: SourcePlace;
}

const wish = { type: 'number', default: null, nullable: false } as const;

/** What a designer may give instead of a figure, which is then solved for. */
export const WISHES = {
  'jump.height': {
    ...wish,
    unit: 'tiles',
    axis: 'up',
    min: 0.1,
    max: 100,
    description: 'How high a held jump from a standstill rises. It sets jump.speed.',
    replaces: 'jump.speed',
  },
  'jump.timeToTop': {
    ...wish,
    unit: 's',
    min: 0.05,
    max: 5,
    description: 'How long that jump takes from its launch to its top. It sets gravity.',
    replaces: 'gravity',
  },
} as const satisfies Record<string, NumberFigure & { replaces: string }>;

/** Every key that a profile file or `--set` may give a value. */
export const SETTABLE: ReadonlyMap<string, Figure> = new Map<string, Figure>([
  ...FIGURE_BY_KEY,
  ...Object.entries(WISHES),
]);

/** " Did you mean …?" for a word that is near one of the dotted keys or their last parts, else nothing. */
export function didYouMean(word: string, keys: readonly string[]): string {
  const bare = (text: string) => text.toLowerCase().replace(/[^a-z]/g, '');
  const lastPart = (key: string) => bare(key.slice(key.lastIndexOf('.') + 1));
  const nearest = nearestWord(bare(word), keys.map(bare));
  const meant = keys.filter((key) => (nearest ? bare(key) === nearest : lastPart(key) === lastPart(word)));
  return meant.length > 0 ? ` Did you mean ${meant.slice(0, 3).map(valueText).join(' or ')}?` : '';
}

/** The names of the figures in a group such as `jump`. */
export function namesIn(group: string): string[] {
  return [...SETTABLE.keys()].flatMap((key) => (key.startsWith(`${group}.`) ? key.slice(group.length + 1) : []));
}

export function unknownKey(key: string, place: SourcePlace, otherKeys: readonly string[] = []): InputError {
  const [group = key] = key.split('.');
  const groups = [...new Set([...SETTABLE.keys()].map((known) => known.split('.')[0] ?? known))];
  const names = namesIn(group);
  if (key === group && names.length > 0)
    return new InputError(`${group} is a group of figures: give one of ${names.join(', ')} within it.`, place);
  const known = names.length > 0 ? `${group} has ${names.join(', ')}` : `A profile has ${groups.join(', ')}`;
  const hint = didYouMean(key, [...new Set([...SETTABLE.keys(), ...groups, ...otherKeys])]) || ` ${known}.`;
  return new InputError(`${valueText(key)} is not a profile key.${hint}`, place);
}

/** Each unit of time in its words by the frame, and the power of a frame's length that turns it into those. */
const BY_FRAME: Readonly<Record<string, readonly [unit: string, power: number]>> = {
  s: ['frames', -1],
  '1/s': ['1/frame', 1],
  'tiles/s': ['tiles/frame', 1],
  'tiles/s²': ['tiles/frame²', 2],
};

/** A figure as it is written in frames of some seconds, and what its value is then multiplied by. */
function inFrames(figure: Figure, frame: number | undefined): [Figure, number] {
  const [unit, power = 0] = ('unit' in figure && BY_FRAME[figure.unit]) || [];
  if (!('unit' in figure) || !unit || frame === undefined) return [figure, 1];
  const scale = frame ** power;
  return [{ ...figure, unit, min: figure.min * scale, max: figure.max * scale }, scale];
}

/** A value in tiles and seconds as a file with these units would have it. */
export function asWritten(key: string, value: FigureValue, tileSize?: Point, frame?: number): FigureValue {
  const figure = SETTABLE.get(key);
  if (typeof value !== 'number' || !figure) return value;
  const tile = 'axis' in figure && figure.axis && tileSize ? tileSize[figure.axis === 'across' ? 0 : 1] : 1;
  return Number((value * tile * inFrames(figure, frame)[1]).toPrecision(8));
}

/** Checks a value, and turns it into tiles and seconds where `tileSize` and `frame` say that it is in pixels and frames. */
export function toSetting(key: string, value: unknown, place: SourcePlace, tileSize?: Point, frame?: number): Setting {
  const known = SETTABLE.get(key);
  if (!known) throw unknownKey(key, place);
  const [figure, scale] = inFrames(known, key === 'tick' ? undefined : frame);
  const axis = 'axis' in figure ? figure.axis : undefined;
  const tile = axis && tileSize ? tileSize[axis === 'across' ? 0 : 1] : 1;
  const fault = figureFault(key, figure, value, tile);
  if (!fault) return { key, value: typeof value === 'number' ? value / tile / scale : (value as FigureValue), place };
  const mayBePixels = axis && !tileSize && typeof value === 'number' && 'max' in figure && value > figure.max;
  const hint = ' For pixels, give the profile a "tileSize", and end a value of --set in px.';
  throw new InputError(mayBePixels ? fault + hint : fault, place);
}

const WORDS = new Map<string, FigureValue>([
  ['true', true],
  ['false', false],
  ['null', null],
]);
const NUMBER = /^([+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?)\s*(px)?$/i;

/** Reads `KEY=VALUE`. Lengths are in tiles unless they end in `px`. */
export function parseSetting(text: string, tileSize?: Point, place: SourcePlace = { file: `--set ${text}` }): Setting {
  const [, key, written = ''] = /^\s*([^=]+?)\s*=\s*(.*?)\s*$/s.exec(text) ?? [];
  if (key === undefined) throw new InputError('write KEY=VALUE, such as jump.speed=15.', place);
  const [, digits, pixels] = NUMBER.exec(written) ?? [];
  if (digits === undefined) return toSetting(key, WORDS.has(written) ? WORDS.get(written) : written, place);
  const figure = SETTABLE.get(key);
  if (pixels && figure && !('axis' in figure && figure.axis))
    throw new InputError(`${key} is no length or speed, so leave out px.`, place);
  if (pixels && !tileSize) throw new InputError('the profile has no "tileSize", so give the value in tiles.', place);
  return toSetting(key, Number(digits), place, pixels ? tileSize : undefined);
}

/** `otherNames` are further names that the caller accepts, for the message. */
export function toAbility(name: unknown, place: SourcePlace, otherNames: readonly string[] = []): Ability {
  const ability = ABILITIES.find((known) => known === name);
  if (ability) return ability;
  const names = [...ABILITIES, ...otherNames];
  const hint = didYouMean(String(name), names) || ` Choose from ${names.join(', ')}.`;
  throw new InputError(`${valueText(name)} is not an ability.${hint}`, place);
}
