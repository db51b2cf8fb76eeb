import { existsSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import type { Config } from '../formats/config/read-config.js';
import { builtInLegend } from '../formats/legend/built-in.js';
import { pathFrom } from '../formats/paths.js';
import { type ProfileSource, profileNamedBy } from '../formats/profile/load-profile.js';
import type { LevelSource } from '../formats/replay/replay-file.js';
import { readFromDisk } from '../node/read-file.js';
import type { LevelOptions } from './options.js';

export const CONFIG_NAME = 'foothold.config.json';

/** What a config says about one level, with paths that work from the present directory. */
export interface ConfigSettings
  extends Pick<LevelOptions, 'legend' | 'start' | 'goal' | 'level'>,
    Pick<Config, 'links' | 'sections' | 'expect'> {
  readonly file: string;
  readonly profile?: Pick<ProfileSource, 'from' | 'within'>;
}

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

/** The nearest config in a folder or above it. */
export function findConfig(folder: string): string | undefined {
  for (let at = resolve(folder); ; at = dirname(at)) {
    const file = join(at, CONFIG_NAME);
    if (existsSync(file)) return isInside('.', file) ? relative('.', file) : file;
    if (dirname(at) === at) return undefined;
  }
}

/**
 * Gives the function that finds each level's settings. A config is read once, however many levels it serves.
 * With `configAs`, every level gets the settings of that one.
 */
export function configFinder({
  config: named,
  configAs,
}: Pick<LevelOptions, 'config'> & { readonly configAs?: string }) {
  const configs = new Map<string, Config>();
  return async (level: Pick<LevelSource, 'file' | 'text'>): Promise<ConfigSettings | undefined> => {
    const file = named ?? findConfig(level.text === undefined ? dirname(level.file) : '.');
    if (!file) return undefined;
    const { configForLevel, readConfig } = await import('../formats/config/read-config.js');
    const config = configs.get(file) ?? readConfig(file, readFromDisk);
    configs.set(file, config);
    return settingsOf(
      configForLevel(
        config,
        relative(dirname(file), configAs ?? level.file)
          .split(sep)
          .join('/'),
      ),
      file,
    );
  };
}

function settingsOf(
  { legend, profile, start, goal, level, links, sections, expect }: Config,
  file: string,
): ConfigSettings {
  const namedLegend = (name: string) => (builtInLegend(name) ? name : pathFrom(file, name));
  return {
    file,
    legend: typeof legend === 'string' ? namedLegend(legend) : legend && file,
    profile:
      typeof profile === 'string'
        ? { from: profileNamedBy(file, profile) }
        : profile && { from: file, within: 'profile' },
    start,
    goal,
    level,
    links,
    sections,
    expect,
  };
}
