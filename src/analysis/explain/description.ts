import { dirname, isAbsolute, relative } from 'pathe';
import { ConfigDraft } from '../../formats/config/config-draft.js';
import { decodeText } from '../../formats/decode-text.js';
import { readerOver } from '../../formats/file-reader.js';
import { builtInLegend } from '../../formats/legend/built-in.js';
import {
  type FileStore,
  type LevelEntry,
  LevelOpener,
  type LevelOptions,
  type OpenedLevel,
  type PlayerOptions,
} from '../../formats/open/level-opener.js';
import { isBuiltInProfile, loadProfile, unitsOf } from '../../formats/profile/load-profile.js';
import { asWritten } from '../../formats/profile/settings.js';
import { InputError } from '../../level/input-error.js';
import type { Level } from '../../level/level.js';
import type { Profile } from '../../sim/profile/profile.js';
import type { Change } from './change.js';

/** The config that describes a game. One that is `isNew` is not there yet. */
export interface ConfigFile {
  readonly file: string;
  readonly isNew: boolean;
}

/** Levels are large, and few are asked for twice. */
const MOST_KEPT = 64;

function remembered<Value>(known: Map<string, Value>, key: unknown, make: () => Value): Value {
  const text = JSON.stringify(key);
  const value = known.has(text) ? (known.get(text) as Value) : make();
  if (known.size >= MOST_KEPT) known.clear();
  known.set(text, value);
  return value;
}

export function unlessRefused(error: unknown): undefined {
  if (error instanceof InputError) return undefined;
  throw error;
}

/** The given config with the options written into it, so that it alone says as much. */
function withOptions({ file, isNew }: ConfigFile, options: LevelOptions & PlayerOptions, { read }: FileStore): string {
  const draft = new ConfigDraft(isNew ? undefined : decodeText(read(file), file));
  const pathTo = (path: string) => (isAbsolute(path) ? path : relative(dirname(file), path));
  const { legend, profile, start, goal, level, set = [] } = options;
  const given = {
    legend: legend && (builtInLegend(legend) ? legend : pathTo(legend)),
    profile: profile && (isBuiltInProfile(profile) ? profile : pathTo(profile)),
    ...{ start, goal, level },
  };
  for (const [key, value] of Object.entries(given)) {
    if (value === undefined) continue;
    draft.put([key], value);
    for (const pattern of Object.keys(Object(draft.at('files')))) draft.put(['files', pattern, key], undefined);
  }
  for (const text of set) draft.addSetting(text);
  return draft.text;
}

/** Some levels and their config. A change is tried by writing it into the config and reading that, as a user's would be. */
export class Description {
  private readonly base: string;
  private readonly levels = new Map<string, Promise<Level | undefined>>();
  private readonly profiles = new Map<string, Profile | undefined>();
  /** The levels as they are described now. */
  given: readonly OpenedLevel[] = [];

  constructor(
    private readonly entries: readonly LevelEntry[],
    private readonly config: ConfigFile,
    private readonly options: LevelOptions & PlayerOptions,
    private readonly files: FileStore,
  ) {
    this.base = withOptions(config, options, files);
  }

  async open(): Promise<this> {
    const opener = this.openerWith(this.base);
    this.given = await Promise.all(this.entries.map((entry) => opener.open(entry)));
    return this;
  }

  /** One of the levels as a config's text describes it. */
  openWith(at: number, config: string): Promise<OpenedLevel> {
    return this.openerWith(config).open(this.entries[at] as LevelEntry);
  }

  /** The text of the whole config with some changes made. */
  configWith(changes: readonly Change[]): string {
    const draft = new ConfigDraft(this.base);
    const guesses = this.given.some(({ parts }) => parts.some(({ meaning, isGiven }) => meaning && !isGiven));
    for (const { figures = {}, restores, legend = {}, role } of changes) {
      for (const [key, value] of Object.entries(figures)) {
        if (this.isSetApart) draft.addSetting(`${key}=${value}`);
        else draft.putFigure(key, asWritten(key, value, ...this.units));
      }
      if (restores && !this.isSetApart) {
        draft.spellOut('profile');
        const restored = changes.map((change) => change.restores);
        draft.put(
          ['profile', 'without'],
          this.first.profile.without.filter((ability) => !restored.includes(ability)),
        );
      }
      for (const [key, value] of Object.entries(legend)) {
        draft.spellOut('legend');
        draft.put(['legend', key], value);
      }
      if (typeof role?.when === 'string') draft.putCharacter(role.when, role.meaning);
      else if (role) draft.addRule({ ...role.when, ...role.meaning }, guesses);
    }
    return draft.text;
  }

  /** One of the levels with some changes. Undefined if it cannot be read so. */
  async levelWith(at: number, all: readonly Change[]): Promise<Level | undefined> {
    const changes = all.flatMap(({ legend, role }) => (legend || role ? { legend, role } : []));
    if (changes.length === 0) return this.given[at]?.level;
    return remembered(this.levels, [at, changes], () =>
      this.openerWith(this.configWith(changes as Change[]))
        .read(this.entries[at] as LevelEntry)
        .then(({ level }) => level, unlessRefused),
    );
  }

  /** Its player with some changes. Undefined if the physics cannot honour them. */
  profileWith(at: number, all: readonly Change[]): Profile | undefined {
    const { profile, profileSource } = this.given[at] as OpenedLevel;
    const changes = all.flatMap(({ figures = {}, restores }) =>
      restores || Object.keys(figures).length > 0 ? { figures, restores } : [],
    );
    if (changes.length === 0) return profile;
    return remembered(this.profiles, [profileSource, changes], () => {
      const draft = new ConfigDraft(this.configWith(changes as Change[]));
      const source = this.isSetApart
        ? { set: draft.at('set') as string[] }
        : { from: this.config.file, within: 'profile' };
      try {
        return loadProfile({ ...profileSource, ...source }, this.readerWith(draft.text));
      } catch (error) {
        return unlessRefused(error);
      }
    });
  }

  private get first(): OpenedLevel {
    return this.given[0] as OpenedLevel;
  }

  private get units() {
    return unitsOf(this.first.profileSource, this.readerWith(this.base));
  }

  /** Whether something outranks the config's `profile`, so that figures must go in its `set`. */
  private get isSetApart(): boolean {
    const files = Object.values<{ profile?: string }>(Object(new ConfigDraft(this.base).at('files')));
    return (
      this.options.profile !== undefined ||
      files.some(({ profile }) => profile) ||
      this.given.some(({ profileSource }) => profileSource.levelsOwn || profileSource.set)
    );
  }

  private readerWith(text: string) {
    const { read } = this.files;
    return readerOver(read, (path) => (path === this.config.file ? new TextEncoder().encode(text) : read(path)));
  }

  private openerWith(text: string): LevelOpener {
    const { profile, without } = this.options;
    return new LevelOpener(
      { profile, without, config: this.config.file },
      { ...this.files, read: this.readerWith(text) },
    );
  }
}
