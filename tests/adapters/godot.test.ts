import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { beforeAll, expect, it } from 'vitest';
import { foothold, inFolder, jsonLines } from '../cli/workbench.js';
import { findGodot } from '../support/debian.js';
import { connectTo } from './client.js';

const inProject = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const WORDS = ['--fixed-fps', '60', '-s', 'addons/foothold/play.gd'];

let godot: string;
beforeAll(() => {
  godot = findGodot();
});

/** Sets the example up as its page says, in a new folder. */
function inExample(from = '', to = '') {
  inFolder();
  cpSync(inProject('examples/godot'), '.', { recursive: true });
  cpSync(inProject('adapters/godot3/foothold'), 'addons/foothold', { recursive: true });
  writeFileSync('foothold.cfg', readFileSync('foothold.cfg', 'utf8').replace(from, to));
}

it('finds the map in the scene, and plays through both polling and _input', async () => {
  inExample();
  const { hello, ask, play, close } = await connectTo('tcp', godot, WORDS);
  expect(hello).toMatchObject({ token: 'secret', tileSize: 16, levels: ['hills', 'toll'], snapshots: false });
  expect(hello.tiles.slice(-5)).toEqual([
    '#.......................===.......###.....########',
    '#.................................###.....########',
    '#............../####..............###.....########',
    '#........^..../######...###..^^...###.....########',
    '######..#############...#############.....########',
  ]);
  expect(hello.targets).toContainEqual({ id: 'Door', kind: 'goal', box: [755, 114, 10, 14] });

  const [held, tapped] = [await play('15 jump'), await play('3 jump, 12')];
  expect(tapped.box[1] - held.box[1]).toBeGreaterThan(20);
  expect(await play('200 right')).toMatchObject({ status: 'dead' });
  expect(await play('15 jump')).toEqual(held);

  // This door opens only for a coin, which an autoload counts. A win changes the scene.
  await ask({ op: 'level', name: 'toll' });
  const withCoin = await play('200 right, 115 left, 40 jump, 300 right');
  expect(withCoin).toMatchObject({ status: 'won', got: ['Coin1'] });
  expect(await play('200 right')).toMatchObject({ status: 'alive', got: [], key: '[0]', grounded: true });
  expect(await close()).toBe(0);
});

it('gets a route through 50 tiles, which replays until the level is changed', async () => {
  inExample();
  const game = ['--game', [godot, ...WORDS].join(' '), '--json'];
  const routed = await foothold('route', ...game, '--level', 'hills', '--out', 'hills.json');
  expect(jsonLines(routed.stdout)).toMatchObject([{ verdict: 'reachable', provedIn: 'game', level: { cols: 50 } }]);
  expect(jsonLines((await foothold('replay', 'hills.json', ...game)).stdout)).toMatchObject([{ reached: true }]);
  writeFileSync('player.gd', readFileSync('player.gd', 'utf8').replace('JUMP_SPEED = 310', 'JUMP_SPEED = 200'));
  expect((await foothold('replay', 'hills.json', ...game)).status).toBe(1);
});

it('gives a collectible that code has made the same id in each run', async () => {
  inExample();
  const copyCoin = '\n\nfunc _ready():\n\tget_parent().call_deferred("add_child", get_node("../Coin1").duplicate())\n';
  writeFileSync('player.gd', readFileSync('player.gd', 'utf8') + copyCoin);
  const { ask, play } = await connectTo('tcp', godot, WORDS);
  const { targets } = await ask({ op: 'level', name: 'toll' });
  const coins = targets.filter(({ kind }) => kind === 'collectible').map(({ id }) => id);
  expect(coins).toHaveLength(2);
  expect((await play('200 right, 115 left, 40 jump')).got.sort()).toEqual(coins.sort());
});

it.each([
  ['"move_left"', '"go_left"', WORDS, 'the button left is "go_left", which is not in the Input Map'],
  ['"opened"', '"finished"', WORDS, 'Put the exit in a group'],
  ['"Player"', '"Hero"', WORDS, 'has the name or the group "Hero"'],
  ['', '', WORDS.slice(2), 'Run Godot with --fixed-fps 60'],
])('says what is wrong with %s as %s, or with the command', async (from, to, words, message) => {
  inExample(from, to);
  await expect(connectTo('tcp', godot, words)).rejects.toThrow(message);
});
