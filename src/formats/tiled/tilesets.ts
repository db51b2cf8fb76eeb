import type { Box, Point } from '../../level/level.js';
import { Fields } from '../fields.js';
import { isRecord } from '../parse-json.js';
import { stemOf } from '../paths.js';
import { frameOfBox, mapContour, UNIT_SQUARE } from '../scene/contours.js';
import type { Frame, Layer, Piece } from '../scene/scene.js';
import { figure, quote } from '../wording.js';
import { outlineOfObject } from './outline.js';
import type { TiledProject } from './project.js';
import { classOf, defaultsOf, propertiesOf, type ResolvedProperties, resolveProperties } from './properties.js';
import { NEWEST_TILED } from './tiled-document.js';

/** Gives the tileset or template that a file names. */
export type OpenLinked = (holder: string, named: string, role: 'tileset' | 'template') => Fields;

export interface Tileset {
  readonly firstGid: number;
  readonly name: string;
  readonly fields: Fields;
  readonly tiles: ReadonlyMap<number, Fields>;
}

export type ReferringPiece = Piece & ResolvedProperties;

interface TileObject {
  readonly className: string;
  readonly written: readonly Fields[];
}

const [HORIZONTAL, VERTICAL, DIAGONAL] = [0x80000000, 0x40000000, 0x20000000];
/** Without the three flips and the flag of hexagonal maps. */
const GID_BITS = 0x0fffffff;

export function readTileset(entry: Fields, open: OpenLinked): Tileset {
  const source = entry.text('source');
  // A path that begins with a colon is built into Tiled, and its tiles are only for the editor.
  const written = source && !source.startsWith(':/') ? open(entry.file, source, 'tileset') : entry;
  written.checkVersion('version', 'Tiled', NEWEST_TILED);
  const name = written.text('name') || stemOf(source);
  const fields = written.called(`tileset ${quote(name)}`);
  return { firstGid: entry.called('a tileset entry').whole('firstgid', 1, 1), name, fields, tiles: tilesOf(fields) };
}

function tilesOf(tileset: Fields): Map<number, Fields> {
  if (Array.isArray(tileset.raw.tiles))
    return new Map(tileset.children('tiles').map((tile) => [tile.whole('id', 0), tile]));
  // Before Tiled 1.2, tiles and their properties are two objects keyed by id.
  const [tiles = {}, properties = {}] = ['tiles', 'tileproperties'].map((key) => tileset.child(key)?.raw);
  return new Map(
    Object.keys({ ...tiles, ...properties }).map((id) => {
      const tile = { properties: properties[id], ...(isRecord(tiles[id]) && tiles[id]) };
      return [Number(id), new Fields(tile, tileset.file, tileset.subject)];
    }),
  );
}

/** One tile of a tileset, with the flips of the place where it is used. */
export class PlacedTile {
  readonly size: Point;
  private readonly tileset: Tileset;
  private readonly id: number;
  private readonly fields: Fields | undefined;

  constructor(
    private readonly flaggedGid: number,
    tilesets: readonly Tileset[],
    user: Fields,
    cell: Point,
  ) {
    const gid = flaggedGid & GID_BITS;
    const tileset = tilesets.findLast(({ firstGid }) => firstGid <= gid);
    if (!tileset) throw user.fault(`tile ${figure(gid)} belongs to no tileset. Add the tileset to the map in Tiled.`);
    this.tileset = tileset;
    this.id = gid - tileset.firstGid;
    this.fields = tileset.tiles.get(this.id);
    // In a collection of images, each tile has the size of its image or of a part of it.
    const length = (key: string, fallback: number) =>
      this.fields?.number(key, 0) ||
      this.fields?.number(`image${key}`, 0) ||
      tileset.fields.number(`tile${key}`, 0) ||
      fallback;
    this.size = [length('width', cell[0]), length('height', cell[1])];
  }

  static isEmpty(flaggedGid: number): boolean {
    return (flaggedGid & GID_BITS) === 0;
  }

  /** Where it lies from the top left of its cell. Large tiles grow up and to the right. */
  frameInCell(cell: Point): Frame {
    const [width, height] = this.tileset.fields.text('tilerendersize') === 'grid' ? cell : this.size;
    return this.flipped(frameOfBox(this.drawnIn([0, cell[1] - height, width, height])));
  }

  /** Where it lies from the position of an object of this size, which is its bottom left unless the tileset says. */
  frameAsObject([width, height]: Point): Frame {
    const named = this.tileset.fields.text('objectalignment');
    const alignment = named === '' || named === 'unspecified' ? 'bottomleft' : named;
    const across = alignment.endsWith('left') ? 0 : alignment.endsWith('right') ? 1 : 0.5;
    const down = alignment.startsWith('top') ? 0 : alignment.startsWith('bottom') ? 1 : 0.5;
    return this.flipped(frameOfBox(this.drawnIn([-across * width, -down * height, width, height])));
  }

  /**
   * One piece, or one for each collision shape where those have classes or properties of their own.
   * The class and the properties of an `object` that shows the tile outrank the tile's.
   */
  piecesIn(frame: Frame, layer: Layer, project: TiledProject, object?: TileObject): ReferringPiece[] {
    const className = object?.className || classOf(this.fields);
    // A class that the object takes from its tile may be one for tiles only.
    const usages = object?.className
      ? (['object'] as const)
      : object
        ? (['tile', 'object'] as const)
        : (['tile'] as const);
    const inherited = [
      ...usages.flatMap((usage) => defaultsOf(className, usage, project)),
      ...propertiesOf(this.fields),
    ];
    const pieceOf = (shape?: Fields): ReferringPiece => {
      const own = [...defaultsOf(classOf(shape), 'object', project), ...propertiesOf(shape)];
      return {
        layer,
        name: '',
        classes: object?.className ? [className] : [classOf(shape), className].filter(Boolean),
        ...resolveProperties([...inherited, ...own, ...(object?.written ?? [])], project),
        tile: { tileset: this.tileset.name, id: this.id },
        frame,
        contours: [mapContour(UNIT_SQUARE, frame)],
      };
    };
    const fromTilePixels = ([x, y]: Point) => frame([x / this.size[0], y / this.size[1]]);
    const shapes = (this.fields?.child('objectgroup')?.children('objects') ?? [])
      .map((shape) => ({
        shape,
        contours: outlineOfObject(shape, [0, 0]).contours.map((each) => mapContour(each, fromTilePixels)),
      }))
      .filter(({ contours }) => contours.length > 0);
    if (shapes.length === 0) return [pieceOf()];
    if (shapes.some(({ shape }) => classOf(shape) !== '' || propertiesOf(shape).length > 0))
      return shapes.map(({ shape, contours }) => ({ ...pieceOf(shape), contours, shaped: true }));
    return [{ ...pieceOf(), contours: shapes.flatMap(({ contours }) => contours), shaped: true }];
  }

  /** The part of a box that the tile fills, moved by the tileset's offset. */
  private drawnIn([x, y, width, height]: Box): Box {
    const { fields } = this.tileset;
    let [scaleX, scaleY] = [width / this.size[0], height / this.size[1]];
    if (fields.text('fillmode') === 'preserve-aspect-fit') scaleX = scaleY = Math.min(scaleX, scaleY);
    const [across, down] = [this.size[0] * scaleX, this.size[1] * scaleY];
    const offset = fields.child('tileoffset');
    const [offsetX, offsetY] = [(offset?.number('x', 0) ?? 0) * scaleX, (offset?.number('y', 0) ?? 0) * scaleY];
    if (!(this.flaggedGid & DIAGONAL))
      return [x + (width - across) / 2 + offsetX, y + (height - down) / 2 + offsetY, across, down];
    // The whole box is turned, and keeps its bottom left corner. The tile stays in the middle of it.
    return [x + (height - down) / 2 + offsetX, y + height - (width + across) / 2 + offsetY, down, across];
  }

  /** The diagonal flip comes first. */
  private flipped(frame: Frame): Frame {
    const flags = this.flaggedGid;
    return (place) => {
      const [x, y] = flags & DIAGONAL ? [place[1], place[0]] : place;
      return frame([flags & HORIZONTAL ? 1 - x : x, flags & VERTICAL ? 1 - y : y]);
    };
  }
}
