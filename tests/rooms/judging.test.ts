import { expect, test } from 'vitest';
import { check } from '../../src/analysis/check.js';
import { mirrorLevel } from '../../src/level/mirror.js';
import { cellInRoom, roomAt } from '../../src/level/rooms.js';
import { reportPage } from '../../src/report/pages/level-page.js';
import { NO_REPLAYS } from '../../src/report/report.js';
import { playInputs } from '../../src/sim/play.js';
import { PROFILES } from '../../src/sim/profile/built-in.js';
import { measureReach } from '../../src/sim/reach.js';
import { generatedGame, loadGame, mapOf, worldOf } from './games.js';

const { basic } = PROFILES;
const judge = (files) => check(loadGame(files).level, basic);
const errorsOf = ({ findings, level }) =>
  findings
    .filter(({ severity }) => severity === 'error')
    .map(({ kind, cells }) => `${kind} ${cellInRoom(level, cells[0]).room.name}`);
const tableOf = ({ game }, room) =>
  game.rooms[room].entrances.map(({ ways }) => ways.map(({ verdict, needs }) => needs ?? verdict));

test('a trap and a key behind its own door are both named', () => {
  const { files, lock } = generatedGame(7);
  const result = judge(files);
  expect(errorsOf(result)).toEqual([
    `key-behind-its-door room-${lock + 1}`,
    'softlock cellar',
    'unreachable-goal room-5',
  ]);
  const missed = result.level.rooms.filter((_, at) => result.game.rooms[at].verdict === 'unreachable');
  expect(missed.map(({ name }) => name)).toEqual(['room-4', 'room-5']);
  const locked = result.level.rooms.findIndex(({ name }) => name === `room-${lock}`);
  expect(tableOf(result, locked)).toEqual([
    [[], [{ key: '' }]],
    [[{ key: '' }], []],
  ]);
});

test('each room is reached by inputs that replay, with the key carried along', () => {
  const result = judge(generatedGame(7, 2, { locked: false }).files);
  const { level, game } = result;
  expect([result.verdict, errorsOf(result)]).toEqual(['reachable', ['softlock cellar']]);
  game.rooms.forEach(({ inputs }, room) => {
    expect(roomAt(level, playInputs(level, basic, inputs).trace.at(-1))).toBe(room);
  });
  expect(game.rooms[level.rooms.findIndex(({ name }) => name === 'room-4')].holding).toEqual([{ key: '' }]);
});

/** A wall of five needs the boots' air jump, and one of three does not. */
const wallGame = (height) => ({
  'a.tmj': mapOf([...Array(7).fill('....'), 'P.S.', '####']),
  'b.tmj': mapOf([...Array(8 - height).fill('......'), ...Array(height - 1).fill('..#...'), '..#..G', '######']),
  'game.world': worldOf({ 'a.tmj': [0, 0], 'b.tmj': [4, 0] }),
});

test.each([
  [5, 'needed', [{ ability: 'airJump' }]],
  [3, 'skippable', []],
])('before a wall of %i, the ability is %s', (height, use, needs) => {
  const { level } = loadGame(wallGame(height));
  for (const result of [level, mirrorLevel(level)].map((each) => check(each, basic))) {
    expect(result.game.abilities).toEqual([{ ability: 'airJump', use }]);
    expect(tableOf(result, 1)).toEqual([[[], needs]]);
    expect(result.findings.some(({ kind }) => kind === 'skip')).toBe(use === 'skippable');
  }
});

test('a shaft is reached in passing, and a room with no way out shuts the player in', () => {
  const result = judge({
    'top.tmj': mapOf(['S...#G', '##.###'].toSpliced(0, 0, '######')),
    'shaft.tmj': mapOf(Array(5).fill('##.###')),
    'pit.tmj': mapOf(['##.###', '#....#', '######']),
    'game.world': worldOf({ 'top.tmj': [0, 0], 'shaft.tmj': [0, 3], 'pit.tmj': [0, 8] }),
  });
  expect(result.game.rooms.map(({ verdict }) => verdict)).toEqual(['reachable', 'reachable', 'reachable']);
  expect(tableOf(result, 1)).toEqual([['unreachable', []]]);
  expect(
    result.findings
      .filter(({ kind }) => kind === 'softlock')
      .map(({ cells }) => cellInRoom(result.level, cells[0]).room.name),
  ).toEqual(['pit']);
});

test('no way passes through a door that takes whoever enters, and the page keeps names as text', () => {
  const result = judge({
    'a.tmj': mapOf(['#######', 'S..p.dG', '#######'], {
      p: { name: 'Warp', map: '<b>.tmj' },
      d: { name: 'Door', map: 'gone.tmj' },
    }),
    '<b>.tmj': mapOf(['S..', '###']),
    'game.world': worldOf({ 'a.tmj': [0, 0] }),
  });
  expect(tableOf(result, 0)[0][0]).toEqual([]);
  expect(tableOf(result, 0)[0][1]).not.toEqual([]);
  expect(errorsOf(result)).toContain('door-to-nowhere a');
  const page = reportPage(
    { file: 'game.world', notes: [], result, reach: measureReach(basic), overlays: [] },
    NO_REPLAYS,
  );
  expect(page).not.toContain('<b>');
  expect(page.indexOf('href="#room-1"')).toBeLessThan(page.indexOf('class="map"'));
  expect(page).toContain('id="room-1"');
});
