import { memoryReader } from '../../../src/formats/file-reader.js';
import { loadLevel } from '../../../src/formats/open/load-level.js';
import { boundsOf, outlineOf } from '../../../src/level/places.js';

const SQUARE = 'PackedVector2Array(-8, -8, 8, -8, 8, 8, -8, 8)';

/** Tile 0:0 is a block, 1:0 a small triangle in the top left corner, 2:0 a ledge, and 3:0 spikes by its data. */
export const TILES = `[gd_resource type="TileSet" format=3 uid="uid://tiles"]
[ext_resource type="Texture2D" path="res://tiles.png" id="1"]
[ext_resource type="PackedScene" path="res://coin.tscn" id="2"]
[sub_resource type="TileSetAtlasSource" id="a"]
texture = ExtResource("1")
0:0/0 = 0
0:0/0/physics_layer_0/polygon_0/points = ${SQUARE}
0:0/1 = 1
0:0/1/flip_h = true
1:0/0 = 0
1:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-8, -8, 0, -8, -8, -4)
2:0/0 = 0
2:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-8, -8, 8, -8, 8, -4, -8, -4)
2:0/0/physics_layer_0/polygon_0/one_way = true
3:0/0 = 0
3:0/0/custom_data_0 = true
[sub_resource type="TileSetScenesCollectionSource" id="b"]
scenes/1/scene = ExtResource("2")
[resource]
physics_layer_0/collision_layer = 1
custom_data_layer_0/name = "is_deadly"
sources/0 = SubResource("a")
sources/1 = SubResource("b")
`;

const sceneOf = (name, type, shape) => `[gd_scene format=3]
[sub_resource type="RectangleShape2D" id="s"]
size = Vector2(${shape})
[node name="${name}" type="${type}"]
[node name="Shape" type="CollisionShape2D" parent="."]
shape = SubResource("s")
`;

export const PROJECT = {
  'game/project.godot': '; Engine configuration file.\nconfig_version=5\n[physics]\n2d/default_gravity=900\n',
  'game/tiles.tres': TILES,
  'game/coin.tscn': sceneOf('Coin', 'Area2D', '8, 8'),
  'game/player.tscn': sceneOf('Player', 'CharacterBody2D', '12, 14'),
};

/** Cells are `[x, y, source, atlas x, atlas y, alternative]`. */
export const recordsOf = (cells) => new Uint16Array(cells.flatMap((cell) => [...cell, 0, 0, 0, 0].slice(0, 6))).buffer;
export const bytesOf = (cells) => [0, 0, ...new Uint8Array(recordsOf(cells))];
export const FLOOR = Array.from({ length: 10 }, (_, x) => [x, 4]);

export function levelText({ cells = [], resources = '', nodes = '', layer = '' } = {}) {
  return `[gd_scene load_steps=3 format=4]

[ext_resource type="TileSet" uid="uid://tiles" path="res://tiles.tres" id="1"]
[ext_resource type="PackedScene" path="res://player.tscn" id="2"]
[ext_resource type="PackedScene" path="res://coin.tscn" id="3"]
[sub_resource type="RectangleShape2D" id="box"]
size = Vector2(16, 16)
${resources}
[node name="Level" type="Node2D"]

[node name="Ground" parent="." ${layer.startsWith('type') ? layer : `type="TileMapLayer"]\ntile_map_data = PackedByteArray(${bytesOf([...FLOOR, ...cells]).join(', ')})\n${layer}`}
tile_set = ExtResource("1")

[node name="Player" parent="." instance=ExtResource("2")]
position = Vector2(8, 57)
${nodes}`;
}

/** A body or an area of one cell, with its middle at a place. */
export const node = (name, type, at, more = '', parent = '.') => `
[node name="${name}" type="${type}" parent="${parent}"]
position = Vector2(${at})
${more}
[node name="Shape" type="CollisionShape2D" parent="${parent === '.' ? name : `${parent}/${name}`}"]
shape = SubResource("box")
`;

export const readerOf = (text, files = {}) => memoryReader({ ...PROJECT, 'game/level.tscn': text, ...files });
export const load = (text, files = {}, options = {}) =>
  loadLevel('game/level.tscn', { read: readerOf(text, files), ...options });

const toPixels = ({ grid, pixels: { tile, origin } }, [x, y]) =>
  [origin[0] + (x - grid.x) * tile[0], origin[1] + (grid.y + grid.rows - y) * tile[1]].map((v) => Math.round(v) + 0);

/** In the editor's pixels. */
export const cornersOf = (level, thing) => outlineOf(thing).map((point) => toPixels(level, point));
export const boxesOf = (level, kind) =>
  level.things.filter((thing) => thing.kind === kind).map((thing) => boundsOf({ polygon: cornersOf(level, thing) }));
