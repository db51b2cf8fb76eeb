import { InputError } from '../../level/input-error.js';
import { LEVEL_FORMAT } from '../native/write-level.js';
import { isRecord } from '../parse-json.js';
import { printable } from '../wording.js';

/** A sound file of another kind, such as a tileset or a profile. A search of a folder can pass over it. */
export class NotALevelError extends InputError {}

const XML_OPENING = /^\s*<(\?xml|!--|!DOCTYPE|map\b|tileset\b|template\b)/;
const GODOT_OPENING = /^\s*(;.*\s+)?\[gd_(scene|resource)\b/;
const SNIFFED_LENGTH = 8192;

/** Files of other tools that would pass for text levels, each with the way on. */
const FOREIGN: readonly (readonly [opening: RegExp, problem: string])[] = [
  [
    /^%YAML .*\n%TAG !u! /,
    "This is a Unity scene or prefab, which Foothold does not read. Give the Tiled or LDtk file that it was made from, or export it in Foothold's level format (docs/levels.md).",
  ],
  [
    /^\s*return \{\s+version = "[^"]*",\s+luaversion = /,
    "This is Tiled's Lua export, which Foothold does not read. Give the .tmx or .tmj file that it was exported from.",
  ],
];

/** Goes by the content. The extension counts only for a file too broken to tell. */
export function syntaxOf(text: string, file: string): 'xml' | 'json' | 'godot' | 'text' {
  const head = text.slice(0, SNIFFED_LENGTH);
  const [, foreign] = FOREIGN.find(([opening]) => opening.test(head)) ?? [];
  if (foreign) throw new InputError(foreign, { file });
  if (GODOT_OPENING.test(head) || /\.(tscn|tres|godot)$/i.test(file)) return 'godot';
  if (XML_OPENING.test(head)) return 'xml';
  // Two slopes look like a comment, so a brace and a key must follow.
  if (/^\s*\{\s*["}]/.test(head.replace(/\/\/.*|\/\*[\s\S]*?\*\//g, ''))) return 'json';
  if (/\.(jsonc?|tmj|world|ldtkl?)$/i.test(file) && /[{["]/.test(head)) return 'json';
  return /\.(tmx|xml)$/i.test(file) && head.includes('<') ? 'xml' : 'text';
}

/** Whose level a parsed file is. */
export function editorOf(value: unknown, file: string): 'foothold' | 'tiled' | 'ldtk' {
  const refuse = (problem: string) => new NotALevelError(problem, { file });
  if (isRecord(value)) {
    const { format, type } = value;
    if (format === LEVEL_FORMAT || 'things' in value) return 'foothold';
    if (type === 'map' || ('layers' in value && 'tilewidth' in value)) return 'tiled';
    if ('defs' in value && ('levels' in value || 'worlds' in value)) return 'ldtk';
    if ('layerInstances' in value) {
      throw refuse(
        "This is one level of an LDtk project. Give the project's .ldtk file, and pick the level with --level.",
      );
    }
    const part = type ?? ('tilewidth' in value ? 'tileset' : undefined);
    if (part === 'tileset' || part === 'template') {
      throw refuse(`This is a Tiled ${part}, not a map. Give a map that uses it.`);
    }
    if (typeof format === 'string') throw refuse(`This is a ${printable(format.slice(0, 40))} file, not a level.`);
  }
  throw refuse(
    `This is not a level: neither a Tiled map, an LDtk project, nor a file with "format": "${LEVEL_FORMAT}".`,
  );
}
