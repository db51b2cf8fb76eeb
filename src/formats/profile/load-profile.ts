import { InputError, type SourcePlace } from '../../level/input-error.js';
import { ABILITIES, type Point } from '../../level/level.js';
import { PROFILES } from '../../sim/profile/built-in.js';
import { withFigure } from '../../sim/profile/figure-keys.js';
import type { Profile } from '../../sim/profile/profile.js';
import { MOST_TILES_A_TICK, ROUNDING, topSpeedsOf } from '../../sim/profile/speeds.js';
import { type ProfileFault, profileFault, valueText } from '../../sim/profile/validate-profile.js';
import { solveJump } from '../../sim/solve-jump.js';
import { decodeText } from '../decode-text.js';
import { type FileReader, memoryReader } from '../file-reader.js';
import { parseJson } from '../parse-json.js';
import { pathFrom, stemOf } from '../paths.js';
import type { TimeUnit } from './engines.js';
import { readProfileFile } from './profile-file.js';
import { didYouMean, parseSetting, type Setting, toAbility, WISHES } from './settings.js';

/** All that a profile is made from, as plain data. */
export interface ProfileSource {
  /** A built-in name, or a file. */
  readonly from: string;
  /** The key that holds the profile, where the file holds other things too. */
  readonly within?: string;
  /** Overrides, each as `KEY=VALUE`. */
  readonly set?: readonly string[];
  /** Abilities to take away. */
  readonly without?: readonly string[];
}

/** A built-in profile and what files say on top of it, the last word last. */
interface Layers {
  readonly base: Profile;
  readonly settings: readonly Setting[];
  readonly tileSize?: Point;
  readonly timeUnit?: TimeUnit;
}

/** Links can give one file endless names, which a search for a repeated name would never catch. */
const MOST_FILES = 32;
/** In tiles a second. */
const FASTEST_UNSAID = 60;

export function isBuiltInProfile(name: string): name is keyof typeof PROFILES {
  return Object.hasOwn(PROFILES, name);
}

/** The profile that a file names: a built-in name stays, and a path starts from that file. */
export function profileNamedBy(holder: string, named: string): string {
  if (isBuiltInProfile(named)) return named;
  const path = pathFrom(holder, named);
  return isBuiltInProfile(path) ? `./${path}` : path;
}

function readBytes(file: string, read: FileReader, namedAt: SourcePlace): Uint8Array {
  try {
    return read(file);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const names = Object.keys(PROFILES);
    const hint = didYouMean(stemOf(file), names) || ` Built in: ${names.join(', ')}.`;
    const problem = `The profile "${file}" is not built in, and as a file: ${error.problem}`;
    throw new InputError(problem + hint, namedAt);
  }
}

function tickOf({ base, settings }: Layers): number {
  return Number(settings.findLast(({ key }) => key === 'tick')?.value ?? base.tick);
}

function layersOf(source: ProfileSource, read: FileReader, namedAt: SourcePlace, chain: readonly string[]): Layers {
  const { from, within } = source;
  if (isBuiltInProfile(from)) return { base: PROFILES[from], settings: [] };
  if (chain.includes(from) || chain.length >= MOST_FILES) {
    const circle = [...chain.slice(-4), from].join(' → ');
    throw new InputError(`extends goes round in a circle: ${circle}. End it at a built-in profile.`, namedAt);
  }
  const document = parseJson(decodeText(readBytes(from, read, namedAt), from), from);
  const file = readProfileFile(document, within === undefined ? [] : [within]);
  const below: Layers = file.extends
    ? layersOf({ from: profileNamedBy(from, file.extends.profile) }, read, file.extends.place, [...chain, from])
    : { base: PROFILES.basic, settings: [] };
  const tileSize = file.tileSize ?? below.tileSize;
  const timeUnit = file.timeUnit ?? below.timeUnit;
  return {
    base: { ...below.base, name: file.name ?? stemOf(from), without: file.without ?? below.base.without },
    settings: [...below.settings, ...file.settingsAt(tileSize, timeUnit, tickOf(below))],
    tileSize,
    timeUnit,
  };
}

/** The size of a tile, and of a frame if it counts in those, in which a profile gives its figures. */
export function unitsOf(source: ProfileSource, read: FileReader): [tileSize?: Point, frame?: number] {
  const layers = layersOf(source, read, {}, []);
  return [layers.tileSize, layers.timeUnit === 'frames' ? tickOf(layers) : undefined];
}

/** The last setting of each key. A figure and the wish that sets it, such as a jump's speed and height, share one. */
function lastWords(settings: readonly Setting[]): Map<string, Setting> {
  const words = new Map<string, Setting>();
  for (const setting of settings) {
    const key = Object.hasOwn(WISHES, setting.key) ? WISHES[setting.key as keyof typeof WISHES].replaces : setting.key;
    words.delete(key);
    words.set(key, setting);
  }
  return words;
}

/** With no word on its units, a very high speed is more likely in pixels, and would make anything reachable. */
function pixelsFault(profile: Profile): ProfileFault | undefined {
  const most = Math.max(FASTEST_UNSAID, 1 / profile.tick) * (1 + ROUNDING);
  const fast = topSpeedsOf(profile).find(({ speed }) => speed > most);
  const fix = 'For pixels, give the profile a "tileSize". If tiles are meant, give it "tileSize": 1.';
  return fast && { keys: fast.keys, problem: `${fast.name} is ${valueText(fast.speed)} tiles/s. ${fix}` };
}

function assertSound(profile: Profile, words: ReadonlyMap<string, Setting>, tileSize: Point | undefined): void {
  const fault = profileFault(profile) ?? (tileSize ? undefined : pixelsFault(profile));
  if (!fault) return;
  const [key, blamed] = [...words].findLast(([given]) => fault.keys.includes(given) && given !== 'tick') ?? [
    'tick',
    words.get('tick'),
  ];
  const cause = blamed && blamed.key !== key ? `With this ${blamed.key}, ` : '';
  throw new InputError(cause + fault.problem, blamed?.place);
}

/**
 * Makes a profile from a name or a file, and checks that the physics can honour it.
 * `namedAt` is where the name was given, for the message if there is no such profile.
 */
export function loadProfile(source: ProfileSource, read: FileReader, namedAt: SourcePlace = {}): Profile {
  const { base, settings, tileSize } = layersOf(source, read, namedAt, []);
  const words = lastWords([...settings, ...(source.set ?? []).map((text) => parseSetting(text, tileSize))]);
  const taken = [...base.without, ...(source.without ?? []).map((name) => toAbility(name, { file: '--without' }))];

  let profile: Profile = { ...base, without: ABILITIES.filter((ability) => taken.includes(ability)) };
  for (const [key, setting] of words) if (key === setting.key) profile = withFigure(profile, key, setting.value);

  const [height, timeToTop] = Object.entries(WISHES).map(([wish, { replaces }]) =>
    words.get(replaces)?.key === wish ? words.get(replaces) : undefined,
  );
  const wished = timeToTop ?? height;
  if (wished) {
    assertSound(withFigure(profile, 'jump.speed', height ? 0 : profile.jump.speed), words, tileSize);
    const solved = solveJump(profile, {
      height: height && Number(height.value),
      timeToTop: timeToTop && Number(timeToTop.value),
    });
    if (!solved) {
      const asked = [height, timeToTop].flatMap((wish) => (wish ? `${wish.key} ${valueText(wish.value)}` : []));
      const limits = `a speed of at most ${MOST_TILES_A_TICK} tiles a tick (${valueText(MOST_TILES_A_TICK / profile.tick)} tiles/s) and a gravity in range`;
      const problem = `No jump gives ${asked.join(' and ')}, in tiles and seconds, with ${limits}.`;
      throw new InputError(`${problem} Ask for a lower or slower jump, or shorten tick.`, wished.place);
    }
    profile = solved;
  }
  assertSound(profile, words, tileSize);
  return profile;
}

/**
 * A profile from what a profile file holds, as its text or as an object: with `extends` of a built-in one, pixels with
 * a `tileSize`, a jump's `height`, and so on.
 */
export function parseProfile(content: string | object): Profile {
  const text = typeof content === 'string' ? content : JSON.stringify(content, undefined, 1);
  return loadProfile({ from: 'profile' }, memoryReader({ profile: text }));
}
