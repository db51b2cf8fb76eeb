import { describe, expect, test } from 'vitest';
import { readArt } from '../../../src/formats/art/read-art.js';
import { isLevelFile } from '../../../src/formats/godot/level-scenes.js';
import { openScene } from '../../../src/formats/godot/open-scene.js';
import { findPlayer } from '../../../src/formats/godot/player.js';
import { playerLines } from '../../../src/formats/godot/player-figures.js';
import { openDropped } from '../../../src/viewer/open/dropped.js';
import { boxesOf, bytesOf, cornersOf, FLOOR, levelText, load, node, PROJECT, readerOf, recordsOf } from './scenes.js';

const GROUND = [0, 64, 160, 16];
const triangleOf = ({ level }) =>
  cornersOf(
    level,
    level.things.find(({ polygon }) => polygon),
  ).toSorted();
/** The corners of the triangle in the cell at 2, 2, by the bits for flipping across, flipping down and transposing. */
const FLIPPED = [
  [
    0,
    [
      [32, 32],
      [32, 36],
      [40, 32],
    ],
  ],
  [
    1,
    [
      [40, 32],
      [48, 32],
      [48, 36],
    ],
  ],
  [
    2,
    [
      [32, 44],
      [32, 48],
      [40, 48],
    ],
  ],
  [
    4,
    [
      [32, 32],
      [32, 40],
      [36, 32],
    ],
  ],
  [
    5,
    [
      [44, 32],
      [48, 32],
      [48, 40],
    ],
  ],
  [
    7,
    [
      [44, 48],
      [48, 40],
      [48, 48],
    ],
  ],
];

describe('tiles', () => {
  test('the three encodings of Godot 4 give one level', () => {
    const cells = [...FLOOR, [-2, -1], [3, 2, 0, 2], [5, 3, 0, 3], [6, 3, 0, 0, 0, 1], [7, 3, 0, 9, 9]];
    const [decimal, base64, integers] = [
      `type="TileMapLayer"]\ntile_map_data = PackedByteArray(${bytesOf(cells)})`,
      `type="TileMapLayer"]\ntile_map_data = PackedByteArray("${Buffer.from(bytesOf(cells)).toString('base64')}")`,
      `type="TileMap"]\nformat = 2\nlayer_1/tile_data = PackedInt32Array(${new Int32Array(recordsOf(cells))})`,
    ].map((layer) => load(levelText({ layer })).level);
    expect(boxesOf(decimal, 'solid')).toEqual([[-32, -16, 16, 16], GROUND]);
    expect(boxesOf(decimal, 'oneWay')).toEqual([[48, 32, 16, 4]]);
    expect(boxesOf(decimal, 'hazard')).toEqual([[80, 48, 16, 16]]);
    expect([base64, integers]).toEqual([decimal, decimal]);
  });

  test.each(FLIPPED)('Godot 4 turns a polygon by the bits %i', (bits, corners) => {
    expect(triangleOf(load(levelText({ cells: [[2, 2, 0, 1, 0, bits << 12]] })))).toEqual(corners);
  });

  test.each(FLIPPED)('Godot 3 turns a subtile by the bits %i', (bits, corners) => {
    const text = `[gd_scene format=2]
[sub_resource type="ConvexPolygonShape2D" id=1]
points = PoolVector2Array( -1, 0, 7, 0, -1, 4 )
[sub_resource type="TileSet" id=2]
3/region = Rect2( 0, 0, 64, 16 )
3/tile_mode = 2
3/autotile/tile_size = Vector2( 16, 16 )
3/shapes = [ { "autotile_coord": Vector2( 1, 0 ), "shape": SubResource( 1 ), "shape_transform": Transform2D( 1, 0, 0, 1, 1, 0 ) } ]
[node name="Map" type="TileMap"]
tile_set = SubResource( 2 )
cell_size = Vector2( 16, 16 )
format = 1
tile_data = PoolIntArray( ${2 * 65536 + 2}, ${(bits << 29) | 3}, 1, 0, 3, 0 )`;
    expect(triangleOf(load(text, {}, { lenient: true }))).toEqual(corners);
  });

  test('a scene tile is instanced at the middle of its cell', () => {
    expect(boxesOf(load(levelText({ cells: [[4, 2, 1, 0, 0, 1]] })).level, 'collectible')).toEqual([[68, 36, 8, 8]]);
  });

  test('a layer may be scaled, mirrored or switched off', () => {
    const solids = (layer) => boxesOf(load(levelText({ layer }), {}, { lenient: true }).level, 'solid');
    expect(solids('scale = Vector2(2, 2)\nposition = Vector2(3, 0)')).toEqual([[3, 128, 320, 32]]);
    expect(solids('scale = Vector2(-1, 1)')).toContainEqual([-160, 64, 16, 16]);
    expect(solids('collision_enabled = false')).toEqual([]);
    expect(solids('enabled = false')).toEqual([]);
    expect(solids('visible = false')).toEqual([GROUND]);
  });
});

describe('nodes', () => {
  const solids = (nodes, resources = '') => boxesOf(load(levelText({ nodes, resources })).level, 'solid').slice(1);

  test('transforms nest, and a plain node breaks the chain', () => {
    const turned =
      '[node name="A" type="Node2D" parent="."]\nposition = Vector2(100, 0)\nrotation = 1.5707964\nscale = Vector2(2, 1)';
    expect(solids(turned + node('B', 'StaticBody2D', '10, 0', '', 'A'))).toEqual([[92, 4, 16, 32]]);
    const broken = `${turned}\n[node name="N" type="Node" parent="A"]`;
    expect(solids(broken + node('B', 'StaticBody2D', '40, 8', '', 'A/N'))).toEqual([[32, 0, 16, 16]]);
  });

  test.each([
    ['CircleShape2D', '', [70, 10, 20, 20]],
    ['CapsuleShape2D', 'radius = 4.0', [76, 5, 8, 30]],
    ['RectangleShape2D', 'extents = Vector2(4, 2)', [76, 18, 8, 4]],
    ['SegmentShape2D', 'b = Vector2(30, 0)', [80, 20, 30, 2]],
    ['WorldBoundaryShape2D', 'distance = -80.0', [-64, 100, 288, 16]],
  ])('a %s', (type, values, box) => {
    const body = node('B', 'StaticBody2D', '80, 20').replace('"box"', '"own"');
    expect(solids(body, `[sub_resource type="${type}" id="own"]\n${values}`)).toEqual([box]);
  });

  test("only what the player's mask finds is solid", () => {
    const wall = node('Wall', 'StaticBody2D', '40, 8', 'collision_layer = 4');
    expect(solids(wall)).toEqual([]);
    expect(solids(`collision_mask = 5\n${wall}`)).toHaveLength(1);
    expect(solids(`${node('Wall', 'StaticBody2D', '40, 8')}disabled = true`)).toEqual([]);
  });

  test('an inherited scene overrides, with ids of its own', () => {
    const text = `[gd_scene format=3]
[ext_resource type="PackedScene" path="base.tscn" id="1"]
[sub_resource type="CircleShape2D" id="box"]
[node name="Two" instance=ExtResource("1")]
[node name="Shape" parent="Exit" index="0"]
shape = SubResource("box")
[node name="Gone" parent="Nowhere"]
visible = false`;
    const { level } = load(text, { 'game/base.tscn': levelText({ nodes: node('Exit', 'Area2D', '100, 50') }) });
    expect(boxesOf(level, 'goal')).toEqual([[90, 40, 20, 20]]);
  });

  test('a file that was moved is found by its uid', () => {
    expect(load(levelText().replace('res://tiles', 'res://old/tiles')).level).toEqual(load(levelText()).level);
  });

  test('roles come from names, groups and scripts, and a legend can match them', () => {
    const text = levelText({
      resources: '[ext_resource type="Script" path="res://thing.gd" id="9"]',
      nodes: [
        '[node name="X" parent="." instance=ExtResource("3")]',
        node('A', 'Area2D', '40, 8').replace('parent="."', 'parent="." groups=["spikes"]'),
        node('B', 'Area2D', '60, 8', 'script = ExtResource("9")'),
        node('C', 'Area2D', '80, 8', 'metadata/saves = true'),
        node('SpikeBlock', 'StaticBody2D', '100, 8'),
      ].join('\n'),
    });
    const legend = JSON.stringify({
      guess: true,
      rules: [
        { property: 'saves', role: 'checkpoint' },
        { class: 'coin', role: 'key' },
      ],
    });
    const files = { 'game/thing.gd': 'func _on():\n\tget_tree().change_scene_to_file(next)', 'legend.json': legend };
    const kinds = (options) =>
      load(text, files, options).level.things.flatMap(({ name, kind }) => (name ? `${name} ${kind}` : []));
    const usual = ['A hazard', 'B goal', 'SpikeBlock solid', 'SpikeBlock hazard'];
    expect(kinds({})).toEqual(['X collectible', ...usual]);
    expect(kinds({ legend: 'legend.json' }).toSorted()).toEqual(['X key', 'C checkpoint', ...usual].toSorted());
  });

  test("an enemy harms by its area, a crate is pushed, and a locked door's area is no goal", () => {
    const nodes = [
      '[node name="Slime" type="Node2D" parent="."]',
      node('Killzone', 'Area2D', '100, 56', '', 'Slime'),
      node('PlayerDetector', 'Area2D', '100, 56', '', 'Slime'),
      node('Crate', 'RigidBody2D', '40, 56'),
      node('LockedDoor', 'StaticBody2D', '140, 56'),
      node('Area2D', 'Area2D', '-4, 0', '', 'LockedDoor'),
    ].join('');
    expect(load(levelText({ nodes })).level.things.slice(1)).toMatchObject([
      { kind: 'hazard', creature: true },
      { kind: 'solid', pushable: true },
      { kind: 'door' },
    ]);
  });

  test('scenes that are dropped together open as their level', async () => {
    const all = Object.entries({
      ...PROJECT,
      'game/level.tscn': levelText({ nodes: '[node name="C" parent="." instance=ExtResource("3")]' }),
    });
    const files = new Map(all.map(([path, text]) => [path.slice('game/'.length), new TextEncoder().encode(text)]));
    const { value } = await openDropped({ files }).next();
    expect(boxesOf(value.opened.level, 'solid')).toEqual([GROUND]);
  });

  test('a part of a level is no level', () => {
    const read = readerOf(levelText());
    expect(['level', 'coin', 'player'].map((name) => isLevelFile(`game/${name}.tscn`, read))).toEqual([
      true,
      false,
      false,
    ]);
  });
});

describe('motion', () => {
  const animation = (path, times, values, mode) => `[sub_resource type="Animation" id="move"]
length = 4.0
loop_mode = ${mode}
tracks/0/type = "value"
tracks/0/path = NodePath("${path}")
tracks/0/keys = { "times": PackedFloat32Array(${times}), "values": [${values}] }
[sub_resource type="AnimationLibrary" id="library"]
_data = { &"move": SubResource("move") }
[sub_resource type="Curve2D" id="curve"]
_data = { "points": PackedVector2Array(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 32, 0, 0, 0, 0, 0, 32, 32) }`;
  const PLAYER =
    '[node name="Play" type="AnimationPlayer" parent="."]\nautoplay = "move"\nlibraries = { &"": SubResource("library") }';
  const PATH =
    '[node name="Path" type="Path2D" parent="."]\ncurve = SubResource("curve")\n[node name="On" type="PathFollow2D" parent="Path"]\nrotates = false\n';
  function moverOf(resources, nodes) {
    const { path, spin } = load(levelText({ resources, nodes: nodes + PLAYER })).level.things.find(
      ({ name }) => name === 'Lift',
    );
    const [x, y] = path?.points[0] ?? [];
    return { ...path, points: path?.points.map((point) => [point[0] - x, point[1] - y]), spin };
  }
  const LIFT = node('Lift', 'AnimatableBody2D', '0, 0');

  test('a loop there and back is a shuttle', () => {
    const resources = animation('Lift:position', '0, 2', 'Vector2(40, 8), Vector2(104, 8)', 1);
    expect(moverOf(resources, LIFT)).toEqual({
      points: [
        [0, 0],
        [4, 0],
      ],
      speed: 2,
    });
  });

  test.each([
    ['as its child', PATH + node('Lift', 'AnimatableBody2D', '0, 0', '', 'Path/On')],
    [
      'by a remote transform',
      `${PATH}[node name="R" type="RemoteTransform2D" parent="Path/On"]\nremote_path = NodePath("../../../Lift")${LIFT}`,
    ],
  ])('a platform rides a path %s', (_, nodes) => {
    const resources = animation('Path/On:progress_ratio', '0, 4', '0.0, 1.0', 2);
    expect(moverOf(resources, nodes)).toEqual({
      points: [
        [0, 0],
        [2, 0],
        [2, -2],
      ],
      speed: 1,
    });
  });

  test('waits are shared between the ends, and a ring is a loop', () => {
    const [a, b, c] = ['Vector2(40, 8)', 'Vector2(104, 8)', 'Vector2(104, 56)'];
    expect(moverOf(animation('Lift:position', '0, 1, 2, 3', [a, a, b, b], 1), LIFT)).toMatchObject({
      speed: 4,
      pause: 1,
    });
    expect(moverOf(animation('Lift:position', '0, 1, 2', [a, b, c], 1), LIFT)).toMatchObject({ speed: 3, loop: true });
  });

  test('a steady turn is a spin', () => {
    expect(moverOf(animation('Lift:rotation', '0, 4', '0.0, 6.2831853', 1), LIFT).spin).toBeCloseTo(-90, 3);
  });
});

test("the player's figures come from its script, its scene and the project", () => {
  const files = {
    'game/player.tscn': PROJECT['game/player.tscn']
      .replace('[sub', '[ext_resource type="Script" path="res://player.gd" id="1"]\n[sub')
      .replace('Body2D"]', 'Body2D"]\nscript = ExtResource("1")\nmax_speed = 130.0'),
    'game/player.gd': `extends CharacterBody2D
const TILE = 16
const JUMP_VELOCITY = -20 * TILE # up
@export_range(0, 500) var max_speed: float = 90.0
var acceleration := 10
var coyote_time = get_it()
func _physics_process(delta):
\tvelocity.x += acceleration`,
  };
  const scene = openScene(levelText(), 'game/level.tscn', readerOf('', files));
  const figures = Object.fromEntries(playerLines(findPlayer(scene)).map(({ key, value }) => [key, value]));
  expect(figures).toMatchObject({
    gravity: 900,
    'body.width': 12,
    'body.height': 14,
    'run.speed': 130,
    'run.acceleration': 600,
    'jump.speed': 320,
    'jump.coyoteTime': undefined,
  });
});

test('the art is cut from the atlas, and flipped as the tile is', () => {
  const png = Buffer.from('89504e470d0a1a0a0000000d49484452000000400000001008060000000000', 'hex');
  const text = levelText({ cells: [[2, 2, 0, 1, 0, 1 << 12]] });
  const { art } = readArt({ file: 'game/level.tscn' }, readerOf(text, { 'game/tiles.png': png }));
  expect(art.placed).toHaveLength(3 * 11);
  expect(art.placed.slice(1, 3)).toEqual([32, 32]);
  expect(art.stamps[art.placed[0]]).toMatchObject({ source: [16, 0, 16, 16], transform: [-16, 0, 0, 16, 16, 0] });
});
