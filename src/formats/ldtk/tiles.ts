import type { Point } from '../../level/level.js';
import type { Fields } from '../fields.js';
import type { PropertyValue } from '../legend/legend.js';
import { isRecord } from '../parse-json.js';
import { mapContour, UNIT_SQUARE } from '../scene/contours.js';
import {
  type Frame,
  forEachRunOf,
  type Layer,
  NO_PROPERTIES,
  type Piece,
  type Properties,
  type TileBlock,
} from '../scene/scene.js';
import { counted, figure } from '../wording.js';

type RunVisitor = TileBlock['forEachRun'];

export interface TaggedTileset {
  readonly name: string;
  /** The size of a tile in pixels. */
  readonly size: number;
  /** Enum tags and custom data, by tile id. */
  readonly properties: ReadonlyMap<number, Properties>;
}

/** A tile's code is 1 more than its id and its two flip bits, since 0 is empty. */
const FLIPS = 4;

export function readTileset(definition: Fields): TaggedTileset {
  const properties = new Map<number, Map<string, PropertyValue[]>>();
  const set = (id: number, name: string, value: PropertyValue) =>
    properties.set(id, (properties.get(id) ?? new Map()).set(name, [value]));
  for (const tag of definition.children('enumTags')) {
    for (const id of tag.items('tileIds')) if (typeof id === 'number') set(id, tag.text('enumValueId'), true);
  }
  for (const entry of definition.children('customData')) {
    // Custom data is free text. Words, "key: value", "key=value" and flat JSON all read this way.
    for (const part of entry
      .text('data')
      .replace(/["{}]/g, '')
      .split(/[\n,;]/)) {
      const [name, value] = part.split(/[:=]/).map((text) => text.trim());
      if (name) set(entry.number('tileId'), name, value ?? true);
    }
  }
  return { name: definition.text('identifier'), size: definition.number('tileGridSize', 0), properties };
}

export function valuePiece(value: number, name: string, layer: Layer, cell: number): Piece {
  const frame: Frame = ([x, y]) => [x * cell, y * cell];
  return {
    layer,
    name,
    classes: [],
    properties: NO_PROPERTIES,
    value,
    frame,
    contours: [mapContour(UNIT_SQUARE, frame)],
  };
}

/** Where the tiles of a layer hang in their cells. Auto-layers have no pivot. */
export function tilePivotOf(definition: Fields | undefined): Point {
  if (definition?.text('__type') !== 'Tiles') return [0, 0];
  return [definition.number('tilePivotX', 0), definition.number('tilePivotY', 0)];
}

/**
 * Where a tile lies from the top left of its cell. One of another size than the grid has its pivot on the cell's.
 * LDtk flips it about that point, and then moves it on by one cell.
 */
export function tileFrame(size: number, cell: number, pivot: Point, flips: number): Frame {
  const [pivotX, pivotY] = size === cell ? [0, 0] : pivot;
  const along = (share: number, at: number, isFlipped: number) =>
    at * cell + (isFlipped ? cell - (share - at) * size : (share - at) * size);
  return ([x, y]) => [along(x, pivotX, flips & 1), along(y, pivotY, flips & 2)];
}

export function tilePiece(
  code: number,
  tileset: TaggedTileset | undefined,
  layer: Layer,
  cell: number,
  pivot: Point,
): Piece {
  const [id, flips] = [Math.floor((code - 1) / FLIPS), (code - 1) % FLIPS];
  const frame = tileFrame(tileset?.size || cell, cell, pivot, flips);
  const properties = tileset?.properties.get(id) ?? NO_PROPERTIES;
  return {
    layer,
    name: '',
    classes: [],
    properties,
    tile: { tileset: tileset?.name ?? '', id },
    frame,
    contours: [mapContour(UNIT_SQUARE, frame)],
  };
}

/** The values of an IntGrid layer. */
export function valueRunsOf(layer: Fields, [cols, rows]: Point): RunVisitor {
  const size = cols * rows;
  let values: ArrayLike<number>;
  if (layer.has('intGridCsv') || !layer.has('intGrid')) {
    const written = layer.items('intGridCsv');
    if (written.length !== size) {
      throw layer.fault(
        `the data holds ${counted(written.length, 'value')}, but ${cols} × ${rows} needs ${figure(size)}. Save the project again.`,
      );
    }
    const wrong = written.findIndex((value) => !Number.isInteger(value));
    if (wrong !== -1)
      throw layer.fault(`the value at [${wrong % cols}, ${Math.floor(wrong / cols)}] is not a whole number.`);
    values = written as number[];
  } else {
    // Before LDtk 0.8 only the cells in use are listed, and their values count from 0.
    const filled = new Uint32Array(size);
    for (const entry of layer.children('intGrid')) {
      const at = entry.whole('coordId', 0);
      if (at >= size)
        throw layer.fault(`cell ${figure(at)} is listed, but ${cols} × ${rows} has only ${figure(size)}.`);
      filled[at] = entry.whole('v', -1) + 1;
    }
    values = filled;
  }
  return (visit) => forEachRunOf(values, cols, visit);
}

/** The tiles in one of a layer's lists, each in the cell nearest to where it is drawn. */
export function tileRunsOf(layer: Fields, key: string, cell: number, [cols, rows]: Point): RunVisitor {
  const tiles = layer.items(key);
  return (visit) => {
    for (const tile of tiles) {
      if (!isRecord(tile) || !Array.isArray(tile.px))
        throw layer.fault(`a tile in "${key}" has no place. Save the project again.`);
      // Before LDtk 0.6 the id is the last of the editor's own figures.
      const id = tile.t ?? (Array.isArray(tile.d) ? tile.d.at(-1) : undefined);
      const [col, row] = [Math.round(tile.px[0] / cell), Math.round(tile.px[1] / cell)];
      if (!Number.isInteger(id) || id < 0 || Number.isNaN(col + row))
        throw layer.fault(`a tile in "${key}" has no id or no place. Save the project again.`);
      if (col >= 0 && row >= 0 && col < cols && row < rows) visit(id * FLIPS + (Number(tile.f) & 3) + 1, col, row, 1);
    }
  };
}
