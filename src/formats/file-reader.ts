import { relative } from 'pathe';
import { InputError } from '../level/input-error.js';

/** Gives a file's bytes, or throws an `InputError`. All files come through one, so that a browser can supply its own. */
export interface FileReader {
  (path: string): Uint8Array;
  /** The files with this ending in the nearest folder that has any, from that of `file` upward. A map does not name its project. */
  readonly nearest?: (file: string, ending: string) => readonly string[];
  /** The files in a folder, in order. With `deep`, also those in the folders below it that are not hidden. */
  readonly list?: (folder: string, deep?: boolean) => readonly string[];
}

const folderOf = (path: string) => path.replace(/[^\\/]*$/, '');

/** A reader over files that are held in memory, by path. */
export function memoryReader(files: Readonly<Record<string, string | Uint8Array>>): FileReader {
  const read = (path: string) => {
    const content = Object.hasOwn(files, path) ? files[path] : undefined;
    if (content === undefined) throw new InputError('There is no such file.', { file: path });
    return typeof content === 'string' ? new TextEncoder().encode(content) : content;
  };
  const nearest = (file: string, ending: string) => {
    const above = Object.keys(files).filter((path) => path.endsWith(ending) && file.startsWith(folderOf(path)));
    const deepest = Math.max(...above.map((path) => folderOf(path).length));
    return above.filter((path) => folderOf(path).length === deepest);
  };
  const list = (folder: string, deep = false) =>
    Object.keys(files)
      .filter((path) => (deep ? !relative(folder, path).startsWith('..') : !relative(folder, path).includes('/')))
      .sort();
  return Object.assign(read, { nearest, list });
}

/** A reader that gives bytes as `read` does, and looks through folders as `base` does. */
export function readerOver(base: FileReader, read: (path: string) => Uint8Array): FileReader {
  return Object.assign(read, { nearest: base.nearest, list: base.list });
}

/** What `act` gives, unless the files that it needs are missing or damaged. */
export function ifReadable<Result>(act: () => Result): Result | undefined {
  try {
    return act();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
