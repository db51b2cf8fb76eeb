// How the time to read a level grows with its file, and how it compares with JSON.parse.
import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { zlibSync } from 'fflate';
import { writeLevel } from '../src/formats/native/write-level.js';
import { loadLevel } from '../src/formats/open/load-level.js';
import { parseTextLevel } from '../src/formats/text/text-level.js';
import {
  ldtkLevel,
  ldtkProject,
  numbersOf,
  objectLayer,
  tiledMap,
  tileLayer,
  tmx,
  tmxLayer,
} from '../tests/formats/maps.js';
import { fastestOf } from './support/timing.js';

const GRIDVANIA = fileURLToPath(new URL('../../shared/corpus/ldtk/WorldMap_GridVania_layout.ldtk', import.meta.url));
const MOST_PARSES = 5;
const ROWS = 100;
const [FEW_COLS, MANY_COLS] = [500, 8000];
/** A cell of the large level may cost this many of the small one's. Work that grew with the square would cost 16. */
const MOST_GROWTH = 3;

/** A floor, and a ledge every few cells. */
function terrain(cols: number): string[] {
  const isGround = (col: number, row: number) => row === ROWS - 1 || (row % 5 === 4 && (col + 7 * row) % 23 < 6);
  return Array.from({ length: ROWS }, (_, row) =>
    Array.from({ length: cols }, (_, col) => (isGround(col, row) ? '1' : '.')).join(''),
  );
}

const asText = (rows: readonly string[]) => rows.join('\n').replaceAll('1', '#');

function packed(rows: readonly string[]): string {
  return Buffer.from(zlibSync(new Uint8Array(Uint32Array.from(numbersOf(rows)).buffer))).toString('base64');
}

function asObjects(rows: readonly string[]) {
  const boxes = parseTextLevel(asText(rows)).things.flatMap(({ box }) => (box ? [box] : []));
  return boxes.map(([x, y, width, height], id) => ({
    id: id + 1,
    x: 16 * x,
    y: 16 * (ROWS - y - height),
    width: 16 * width,
    height: 16 * height,
  }));
}

const WRITERS: Readonly<Record<string, (rows: readonly string[], size: [number, number]) => string>> = {
  text: asText,
  'own JSON': (rows) => writeLevel(parseTextLevel(asText(rows))),
  'TMX, CSV': (rows, size) => tmx(size, tmxLayer('Ground', size, numbersOf(rows).join(','))),
  'TMX, zlib': (rows, size) =>
    tmx(size, tmxLayer('Ground', size, packed(rows), 'encoding="base64" compression="zlib"')),
  'TMJ, tiles': (rows, size) => JSON.stringify(tiledMap(size, [tileLayer('Ground', rows)])),
  'TMJ, objects': (rows, size) => JSON.stringify(tiledMap(size, [objectLayer('Collision', asObjects(rows))])),
  LDtk: (rows) => JSON.stringify(ldtkProject([ldtkLevel('Only', [0, 0], rows)])),
};

function timeToLoad(bytes: Uint8Array, runs: number): number {
  return fastestOf(runs, () => loadLevel('level', { read: () => bytes }));
}

function growsInLine(name: string, write: (typeof WRITERS)[string]): boolean {
  const fileOf = (cols: number) => Buffer.from(write(terrain(cols), [cols, ROWS]));
  const many = timeToLoad(fileOf(MANY_COLS), 3);
  const few = timeToLoad(fileOf(FEW_COLS), 9);
  const growth = many / few / (MANY_COLS / FEW_COLS);
  const figures = [few.toFixed(1), many.toFixed(1), growth.toFixed(2)].map((text) => text.padStart(14));
  console.log(`${name.padEnd(14)}${figures.join('')}${growth <= MOST_GROWTH ? '' : `  over ${MOST_GROWTH}`}`);
  return growth <= MOST_GROWTH;
}

function keepsUpWithParsing(): boolean {
  if (!existsSync(GRIDVANIA)) {
    console.log('GridVania: passed over, as there is no corpus.');
    return true;
  }
  const bytes = readFileSync(GRIDVANIA);
  const text = bytes.toString('utf8');
  const [loading, parsing] = [timeToLoad(bytes, 15), fastestOf(15, () => JSON.parse(text))];
  const ratio = loading / parsing;
  console.log(
    `GridVania: ${loading.toFixed(1)} ms from bytes to level, ${ratio.toFixed(2)} × JSON.parse (at most ${MOST_PARSES})`,
  );
  return ratio <= MOST_PARSES;
}

export async function run(): Promise<boolean> {
  const heads = [`${(FEW_COLS * ROWS) / 1000}k cells, ms`, `${(MANY_COLS * ROWS) / 1000}k, ms`, 'cost per cell'];
  console.log(`${'Reading'.padEnd(14)}${heads.map((head) => head.padStart(14)).join('')}`);
  return [...Object.entries(WRITERS).map(([name, write]) => growsInLine(name, write)), keepsUpWithParsing()].every(
    Boolean,
  );
}
