import { InputError } from '../level/input-error.js';
import { decodeText } from './decode-text.js';
import type { FileReader } from './file-reader.js';
import { isUrl, pathFrom } from './paths.js';
import { printable, quote } from './wording.js';

export interface LinkedFile {
  readonly file: string;
  readonly text: string;
}

/** Reads a file that another names, such as a map's tileset. `role` says what it is to its holder, and `path` where the name leads. */
export function readLinked(read: FileReader, holder: string, named: string, role: string, path?: string): LinkedFile {
  if (isUrl(named) && !/^(res|uid):/.test(named)) {
    const problem = `The ${role} ${quote(named)} is on a network, and Foothold fetches nothing.`;
    throw new InputError(`${problem} Save it beside this file, and name it by its path.`, { file: holder });
  }
  const file = printable(path ?? pathFrom(holder, named));
  let bytes: Uint8Array;
  try {
    bytes = read(file);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const problem = `The ${role} ${quote(named)} cannot be read at ${file}: ${error.problem}`;
    throw new InputError(`${problem} Put it there, or correct the path.`, { file: holder });
  }
  return { file, text: decodeText(bytes, file) };
}
