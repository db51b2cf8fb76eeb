import { InputError, type SourcePlace } from '../../level/input-error.js';
import { isRecord, type KeyPath, parseJson } from '../parse-json.js';
import type { Table } from './table.js';

const DEEPEST = 4;
const MOST_COLUMNS = 200;

/** Nested keys become dotted ones, and a pair of numbers an x and a y. */
function flatten(value: unknown, name: string, depth: number, into: Map<string, unknown>): Map<string, unknown> {
  const isPoint = Array.isArray(value) && value.length >= 2 && value.every((part) => typeof part === 'number');
  const inner = isPoint ? { x: value[0], y: value[1] } : value;
  if (!isRecord(inner) || depth === DEEPEST) return into.set(name, value);
  for (const [key, part] of Object.entries(inner)) flatten(part, name ? `${name}.${key}` : key, depth + 1, into);
  return into;
}

function tableOf(records: readonly unknown[], about: Table['about'], placeOf: (row: number) => SourcePlace): Table {
  const flat = records.map((record, row) => {
    if (isRecord(record)) return flatten(record, '', 0, new Map());
    throw new InputError('Each frame must be an object, such as { "x": 40, "y": 96, "jump": true }.', placeOf(row));
  });
  const keys = new Set<string>();
  for (const record of flat) for (const key of record.keys()) if (keys.size < MOST_COLUMNS) keys.add(key);
  const names = [...keys];
  const rows = flat.map((record) => names.map((name) => record.get(name)));
  return { names, rows, about, prefersDecimalComma: false, placeOf };
}

function linesTable(text: string, file: string): Table {
  const lines = text.split('\n').flatMap((line, index) => (line.trim() ? { line, number: index + 1 } : []));
  const placeOf = (row: number) => ({ file, line: lines[row]?.number });
  const records = lines.map(({ line }, row) => {
    try {
      return JSON.parse(line.replace(/,\s*$/, '')) as unknown;
    } catch {
      throw new InputError('This line is not valid JSON. If the log was cut short, delete it.', placeOf(row));
    }
  });
  return tableOf(records, {}, placeOf);
}

/** The path to the longest list of objects. */
function findFrames(value: unknown, path: KeyPath): { frames: unknown[]; path: KeyPath } | undefined {
  if (Array.isArray(value)) return value.some(isRecord) ? { frames: value, path } : undefined;
  if (!isRecord(value) || path.length === DEEPEST) return undefined;
  const lists = Object.entries(value).flatMap(([key, inner]) => findFrames(inner, [...path, key]) ?? []);
  return lists.sort((a, b) => b.frames.length - a.frames.length)[0];
}

/** Reads a list of frames, an object that holds one, or a frame to a line. */
export function jsonTable(text: string, file: string): Table {
  if (/^\s*\{.*\},?[ \t]*\n\s*\{/.test(text)) return linesTable(text, file);
  const document = parseJson(text, file);
  const found = findFrames(document.value, []);
  if (!found) throw new InputError('There is no list of frames here, such as [{ "x": 40, "y": 96, … }, …].', { file });
  const about = isRecord(document.value) ? document.value : {};
  return tableOf(found.frames, about, (row) => document.placeOf([...found.path, row]));
}
