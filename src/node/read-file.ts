import { readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { FileReader } from '../formats/file-reader.js';
import { checkFileSize } from '../formats/limits.js';
import { InputError } from '../level/input-error.js';
import { onDisk } from './whole-file.js';

function read(path: string): Uint8Array {
  if (path.includes('\0')) throw new InputError('This cannot be the name of a file.', { file: path });
  return onDisk(path, 'read', () => {
    const stats = statSync(path);
    if (stats.isCharacterDevice() || stats.isBlockDevice())
      throw new InputError('This is a device, not a file.', { file: path });
    checkFileSize(stats.size, path);
    return readFileSync(path);
  });
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    // A folder above one's own may be closed.
    return [];
  }
}

function nearest(file: string, ending: string): string[] {
  for (let folder = dirname(file); ; folder = join(folder, '..')) {
    // macOS leaves a "._" twin beside each file on a foreign disk.
    const names = namesIn(folder).filter((name) => name.endsWith(ending) && !name.startsWith('._'));
    if (names.length > 0 || resolve(folder) === resolve(folder, '..'))
      return names.sort().map((name) => join(folder, name));
  }
}

/** Reads from the disk. A file that is too large is refused before it is read. */
export const readFromDisk: FileReader = Object.assign(read, { nearest });
