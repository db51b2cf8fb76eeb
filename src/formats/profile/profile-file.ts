import { InputError, type SourcePlace } from '../../level/input-error.js';
import type { Ability, Point } from '../../level/level.js';
import { valueText } from '../../sim/profile/validate-profile.js';
import { isRecord, type JsonDocument, type KeyPath } from '../parse-json.js';
import { ENGINES, engineNamed, TIME_UNITS, type TimeUnit } from './engines.js';
import { namesIn, SETTABLE, type Setting, toAbility, toSetting, unknownKey, WISHES } from './settings.js';

export const PROFILE_FORMAT = 'foothold-profile';
export const PROFILE_VERSION = 1;

const OWN_KEYS = ['$schema', 'format', 'version', 'name', 'extends', 'engine', 'timeUnit', 'tileSize', 'without'];

/** What one profile file says, before anything is inherited. */
export interface ProfileFile {
  readonly name?: string;
  readonly extends?: { readonly profile: string; readonly place: SourcePlace };
  readonly tileSize?: Point;
  readonly timeUnit?: TimeUnit;
  readonly without?: readonly Ability[];
  /** Its figures in tiles and seconds, given the units that hold for it and the tick that it inherits. */
  settingsAt(tileSize: Point | undefined, timeUnit: TimeUnit | undefined, tick: number): Setting[];
}

export function toTileSize(value: unknown): Point | undefined {
  const sizes: unknown[] = Array.isArray(value) ? value : [value, value];
  const isSize = (size: unknown) => typeof size === 'number' && size > 0 && Number.isFinite(size);
  return sizes.length === 2 && sizes.every(isSize) ? (sizes as unknown as Point) : undefined;
}

function assertNoRivals(settings: readonly Setting[]): void {
  settings.forEach(({ key, place }, index) => {
    if (settings.findIndex((other) => other.key === key) < index)
      throw new InputError(`${key} is given twice. Keep one.`, place);
    const replaced = Object.entries(WISHES).find(([wish]) => wish === key)?.[1].replaces;
    if (settings.some((other) => other.key === replaced))
      throw new InputError(`${key} sets ${replaced}, which is given too. Keep one of them.`, place);
  });
}

/** Reads the profile that a document holds at `at`. Keys may be nested or dotted. */
export function readProfileFile(document: JsonDocument, at: KeyPath = []): ProfileFile {
  const root = at.reduce((value, key) => (isRecord(value) ? value[String(key)] : undefined), document.value);
  const placeOf = (...path: KeyPath) => document.placeOf([...at, ...path]);
  if (!isRecord(root)) throw new InputError('A profile must be an object, such as { "gravity": 30 }.', placeOf());

  const refuse = (key: string, wanted: string): never => {
    throw new InputError(`${key} is ${valueText(root[key])}, but must be ${wanted}.`, placeOf(key));
  };
  const ifGiven = <Value>(key: string, read: (value: unknown) => Value) =>
    root[key] === undefined ? undefined : read(root[key]);
  const text = (key: string) =>
    ifGiven(key, (value) => (typeof value === 'string' && value.trim() ? value : refuse(key, 'text in quotes')));

  ifGiven('format', (format) => format === PROFILE_FORMAT || refuse('format', `"${PROFILE_FORMAT}" in a profile`));
  const readable = `${PROFILE_VERSION}, the newest that this Foothold reads`;
  ifGiven('version', (version) => version === PROFILE_VERSION || refuse('version', readable));
  const base = text('extends');
  const oneOf = (names: readonly string[]) => names.map(valueText).join(' or ');
  const engine = ifGiven('engine', (name) => engineNamed(name) ?? refuse('engine', oneOf(Object.keys(ENGINES))));
  const ownUnit = ifGiven(
    'timeUnit',
    (unit) => TIME_UNITS.find((known) => known === unit) ?? refuse('timeUnit', oneOf(TIME_UNITS)),
  );

  const settingsOf = (key: string, value: unknown, tileSize: Point | undefined, frame?: number): Setting[] => {
    if (SETTABLE.has(key)) return [toSetting(key, value, placeOf(key), tileSize, frame)];
    if (!isRecord(value) || namesIn(key).length === 0) throw unknownKey(key, placeOf(key), OWN_KEYS);
    return Object.entries(value).map(([name, inner]) =>
      toSetting(`${key}.${name}`, inner, placeOf(key, name), tileSize, frame),
    );
  };

  return {
    name: text('name'),
    extends: base === undefined ? undefined : { profile: base, place: placeOf('extends') },
    tileSize:
      ifGiven('tileSize', (size) => toTileSize(size) ?? refuse('tileSize', 'pixels above 0, or [width, height]')) ??
      toTileSize(engine?.tileSize),
    timeUnit: ownUnit ?? engine?.timeUnit,
    without: ifGiven('without', (names) =>
      Array.isArray(names)
        ? names.map((name, index) => toAbility(name, placeOf('without', index)))
        : refuse('without', 'a list of abilities'),
    ),
    settingsAt(tileSize, timeUnit, inheritedTick) {
      const usual = Object.entries(engine?.figures ?? {}).map(([key, value]) =>
        toSetting(key, value, placeOf('engine')),
      );
      const tick = ifGiven('tick', (value) => toSetting('tick', value, placeOf('tick')).value) ?? engine?.figures.tick;
      const frame = timeUnit === 'frames' ? Number(tick ?? inheritedTick) : undefined;
      const settings = Object.entries(root).flatMap(([key, value]) =>
        OWN_KEYS.includes(key) ? [] : settingsOf(key, value, tileSize, frame),
      );
      assertNoRivals(settings);
      return [...usual, ...settings];
    },
  };
}
