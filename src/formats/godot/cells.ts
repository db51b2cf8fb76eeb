import { fromBase64 } from '@exodus/bytes/base64.js';
import type { Point } from '../../level/level.js';
import { LIMITS } from '../limits.js';
import { figure, quote } from '../wording.js';
import { type Item, itemsOf } from './item.js';
import type { Project } from './project.js';
import type { SceneNode } from './tree.js';

/** Which tile a cell shows. In Godot 3, `source` is the tile's id and `atlas` is its subtile. */
export interface TileId {
  readonly source: number;
  readonly atlas: Point;
  readonly alternative: number;
  /** As `flipping` takes them. */
  readonly flips: number;
}

/** A `TileMapLayer`, a Godot 3 `TileMap`, or one layer of a Godot 4 `TileMap`. */
export interface CellLayer {
  readonly node: SceneNode;
  /** The layer's own, where the node has several. */
  readonly name: string;
  readonly property: string;
  readonly isGodot3: boolean;
  readonly tileSet: Item | undefined;
  readonly size: Point;
  readonly enabled: boolean;
  readonly tiles: readonly TileId[];
  /** Row by row. `tile` is an index in `tiles`. */
  readonly cells: readonly { readonly col: number; readonly row: number; readonly tile: number }[];
}

const CELL_BYTES = 12;

function bytesOf(node: SceneNode, property: string): DataView {
  if (property !== 'tile_map_data') return littleEndian(node.numbers(property));
  const [first] = itemsOf(node.values.get(property));
  let bytes: Uint8Array;
  try {
    bytes = typeof first === 'string' ? fromBase64(first) : Uint8Array.from(node.numbers(property));
  } catch {
    throw node.fault(`${quote(property)} is neither Base64 nor a list of bytes`);
  }
  if (bytes[0] || bytes[1]) throw node.fault('the cells are in a newer format than Foothold reads', 'Update Foothold.');
  const records = bytes.subarray(2);
  return new DataView(records.buffer, records.byteOffset, records.length);
}

function littleEndian(integers: readonly number[]): DataView {
  const view = new DataView(new ArrayBuffer(4 * integers.length));
  for (const [at, value] of integers.entries()) view.setInt32(4 * at, value, true);
  return view;
}

function cellsOf(node: SceneNode, property: string): Pick<CellLayer, 'tiles' | 'cells'> {
  const view = bytesOf(node, property);
  const isGodot3 = property === 'tile_data';
  const stride = isGodot3 && node.number('format', 0) === 0 ? 8 : CELL_BYTES;
  if (view.byteLength % stride !== 0) throw node.fault(`${quote(property)} ends in the middle of a cell`);
  if (view.byteLength / stride > LIMITS.cells)
    throw node.fault(`there are more than ${figure(LIMITS.cells)} cells, the limit`, 'Split the level.');
  const tiles: TileId[] = [];
  const known = new Map<string, number>();
  // A place that is given twice has the later tile.
  const cells = new Map<number, CellLayer['cells'][number]>();
  for (let at = 0; at < view.byteLength; at += stride) {
    const [a = 0, b = 0, c = 0, d = 0] = [4, 6, 8, 10].map((by) => (by < stride ? view.getUint16(at + by, true) : 0));
    const key = `${a} ${b} ${c} ${d}`;
    if (!known.has(key)) {
      known.set(key, tiles.length);
      tiles.push(
        isGodot3
          ? { source: a + ((b & 0x1fff) << 16), atlas: [c, d], alternative: 0, flips: b >> 13 }
          : { source: a, atlas: [b, c], alternative: d & 0xfff, flips: (d >> 12) & 7 },
      );
    }
    const [col, row] = [view.getInt16(at, true), view.getInt16(at + 2, true)];
    cells.set(row * 2 ** 16 + col, { col, row, tile: known.get(key) as number });
  }
  return { tiles, cells: [...cells.values()].sort((a, b) => a.row - b.row || a.col - b.col) };
}

/** The layers of a node that have any cells. */
export function cellLayersOf(node: SceneNode, project: Project): CellLayer[] {
  if (node.type !== 'TileMap' && node.type !== 'TileMapLayer') return [];
  const leads = ['', ...node.indices('layer_').map((index) => `layer_${index}/`)];
  return leads.flatMap((lead) => {
    const property = node.type === 'TileMapLayer' ? `${lead}tile_map_data` : `${lead}tile_data`;
    if (!node.values.has(property)) return [];
    const content = cellsOf(node, property);
    if (content.cells.length === 0) return [];
    const isGodot3 = property === 'tile_data';
    const tileSet = project.resource(node.values.get('tile_set'), 'tile set');
    const isSquare = isGodot3
      ? node.number('mode', 0) === 0 && node.number('cell_half_offset', 2) === 2
      : !tileSet?.number('tile_shape', 0);
    if (!isSquare) throw node.fault('the cells are isometric, staggered or hexagonal', 'Foothold reads square grids.');
    const size = isGodot3 ? node.point('cell_size', [64, 64]) : (tileSet?.point('tile_size', [16, 16]) ?? [16, 16]);
    if (size.some((side) => side < 1)) throw node.fault('the cells have no size');
    const name = lead && (node.text(`${lead}name`) || lead.slice(0, -1));
    return { node, name, property, isGodot3, tileSet, size, enabled: node.flag(`${lead}enabled`, true), ...content };
  });
}
