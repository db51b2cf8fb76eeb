import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { crc32, deflateSync } from 'node:zlib';
import { onTestFinished } from 'vitest';
import { memoryReader } from '../../src/formats/file-reader.js';
import { loadLevel } from '../../src/formats/open/load-level.js';

export type Files = Readonly<Record<string, string | Uint8Array>>;

export const textOf = (...rows: string[]) => `${rows.join('\n')}\n`;

export const levelOf = (text: string) => loadLevel('a.txt', { read: memoryReader({ 'a.txt': text }) }).level;

const SKY = Array<string>(4).fill('.');
/** `basic` clears a gap of 6, not 7. */
export const gapOf = (width: number) =>
  textOf(...SKY, `.S...${'.'.repeat(width)}...G.`, `#####${'.'.repeat(width)}#####`);
export const PIT = textOf(...SKY, '.S..........G.', ...Array(5).fill('#####...######'), '##############');

/** A folder with these files, until the test ends. Gives the function that makes a path in it. */
export function folderWith(files: Files): (path: string) => string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'foothold-viewer-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return (path) => join(folder, path);
}

/** A PNG of two tiles of 16 pixels: a red one, and one that is green above and blue below. */
export function tilesetImage(): Uint8Array {
  const pixel = (x: number, y: number) => (x < 16 ? [255, 0, 0] : y < 8 ? [0, 255, 0] : [0, 0, 255]);
  const rows = Array.from({ length: 16 }, (_, y) => [0, ...Array.from({ length: 32 }, (_, x) => pixel(x, y)).flat()]);
  const number = (value: number) => Buffer.from(value.toString(16).padStart(8, '0'), 'hex');
  const chunk = (type: string, data: Buffer) => {
    const body = Buffer.concat([Buffer.from(type), data]);
    return Buffer.concat([number(data.length), body, number(crc32(body))]);
  };
  return Buffer.concat([
    Buffer.from('89504e470d0a1a0a', 'hex'),
    chunk('IHDR', Buffer.concat([number(32), number(16), Buffer.from([8, 2, 0, 0, 0])])),
    chunk('IDAT', deflateSync(Buffer.from(rows.flat()))),
    chunk('IEND', Buffer.alloc(0)),
  ]);
}

const UPSIDE_DOWN = 0x40000000;

/** A Tiled map of 8 × 7 with its tileset in another folder. Its coin is too high, and its third floor tile is flipped. */
export const tiledFiles = (image = 'tiles.png'): Files => ({
  'maps/cave.tmx': `<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="8" height="7" tilewidth="16" tileheight="16" nextlayerid="3" nextobjectid="4">
 <tileset firstgid="1" source="../art/tiles.tsx"/>
 <layer id="1" name="Ground" width="8" height="7">
  <data encoding="csv">${[...Array(48).fill(0), 1, 2, 2 + UPSIDE_DOWN, 1, 1, 1, 1, 1]}</data>
 </layer>
 <objectgroup id="2" name="Things">
  <object id="1" name="start" x="64" y="80" width="16" height="16"/>
  <object id="2" name="goal" x="112" y="80" width="16" height="16"/>
  <object id="3" name="coin" x="96" y="0" width="16" height="8"/>
 </objectgroup>
</map>
`,
  'art/tiles.tsx': `<tileset version="1.10" name="tiles" tilewidth="16" tileheight="16" tilecount="2" columns="2">
 <image source="${image}" width="32" height="16"/>
</tileset>`,
  'art/tiles.png': tilesetImage(),
});

/** An LDtk project whose levels are each one row above a floor: S, G, or # for a wall up to the top. `xs` places them, in cells. */
export function projectOf(levels: Readonly<Record<string, string>>, xs?: readonly number[]): string {
  const rows = 7;
  const levelOf = ([identifier, row]: [string, string], index: number) => {
    const layer = { __cWid: row.length, __cHei: rows, __gridSize: 16 };
    const walls = [...row].map((mark) => Number(mark === '#'));
    const entityInstances = [...row].flatMap((mark, col) => {
      const name = { S: 'Player', G: 'Exit' }[mark];
      return name
        ? { __identifier: name, px: [col * 16, (rows - 2) * 16], __pivot: [0, 0], width: 16, height: 16 }
        : [];
    });
    const intGridCsv = [
      ...Array(rows - 1)
        .fill(walls)
        .flat(),
      ...walls.map(() => 1),
    ];
    const layerInstances = [
      { ...layer, __identifier: 'Things', __type: 'Entities', entityInstances },
      { ...layer, __identifier: 'Collisions', __type: 'IntGrid', intGridCsv },
    ];
    const place = { worldX: (xs?.[index] ?? 0) * 16, worldY: 0, pxWid: row.length * 16, pxHei: rows * 16 };
    return { identifier, iid: identifier, ...place, layerInstances };
  };
  const worldLayout = xs ? 'Free' : 'LinearHorizontal';
  return JSON.stringify({ jsonVersion: '1.5.3', worldLayout, defs: {}, levels: Object.entries(levels).map(levelOf) });
}
