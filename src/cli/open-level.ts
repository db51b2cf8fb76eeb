import { withLinks } from '../formats/config/links.js';
import type { FileReader } from '../formats/file-reader.js';
import type { LoadedLevel } from '../formats/load-level.js';
import { loadLevelLazily } from '../formats/load-level-lazily.js';
import { loadProfile, profileNamedBy } from '../formats/profile/load-profile.js';
import { toAbility } from '../formats/profile/settings.js';
import type { LevelSource, ReplayOrigin } from '../formats/replay/replay-file.js';
import type { Level } from '../level/level.js';
import { readFromDisk } from '../node/read-file.js';
import type { Profile } from '../sim/profile/profile.js';
import { type ConfigSettings, configFinder } from './config.js';
import type { LevelOptions, PlayerOptions } from './options.js';

/** A level to open: a file, or text that goes by the name in `file`. */
export type LevelEntry = Pick<LevelSource, 'file' | 'text'>;

export interface OpenedLevel extends LoadedLevel {
  readonly source: LevelSource;
  readonly profile: Profile;
  readonly profileSource: ReplayOrigin['profile'];
}

const ENEMIES = 'enemies';

export function levelSourceOf(entry: LevelEntry, options: LevelOptions, config?: ConfigSettings): LevelSource {
  const { legend = config?.legend, start = config?.start, goal = config?.goal, level = config?.level } = options;
  const withoutEnemies = options.without?.includes(ENEMIES) || undefined;
  return { ...entry, legend, start, goal, levelName: level, withoutEnemies, links: config?.links };
}

export async function loadSource(
  { file, text, links, ...options }: LevelSource,
  lenient = false,
): Promise<LoadedLevel> {
  const read: FileReader = (path) =>
    text !== undefined && path === file ? new TextEncoder().encode(text) : readFromDisk(path);
  const loaded = await loadLevelLazily(file, { ...options, read, lenient });
  return { ...loaded, level: withLinks(loaded.level, links, file) };
}

/** Gives the function that reads each level of a run, by the options and then by its config. */
export function levelReader(options: LevelOptions, lenient = false) {
  const configOf = configFinder(options);
  return async (entry: LevelEntry) => {
    const config = await configOf(entry);
    const source = levelSourceOf(entry, options, config);
    const loaded = await loadSource(source, lenient);
    const notes = config ? [`Settings come from ${config.file}.`, ...loaded.notes] : loaded.notes;
    return { ...loaded, notes, source, config };
  };
}

/** The profile that a level names, as a built-in name or a path. */
export function ownProfileOf(level: Level, file: string): string | undefined {
  return level.profile === undefined ? undefined : profileNamedBy(file, level.profile);
}

/** Gives the function that opens each level of a run. A bad option is refused here, once, and not for every level. */
export function levelOpener(options: LevelOptions & PlayerOptions): (entry: LevelEntry) => Promise<OpenedLevel> {
  const abilities = options.without?.filter((name) => name !== ENEMIES);
  const changes = {
    set: options.set,
    without: abilities?.map((name) => toAbility(name, { file: '--without' }, [ENEMIES])),
  };
  const profiles = new Map<string, Profile>();

  function profileFrom(source: ReplayOrigin['profile'], namedBy: string): Profile {
    const key = JSON.stringify(source);
    const profile = profiles.get(key) ?? loadProfile(source, readFromDisk, { file: namedBy });
    profiles.set(key, profile);
    return profile;
  }

  if (options.profile !== undefined) profileFrom({ from: options.profile, ...changes }, '--profile');
  const read = levelReader(options);
  return async (entry) => {
    const { config, ...loaded } = await read(entry);
    const own = options.profile === undefined ? ownProfileOf(loaded.level, entry.file) : undefined;
    const named = options.profile ?? own;
    const configured = named === undefined ? config?.profile : undefined;
    const profileSource = { from: named ?? 'basic', ...configured, ...changes, levelsOwn: own ? true : undefined };
    return {
      ...loaded,
      profile: profileFrom(profileSource, (configured && config?.file) ?? entry.file),
      profileSource,
    };
  };
}
