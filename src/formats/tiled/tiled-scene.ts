import { InputError } from '../../level/input-error.js';
import type { Box, Point } from '../../level/level.js';
import { boundsOf, outlineOf } from '../../level/places.js';
import type { Reading } from '../draft/draft.js';
import type { Fields } from '../fields.js';
import type { FileReader } from '../file-reader.js';
import { checkCellCount, checkLayerCells, checkThingCount, LIMITS } from '../limits.js';
import { pathFrom, stemOf } from '../paths.js';
import { readLinked } from '../read-linked.js';
import {
  forEachRunOf,
  ignoredReading,
  type Layer,
  NO_PROPERTIES,
  remembered,
  type Scene,
  type TileBlock,
} from '../scene/scene.js';
import { printable, quote } from '../wording.js';
import { ObjectReader } from './objects.js';
import { TiledProject } from './project.js';
import { defaultsOf, propertiesOf, resolveProperties } from './properties.js';
import { decodeTiles } from './tile-data.js';
import { NEWEST_TILED, parseTiledDocument } from './tiled-document.js';
import { type OpenLinked, PlacedTile, readTileset, type Tileset } from './tilesets.js';

/** A layer with what the groups around it pass down. */
interface PlacedLayer {
  readonly fields: Fields;
  readonly layer: Layer;
  readonly offset: Point;
  /** How fast it scrolls, where the ground's speed is 1. */
  readonly scroll: Point;
}

/** A layer's tiles, or one chunk of them, not yet decoded. */
interface Patch {
  readonly holder: Fields;
  /** The column, row, columns and rows. */
  readonly cells: Box;
}

const TOP: Omit<PlacedLayer, 'fields'> = {
  layer: { name: '', groups: [], class: '', properties: NO_PROPERTIES, holds: 'tiles', visible: true, parallax: false },
  offset: [0, 0],
  scroll: [1, 1],
};
/** Factors are rounded when they are typed: a third of 3 is 0.999. */
const SAME_SCROLL = 0.002;

export function tiledScene(document: Fields, read: FileReader): Scene {
  const map = document.called('the map');
  const { file } = map;
  checkOrientation(map);
  map.checkVersion('version', 'Tiled', NEWEST_TILED);
  const cell: Point = [map.whole('tilewidth', 1), map.whole('tileheight', 1)];
  const project = new TiledProject(file, read);
  const layers = flatten(map, TOP, 0, project);

  // Every size is checked before any tile is decoded.
  const tileLayers = layers
    .filter(({ fields }) => fields.text('type') === 'tilelayer')
    .map((placed) => ({ ...placed, patches: patchesOf(placed.fields, map) }));
  const patches = tileLayers.flatMap((placed) => placed.patches);
  const endless = map.flag('infinite', false);
  const [col, row, cols, rows] = cellsOfMap(map, endless ? patches : []);
  checkCellCount('The map', cols, rows, { file });
  checkLayerCells(
    patches.reduce((sum, { cells }) => sum + cells[2] * cells[3], 0),
    { file },
  );
  checkThingCount(
    layers.reduce((sum, { fields }) => sum + fields.items('objects').length, 0),
    { file },
  );

  const open = linkOpener(read);
  const tilesets = map
    .children('tilesets')
    .map((entry) => readTileset(entry, open))
    .sort((a, b) => a.firstGid - b.firstGid);
  const objects = new ObjectReader(tilesets, cell, open, project);
  const ignored: Reading[] = [];
  for (const { fields, layer, offset } of layers) {
    const type = fields.text('type');
    if (type === 'tilelayer') continue;
    if (type === 'imagelayer') ignored.push(ignoredReading(fields.subject, 'it is an image', 1, 'layer'));
    else if (type !== 'objectgroup') throw fields.fault(`the type is ${quote(type)}, which is no kind of Tiled layer.`);
    const texts = fields.children('objects').filter((object) => !objects.add(object, layer, offset)).length;
    if (texts > 0) ignored.push(ignoredReading(`text on ${fields.subject}`, 'it is only words', texts, 'object'));
  }
  const blocks = tileLayers.flatMap((placed) => blocksOf(placed, placed.patches, tilesets, cell, project));
  return {
    file,
    name: stemOf(file),
    cell,
    bounds: [col * cell[0], row * cell[1], cols * cell[0], rows * cell[1]],
    endless,
    blocks,
    objects: objects.pieces(),
    ignored,
    // Tiles meet their classes only when their pieces are asked for.
    get notes() {
      return project.notes();
    },
  };
}

function checkOrientation(map: Fields): void {
  const orientation = map.text('orientation') || 'orthogonal';
  if (orientation === 'orthogonal') return;
  const problem = `This map is ${printable(orientation.slice(0, 40))}, and Foothold reads only orthogonal maps, which are seen from the side.`;
  throw new InputError(problem, { file: map.file });
}

export function linkOpener(read: FileReader): OpenLinked {
  const opened = new Map<string, Fields>();
  return (holder, named, role) => {
    const path = pathFrom(holder, named);
    let document = opened.get(path);
    if (!document) {
      const { file, text } = readLinked(read, holder, named, role);
      document = parseTiledDocument(text, file);
      opened.set(path, document);
    }
    if ((document.text('type') || role) === role) return document;
    throw new InputError(`The ${role} ${quote(named)} is not a ${role}, but a ${quote(document.text('type'))}.`, {
      file: holder,
    });
  };
}

function flatten(
  group: Fields,
  around: Omit<PlacedLayer, 'fields'>,
  depth: number,
  project: TiledProject,
): PlacedLayer[] {
  if (depth > LIMITS.nesting)
    throw group.fault(`groups are nested more than ${LIMITS.nesting} deep, which is the limit.`);
  return group.children('layers').flatMap((written) => {
    const name = written.text('name');
    const fields = written.called(`layer ${quote(name)}`);
    const scroll: Point = [
      around.scroll[0] * fields.number('parallaxx', 1),
      around.scroll[1] * fields.number('parallaxy', 1),
    ];
    const own = [...defaultsOf(fields.text('class'), 'layer', project), ...propertiesOf(fields)];
    const layer: Layer = {
      name,
      groups: depth === 0 ? [] : [...around.layer.groups, around.layer.name],
      class: fields.text('class') || around.layer.class,
      properties: new Map([...around.layer.properties, ...resolveProperties(own, project).properties]),
      holds: fields.text('type') === 'objectgroup' ? 'objects' : 'tiles',
      visible: around.layer.visible && fields.flag('visible', true),
      parallax: scroll.some((factor) => Math.abs(factor - 1) > SAME_SCROLL),
    };
    const offset: Point = [
      around.offset[0] + fields.number('offsetx', 0),
      around.offset[1] + fields.number('offsety', 0),
    ];
    const placed = { fields, layer, offset, scroll };
    return fields.text('type') === 'group' ? flatten(fields, placed, depth + 1, project) : placed;
  });
}

function patchesOf(layer: Fields, map: Fields): Patch[] {
  const endless = map.flag('infinite', false);
  const patchOf = (holder: Fields, size: Fields): Patch => {
    const [cols, rows] = [size.whole('width', 0), size.whole('height', 0)];
    checkCellCount(`The ${layer.subject}`, cols, rows, { file: layer.file });
    return { holder, cells: [holder.whole('x', -Infinity, 0), holder.whole('y', -Infinity, 0), cols, rows] };
  };
  if (layer.has('chunks')) return layer.children('chunks').map((chunk) => patchOf(chunk, chunk));
  if (endless && String(layer.raw.data ?? '').trim() === '') return [];
  const patch = patchOf(layer, layer.has('width') ? layer : map);
  const [, , cols, rows] = patch.cells;
  const [mapCols, mapRows] = [map.whole('width', 0), map.whole('height', 0)];
  if (endless || (cols === mapCols && rows === mapRows)) return [patch];
  checkCellCount('The map', mapCols, mapRows, { file: map.file });
  throw layer.fault(
    `the size is ${cols} × ${rows}, but the map's is ${mapCols} × ${mapRows}. Save the map again in Tiled.`,
  );
}

function cellsOfMap(map: Fields, chunks: readonly Patch[]): Box {
  const corners = chunks
    .filter(({ cells }) => cells[2] * cells[3] > 0)
    .flatMap(({ cells }) => outlineOf({ box: cells }));
  return corners.length > 0 ? boundsOf({ polygon: corners }) : [0, 0, map.whole('width', 1), map.whole('height', 1)];
}

function blocksOf(
  { fields, layer, offset }: PlacedLayer,
  patches: readonly Patch[],
  tilesets: readonly Tileset[],
  cell: Point,
  project: TiledProject,
): TileBlock[] {
  const piecesOf = remembered((gid: number) => {
    if (PlacedTile.isEmpty(gid)) return [];
    const tile = new PlacedTile(gid, tilesets, fields, cell);
    return tile.piecesIn(tile.frameInCell(cell), layer, project);
  });
  return patches.map(({ holder, cells: [col, row, cols, rows] }) => {
    const gids = decodeTiles(holder, fields, cols, rows);
    return {
      topLeft: [offset[0] + col * cell[0], offset[1] + row * cell[1]],
      cell,
      forEachRun: (visit) => forEachRunOf(gids, cols, visit),
      piecesOf,
    };
  });
}
