import { closeSync, lstatSync, openSync, readdirSync, readFileSync, readSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { FileReader } from '../formats/file-reader.js';
import { checkFileSize } from '../formats/limits.js';
import { InputError } from '../level/input-error.js';

export const HEAD_BYTES = 256;

const REASONS: Readonly<Record<string, string>> = {
  ENOENT: 'There is no such file.',
  EISDIR: 'This is a folder, not a file.',
  ENOTDIR: 'A folder in this path is a file.',
  EEXIST: 'A folder in this path is a file.',
  EACCES: 'Permission is denied.',
  EPERM: 'Permission is denied.',
  EROFS: 'The disk is read-only.',
  ENOSPC: 'The disk is full.',
  ENAMETOOLONG: 'The name is too long.',
};

/** A refusal by the file system as an `InputError`. Any other error stays as it is. */
export function refusalOf(error: unknown, file: string, verb: 'read' | 'written'): unknown {
  const { code, syscall } = error as NodeJS.ErrnoException;
  return code && syscall ? new InputError(REASONS[code] ?? `It cannot be ${verb} (${code}).`, { file }) : error;
}

export function onDisk<Value>(file: string, verb: 'read' | 'written', act: () => Value): Value {
  try {
    return act();
  } catch (error) {
    throw refusalOf(error, file, verb);
  }
}

export function readHead(path: string, length = HEAD_BYTES): string {
  const descriptor = openSync(path, 'r');
  try {
    const bytes = Buffer.alloc(length);
    return bytes.toString('utf8', 0, readSync(descriptor, bytes));
  } finally {
    closeSync(descriptor);
  }
}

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

/** Links are not followed into folders, so the walk ends. */
function list(folder: string, deep = false): string[] {
  const files: string[] = [];
  const folders = [folder];
  for (const each of folders) {
    for (const name of namesIn(each).sort()) {
      const path = join(each, name);
      if (name.startsWith('.') || name === 'node_modules') continue;
      if (!lstatSync(path, { throwIfNoEntry: false })?.isDirectory()) files.push(path);
      else if (deep) folders.push(path);
    }
  }
  return files;
}

/** Reads from the disk. A file that is too large is refused before it is read. */
export const readFromDisk: FileReader = Object.assign(read, { nearest, list });
