import type { Point } from '../../level/level.js';
import { Fields } from '../fields.js';
import { pixelFeetOf } from '../scene/contours.js';
import { type Destination, type Layer, type Piece, remembered } from '../scene/scene.js';
import { printable } from '../wording.js';
import { outlineOfObject, placementOf } from './outline.js';
import type { TiledProject } from './project.js';
import { classOf, defaultsOf, propertiesOf, resolveProperties } from './properties.js';
import { type OpenLinked, PlacedTile, type ReferringPiece, readTileset, type Tileset } from './tilesets.js';

/** An object with all that its template supplies. */
interface Resolved {
  readonly fields: Fields;
  readonly properties: readonly Fields[];
  /** Those that its `gid` counts from. */
  readonly tilesets: readonly Tileset[];
}

interface Placed {
  readonly pieces: readonly ReferringPiece[];
  readonly position: Point;
  readonly isPath: boolean;
}

const SHAPE_KEYS = ['polygon', 'polyline', 'ellipse', 'capsule', 'point', 'text'];

/** Gathers the objects of a map's layers, and then joins those that refer to each other. */
export class ObjectReader {
  private readonly placed: Placed[] = [];
  private readonly byId = new Map<number, Placed>();
  private readonly tilesetsOf = remembered((template: Fields) => {
    const entry = template.child('tileset');
    return entry ? [readTileset(entry, this.open)] : [];
  });

  constructor(
    private readonly tilesets: readonly Tileset[],
    private readonly cell: Point,
    private readonly open: OpenLinked,
    private readonly project: TiledProject,
  ) {}

  /** False for text, which can have no role. */
  add(written: Fields, layer: Layer, offset: Point): boolean {
    const id = written.number('id', 0);
    const object = written.called(`${id ? `object ${id}` : 'an object'} of ${written.subject}`);
    const { fields, properties, tilesets } = this.resolve(object, this.tilesets, []);
    if (fields.has('text')) return false;
    const place = placementOf(fields, offset);
    const gid = fields.whole('gid', 0, 0);
    const className = classOf(fields);
    let parts: readonly ReferringPiece[];
    if (PlacedTile.isEmpty(gid)) {
      const resolved = resolveProperties(
        [...defaultsOf(className, 'object', this.project), ...properties],
        this.project,
      );
      parts = [
        { layer, name: '', classes: className ? [className] : [], ...resolved, ...outlineOfObject(fields, offset) },
      ];
    } else {
      const tile = new PlacedTile(gid, tilesets, fields, this.cell);
      const frame = tile.frameAsObject([
        fields.number('width', 0) || tile.size[0],
        fields.number('height', 0) || tile.size[1],
      ]);
      parts = tile.piecesIn((point) => place(frame(point)), layer, this.project, { className, written: properties });
    }
    const placed = {
      pieces: parts.map((part) => ({ ...part, name: fields.text('name'), ...(id && { id }) })),
      position: place([0, 0]),
      isPath: fields.has('polyline') || fields.has('polygon'),
    };
    this.placed.push(placed);
    if (id) this.byId.set(id, placed);
    return true;
  }

  pieces(): Piece[] {
    return this.placed.flatMap((from) =>
      from.pieces.map((piece) => {
        if (piece.references.size === 0) return piece;
        const links = new Map<string, Destination>();
        for (const [name, { ids, untyped }] of piece.references) {
          const stops = ids.flatMap((id) => this.byId.get(id) ?? []);
          const first = stops[0]?.pieces[0];
          if (first) links.set(name, { offsets: wayThrough(from, stops), feet: pixelFeetOf(first), untyped });
        }
        return { ...piece, links };
      }),
    );
  }

  private resolve(object: Fields, tilesets: readonly Tileset[], trail: readonly string[]): Resolved {
    const own = { fields: object, properties: propertiesOf(object), tilesets };
    const named = object.text('template');
    if (named === '') return own;
    const template = this.open(object.file, named, 'template');
    if (trail.includes(template.file)) {
      throw object.fault(
        `the templates form a cycle: ${printable([...trail, template.file].join(' → '))}. Detach one in Tiled.`,
      );
    }
    const model = template.called('the template').child('object');
    if (!model) throw template.fault('there is no object, so it is not a template.');
    const base = this.resolve(model, this.tilesetsOf(template), [...trail, template.file]);
    const inherited = { ...base.fields.raw };
    if (SHAPE_KEYS.some((key) => object.has(key))) for (const key of SHAPE_KEYS) inherited[key] = undefined;
    const merged = {
      ...inherited,
      ...object.raw,
      name: object.text('name') || base.fields.text('name'),
      type: classOf(object) || classOf(base.fields),
    };
    return {
      fields: new Fields(merged, object.file, object.subject),
      properties: [...base.properties, ...own.properties],
      tilesets: object.has('gid') ? tilesets : base.tilesets,
    };
  }
}

/** Along a line, the object keeps its distance from the line's first point. To anything else, its position goes there. */
function wayThrough(from: Placed, targets: readonly Placed[]): Point[] {
  const line = targets.length === 1 && targets[0]?.isPath ? targets[0].pieces[0]?.contours[0] : undefined;
  const stops = line
    ? [...line.points, ...(line.closed ? line.points.slice(0, 1) : [])]
    : [from, ...targets].map(({ position }) => position);
  const [originX, originY] = stops[0] as Point;
  return stops.map(([x, y]) => [x - originX, y - originY]);
}
