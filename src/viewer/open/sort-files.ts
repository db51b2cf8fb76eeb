import { decodeText } from '../../formats/decode-text.js';
import { builtInLegend } from '../../formats/legend/built-in.js';
import { editorOf, NotALevelError } from '../../formats/open/detect-format.js';
import { CONFIG_NAME } from '../../formats/open/level-opener.js';
import { isRecord, parseJson } from '../../formats/parse-json.js';
import { isProse } from '../../formats/paths.js';
import { GAME_REPLAY_FORMAT } from '../../formats/replay/replay-file.js';

/** Files by their names, without folders. */
export type DroppedFiles = ReadonlyMap<string, Uint8Array>;

/** The files of each part that the command line would have been given. What those refer to is in none. */
export type SortedFiles = Record<Part, string[]>;

const PARTS = ['level', 'config', 'legend', 'profile', 'replay'] as const;
type Part = (typeof PARTS)[number];

/** The likeliest to be the level that was meant comes first. */
const LEVEL_NAMES = [/\.(ldtk|tmx|tmj|world)$/i, /\.tscn$/i, /\.(jsonc?|xml)$/i, /\.txt$/i];
const CONFIG_KEYS = ['legend', 'profile', 'files', 'expect', 'links', 'sections', 'start', 'level'];
const LEGEND_KEYS = ['characters', 'rules', 'guess', 'edges', 'killDepth', 'climbThrough', 'goal', 'tiles'];
/** Of an editor's tilesets, templates and separate levels. */
const EDITOR_KEYS = ['type', 'tilewidth', 'layerInstances'];

/** `format` is optional in most files, so their keys tell. What nothing else claims is read as a profile, and so never ignored. */
function partOfJson(text: string, name: string): Part | undefined {
  const { value } = parseJson(text, name);
  try {
    editorOf(value, name);
    return 'level';
  } catch (error) {
    if (!(error instanceof NotALevelError)) throw error;
  }
  if (!isRecord(value)) return undefined;
  if (value.format === GAME_REPLAY_FORMAT) return 'replay';
  if ('format' in value) return PARTS.find((part) => value.format === `foothold-${part}`);
  const has = (keys: readonly string[]) => keys.some((key) => key in value);
  if (has(EDITOR_KEYS)) return undefined;
  if (has(CONFIG_KEYS)) return 'config';
  return has(LEGEND_KEYS) || builtInLegend(String(value.extends)) ? 'legend' : 'profile';
}

export function sortFiles(files: DroppedFiles): SortedFiles {
  const names = LEVEL_NAMES.flatMap((pattern) => [...files.keys()].filter((name) => pattern.test(name)));
  const texts = new Map(names.map((name) => [name, decodeText(files.get(name) as Uint8Array, name)]));
  const isInstanced = (name: string) =>
    [...texts.values()].some((text) => {
      const id = /\bid=("[^"]*"|\d+)/.exec(text.split('\n').find((line) => line.includes(`/${name}"`)) ?? '')?.[1];
      return text.includes(`instance=ExtResource(${id})`) || text.includes(`instance=ExtResource( ${id} )`);
    });
  const parts = new Map(
    [...texts].map(([name, text]): [string, Part | undefined] => {
      if (name === CONFIG_NAME) return [name, 'config'];
      if (/\.tscn$/i.test(name)) return [name, isInstanced(name) ? undefined : 'level'];
      if (/\.txt$/i.test(name) && isProse(name) && files.size > 1) return [name, undefined];
      if (/\.xml$/i.test(name)) return [name, /<map\b/.test(text) ? 'level' : undefined];
      return [name, /\.jsonc?$/i.test(name) ? partOfJson(text, name) : 'level'];
    }),
  );
  // A profile or a legend that another file names is used only where that file says.
  const isNamed = (name: string) =>
    [...texts].some(
      ([other, text]) => other !== name && ['"', '/', '\\'].some((before) => text.includes(`${before}${name}"`)),
    );
  const sorted: SortedFiles = { level: [], config: [], legend: [], profile: [], replay: [] };
  for (const [name, part] of parts)
    if (part && !((part === 'profile' || part === 'legend') && isNamed(name))) sorted[part].push(name);
  return sorted;
}
