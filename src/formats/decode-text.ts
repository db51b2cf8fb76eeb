import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { InputError } from '../level/input-error.js';
import { checkFileSize } from './limits.js';

/** A file's text with `\n` line ends. It is UTF-8 unless a byte-order mark says otherwise. */
export function decodeText(bytes: Uint8Array, file: string): string {
  checkFileSize(bytes.length, file);
  const text = legacyHookDecode(bytes);
  if (text.includes('\0')) {
    if (/^RS[RC]C/.test(text)) {
      const way = 'In Godot, save it as text: a scene as .tscn, and a resource as .tres.';
      throw new InputError(`This is a binary Godot scene or resource. ${way}`, { file });
    }
    const problem = 'This is a binary file, or UTF-16 with no byte-order mark. Give a text file, saved as UTF-8.';
    throw new InputError(problem, { file });
  }
  if (!/\S/.test(text)) throw new InputError('The file is empty.', { file });
  // Two returns in a row come of converting line ends twice, and old DOS editors end a file with Ctrl-Z.
  const lines = text.includes('\r') ? text.replace(/\r{1,2}\n|\r/g, '\n') : text;
  return lines.endsWith('\x1a') ? lines.slice(0, -1) : lines;
}
