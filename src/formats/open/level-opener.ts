import type { Cell, Level } from '../../level/level.js';
import type { Profile } from '../../sim/profile/profile.js';
import { withLinks } from '../config/links.js';
import type { Config } from '../config/read-config.js';
import { decodeText } from '../decode-text.js';
import type { Reading } from '../draft/draft.js';
import type { FinishOptions, LoadedLevel } from '../draft/finish-level.js';
import { type FileReader, readerOver } from '../file-reader.js';
import { builtInLegend } from '../legend/built-in.js';
import { pathFrom } from '../paths.js';
import { loadProfile, type ProfileSource, profileNamedBy } from '../profile/load-profile.js';
import { toAbility } from '../profile/settings.js';
import type { LevelSource, ReplayOrigin } from '../replay/replay-file.js';
import { syntaxOf } from './detect-format.js';
import { type Doubts, hasDefaultFigures, omissionsOf } from './doubts.js';
import { loadLevelLazily } from './load-level-lazily.js';

export const CONFIG_NAME = 'foothold.config.json';
/** As a level's name: each level of a project, alone. */
const EACH_LEVEL = '*';

const ENEMIES = 'enemies';

/** How a level is read. */
export interface LevelOptions {
  readonly legend?: string;
  readonly start?: Cell;
  readonly goal?: FinishOptions['goal'];
  readonly level?: string;
  /** A config file, or false for none. Else the nearest one above the level counts. */
  readonly config?: string | false;
  /** Abilities, and `enemies`. */
  readonly without?: readonly string[];
}

/** Who plays it. */
export interface PlayerOptions {
  readonly profile?: string;
  readonly set?: readonly string[];
  readonly without?: readonly string[];
}

/** A level to open: a file, or text that goes by the name in `file`. It has a `levelName` if it is one of a project's. */
export type LevelEntry = Pick<LevelSource, 'file' | 'text' | 'levelName' | 'joined'>;

/** Where files are: on a disk, or dropped on a page. */
export interface FileStore {
  readonly read: FileReader;
  /** The config that a level gets if none is named. */
  findConfig(level: LevelEntry): string | undefined;
  /** The path by which a config knows a level, with `/` between folders. */
  pathInConfig(config: string, level: string): string;
}

interface ReadLevel extends LoadedLevel {
  readonly source: LevelSource;
  /** What a check of it is told: the config's claims, and the objects that have no role. */
  readonly demands: Pick<Config, 'expect' | 'sections'> & { readonly objects: readonly string[] };
}

export interface OpenedLevel extends ReadLevel {
  readonly profile: Profile;
  readonly profileSource: ReplayOrigin['profile'];
  readonly doubts: Doubts;
}

/** What a config says about one level, with paths that the reader can follow. */
interface Settings extends Omit<Config, 'legend' | 'profile'> {
  readonly file?: string;
  readonly legend?: string;
  readonly profile?: ProfileSource;
}

/** Opens levels by some options, and then by their configs. The commands and the viewer both read through it. */
export class LevelOpener {
  private readonly configs = new Map<string, Config>();
  private readonly profiles = new Map<string, Profile>();
  private readonly changes: Pick<ProfileSource, 'set' | 'without'>;

  /** A bad option is refused here, once, and not for every level. */
  constructor(
    private readonly options: LevelOptions & PlayerOptions,
    private readonly files: FileStore,
  ) {
    const abilities = options.without?.filter((name) => name !== ENEMIES);
    const without = abilities?.map((name) => toAbility(name, { file: '--without' }, [ENEMIES]));
    this.changes = { set: options.set, without };
    if (options.profile !== undefined) this.profileFrom({ from: options.profile, ...this.changes }, '--profile');
  }

  /**
   * An entry for each level of a project if `*` was asked for. Else, with `whole`, one for each group of joined levels.
   * A file that holds only one stays as it is.
   */
  async levelsIn(entry: LevelEntry, whole: boolean): Promise<LevelEntry[]> {
    if (entry.text === undefined && /\.(txt|tmx|tmj|tscn)$/i.test(entry.file)) return [entry];
    const source = this.sourceOf(entry, await this.settingsOf(entry));
    const joined = source.levelName !== EACH_LEVEL;
    const names = joined && !whole ? [] : await this.namesIn(entry, { ...withoutStar(source), joined });
    return names.length > 1 ? names.map((levelName) => ({ ...entry, levelName, ...(joined && { joined }) })) : [entry];
  }

  /** The name of every level of a project, or of those that `options` pick. A file of one level has none. */
  async namesIn({ file, text }: LevelEntry, options: Partial<LevelSource> = {}): Promise<string[]> {
    const { read } = this.files;
    const content = text ?? decodeText(read(file), file);
    if (syntaxOf(content, file) !== 'json' && !file.endsWith('.godot')) return [];
    return (await import('./load-level.js')).levelNamesIn(content, file, { ...options, read });
  }

  /** The level without a player. */
  async read(entry: LevelEntry, lenient = false): Promise<ReadLevel> {
    const settings = await this.settingsOf(entry);
    const source = withoutStar(this.sourceOf(entry, settings));
    const loaded = await loadSource(source, this.files.read, lenient);
    const notes = settings.file ? [`Settings come from ${settings.file}.`, ...loaded.notes] : loaded.notes;
    const demands = { expect: settings.expect, sections: settings.sections, objects: withNoRole(loaded.readings) };
    return { ...loaded, notes, source, demands };
  }

  async open(entry: LevelEntry): Promise<OpenedLevel> {
    const loaded = await this.read(entry);
    const own = this.options.profile === undefined ? ownProfileOf(loaded.level, entry.file) : undefined;
    const named = this.options.profile ?? own;
    const settings = await this.settingsOf(entry);
    const { file = entry.file, profile: configured }: Settings = named ? {} : settings;
    const set = settings.set ? [...settings.set, ...(this.changes.set ?? [])] : this.changes.set;
    const profileSource = {
      from: named ?? 'basic',
      ...configured,
      ...this.changes,
      set,
      levelsOwn: own ? true : undefined,
    };
    const profile = this.profileFrom(profileSource, file);
    // A config that `init` wrote has a profile before anyone has filled it in.
    const isNamed = named !== undefined || (configured !== undefined && !configured.within);
    const doubts = { isDefaultPlayer: !isNamed && hasDefaultFigures(profile), omissions: omissionsOf(loaded) };
    return { ...loaded, profile, profileSource, doubts };
  }

  private sourceOf(entry: LevelEntry, config: Settings): LevelSource {
    const { legend = config.legend, start = config.start, goal = config.goal, level = config.level } = this.options;
    const withoutEnemies = this.options.without?.includes(ENEMIES) || undefined;
    return { ...entry, legend, start, goal, levelName: entry.levelName ?? level, withoutEnemies, links: config.links };
  }

  private async settingsOf(entry: LevelEntry): Promise<Settings> {
    const file = this.options.config ?? this.files.findConfig(entry);
    if (!file) return {};
    const { configForLevel, readConfig } = await import('../config/read-config.js');
    const config = this.configs.get(file) ?? readConfig(file, this.files.read);
    this.configs.set(file, config);
    const path = this.files.pathInConfig(file, entry.file);
    const shared = settingsIn(configForLevel(config, path), file);
    if (!Object.keys(config.files ?? {}).some((pattern) => pattern.includes('#'))) return shared;
    const source = withoutStar(this.sourceOf(entry, shared));
    const name = source.levelName ?? (await this.namesIn(entry, { legend: source.legend, joined: true }))[0];
    return settingsIn(configForLevel(config, path, name), file);
  }

  private profileFrom(source: ProfileSource, namedBy: string): Profile {
    const key = JSON.stringify(source);
    const profile = this.profiles.get(key) ?? loadProfile(source, this.files.read, { file: namedBy });
    this.profiles.set(key, profile);
    return profile;
  }
}

function settingsIn({ legend, profile, ...settings }: Config, file: string): Settings {
  const namedLegend = (name: string) => (builtInLegend(name) ? name : pathFrom(file, name));
  return {
    ...settings,
    file,
    legend: typeof legend === 'string' ? namedLegend(legend) : legend && file,
    profile:
      typeof profile === 'string'
        ? { from: profileNamedBy(file, profile) }
        : profile && { from: file, within: 'profile' },
  };
}

function withoutStar(source: LevelSource): LevelSource {
  return source.levelName === EACH_LEVEL ? { ...source, levelName: undefined } : source;
}

/** The map's objects that no rule of the legend spoke for. One of them may be a way that the game provides. */
function withNoRole(readings: readonly Reading[]): string[] {
  return readings
    .filter(({ role, unit, guessed, rule }) => role === 'ignored' && unit === 'object' && (guessed || !rule))
    .map(({ subject }) => subject);
}

/** Loads a level from all that it was loaded from before, as a replay holds it. */
export async function loadSource(source: LevelSource, readFile: FileReader, lenient = false): Promise<LoadedLevel> {
  const { file, text, links, ...options } = source;
  const read = readerOver(readFile, (path) =>
    text !== undefined && path === file ? new TextEncoder().encode(text) : readFile(path),
  );
  const loaded = await loadLevelLazily(file, { ...options, read, lenient });
  return { ...loaded, level: withLinks(loaded.level, links, file) };
}

/** The profile that a level names, as a built-in name or a path. */
export function ownProfileOf(level: Level, file: string): string | undefined {
  return level.profile === undefined ? undefined : profileNamedBy(file, level.profile);
}
