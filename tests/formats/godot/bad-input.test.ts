import fc from 'fast-check';
import { expect, test } from 'vitest';
import { memoryReader } from '../../../src/formats/file-reader.js';
import { parseSections } from '../../../src/formats/godot/parse.js';
import { loadLevel } from '../../../src/formats/open/load-level.js';
import { InputError } from '../../../src/level/input-error.js';
import { levelText, load, node, TILES } from './scenes.js';

const holding = (path, copies = 1) =>
  `[gd_scene format=3]\n[ext_resource type="PackedScene" path="${path}" id="1"]\n[node name="A" type="Node2D"]\n${Array.from({ length: copies }, (_, at) => `[node name="B${at}" parent="." instance=ExtResource("1")]\n`).join('')}`;
const chain = (length, copies) =>
  Object.fromEntries(
    Array.from({ length }, (_, at) => [`game/${at}.tscn`, holding(`${at + 1}.tscn`, at + 1 < length ? copies : 0)]),
  );

test.each([
  ['a.scn', 'RSRC\0\0\0\0', /binary Godot scene.*\.tscn/],
  ['a.unity', '%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!29 &1\n', /Unity scene/],
  ['a.lua', 'return {\r\n  version = "1.10",\r\n  luaversion = "5.1",\r\n', /Lua export.*\.tmx/],
  ['a.tres', TILES, /no scene/],
  ['a.tscn', '[gd_scene format=1]\n', /Godot 3 and 4/],
])('%s is named for what it is', (file, text, message) => {
  expect(() => loadLevel(file, { read: memoryReader({ [file]: text }) })).toThrow(message);
});

test.each([
  [
    'a missing scene',
    holding('res://gone.tscn'),
    {},
    /level.tscn: The scene "res:\/\/gone.tscn" cannot be read at game\/gone.tscn/,
  ],
  ['a binary scene', holding('a.scn'), { 'game/a.scn': 'RSCC\0' }, /a.scn: This is a binary Godot/],
  [
    'a circle',
    holding('a.tscn'),
    { 'game/a.tscn': holding('level.tscn') },
    /includes itself: "level" holds "a" holds "level"/,
  ],
  ['deep scenes', holding('0.tscn'), chain(150, 1), /nested more than 100/],
  ['scenes that multiply', holding('0.tscn'), chain(12, 10), /more than 200,000 nodes/],
  ['deep values', levelText({ nodes: `a = ${'['.repeat(1e5)}` }), {}, /nested more than 100/],
  ['a merge conflict', levelText({ nodes: '<<<<<<< HEAD' }), {}, /level.tscn:\d+:1: .*merge conflict/],
  ['far cells', levelText({ cells: [[30000, 30000]] }), {}, /the limit is 4,194,304/],
  ['an isometric grid', levelText(), { 'game/tiles.tres': `${TILES}tile_shape = 1` }, /isometric/],
])('%s is refused', (_, text, files, message) => {
  expect(() => load(text, files)).toThrow(message);
});

test('line ends, byte-order marks and names outside ASCII change nothing', () => {
  const text = levelText({ nodes: node('Stufe_größer 段', 'StaticBody2D', '40, 8', 'text = "a\n[b] \\" ; c"') });
  const { level } = load(text);
  expect(level.things.at(-1).name).toBe('Stufe_größer 段');
  const marked = `\uFEFF${text.replaceAll('\n', '\r\n')}`;
  for (const saved of [marked, text.replaceAll('\n', '\r'), Buffer.from(marked, 'utf16le')])
    expect(load(saved).level).toEqual(level);
  expect(
    load(text.replace('res://player', 'res://héros'), { 'game/héros.tscn': `\uFEFF${holding('player.tscn')}` }).level,
  ).toEqual(level);
});

test('every kind of value is parsed', () => {
  const text =
    '[a b=1 c=["x"]]\n"k 1" = Array[ExtResource("1")]([inf, -1e-3]) ; note\nd = Dictionary[String, int]({ &"\\u00e9": Object(Key,"a":null) })';
  const [, { header, values }] = parseSections(text, 'f');
  expect([...header]).toEqual([
    ['b', 1],
    ['c', ['x']],
  ]);
  expect(values.get('k 1')).toEqual([Infinity, -0.001]);
  expect(values.get('d').get('é').items).toEqual(['Key', 'a', null]);
});

test('a damaged scene or tile set is read or refused, and never crashes', () => {
  const scene = levelText({
    cells: [
      [2, 2, 0, 1],
      [4, 2, 1, 0, 0, 1],
    ],
    nodes: node('Exit', 'Area2D', '100, 50', 'rotation = 0.5\nscale = Vector2(1, 1)'),
  });
  const token = fc.constantFrom(
    ...'[ ] ( ) { } " \\ , : = ; -1 0 1e308 nan null true "a" [] {} .. \n Vector2(0,0) SubResource("box")'.split(' '),
    '',
  );
  const edits = fc.array(fc.tuple(fc.nat(), token), { minLength: 1, maxLength: 3 });
  const damaged = (text, changes) => {
    const words = text.match(/\w+\(.{0,12}\)|"[^"]*"|[\w.-]+|\s+|./g);
    for (const [at, word] of changes) words[at % words.length] = word;
    return words.join('');
  };
  let read = 0;
  fc.assert(
    fc.property(edits, fc.boolean(), (changes, inTiles) => {
      try {
        const { level } = load(
          inTiles ? scene : damaged(scene, changes),
          inTiles ? { 'game/tiles.tres': damaged(TILES, changes) } : {},
        );
        expect(JSON.stringify(level)).not.toMatch(/[[,]null/);
        read++;
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
      }
    }),
    { seed: 17, numRuns: 700 },
  );
  expect(read).toBeGreaterThan(50);
});
