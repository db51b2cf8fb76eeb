import { LevelOpener } from './formats/open/level-opener.js';
import type { Ability, Cell, Level } from './level/level.js';
import { DISK } from './node/disk.js';
import type { Profile } from './sim/profile/profile.js';

export { checkLevels, type PoolOptions, type PoolResult } from './batch/check-levels.js';
export { readFromDisk } from './node/read-file.js';

/** Each is the command line's option of the same name. */
export interface OpenOptions {
  readonly legend?: string;
  readonly profile?: string;
  /** Each as `KEY=VALUE`. */
  readonly set?: readonly string[];
  readonly without?: readonly (Ability | 'enemies')[];
  readonly start?: Cell;
  /** `none` says that the level is meant to have no goal. */
  readonly goal?: Cell | 'left' | 'right' | 'top' | 'none';
  /** One level or world of an LDtk project. */
  readonly level?: string;
  /** A config file, or false for none. If absent, the nearest `foothold.config.json` above the level. */
  readonly config?: string | false;
}

export interface OpenedLevel {
  readonly level: Level;
  readonly profile: Profile;
  /** What was guessed or left out in reading it. */
  readonly notes: readonly string[];
}

/** Reads a level and its player from disk just as the commands do. Bad input rejects with an `InputError`. */
export async function openLevel(file: string, options: OpenOptions = {}): Promise<OpenedLevel> {
  const { level, profile, notes } = await new LevelOpener(options, DISK).open({ file });
  return { level, profile, notes };
}
