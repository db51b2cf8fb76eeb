import { fromBase64 } from '@exodus/bytes/base64.js';
import type { Fields } from '../fields.js';
import { counted, figure, quote } from '../wording.js';
import { COMPRESSIONS, inflate } from './inflate.js';

const LARGEST_GID = 2 ** 32 - 1;
const [COMMA, ZERO, NINE, SPACE] = [44, 48, 57, 32];

/** The tiles of a layer or of one of its chunks, with their flip flags, row by row. */
export function decodeTiles(holder: Fields, layer: Fields, cols: number, rows: number): Uint32Array {
  const size = cols * rows;
  const wrongSize = (found: string) =>
    layer.fault(`the data holds ${found}, but ${cols} × ${rows} needs ${figure(size)}. Save the map again in Tiled.`);
  const { data } = holder.raw;
  const gids = new Uint32Array(size);
  let count = 0;
  const add = (gid: unknown) => {
    if (typeof gid !== 'number' || !Number.isInteger(gid) || gid < 0 || gid > LARGEST_GID) {
      const place = `[${count % cols}, ${Math.floor(count / cols)}]`;
      throw layer.fault(
        `the tile at ${place} is ${quote(String(JSON.stringify(gid)).replaceAll('"', ''))}, which is not a tile number.`,
      );
    }
    gids[count++] = gid;
  };

  const encoding = layer.text('encoding');
  if (Array.isArray(data)) {
    if (data.length !== size) throw wrongSize(counted(data.length, 'tile'));
    for (const gid of data) add(gid);
  } else if (typeof data !== 'string') throw wrongSize('no tiles');
  else if (encoding === 'csv') readCsv(data, add);
  else if (encoding === 'xml') readElements(data, add);
  else if (encoding === 'base64') {
    const bytes = unpack(data, layer, 4 * size);
    if (bytes === 'too long') throw wrongSize(`more than ${counted(size, 'tile')}`);
    count = bytes.length / 4;
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    if (count === size) for (let at = 0; at < size; at++) gids[at] = view.getUint32(4 * at, true);
  } else throw layer.fault(`the encoding ${quote(encoding)} is unknown. Save the map as CSV or Base64.`);
  if (count !== size) throw wrongSize(counted(count, 'tile'));
  return gids;
}

/** Calls `add` with each number, or with the text of what is not one. */
function readCsv(text: string, add: (gid: number | string) => void): void {
  let value = -1;
  for (let at = 0; at <= text.length; at++) {
    const code = at < text.length ? text.charCodeAt(at) : SPACE;
    if (code >= ZERO && code <= NINE) value = Math.max(value, 0) * 10 + code - ZERO;
    else if (code !== COMMA && code > SPACE) add(text.slice(at, at + 20).split(/[,\s]/, 1)[0] ?? '');
    else if (value >= 0) {
      add(value);
      value = -1;
    }
  }
}

function readElements(text: string, add: (gid: number | string) => void): void {
  for (const [element] of text.matchAll(/<tile\b[^<>]*>/g)) {
    const gid = /\bgid\s*=\s*["']([^"']*)/.exec(element)?.[1] ?? '0';
    add(/^\d+$/.test(gid) ? Number(gid) : gid);
  }
}

function unpack(base64: string, layer: Fields, most: number): Uint8Array | 'too long' {
  const packed = bytesOf(base64);
  if (!packed) throw layer.fault('the data is not valid Base64. Save the map again in Tiled.');
  const named = layer.text('compression');
  if (named === '') return packed;
  const compression = COMPRESSIONS.find((known) => known === named);
  if (!compression)
    throw layer.fault(`the compression ${quote(named)} is unknown. Use ${COMPRESSIONS.join(', ')} or none.`);
  const bytes = inflate(packed, compression, most);
  if (bytes === 'damaged')
    throw layer.fault(`the ${compression} data is damaged or cut short. Save the map again in Tiled.`);
  return bytes;
}

function bytesOf(base64: string): Uint8Array | undefined {
  try {
    return fromBase64(base64.replace(/\s+/g, ''));
  } catch {
    return undefined;
  }
}
