import { describe, expect, test } from 'vitest';
import { memoryReader } from '../../src/formats/file-reader.js';
import { levelNamesIn, loadLevel } from '../../src/formats/open/load-level.js';
import { cellAt } from '../../src/level/places.js';
import { cellInRoom } from '../../src/level/rooms.js';
import { levelText, node, PROJECT } from '../formats/godot/scenes.js';
import { entity, ldtkLevel, ldtkProject } from '../formats/maps.js';
import { loadGame, mapOf, worldOf } from './games.js';

const namesOf = ({ rooms }) => rooms?.map(({ name }) => name);
const groupsOf = (files, file, joined = true) => levelNamesIn(files[file], file, { read: memoryReader(files), joined });

/** Where each teleporter puts the feet. */
const arrivalsOf = (level) =>
  level.things
    .filter(({ to }) => to)
    .map(({ to: [x, y] }) => cellInRoom(level, cellAt(level.grid, x, y + 0.01)))
    .map(({ room, cell }) => `${room.name} ${cell}`);

describe('a Tiled world', () => {
  const [west, east] = [mapOf(['S..', '###']), mapOf(['..G', '###'])];

  test('patterns place the maps as a list does', () => {
    const pattern = { regexp: 'm_(-?\\d+)_(\\d+)\\.tmj', multiplierX: 48, multiplierY: 32, offsetX: 48 };
    const maps = { 'm_-1_0.tmj': west, 'm_0_0.tmj': east, 'other.tmj': west };
    const { level } = loadGame({ ...maps, 'game.world': JSON.stringify({ type: 'world', patterns: [pattern] }) });
    expect(level.grid).toMatchObject({ cols: 6, rows: 2 });
    expect(level).toEqual(
      loadGame({ ...maps, 'game.world': worldOf({ 'm_-1_0.tmj': [0, 0], 'm_0_0.tmj': [3, 0] }) }).level,
    );
  });

  test('maps that nothing joins are levels of their own', () => {
    const files = {
      'a.tmj': east,
      'b.tmj': west,
      'c.tmj': west,
      w: worldOf({ 'a.tmj': [3, 0], 'b.tmj': [0, 0], 'c.tmj': [0, 9] }),
    };
    expect([groupsOf(files, 'w'), groupsOf(files, 'w', false)]).toEqual([
      ['b', 'c'],
      ['a', 'b', 'c'],
    ]);
    expect(loadGame(files, 'w', { levelName: 'a' }).level.grid.cols).toBe(3);
  });

  test('with a map that is missing, each other is judged alone, and none as the whole game', () => {
    const files = {
      'a.tmj': west,
      'b.tmj': east,
      w: worldOf({ 'a.tmj': [0, 0], 'gone.tmj': [3, 0], 'b.tmj': [6, 0] }),
    };
    expect(groupsOf(files, 'w', false)).toEqual(['a', 'gone', 'b']);
    expect(loadGame(files, 'w', { levelName: 'b' }).level.grid.cols).toBe(3);
    expect(() => loadGame(files, 'w', { levelName: 'gone' })).toThrow(/"gone.tmj" cannot be read/);
    for (const whole of [() => groupsOf(files, 'w'), () => loadGame(files, 'w')])
      expect(whole).toThrow(/"gone.tmj" cannot be read.*--level '\*' judges each other room/);
  });

  test.each([
    [worldOf({ 'gone.tmx': [0, 0] }), /game.world: The map "gone.tmx" cannot be read/],
    [worldOf({}), /has no maps/],
    [JSON.stringify({ patterns: [{ regexp: '(a+)+(b)' }] }), /too many repeats/],
    [JSON.stringify({ patterns: [{ regexp: 'map(' }] }), /cannot be used/],
  ])('%s is refused', (world, message) => {
    expect(() => loadGame({ 'game.world': world })).toThrow(message);
  });
});

describe('a door', () => {
  const cave = mapOf(['a.b.G', '#####'], { a: { name: 'Entrance' }, b: { name: 'Deep' } });
  const gameWith = (door) => {
    const files = { 'home.tmj': mapOf(['S.d', '###'], { d: door }), 'cave.tmj': cave };
    return loadGame({ ...files, 'game.world': worldOf({ 'home.tmj': [0, 0], 'cave.tmj': [50, 0] }) }).level;
  };

  test.each([
    [{ name: 'Door', map: 'cave.tmj' }, 'cave 0,0'],
    [{ name: 'Exit', targetLevel: 'Cave', targetSpawn: 'deep' }, 'cave 2,0'],
    [{ name: 'Trigger', to: 'cave#Deep' }, 'cave 2,0'],
    [{ name: 'Portal', destination: 'Deep' }, 'cave 2,0'],
  ])('%j leads to %s, and is no goal', (door, arrival) => {
    const level = gameWith(door);
    expect(arrivalsOf(level)).toEqual([arrival]);
    expect(level.things.filter(({ kind }) => kind === 'goal')).toHaveLength(1);
  });

  test.each([
    [{ name: 'Door', map: 'gone.tmj' }, /no such room/],
    [{ name: 'Door', map: 'cave', entrance: 'Top' }, /no entrance "Top"/],
  ])('%j leads nowhere', (door, problem) => {
    expect(gameWith(door).lostDoors.map((each) => each.problem)).toEqual([expect.stringMatching(problem)]);
  });

  test("is followed from a map that has a start and no goal, and is else that map's goal", () => {
    const load = (name) =>
      loadGame({ 'home.tmj': mapOf(['S.d', '###'], { d: { name, map: 'cave.tmj' } }), 'cave.tmj': cave }, 'home.tmj');
    expect([namesOf(load('Door').level), namesOf(load('Exit').level)]).toEqual([['home', 'cave'], undefined]);
  });
});

describe('an LDtk project', () => {
  const street = (fields) =>
    ldtkLevel('Street', [0, 0], ['...', '111'], [entity('Player', [0, 0]), entity('Door', [2, 0], fields)]);
  const cellar = (name = 'Door') =>
    ldtkLevel('Cellar', [0, 0], ['...', '111'], [entity(name, [1, 0], {}, { iid: 'there' })]);
  const load = (text) => loadLevel('a', { read: memoryReader({ a: text }) }).level;
  const reference = { to: { entityIid: 'there', levelIid: 'Cellar' } };
  const linear = (...levels) => JSON.stringify(ldtkProject(levels, { worldLayout: 'LinearVertical' }));

  test('joins levels by a reference, in a linear layout and across worlds', () => {
    const worlds = [street(reference), cellar()].map((level, at) => ({
      identifier: `W${at}`,
      worldLayout: 'Free',
      levels: [level],
    }));
    for (const text of [
      linear(street(reference), cellar()),
      JSON.stringify(ldtkProject([], { worldLayout: null, worlds })),
    ])
      expect(arrivalsOf(load(text))).toEqual(['Cellar 1,0']);
  });

  test('keeps a next level that has its own start apart', () => {
    const [joined, apart] = ['Entrance', 'Player'].map((name) => ({
      a: linear(street({ level: 'Cellar' }), cellar(name)),
    }));
    expect([groupsOf(joined, 'a'), groupsOf(apart, 'a')]).toEqual([['Street'], ['Street', 'Cellar']]);
    expect(load(apart.a).lostDoors).toBeUndefined();
  });

  test('keeps an exit that names no level as the goal', () => {
    const level = load(
      linear(
        ldtkLevel(
          'Last',
          [0, 0],
          ['...', '111'],
          [entity('Player', [0, 0]), entity('Exit', [2, 0], { level: 'Credits' })],
        ),
      ),
    );
    expect(level.things.filter(({ kind }) => kind === 'goal')).toHaveLength(1);
    expect(level.lostDoors).toMatchObject([{ isGoal: true }]);
  });

  test('tells of a reference to nothing', () => {
    expect(load(linear(street(reference))).lostDoors).toHaveLength(1);
  });
});

test("a Godot project's scenes are joined by their doors, and one to a last screen is the goal", () => {
  const door = (scene) => levelText({ nodes: node('Door', 'Area2D', '120, 56', `next_scene = "res://${scene}.tscn"`) });
  const files = {
    ...PROJECT,
    'game/a.tscn': door('b'),
    'game/b.tscn': door('end'),
    'game/end.tscn': '[gd_scene format=3]\n[node name="End" type="Control"]',
  };
  const { level } = loadLevel('game/project.godot', { read: memoryReader(files) });
  expect(namesOf(level)).toEqual(['a', 'b']);
  expect(arrivalsOf(level)).toEqual(['b 0,0']);
  expect(level.things.filter(({ kind }) => kind === 'goal')).toHaveLength(1);
});
