import type { Box, Point } from '../../level/level.js';
import { stemOf } from '../paths.js';
import { remembered } from '../scene/scene.js';
import type { CellLayer, TileId } from './cells.js';
import { Item, itemsOf } from './item.js';
import type { Value } from './parse.js';
import type { Project } from './project.js';
import { type Collider, colliderOf, contoursOfShape } from './shapes.js';
import { compose, flipping, IDENTITY, type Transform, translation } from './transform.js';

/** What a tile set says of a tile. Places are in pixels from the cell's top left. */
export interface Tile {
  readonly name: string;
  /** The name of its atlas or texture. */
  readonly sheet: string;
  readonly data: ReadonlyMap<string, Value>;
  /** By physics layer. `belt` is the speed at which it carries, to the right. */
  readonly bodies: readonly { layer: number; mask: number; belt: number; colliders: readonly Collider[] }[];
  /** `place` takes the region's own pixels to the cell's. A region with no size is the whole texture. */
  readonly picture?: { readonly texture: Value | undefined; readonly region: Box; readonly place: Transform };
  readonly scene?: { readonly instance: Value | undefined; readonly place: Transform };
}

/** An item's properties by the first group of a pattern, without what the pattern matches. */
function grouped(item: Item, pattern: RegExp): Map<string, Item> {
  const groups = new Map<string, Item>();
  for (const [key, value] of item.values) {
    const [lead, name] = pattern.exec(key) ?? [];
    if (lead === undefined || name === undefined) continue;
    const group = groups.get(name) ?? new Item(item.type, new Map(), item.place);
    groups.set(name, group);
    group.values.set(key.slice(lead.length), value);
  }
  return groups;
}

export class TileSets {
  private readonly tilesOfSet = remembered((set: Item) => grouped(set, /^(\d+)\//));
  private readonly tilesOfAtlas = remembered((atlas: Item) => grouped(atlas, /^(\d+:\d+\/\d+)(?:\/|$)/));
  private readonly physicsLayers = remembered((set: Item) => set.indices('physics_layer_'));
  private readonly dataLayers = remembered((set: Item) => set.indices('custom_data_layer_'));

  /** Each of a layer's tiles. One that its tile set lacks is undefined, and never collides. */
  readonly of = remembered((layer: CellLayer): (Tile | undefined)[] =>
    layer.tiles.map((id) => {
      if (!layer.tileSet) return undefined;
      return layer.isGodot3 ? this.godot3Tile(layer, layer.tileSet, id) : this.godot4Tile(layer, layer.tileSet, id);
    }),
  );

  constructor(private readonly project: Project) {}

  private sheetOf(item: Item): string {
    return item.text('resource_name') || stemOf(this.project.pathOf(item.values.get('texture')) ?? '');
  }

  private godot4Tile({ size }: CellLayer, set: Item, { source, atlas, alternative, flips }: TileId): Tile | undefined {
    const sheet = this.project.resource(set.values.get(`sources/${source}`), 'tile source');
    const centre = translation([size[0] / 2, size[1] / 2]);
    if (sheet?.type === 'TileSetScenesCollectionSource') {
      const instance = sheet.values.get(`scenes/${alternative}/scene`);
      const scene = { instance, place: compose(centre, flipping(flips)) };
      return instance ? { name: '', sheet: this.sheetOf(sheet), data: new Map(), bodies: [], scene } : undefined;
    }
    const at = atlas.join(':');
    const tile = sheet && this.tilesOfAtlas(sheet).get(`${at}/${alternative}`);
    if (!sheet || !tile) return undefined;

    // Polygons on a physics layer that the set lacks are dropped.
    const last = this.physicsLayers(set).at(-1) ?? -1;
    const listed = [...grouped(tile, /^physics_layer_(\d+)\//)].filter(([index]) => Number(index) <= last);
    const bodies = listed.map(([index, body]) => ({
      layer: set.number(`physics_layer_${index}/collision_layer`, 1),
      mask: 0,
      belt: body.point('linear_velocity')[0],
      colliders: [...grouped(body, /^polygon_(\d+)\//).values()].flatMap((polygon) => {
        const points = polygon.points('points');
        const { contours } = colliderOf([{ points, closed: true }], compose(centre, flipping(flips)), false);
        // The cell's bits move the points, and leave a one-way's direction as it is.
        return points.length > 2 ? { contours, oneWay: polygon.flag('one_way') } : [];
      }),
    }));
    const data = this.dataLayers(set).flatMap((index) => {
      const value = tile.values.get(`custom_data_${index}`);
      return value === undefined ? [] : [[set.text(`custom_data_layer_${index}/name`), value] as const];
    });

    const [unit, gap] = [sheet.point('texture_region_size', [16, 16]), sheet.point('separation')];
    const [margins, span] = [sheet.point('margins'), sheet.point(`${at}/size_in_atlas`, [1, 1])];
    const corner = (axis: 0 | 1) => margins[axis] + atlas[axis] * (unit[axis] + gap[axis]);
    const side = (axis: 0 | 1) => span[axis] * (unit[axis] + gap[axis]) - gap[axis];
    const own = Number(tile.flag('flip_h')) + 2 * Number(tile.flag('flip_v')) + 4 * Number(tile.flag('transpose'));
    const [x, y] = tile.point('texture_origin');
    const place = compose(
      centre,
      translation([-x, -y]),
      flipping(own ^ flips),
      translation([-side(0) / 2, -side(1) / 2]),
    );
    const region: Box = [corner(0), corner(1), side(0), side(1)];
    const picture = { texture: sheet.values.get('texture'), region, place };
    return { name: '', sheet: this.sheetOf(sheet), data: new Map(data), bodies, picture };
  }

  private godot3Tile({ node, size: cell }: CellLayer, set: Item, { source, atlas, flips }: TileId): Tile | undefined {
    const tile = this.tilesOfSet(set).get(String(source));
    if (!tile) return undefined;
    const isSingle = tile.number('tile_mode', tile.flag('is_autotile') ? 1 : 0) === 0;
    const whole = tile.numbers<Box>('region', [0, 0, 0, 0]);
    const unit: Point = isSingle ? [whole[2], whole[3]] : tile.point('autotile/tile_size', [64, 64]);
    const corner = (axis: 0 | 1) =>
      whole[axis] + (isSingle ? 0 : atlas[axis] * (unit[axis] + tile.number('autotile/spacing', 0)));
    const size = unit[0] > 0 ? unit : cell;
    const [width, height] = flips & 4 ? [size[1], size[0]] : size;
    const shift = (x: number, y: number) => translation([x + (flips & 1 ? width : 0), y + (flips & 2 ? height : 0)]);
    const origin = node.flag('compatibility_mode') ? node.number('cell_tile_origin', 0) : 0;
    const [x, y] = node.flag('centered_textures')
      ? [(cell[0] - width) / 2, (cell[1] - height) / 2]
      : [origin === 1 ? cell[0] / 2 : 0, (origin * cell[1]) / 2];
    const place = compose(shift(x, y), flipping(flips));

    const listed = itemsOf(tile.values.get('shapes')).map((entry) =>
      entry instanceof Map ? tile.part(entry) : tile.part(new Map([['shape', entry]])),
    );
    const colliders = (listed.length > 0 ? listed : [tile]).flatMap((entry) => {
      if (!isSingle && entry.point('autotile_coord').join() !== atlas.join()) return [];
      const shape = this.project.resource(entry.values.get('shape'), 'shape');
      const transform = compose(place, entry.numbers('shape_transform', IDENTITY));
      const oneWay = entry.flag('one_way', entry.flag('shape_one_way'));
      return shape ? colliderOf(contoursOfShape(shape, true), transform, oneWay) : [];
    });
    const owner = (node.flag('collision_use_parent') && node.parent) || node;
    return {
      name: tile.text('name'),
      sheet: this.sheetOf(tile),
      data: new Map(),
      bodies: [
        { layer: owner.number('collision_layer', 1), mask: owner.number('collision_mask', 1), belt: 0, colliders },
      ],
      picture: {
        texture: tile.values.get('texture'),
        region: [corner(0), corner(1), ...unit],
        place: compose(place, translation(tile.point('tex_offset'))),
      },
    };
  }
}
