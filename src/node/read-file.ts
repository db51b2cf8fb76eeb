import { readFileSync, statSync } from 'node:fs';
import type { FileReader } from '../formats/file-reader.js';
import { checkFileSize } from '../formats/limits.js';
import { InputError } from '../level/input-error.js';
import { onDisk } from './whole-file.js';

/** Reads from the disk. A file that is too large is refused before it is read. */
export const readFromDisk: FileReader = (path) => {
  if (path.includes('\0')) throw new InputError('This cannot be the name of a file.', { file: path });
  return onDisk(path, 'read', () => {
    const stats = statSync(path);
    if (stats.isCharacterDevice() || stats.isBlockDevice())
      throw new InputError('This is a device, not a file.', { file: path });
    checkFileSize(stats.size, path);
    return readFileSync(path);
  });
};
