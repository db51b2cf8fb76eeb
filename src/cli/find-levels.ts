import { type Stats, statSync } from 'node:fs';
import { basename, isAbsolute, join, resolve } from 'node:path';
import { decodeText } from '../formats/decode-text.js';
import type { LevelOpener } from '../formats/open/level-opener.js';
import { isProse } from '../formats/paths.js';
import { listed } from '../formats/wording.js';
import { InputError } from '../level/input-error.js';
import { readFromDisk, readHead } from '../node/read-file.js';
import { type Entry, levelsFromLines } from './level-lines.js';

export interface Levels {
  readonly entries: Iterable<Entry> | AsyncIterable<Entry>;
  /** Unknown for standard input. */
  readonly count?: number;
  /** Whether the user named exactly one file, of one level. It then gets the whole report, and `route --out` is a file. */
  readonly isSingle: boolean;
}

const EXTENSIONS = ['txt', 'json', 'jsonc', 'tmx', 'tmj', 'ldtk', 'tscn'];
const JSON_LEVEL = /"format"\s*:\s*"foothold-level"|"(things|layers|__header__|jsonVersion)"\s*:/;
const OWN_OUTPUT = /^\s*\{\s*"format"\s*:\s*"foothold-(report|replay|playtest)"/;

export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** Folders of levels also hold tilesets, profiles, reports and prose. */
async function mayBeLevel(file: string): Promise<boolean> {
  if (/\.txt$/i.test(file)) return !isProse(basename(file));
  try {
    if (/^findings\.tm[xj]$/.test(basename(file))) return !readHead(file).includes('"foothold-map"');
    if (/\.tscn$/i.test(file))
      return (await import('../formats/godot/level-scenes.js')).isLevelFile(file, readFromDisk);
    if (!/\.jsonc?$/i.test(file)) return true;
    const text = decodeText(readFromDisk(file), file);
    return JSON_LEVEL.test(text) && !OWN_OUTPUT.test(text);
  } catch {
    // Loading it will say what is wrong.
    return true;
  }
}

/** Puts level-2 before level-10, in the same way on every machine. */
function inNaturalOrder(files: readonly string[]): string[] {
  return files
    .map((file) => ({ file, key: `${file.replace(/\d+/g, (digits) => digits.padStart(16, '0'))}\0${file}` }))
    .sort((a, b) => (a.key < b.key ? -1 : 1))
    .map(({ file }) => file);
}

export function isPattern(argument: string): boolean {
  return /[*?[{]/.test(argument) && !statOf(argument);
}

export async function matchesOf(argument: string): Promise<string[]> {
  const { glob } = await import('tinyglobby');
  const pattern = process.platform === 'win32' ? argument.replaceAll('\\', '/') : argument;
  return inNaturalOrder(await glob(pattern, { absolute: isAbsolute(argument), expandDirectories: false }));
}

async function expand(argument: string, say: (message: string) => void): Promise<Entry[]> {
  const none = (problem: string) => [{ file: argument, error: new InputError(problem, { file: argument }) }];
  if (isPattern(argument)) {
    const files = await matchesOf(argument);
    return files.length > 0 ? files.map((file) => ({ file })) : none('No file matches this pattern.');
  }
  if (!statOf(argument)?.isDirectory()) return [{ file: argument }];
  const { glob } = await import('tinyglobby');
  const options = { cwd: argument, ignore: '**/node_modules', caseSensitiveMatch: false };
  const found = (await glob(`**/*.{${EXTENSIONS}}`, options)).map((file) => join(argument, file));
  const files = inNaturalOrder(found);
  const levels = new Set<string>();
  for (const file of files) if (await mayBeLevel(file)) levels.add(file);
  const others = files.filter((file) => !levels.has(file));
  if (others.length > 0) say(`Passed over, as no levels: ${listed(others, 3)}.`);
  if (levels.size > 0) return [...levels].map((file) => ({ file }));
  return none(`This folder holds no level (${EXTENSIONS.map((extension) => `.${extension}`).join(', ')}).`);
}

/** The levels that the arguments name, each once, in the order given. `wholeProjects` is as for `levelsIn`. */
export async function findLevels(
  names: readonly string[],
  opener: LevelOpener,
  wholeProjects: boolean,
  say: (message: string) => void,
): Promise<Levels> {
  async function* levelsOf(files: Iterable<Entry> | AsyncIterable<Entry>): AsyncGenerator<Entry> {
    for await (const entry of files) {
      if ('error' in entry) yield entry;
      else yield* await opener.levelsIn(entry, wholeProjects).catch((error) => [{ file: entry.file, error }]);
    }
  }
  if (names.includes('-')) {
    if (names.length > 1) throw new InputError('Give either - for standard input or files, not both.');
    return { entries: levelsOf(levelsFromLines(process.stdin)), isSingle: false };
  }
  const unique = new Map<string, Entry>();
  for (const name of names)
    for (const entry of await expand(name, say))
      if (!unique.has(resolve(entry.file))) unique.set(resolve(entry.file), entry);
  const entries: Entry[] = [];
  for await (const entry of levelsOf(unique.values())) entries.push(entry);
  const isSingle = names.length === 1 && entries.length === 1 && entries[0]?.file === names[0];
  return { entries, count: entries.length, isSingle };
}
