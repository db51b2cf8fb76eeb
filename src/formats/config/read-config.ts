import type { z } from 'zod';
import { InputError } from '../../level/input-error.js';
import { checkJson } from '../check-json.js';
import { checkVersion } from '../check-version.js';
import { decodeText } from '../decode-text.js';
import type { FileReader } from '../file-reader.js';
import { parseJson } from '../parse-json.js';
import { parseSetting } from '../profile/settings.js';
import { fitsPattern } from '../scene/match-rule.js';
import { isUnreadable, quote, UNREADABLE_FIX } from '../wording.js';
import { CONFIG_VERSION, configSchema } from './config-schema.js';

export type Config = z.infer<typeof configSchema>;

export function readConfig(file: string, read: FileReader): Config {
  const document = parseJson(decodeText(read(file), file), file);
  checkVersion(document, CONFIG_VERSION);
  const config = checkJson(configSchema, document);
  // It would fit no file, and its settings would be lost without a word.
  const key = Object.keys(config.files ?? {}).find(isUnreadable);
  if (key) throw new InputError(`${quote(key)} ${UNREADABLE_FIX}`, document.placeOf(['files', key]));
  config.set?.forEach((text, index) => {
    // Only the profile knows the size of a pixel.
    if (!/px\s*$/i.test(text)) parseSetting(text, undefined, document.placeOf(['set', index]));
  });
  return config;
}

const withoutDot = (pattern: string) => pattern.replace(/^\.\//, '');

/** The patterns for files under a config's `files`, without the names of levels. */
export function configPatterns({ files = {} }: Config): string[] {
  return Object.keys(files).map((pattern) => withoutDot(pattern).replace(/#.*/, ''));
}

/** The config with its entries for one level laid over it, in order. `path` leads from the config to the level. */
export function configForLevel({ files = {}, ...shared }: Config, path: string, levelName?: string): Config {
  const paths = [path, path.slice(path.lastIndexOf('/') + 1)];
  const names = levelName === undefined ? paths : paths.flatMap((file) => [file, `${file}#${levelName}`]);
  const fitting = Object.entries(files).filter(([pattern]) =>
    names.some((name) => fitsPattern(name, withoutDot(pattern))),
  );
  const layers = fitting.map(([, settings]) => settings);
  const expect = [shared, ...layers].flatMap((layer) => layer.expect ?? []);
  return Object.assign(shared, ...layers, expect.length > 0 ? { expect } : {});
}
