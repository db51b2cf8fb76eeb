import type { Box, Point } from '../../level/level.js';
import type { Fields } from '../fields.js';
import type { FileReader } from '../file-reader.js';
import type { Legend, Role } from '../legend/legend.js';
import { checkCellCount, checkLayerCells, checkThingCount } from '../limits.js';
import { stemOf } from '../paths.js';
import { isDoorLike, wayOf } from '../scene/doors.js';
import { fitsRule } from '../scene/match-rule.js';
import {
  type Layer,
  NO_PROPERTIES,
  type Piece,
  remembered,
  type Scene,
  type SceneRoom,
  type TileBlock,
} from '../scene/scene.js';
import { hintOfWholeName } from '../scene/vocabulary.js';
import { type Entity, linkEntities, readEntity } from './entities.js';
import { boundsOfRooms, chooseRooms, type Joins, levelsReferredBy, type Room, roomNames, roomsOf } from './rooms.js';
import {
  readTileset,
  type TaggedTileset,
  tilePiece,
  tilePivotOf,
  tileRunsOf,
  valuePiece,
  valueRunsOf,
} from './tiles.js';

const NEWEST_LDTK = [1, 5] as const;

export interface LdtkOptions {
  readonly read: FileReader;
  readonly legend?: Legend | undefined;
  readonly levelName?: string | undefined;
  readonly joined?: boolean | undefined;
}

const named = (all: readonly Room[], name: string | undefined, from: Room) => {
  const fitting = all.filter((room) =>
    [room.name, room.iid].some((each) => each.toLowerCase() === name?.toLowerCase()),
  );
  return fitting.find(({ world }) => world === from.world) ?? fitting[0];
};

function joinsOf(reader: LayerReader, all: readonly Room[], legend: Legend | undefined): Joins {
  const rulesFor = (role: Role) => legend?.rules?.filter(({ meaning }) => meaning.roles.includes(role)) ?? [];
  const [starts, teleporters] = [rulesFor('start'), rulesFor('teleporter')];
  const entitiesIn = remembered((room: Room) => reader.entitiesIn(room));
  const isStart = ({ piece }: Entity) =>
    starts.length > 0 ? starts.some((rule) => fitsRule(piece, rule)) : hintOfWholeName(piece.name) === 'start';
  const hasStart = (room: Room) => entitiesIn(room).some(isStart);
  const doorsOf = (room: Room) =>
    entitiesIn(room).flatMap(({ piece, fields }) => {
      const rule = teleporters.find((each) => fitsRule(piece, each));
      if (!rule && !isDoorLike(piece)) return [];
      const referred = levelsReferredBy([fields]);
      const way = wayOf(piece, typeof rule?.meaning.link === 'string' ? rule.meaning.link : undefined);
      const next = named(all, way?.room, room);
      // An exit to a level with a start of its own ends one level and begins another.
      const isRoom = next && (rule || way?.entrance !== undefined || !hasStart(next));
      return [...(referred.size > 0 ? all.filter(({ iid }) => referred.has(iid)) : []), ...(isRoom ? [next] : [])];
    });
  return { hasStart, doorsOf };
}

export function ldtkLevelNames(project: Fields, options: LdtkOptions): string[] {
  const all = roomsOf(project, options.read);
  return roomNames(all, options, joinsOf(new LayerReader(project), all, options.legend));
}

/** The levels that are read, where they are set out. */
export function ldtkRooms(project: Fields, options: LdtkOptions, reader = new LayerReader(project)) {
  const all = roomsOf(project, options.read);
  return { all, ...chooseRooms(all, options, joinsOf(reader, all, options.legend), reader.cellSize(), project.file) };
}

export function ldtkScene(document: Fields, options: LdtkOptions): Scene {
  const project = document.called('the project');
  const { file } = project;
  project.checkVersion('jsonVersion', 'LDtk', NEWEST_LDTK);
  const reader = new LayerReader(project);
  const cell = reader.cellSize();
  const { all, name, rooms, notes } = ldtkRooms(project, options, reader);

  const layers = rooms.flatMap((room) => room.layers());
  const sizes = layers.filter((layer) => layer.text('__type') === 'IntGrid').map(sizeOf);
  checkLayerCells(
    sizes.reduce((sum, [cols, rows]) => sum + cols * rows, 0),
    { file },
  );
  checkThingCount(
    layers.reduce((sum, layer) => sum + layer.items('entityInstances').length, 0),
    { file },
  );
  const [left, top, width, height] = boundsOfRooms(rooms);
  const bounds: Box = [left, top, Math.ceil(width / cell) * cell, Math.ceil(height / cell) * cell];
  const entities = rooms.map((room) => reader.entitiesIn(room));
  const isAlone = options.levelName !== undefined && !options.joined && rooms.length === 1;
  const objects = linkEntities(
    entities.flat(),
    new Set(all.map(({ iid }) => iid).filter((iid) => !rooms.some((room) => room.iid === iid))),
  );
  let count = 0;
  const placed = rooms.map(({ name, bounds, corner }, at): SceneRoom => {
    const own = objects.slice(count, count + (entities[at]?.length ?? 0));
    count += own.length;
    return { name, bounds, origin: corner, objects: own, shift: [0, 0] };
  });
  const find = (text: string, from: SceneRoom) => {
    const home = rooms[placed.indexOf(from)] as Room;
    const room = named(rooms, text, home);
    return room ? placed[rooms.indexOf(room)] : named(all, text, home) && 'elsewhere';
  };
  return {
    file,
    name: name ?? stemOf(file),
    cell: [cell, cell],
    bounds,
    ...(!isAlone && { game: { rooms: placed, find } }),
    blocks: rooms.flatMap((room) => room.layers().flatMap((layer) => reader.blocksOf(layer, room))),
    objects,
    ignored: [],
    notes,
  };
}

function sizeOf(layer: Fields): Point {
  const [cols, rows] = [layer.whole('__cWid', 0), layer.whole('__cHei', 0)];
  checkCellCount(`The ${layer.subject}`, cols, rows, { file: layer.file });
  return [cols, rows];
}

function cornerOf(layer: Fields, { bounds }: Room): Point {
  return [bounds[0] + layer.number('__pxTotalOffsetX', 0), bounds[1] + layer.number('__pxTotalOffsetY', 0)];
}

/** Reads layers by the project's definitions. Levels share their layers and pieces, so that each is judged once. */
class LayerReader {
  private readonly layerDefinitions: ReadonlyMap<string, Fields>;
  private readonly entityDefinitions: ReadonlyMap<string, Fields>;
  private readonly tilesets: ReadonlyMap<number, TaggedTileset>;
  private readonly layers = new Map<string, Layer>();
  private readonly palettes = new Map<string, (code: number) => readonly Piece[]>();

  constructor(private readonly project: Fields) {
    const definitions = project.child('defs')?.called('the definitions');
    const byName = (key: string) => new Map(definitions?.children(key).map((item) => [item.text('identifier'), item]));
    this.layerDefinitions = byName('layers');
    this.entityDefinitions = byName('entities');
    this.tilesets = new Map(definitions?.children('tilesets').map((item) => [item.number('uid'), readTileset(item)]));
  }

  /** The project's default, unless the IntGrid layers all have another. */
  cellSize(): number {
    const fallback = this.project.whole('defaultGridSize', 1, 16);
    const all = [...this.layerDefinitions.values()];
    const intGrids = all.filter((layer) => layer.text('__type') === 'IntGrid');
    const sizes = (intGrids.length > 0 ? intGrids : all).map((layer) => layer.whole('gridSize', 1, fallback));
    return sizes.includes(fallback) ? fallback : (sizes[0] ?? fallback);
  }

  entitiesIn(room: Room): Entity[] {
    return room.layers().flatMap((fields) => {
      checkThingCount(fields.items('entityInstances').length, { file: fields.file });
      const [layer, corner, cell] = [
        this.layerOf(fields, 'objects'),
        cornerOf(fields, room),
        fields.whole('__gridSize', 1),
      ];
      return fields
        .children('entityInstances')
        .map((entity) => readEntity(entity, layer, corner, cell, this.entityDefinitions));
    });
  }

  blocksOf(fields: Fields, room: Room): TileBlock[] {
    const type = fields.text('__type');
    if (type === 'Entities') return [];
    if (!['IntGrid', 'Tiles', 'AutoLayer'].includes(type)) throw fields.fault('the type is no kind of LDtk layer.');
    const cell = fields.whole('__gridSize', 1);
    const size = sizeOf(fields);
    const [cols, rows] = [Math.ceil(room.bounds[2] / cell), Math.ceil(room.bounds[3] / cell)];
    // An offset layer may be a cell larger or smaller than its level.
    if (
      type === 'IntGrid' &&
      (Math.abs(size[0] - cols) > 1 || Math.abs(size[1] - rows) > 1) &&
      !cornerOf(fields, room).some((at, axis) => at !== room.bounds[axis])
    ) {
      throw fields.fault(
        `the size is ${size.join(' × ')}, but the level's is ${cols} × ${rows}. Save the project again.`,
      );
    }
    const tilesetUid = fields.number('__tilesetDefUid', -1);
    const pivot = tilePivotOf(this.layerDefinitions.get(fields.text('__identifier')));
    const block = (holds: Layer['holds'], forEachRun: TileBlock['forEachRun']): TileBlock => {
      const layer = this.layerOf(fields, holds);
      const key = JSON.stringify([layer.name, holds, layer.visible, cell, tilesetUid]);
      const piecesOf =
        this.palettes.get(key) ??
        remembered((code: number) => [
          holds === 'values'
            ? valuePiece(code, this.nameOfValue(layer, code), layer, cell)
            : tilePiece(code, this.tilesets.get(tilesetUid), layer, cell, pivot),
        ]);
      this.palettes.set(key, piecesOf);
      return { topLeft: cornerOf(fields, room), cell: [cell, cell], forEachRun, piecesOf };
    };
    if (type === 'Tiles') return [block('tiles', tileRunsOf(fields, 'gridTiles', cell, size))];
    const pictures = block('pictures', tileRunsOf(fields, 'autoLayerTiles', cell, size));
    return type === 'IntGrid' ? [block('values', valueRunsOf(fields, size)), pictures] : [pictures];
  }

  private layerOf(fields: Fields, holds: Layer['holds']): Layer {
    const name = fields.text('__identifier');
    const key = `${holds} ${name}`;
    const definition = this.layerDefinitions.get(name);
    const parallax = ['parallaxFactorX', 'parallaxFactorY'].some(
      (factor) => (definition?.number(factor, 0) ?? 0) !== 0,
    );
    const layer = this.layers.get(key) ?? {
      name,
      groups: [],
      class: '',
      properties: NO_PROPERTIES,
      holds,
      visible: fields.flag('visible', true),
      parallax,
    };
    this.layers.set(key, layer);
    return layer;
  }

  /** Values are listed in any order. Only files before LDtk 0.8, which give no numbers, go by position. */
  private nameOfValue(layer: Layer, value: number): string {
    const values = this.layerDefinitions.get(layer.name)?.children('intGridValues');
    return values?.find((entry, index) => entry.number('value', index + 1) === value)?.text('identifier') ?? '';
  }
}
