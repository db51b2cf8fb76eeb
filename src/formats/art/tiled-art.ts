import type { Box, Point } from '../../level/level.js';
import type { Fields } from '../fields.js';
import type { FileReader } from '../file-reader.js';
import { frameOfBox } from '../scene/contours.js';
import { type Layer, NO_PROPERTIES, type Piece, remembered } from '../scene/scene.js';
import { ObjectReader } from '../tiled/objects.js';
import { TiledProject } from '../tiled/project.js';
import { decodeTiles } from '../tiled/tile-data.js';
import { linkOpener } from '../tiled/tiled-scene.js';
import { type OpenLinked, PlacedTile, readTileset, type Tileset } from '../tiled/tilesets.js';
import { type Art, ArtBuilder } from './art.js';

/** Pictures have no role, so their layer's name and properties do not matter. */
const ANY_LAYER: Layer = {
  name: '',
  groups: [],
  class: '',
  properties: NO_PROPERTIES,
  holds: 'tiles',
  visible: true,
  parallax: false,
};
const GID_BITS = 0x0fffffff;

/** What the groups around a layer pass down. */
interface Placing {
  readonly offset: Point;
  readonly opacity: number;
}

function cellOfSheet(sheet: Fields, id: number): Box {
  const [width, height] = [sheet.number('tilewidth'), sheet.number('tileheight')];
  const [margin, spacing] = [sheet.number('margin', 0), sheet.number('spacing', 0)];
  const fitting = Math.floor((sheet.number('imagewidth', 0) - margin + spacing) / (width + spacing));
  const columns = sheet.number('columns', 0) || Math.max(1, fitting);
  return [
    margin + (id % columns) * (width + spacing),
    margin + Math.floor(id / columns) * (height + spacing),
    width,
    height,
  ];
}

class TiledArt {
  readonly builder: ArtBuilder;
  private readonly cell: Point;
  private readonly tilesets: readonly Tileset[];
  private readonly open: OpenLinked;
  private readonly project: TiledProject;

  constructor(
    private readonly map: Fields,
    read: FileReader,
  ) {
    this.builder = new ArtBuilder(read);
    this.cell = [map.number('tilewidth'), map.number('tileheight')];
    this.open = linkOpener(read);
    this.project = new TiledProject(map.file, read);
    this.tilesets = map
      .children('tilesets')
      .map((entry) => readTileset(entry, this.open))
      .sort((a, b) => a.firstGid - b.firstGid);
  }

  addLayers(group: Fields, around: Placing): void {
    for (const layer of group.children('layers')) {
      if (!layer.flag('visible', true)) continue;
      const placing: Placing = {
        offset: [around.offset[0] + layer.number('offsetx', 0), around.offset[1] + layer.number('offsety', 0)],
        opacity: around.opacity * layer.number('opacity', 1),
      };
      const type = layer.text('type');
      if (type === 'group') this.addLayers(layer, placing);
      else if (type === 'tilelayer') this.addTiles(layer, placing);
      else if (type === 'objectgroup') this.addObjects(layer, placing);
      else this.addImage(layer, placing);
    }
  }

  private stampOf(tileset: Tileset | undefined, { tile, frame }: Piece, opacity: number): number | undefined {
    if (!tileset || !tile) return undefined;
    const own = tileset.tiles.get(tile.id);
    const holder = own?.has('image') ? own : tileset.fields;
    const image = this.builder.image(holder.file, holder.text('image'), holder.text('transparentcolor'));
    if (image === undefined) return undefined;
    const length = (key: string) =>
      holder.number(key, 0) || holder.number(`image${key}`, 0) || tileset.fields.number(`tile${key}`);
    const source: Box =
      holder === own
        ? [own.number('x', 0), own.number('y', 0), length('width'), length('height')]
        : cellOfSheet(holder, tile.id);
    return this.builder.stamp(image, source, frame, opacity);
  }

  private addTiles(layer: Fields, { offset, opacity }: Placing): void {
    const { cell, tilesets, map } = this;
    const stampOf = remembered((gid: number) => {
      const tile = new PlacedTile(gid, tilesets, layer, cell);
      const tileset = tilesets.findLast(({ firstGid }) => firstGid <= (gid & GID_BITS));
      return this.stampOf(tileset, tile.piecesIn(tile.frameInCell(cell), ANY_LAYER, this.project)[0] as Piece, opacity);
    });
    const isBlank = map.flag('infinite', false) && String(layer.raw.data ?? '').trim() === '';
    for (const patch of layer.has('chunks') || isBlank ? layer.children('chunks') : [layer]) {
      const [cols, rows] = ['width', 'height'].map((key) => patch.number(key, map.number(key, 0))) as [number, number];
      const [left, top] = [offset[0] + patch.number('x', 0) * cell[0], offset[1] + patch.number('y', 0) * cell[1]];
      decodeTiles(patch, layer, cols, rows).forEach((gid, at) => {
        if (!PlacedTile.isEmpty(gid))
          this.builder.place(stampOf(gid), left + (at % cols) * cell[0], top + Math.floor(at / cols) * cell[1]);
      });
    }
  }

  private addObjects(layer: Fields, { offset, opacity }: Placing): void {
    const reader = new ObjectReader(this.tilesets, this.cell, this.open, this.project);
    const objects = layer.children('objects').filter((object) => object.flag('visible', true));
    if (layer.text('draworder') !== 'index') objects.sort((a, b) => a.number('y', 0) - b.number('y', 0));
    for (const object of objects) reader.add(object, ANY_LAYER, offset);
    // A tile with several collision shapes gives several pieces with one frame.
    for (const piece of new Map(reader.pieces().map((each) => [each.frame, each])).values()) {
      const tileset = this.tilesets.find(({ name }) => name === piece.tile?.tileset);
      this.builder.place(this.stampOf(tileset, piece, opacity), 0, 0);
    }
  }

  private addImage(layer: Fields, { offset, opacity }: Placing): void {
    const box: Box = [0, 0, layer.number('imagewidth', 0), layer.number('imageheight', 0)];
    const image =
      box[2] > 0 ? this.builder.image(layer.file, layer.text('image'), layer.text('transparentcolor')) : undefined;
    if (image !== undefined) this.builder.place(this.builder.stamp(image, box, frameOfBox(box), opacity), ...offset);
  }
}

/** The visible tiles, tile objects and images of a map that has been read as a level, and so is sound. */
export function tiledArt(map: Fields, read: FileReader): Art {
  const art = new TiledArt(map, read);
  art.addLayers(map, { offset: [0, 0], opacity: 1 });
  return art.builder.finish();
}
