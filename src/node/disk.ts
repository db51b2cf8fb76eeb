import { existsSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { readerOver } from '../formats/file-reader.js';
import { CONFIG_NAME, type FileStore } from '../formats/open/level-opener.js';
import { readFromDisk } from './read-file.js';

export const withSlashes = (path: string) => path.split(sep).join('/');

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

export const DISK: FileStore = {
  read: readFromDisk,
  findConfig: ({ file, text }) => findConfig(text === undefined ? dirname(file) : '.'),
  pathInConfig: (config, level) => withSlashes(relative(dirname(config), level)),
};

/** The disk, noting the whole path of every file that is asked for, whether or not it is there. */
export function notingDisk(paths: Set<string>): FileStore {
  return {
    ...DISK,
    read: readerOver(readFromDisk, (path) => {
      if (!path.includes('\0')) paths.add(resolve(path));
      return readFromDisk(path);
    }),
  };
}
