import { describe, expect, test } from 'vitest';
import { CheckContext } from '../../../src/analysis/check-context.js';
import { reachAny } from '../../../src/analysis/check-route.js';
import { check, PROFILES, playInputs } from '../../../src/index.js';
import { levelText, load, node } from './scenes.js';

const SCRIPT = 'script = ExtResource("9")';
const animation = (path, values) => `[sub_resource type="Animation" id="go"]
loop_mode = 1
tracks/0/type = "value"
tracks/0/path = NodePath("${path}")
tracks/0/keys = { "times": PackedFloat32Array(0, 0.5), "values": [${values}] }
[sub_resource type="AnimationLibrary" id="all"]
_data = { "go": SubResource("go") }`;

/** The floor ends at x = 160, and its top is at y = 64. The rig has the script, unless the slab is given it. */
function open({ script = '', at = '40, 8', slab = '', resources = '', play, nodes = '', cells, type, rules } = {}) {
  const rig = `[node name="Rig" type="Node2D" parent="."]\n${slab.includes(SCRIPT) ? '' : SCRIPT}
${node('Slab', type ?? 'AnimatableBody2D', at, slab, 'Rig')}${nodes}
${play === undefined ? '' : `[node name="Play" type="AnimationPlayer" parent="Rig"]\nlibraries = { "": SubResource("all") }\n${play}`}`;
  const text = levelText({
    cells,
    nodes: rig,
    resources: `[ext_resource type="Script" path="res://a.gd" id="9"]\n${resources}`,
  });
  return load(
    text,
    { 'game/a.gd': script, 'legend.json': JSON.stringify({ guess: true, rules }) },
    rules && { legend: 'legend.json' },
  );
}
const slabOf = (scene) => open(scene).level.things.find(({ name }) => name === 'Slab');
const ready = (...lines) => `func _ready():\n${lines.map((line) => `\t${line}\n`).join('')}`;
const TWEEN = 'var t = create_tween().set_loops()';
const [THERE, BACK] = ['72', '40'].map((x) => `t.tween_property($Slab, "position", Vector2(${x}, 8), 2)`);
const BLINK = { resources: animation('Slab/Shape:disabled', 'false, true'), play: 'autoplay = "go"' };

describe('a tween that the script states', () => {
  test.each([
    ['by places', { script: ready(TWEEN, THERE, BACK) }, { speed: 1 }],
    [
      'by what the scene exports, from another function',
      {
        slab: `${SCRIPT}\noffset = Vector2(32, 0)`,
        script: `@export var offset = Vector2(0, -320)\n@export var time := 2.0\n@onready var home = position
func _ready():\n\tgo()\n\nfunc go():
\tvar tween = get_tree().create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
\ttween.set_loops().set_parallel(false)
\ttween.tween_property(\n\t\tself, "position", home + offset, time / 2\n\t)
\ttween.tween_property(self, "position", home, time / 2)`,
      },
      { speed: 2 },
    ],
    [
      'by steps along an axis, with waits',
      {
        script: ready(
          TWEEN,
          't.tween_property($Slab, "position:x", 32, 1).as_relative()',
          't.tween_interval(0.5)',
          't.tween_property($Slab, "position:x", -32, 1).as_relative()',
          't.tween_interval(0.5)',
        ),
      },
      { speed: 2, pause: 0.5 },
    ],
    ['eased', { script: ready(`${TWEEN}.set_trans(Tween.TRANS_QUAD)`, THERE, BACK) }, { speed: 1, ease: 'quad' }],
  ])('%s is its path', (_, scene, timing) => {
    const { box, path, scripted } = slabOf(scene);
    expect([scripted, path.points.map(([x, y]) => [x - box[0], y - box[1]])]).toEqual([
      undefined,
      [
        [0, 0],
        [2, 0],
      ],
    ]);
    expect(path).toMatchObject(timing);
  });
});

describe('what cannot be read is marked', () => {
  test.each([
    ['a tween that may not start', ready('if on:', `\t${TWEEN}`, `\t${THERE}`, `\t${BACK}`), 'place'],
    ['a tween that ends', ready('var t = create_tween().set_loops(3)', THERE, BACK), 'place'],
    ['a tween that does not come home', ready(TWEEN, THERE), 'place'],
    ['a tween that is paused elsewhere', `${ready(TWEEN, THERE, BACK)}func stop():\n\tt.pause()`, 'place'],
    ['a time by chance', `var s = 2\n${ready('s = randf()', TWEEN, THERE.replace(' 2)', ' s)'), BACK)}`, 'place'],
    ['a tween of Godot 3', ready('$Tween.interpolate_property($Slab, "position", a, b, 2)'), 'place'],
    ['a step in each frame', '\t$Slab.position.y += 1', 'place'],
    ['a node by another name', '@onready var lift: Node2D = get_node("Slab")\n\tlift.rotate(0.1)', 'place'],
    ['each child', '\tfor each in get_children():\n\t\teach.global_position = to', 'place'],
    ['its holder', '\tposition = to', 'place'],
    ['C#', '\t_lift = GetNode<Node2D>("Slab");\n\t_lift.GlobalPosition += step;', 'place'],
    ['names that lead in a circle', `${'\ta = b\n\tb = a\n\n'.repeat(2000)}\tb = $Slab\n\ta.rotate(1)`, 'place'],
    ['a shape that is switched', '\t$Slab/Shape.set_deferred("disabled", true)', 'presence'],
    ['a body that is freed', '\t$Slab.queue_free()', 'presence'],
    ['not for a picture', '\t$Sprite.position.y -= 5\n\tbody.position = position\n\tcoin.queue_free()', undefined],
    ['not for a look at it', '\tvar position = 3\n\tif $Slab.position.y == 3:\n\t\ty = $Slab.position.y', undefined],
  ])('%s', (_, script, scripted) => expect(slabOf({ script }).scripted).toBe(scripted));

  test.each([
    ['a shape that blinks', BLINK, 'presence'],
    ['one that is saved as off', { ...BLINK, nodes: 'disabled = true' }, 'presence'],
    ['not one that is kept on', { ...BLINK, resources: animation('Slab/Shape:disabled', 'false, false') }, undefined],
    [
      'nor one that is saved as off and held on',
      { ...BLINK, nodes: 'disabled = true', resources: animation('Slab/Shape:disabled', 'false') },
      undefined,
    ],
    ['a move that waits', { resources: animation('Slab:position', 'Vector2(0, 0), Vector2(9, 0)'), play: '' }, 'place'],
    ['a body that falls', { type: 'RigidBody2D' }, 'place'],
  ])('%s', (_, scene, scripted) => expect(slabOf(scene).scripted).toBe(scripted));

  test('what grows is as large as it gets', () => {
    const resources = animation('Slab:scale', 'Vector2(1, 1), Vector2(3, 1)');
    expect(slabOf({ ...BLINK, resources })).toMatchObject({ scripted: 'place', box: [1, expect.anything(), 3, 1] });
  });

  test('tiles that are moved', () => {
    const { things } = open({ script: '\tget_parent().get_node("Ground").position.y += 1' }).level;
    expect(things.filter(({ scripted }) => scripted)).toHaveLength(10);
  });
});

describe('a verdict', () => {
  function verdictOf(scene) {
    const checking = new CheckContext(open(scene).level, PROFILES.basic, 'quick');
    return reachAny(checking, checking.goals, 5000).verdict;
  }
  const exit = (at) => node('Exit', 'Area2D', at);
  const MOVED = { script: '\t$Slab.position.y += 1' };
  const STEP = { at: '88, 24', nodes: exit('88, -40') };
  // The slab plugs a hole in a wall.
  const PLUG = { at: '88, 56', nodes: exit('136, 56'), cells: [-3, -2, -1, 0, 1, 2].map((y) => [5, y]) };

  test.each([
    ['a step', STEP, 'reachable'],
    ['a plug', PLUG, 'unreachable'],
  ])('that rests on %s is unknown once that moves or blinks', (_, scene, still) => {
    const verdicts = [{}, MOVED, BLINK].map((change) => verdictOf({ ...scene, ...change }));
    expect(verdicts).toEqual([still, 'unknown', 'unknown']);
  });

  test('is proved past all that a blinking shape allows, but not where one may move', () => {
    const high = { ...STEP, nodes: exit('88, -200') };
    expect([BLINK, MOVED].map((change) => verdictOf({ ...high, ...change }))).toEqual(['unreachable', 'unknown']);
  });

  test('on spikes that blink, and on an exit that does, is unknown', () => {
    const blinking = (name, more) => ({
      ...BLINK,
      ...more,
      resources: animation(`../${name}/Shape:disabled`, 'true, false'),
    });
    const spikes = { ...PLUG, at: '8, -99', nodes: PLUG.nodes + node('Spikes', 'Area2D', '88, 56') };
    const verdicts = [spikes, blinking('Spikes', spikes), blinking('Exit', { nodes: exit('136, 56') })].map(verdictOf);
    expect(verdicts).toEqual(['unreachable', 'unknown', 'unknown']);
  });

  test('stands where the route keeps clear, and the rest names the cause', () => {
    const coin = node('Coin', 'Area2D', '88, -40');
    const { level, notes } = open({ ...MOVED, at: '88, 24', nodes: exit('136, 56') + coin });
    const { targets, findings } = check(level, PROFILES.basic, { effort: 'quick' });
    expect(targets.map(({ verdict }) => verdict)).toEqual(['reachable', 'unknown']);
    const without = { ...level, things: level.things.filter(({ scripted }) => !scripted) };
    const [played, alone] = [level, without].map((each) => playInputs(each, PROFILES.basic, targets[0].route.inputs));
    expect(played.trace).toEqual(alone.trace);
    expect([notes.join(), findings[0].message]).toEqual(
      Array(2).fill(expect.stringMatching(/moves or switches.*Slab/)),
    );
  });

  test.each([{ scripted: false }, { move: { by: [1, 0], speed: 1 } }, { crumble: { after: 1 } }])(
    'comes back with a rule that says %j',
    (said) =>
      expect(verdictOf({ ...STEP, ...MOVED, rules: [{ name: 'Slab', role: 'solid', ...said }] })).toBe('reachable'),
  );
});
