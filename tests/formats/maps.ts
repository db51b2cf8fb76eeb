// Writes small Tiled and LDtk files from pictures, for tests and benchmarks.
import { memoryReader } from '../../src/formats/file-reader.js';
import { type LoadedLevel, type LoadOptions, loadLevel } from '../../src/formats/open/load-level.js';
import { InputError } from '../../src/level/input-error.js';
import type { Level, ThingKind } from '../../src/level/level.js';
import { TileMap } from '../../src/level/tile-map.js';

type Json = Record<string, unknown>;
export type Files = Record<string, string | Uint8Array | object>;
type Options = Omit<LoadOptions, 'read' | 'legend'> & { readonly legend?: string | object };

/** Loads the first file. Objects are written as JSON, and so is a legend. */
export function load(files: Files, { legend, ...options }: Options = {}): LoadedLevel {
  const all = Object.entries({ ...files, ...(typeof legend === 'object' && { 'legend.json': legend }) });
  const contentOf = (file: Files[string]) =>
    typeof file === 'string' || file instanceof Uint8Array ? file : JSON.stringify(file);
  const read = memoryReader(Object.fromEntries(all.map(([path, file]) => [path, contentOf(file)])));
  return loadLevel(all[0]?.[0] ?? '', {
    ...options,
    read,
    legend: typeof legend === 'object' ? 'legend.json' : legend,
  });
}

/** The message with which files are refused. */
export function refusalOf(files: Files, options?: Options): string {
  try {
    load(files, options);
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
  throw new Error('The files were accepted.');
}

const GLYPHS: readonly (readonly [ThingKind, string])[] = [
  ['hazard', '^'],
  ['solid', '#'],
  ['oneWay', '='],
  ['ladder', 'H'],
  ['goal', 'G'],
  ['collectible', 'o'],
];

export function pictureOf(level: Level): string[] {
  const tiles = new TileMap(level);
  const glyphAt = (col: number, row: number) => GLYPHS.find(([kind]) => tiles.any(kind, col, row))?.[1] ?? '.';
  return Array.from({ length: level.grid.rows }, (_, row) =>
    Array.from({ length: level.grid.cols }, (_, col) => glyphAt(col, row)).join(''),
  );
}

export function thingsOf(level: Level, kind: ThingKind) {
  return level.things.filter((thing) => thing.kind === kind);
}

/** Each digit is a tile or value, and anything else is empty. */
export function numbersOf(rows: readonly string[]): number[] {
  return [...rows.join('')].map((mark) => Number(mark) || 0);
}

export function properties(values: Json): Json[] {
  return Object.entries(values).map(([name, value]) => ({ name, value }));
}

export function tileLayer(name: string, rows: readonly string[], more: Json = {}): Json {
  return { type: 'tilelayer', name, width: rows[0]?.length, height: rows.length, data: numbersOf(rows), ...more };
}

export function objectLayer(name: string, objects: readonly Json[], more: Json = {}): Json {
  return { type: 'objectgroup', name, objects, ...more };
}

/** Cells of 16 pixels. `tiles` are those of its one tileset, whose ids are 1 less than the digits. */
export function tiledMap(
  size: readonly [number, number],
  layers: readonly Json[],
  tiles: readonly Json[] = [],
  tileset: Json = {},
): Json {
  return {
    type: 'map',
    version: '1.10',
    orientation: 'orthogonal',
    width: size[0],
    height: size[1],
    tilewidth: 16,
    tileheight: 16,
    tilesets: [{ firstgid: 1, name: 'terrain', tilewidth: 16, tileheight: 16, tiles, ...tileset }],
    layers,
  };
}

export function tmx(size: readonly [number, number], body: string, attributes = ''): string {
  return `<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="${size[0]}" height="${size[1]}" tilewidth="16" tileheight="16" ${attributes}>
${body.includes('<tileset') ? '' : ' <tileset firstgid="1" name="terrain" tilewidth="16" tileheight="16"/>'}
${body}
</map>
`;
}

export function tmxLayer(
  name: string,
  [cols, rows]: readonly [number, number],
  data: string,
  attributes = 'encoding="csv"',
): string {
  return ` <layer name="${name}" width="${cols}" height="${rows}">\n  <data ${attributes}>\n${data}\n</data>\n </layer>`;
}

/** It stands in a cell, with its pivot at its feet. */
export function entity(name: string, [col, row]: readonly [number, number], fields: Json = {}, more: Json = {}): Json {
  const fieldInstances = Object.entries(fields).map(([key, value]) => ({ __identifier: key, __value: value }));
  return {
    __identifier: name,
    __pivot: [0.5, 1],
    px: [16 * col + 8, 16 * row + 16],
    width: 16,
    height: 16,
    fieldInstances,
    ...more,
  };
}

export function ldtkLevel(
  name: string,
  [col, row]: readonly [number, number],
  rows: readonly string[],
  entities: readonly Json[] = [],
  more: Json = {},
  layer: Json = {},
): Json {
  const size = { __cWid: rows[0]?.length ?? 0, __cHei: rows.length, __gridSize: 16 };
  return {
    identifier: name,
    iid: name,
    worldX: 16 * col,
    worldY: 16 * row,
    pxWid: 16 * size.__cWid,
    pxHei: 16 * size.__cHei,
    layerInstances: [
      { __identifier: 'Entities', __type: 'Entities', ...size, entityInstances: entities },
      { __identifier: 'Collisions', __type: 'IntGrid', ...size, intGridCsv: numbersOf(rows), ...layer },
    ],
    ...more,
  };
}

/** Its values are 1 for rock, 2 for a ladder and 3 for water, listed out of order. */
export function ldtkProject(levels: readonly Json[], more: Json = {}, definitions: Json = {}): Json {
  const intGridValues = [
    { value: 3, identifier: 'water' },
    { value: 1, identifier: 'rock' },
    { value: 2, identifier: 'ladder' },
  ];
  const layers = [{ identifier: 'Collisions', __type: 'IntGrid', gridSize: 16, intGridValues }];
  return {
    jsonVersion: '1.5.3',
    worldLayout: 'Free',
    defaultGridSize: 16,
    defs: { layers, ...definitions },
    levels,
    ...more,
  };
}
