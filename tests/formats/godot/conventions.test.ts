import { describe, expect, test } from 'vitest';
import { openScene } from '../../../src/formats/godot/open-scene.js';
import { findPlayer } from '../../../src/formats/godot/player.js';
import { playerLines } from '../../../src/formats/godot/player-figures.js';
import { boxesOf, levelText, load, node, PROJECT, readerOf, TILES } from './scenes.js';

const SCRIPT = 'script = ExtResource("9")';
const COIN = '[node name="C" parent="." instance=ExtResource("3")]\n';
const holder = (name, more = '') => `[node name="${name}" type="Node2D" parent="."]\n${more}`;
const area = (name, more = '', parent = '.') => node(name, 'Area2D', '100, 56', more, parent);
function open(nodes, script = '', more = '') {
  const resources = `[ext_resource type="Script" path="res://a.gd" id="9"]
[ext_resource type="PackedScene" path="res://b.tscn" id="8"]
[sub_resource type="WorldBoundaryShape2D" id="line"]\n${more}`;
  return load(levelText({ nodes: COIN + nodes, resources }), { 'game/a.gd': script });
}
const kindsOf = ({ level }) => level.things.flatMap(({ name, kind }) => (name && name !== 'C' ? kind : []));

describe('the role of an area', () => {
  test.each([
    ['a kill zone that holds a screen', area('Killzone', 'screen = ExtResource("8")'), '', ['hazard']],
    ['a gem that holds a pop-up', area('Gem', 'popup = ExtResource("8")'), '', ['collectible']],
    ['a way to the game-over screen', area('A', SCRIPT), 'change_scene_to_file("res://game_over.tscn")', ['hazard']],
    ['a call in a comment', area('A', SCRIPT), '# change_scene("res://b.tscn")', []],
    ['water that kills', area('Water', SCRIPT), '\tbody.Die();', ['hazard']],
    ['a creature that does damage', area('Worm', SCRIPT), '\tbody.get_damage(5)', ['hazard']],
    ['a boss door', area('BossDoor'), '', ['goal']],
    ['a key door', area('KeyDoor'), '', ['goal']],
    ['where enemies turn', area('EnemyTurnArea'), '', []],
    ['a fall detector', area('FallDetector'), '', ['hazard']],
    ['the detector of spikes', holder('Spikes') + area('PlayerDetector', '', 'Spikes'), '', ['hazard']],
    ['the hurtbox of a gem', holder('Gem') + area('Hurtbox', '', 'Gem'), '', ['collectible']],
    ['a portal', area('Portal2D'), '', ['goal']],
    ['a portal within the scene', area('Portal', SCRIPT), 'body.position = to', []],
    ['all below a line', area('Respawn').replace('"box"', '"line"'), '', ['hazard']],
  ])('%s', (_, nodes, script, kinds) => expect(kindsOf(open(nodes, script))).toEqual(kinds));

  test('comes from the function that its signal calls', () => {
    const nodes = `${holder('Logic', SCRIPT)}${area('Area2D')}${area('Area2D2')}${area('Area2D3')}
[connection signal="body_entered" from="Area2D" to="Logic" method="_a"]
[connection signal="body_entered" from="Area2D2" to="Logic" method="_b"]`;
    const script = 'func _a(b):\n\tget_tree().reload_current_scene()\n\nfunc _b(b):\n\tget_tree().change_scene(next)';
    const opened = open(nodes, script);
    expect(kindsOf(opened)).toEqual(['hazard', 'goal']);
    expect(opened.readings.flatMap(({ rule }) => rule?.class ?? [])).not.toContain('Area2D');
  });
});

test('an endless floor lies under what is beyond the tiles', () => {
  const nodes = node('Floor', 'StaticBody2D', '0, 64').replace('"box"', '"line"') + node('Exit', 'Area2D', '600, 56');
  expect(Math.max(...boxesOf(open(nodes).level, 'solid').map(([x, , width]) => x + width))).toBeGreaterThan(608);
});

test('a polygon on a physics layer that the tile set lacks is nothing', () => {
  const files = { 'game/tiles.tres': TILES.replace('physics_layer_0/collision_layer = 1', '') };
  expect(boxesOf(load(levelText(), files, { lenient: true }).level, 'solid')).toEqual([]);
});

describe('what a script moves', () => {
  const animation = (path, values) => `[sub_resource type="Animation" id="go"]
loop_mode = 2
tracks/0/type = "value"
tracks/0/path = NodePath("${path}")
tracks/0/keys = { "times": PackedFloat32Array(0, 1), "values": [${values}] }
[sub_resource type="AnimationLibrary" id="all"]
_data = { "go": SubResource("go") }`;
  const SLIDE = animation('Slab:position', 'Vector2(40, 8), Vector2(72, 8)');
  const RIG = `${holder('Rig', SCRIPT)}${node('Slab', 'AnimatableBody2D', '40, 8', '', 'Rig')}
[node name="Play" type="AnimationPlayer" parent="Rig"]\nlibraries = { "": SubResource("all") }`;
  const speedOf = ({ level }) => level.things.find(({ name }) => name === 'Slab').path?.speed;
  const READY = 'func _ready():\n\t$Play.play("go")';

  test('an animation that _ready starts runs', () => expect(speedOf(open(RIG, READY, SLIDE))).toBe(2));

  test.each([
    ['var speed = 0.8\n\tprogress += speed', 3],
    ['var speed = 32\n\tprogress += speed * delta', 2],
    ['var speed = 2\n\tprogress_ratio += speed * delta', 8],
  ])('a path is run by %j', (script, speed) => {
    const curve =
      '[sub_resource type="Curve2D" id="c"]\n_data = { "points": PackedVector2Array(0,0,0,0,0,0,0,0,0,0,64,0) }';
    const nodes = `[node name="P" type="Path2D" parent="."]\ncurve = SubResource("c")
[node name="On" type="PathFollow2D" parent="P"]\n${SCRIPT}${node('Slab', 'AnimatableBody2D', '0, 0', '', 'P/On')}`;
    expect(speedOf(open(nodes, script, curve))).toBeCloseTo(speed);
  });
});

describe("the player's figures", () => {
  function figuresOf(script, { stored = '', file = 'p.gd', inState = false } = {}) {
    const head = `[ext_resource type="Script" path="res://${file}" id="9"]\n[sub`;
    const bare = PROJECT['game/player.tscn'].replace('[sub', head);
    const player = inState
      ? `${bare}[node name="Move" type="Node" parent="."]\n${SCRIPT}`
      : bare.replace('Body2D"]', `Body2D"]\n${SCRIPT}\n${stored}`);
    const read = readerOf('', { 'game/player.tscn': player, [`game/${file}`]: script });
    const lines = playerLines(findPlayer(openScene(levelText(), 'game/level.tscn', read)));
    return Object.fromEntries(lines.map(({ key, value }) => [key, value]));
  }

  test.each([
    ['export (int) var speed = 120;', { 'run.speed': 120 }],
    ['const WALK_SPEED = 100\nconst RUN_SPEED = 180', { 'run.speed': 180 }],
    ['var speed = 100\nvar sprint_multiplier = 1.5', { 'run.speed': 150 }],
    ['var speed = 6000\n\tvelocity.x = direction * speed * delta', { 'run.speed': 100 }],
    ['\tvelocity.x = direction * 140', { 'run.speed': 140 }],
    ['\tif Input.is_action_just_pressed("up"):\n\t\tvelocity.y = -210', { 'jump.speed': 210 }],
    ['const JUMP_HEIGHT = 400\n\tmotion.y = -JUMP_HEIGHT', { 'jump.speed': 400 }],
    ['const JUMP_HEIGHT = 40\n\tmotion.y = -sqrt(2 * 900 * JUMP_HEIGHT)', { 'jump.height': 40 }],
    [
      'var gravity = 700\n\tvelocity.y = move_toward(velocity.y, 300, gravity * delta)\n\tvelocity.y += 1',
      { gravity: 700 },
    ],
    ['\tvelocity.y += 20', { gravity: 1200 }],
    ['const GRAVITY = 20\n\tmotion.y = min(motion.y + GRAVITY, 500)', { gravity: 1200 }],
    ['\tvelocity += get_gravity() * 2 * delta', { gravity: 1800 }],
    ['var gravity = ProjectSettings.get_setting("physics/2d/default_gravity") * 1.5', { gravity: 1350 }],
  ])('from %j', (script, figures) => expect(figuresOf(script)).toMatchObject(figures));

  test('a formula that waits for the node uses what the scene stores', () => {
    const script = `@export var rise = 10\n@export var time: float
@onready var jump_velocity = ((2.0 * rise) / time) * -1.0\n@onready var jumping_gravity = 2 * rise / pow(time, 2)`;
    expect(figuresOf(script, { stored: 'rise = 50.0\ntime = 0.5' })).toMatchObject({ 'jump.speed': 200, gravity: 400 });
  });

  test('from a state', () => {
    const script = 'var max_speed_default = Vector2(200, 700)\nvar jump_impulse = 300';
    const figures = { 'run.speed': 200, 'fall.maxSpeed': 700, 'jump.speed': 300 };
    expect(figuresOf(script, { inState: true })).toMatchObject(figures);
  });

  test('from C#', () => {
    const script = `\t[Export] private float _speed = 250.0F;\n\t// float _speed = 1f;
\tpublic float JumpVelocity { get; set; } = -380f;\n\t\tvelocity += GetGravity() * (float)delta * 2;`;
    expect(figuresOf(script, { file: 'P.cs' })).toMatchObject({ 'run.speed': 250, 'jump.speed': 380, gravity: 1800 });
  });
});
