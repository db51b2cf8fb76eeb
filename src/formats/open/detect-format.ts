import { InputError } from '../../level/input-error.js';
import { LEVEL_FORMAT } from '../native/write-level.js';
import { isRecord } from '../parse-json.js';
import { printable } from '../wording.js';

/** A sound file of another kind, such as a tileset or a profile. A search of a folder can pass over it. */
export class NotALevelError extends InputError {}

const XML_OPENING = /^\s*<(\?xml|!--|!DOCTYPE|map\b|tileset\b|template\b)/;
const SNIFFED_LENGTH = 8192;

/** Goes by the content. The extension counts only for a file too broken to tell. */
export function syntaxOf(text: string, file: string): 'xml' | 'json' | 'text' {
  const head = text.slice(0, SNIFFED_LENGTH);
  if (XML_OPENING.test(head)) return 'xml';
  // Two slopes look like a comment, so a brace and a key must follow.
  if (/^\s*\{\s*["}]/.test(head.replace(/\/\/.*|\/\*[\s\S]*?\*\//g, ''))) return 'json';
  if (/\.(jsonc?|tmj|ldtkl?)$/i.test(file) && /[{["]/.test(head)) return 'json';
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
    if (part === 'tileset' || part === 'template' || part === 'world') {
      throw refuse(`This is a Tiled ${part}, not a map. Give a map that uses it.`);
    }
    if (typeof format === 'string') throw refuse(`This is a ${printable(format.slice(0, 40))} file, not a level.`);
  }
  throw refuse(
    `This is not a level: neither a Tiled map, an LDtk project, nor a file with "format": "${LEVEL_FORMAT}".`,
  );
}
