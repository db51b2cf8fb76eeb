import { existsSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { readerOver } from '../formats/file-reader.js';
import { CONFIG_NAME, type FileStore, type LevelEntry } from '../formats/open/level-opener.js';
import { readFromDisk } from './read-file.js';

export const withSlashes = (path: string) => path.split(sep).join('/');

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

/** The nearest config in a folder or above it. `tried` gets each path that is looked at. */
export function findConfig(folder: string, tried?: Set<string>): string | undefined {
  for (let at = resolve(folder); ; at = dirname(at)) {
    const file = join(at, CONFIG_NAME);
    tried?.add(file);
    if (existsSync(file)) return isInside('.', file) ? relative('.', file) : file;
    if (dirname(at) === at) return undefined;
  }
}

/** Where the search for a level's config begins. */
export const folderOf = ({ file, text }: LevelEntry) => (text === undefined ? dirname(file) : '.');

export const DISK: FileStore = {
  read: readFromDisk,
  findConfig: (level) => findConfig(folderOf(level)),
  pathInConfig: (config, level) => withSlashes(relative(dirname(config), level)),
};

/** The disk, noting the whole path of every file that is asked for, whether or not it is there. */
export function notingDisk(paths: Set<string>): FileStore {
  return {
    ...DISK,
    findConfig: (level) => findConfig(folderOf(level), paths),
    read: readerOver(readFromDisk, (path) => {
      if (!path.includes('\0')) paths.add(resolve(path));
      return readFromDisk(path);
    }),
  };
}
