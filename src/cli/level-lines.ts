import { checkFileSize, LIMITS } from '../formats/limits.js';
import type { LevelEntry } from '../formats/open/level-opener.js';
import { isRecord } from '../formats/parse-json.js';
import { quote } from '../formats/wording.js';
import { InputError } from '../level/input-error.js';

/** A level, or something that should have been one and why it is none. */
export type Entry = LevelEntry | { readonly file: string; readonly error: unknown };

const KEYS = ['name', 'text', 'rows', 'file'];
const SHAPES = 'Each line is {"name":…,"rows":[…]}, {"name":…,"text":…}, {"file":…} or a level in our own format.';
const NEWLINE = 10;

/** Each line's text, or its size if it is too large to keep. Nothing is read ahead of the line that is asked for. */
async function* linesOf(input: AsyncIterable<Uint8Array>): AsyncGenerator<string | number> {
  let parts: Uint8Array[] = [];
  let size = 0;
  const add = (part: Uint8Array) => {
    size += part.length;
    if (size <= LIMITS.fileBytes) parts.push(part);
  };
  const take = () => {
    const line = size <= LIMITS.fileBytes ? Buffer.concat(parts).toString('utf8').trim() : size;
    [parts, size] = [[], 0];
    return line;
  };
  for await (const chunk of input) {
    let from = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, from)) {
      add(chunk.subarray(from, end));
      from = end + 1;
      yield take();
    }
    add(chunk.subarray(from));
  }
  yield take();
}

function parseLine(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

function levelIn(value: unknown, line: string, name: string): LevelEntry {
  if (!isRecord(value)) throw new InputError(`This is not a JSON object. ${SHAPES}`);
  if ('things' in value || 'format' in value) return { file: name, text: line };
  const stray = Object.keys(value).find((key) => !KEYS.includes(key));
  if (stray !== undefined) throw new InputError(`${quote(stray)} is not a known key. ${SHAPES}`);
  const { text, rows, file } = value;
  if ([text, rows, file].filter((given) => given !== undefined).length === 1) {
    if (typeof text === 'string') return { file: name, text };
    if (typeof file === 'string' && file) return { file };
    if (Array.isArray(rows) && rows.every((row) => typeof row === 'string'))
      return { file: name, text: rows.join('\n') };
    if (rows !== undefined) throw new InputError('"rows" must be a list of strings, one for each row of the level.');
  }
  throw new InputError(`This holds no level, or more than one. ${SHAPES}`);
}

/** Levels that arrive as JSON lines. A bad line is one bad entry, and the rest go on. */
export async function* levelsFromLines(input: AsyncIterable<Uint8Array>): AsyncGenerator<Entry> {
  let number = 0;
  for await (const line of linesOf(input)) {
    number++;
    if (line === '') continue;
    const value = typeof line === 'string' ? parseLine(line) : undefined;
    const given = isRecord(value) && ['string', 'number'].includes(typeof value.name) ? String(value.name) : '';
    const name = given || `line-${number}`;
    try {
      if (typeof line === 'number') checkFileSize(line, name);
      else yield levelIn(value, line, name);
    } catch (error) {
      yield { file: name, error };
    }
  }
}
