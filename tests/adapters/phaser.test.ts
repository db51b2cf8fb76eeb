import { readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, it, vi } from 'vitest';
import { foothold, inFolder, jsonLines } from '../cli/workbench.js';
import { findChromium } from '../support/browser.js';
import { connectTo } from './client.js';

it('finds the map in the scene, and repeats tweens and chance', async () => {
  vi.stubEnv('FOOTHOLD_CHROMIUM', findChromium());
  const words = ['adapters/phaser/open.js', 'examples/phaser-game/index.html'];
  const { hello, ask, play, close } = await connectTo('websocket', process.execPath, words);
  expect(hello).toMatchObject({ token: 'secret', tileSize: 24, levels: ['yard', 'shed'] });
  expect(hello.tiles.slice(-5)).toEqual([
    '.................===..........',
    '..........................####',
    '...............#......##..####',
    '...............#...^..##..####',
    '#####..#################..####',
  ]);

  const [early, late] = [await play('5 jump'), await play('5 jump, 45')];
  expect(late.actors[0].box[0] - early.actors[0].box[0]).toBeGreaterThan(40);
  expect(await play('200 right')).toMatchObject({ status: 'dead' });
  expect(await play('5 jump, 45')).toEqual(late);

  await ask({ op: 'level', name: 'shed' });
  expect(await play('10 right, 200 right jump')).toMatchObject({ status: 'won', got: ['collectible1'] });
  expect(await close()).toBe(0);
});

it('gets a route that replays, and removes what a killed browser left', { timeout: 300_000 }, async () => {
  const command = `"${process.execPath}" "${resolve('adapters/phaser/open.js')}" "${resolve('examples/phaser-game/index.html')}"`;
  const game = ['--game', command, '--game-timeout', '90', '--json'];
  const browser = findChromium();
  const folder = inFolder({ 'foothold-page-99999999-abc/Cookies': '' });
  const run = async (...words) => {
    vi.stubEnv('FOOTHOLD_CHROMIUM', browser);
    vi.stubEnv('TMPDIR', folder);
    return jsonLines((await foothold(...words, ...game)).stdout);
  };
  expect(await run('route', '--out', 'yard.json')).toMatchObject([{ verdict: 'reachable', provedIn: 'game' }]);
  expect(await run('replay', 'yard.json')).toMatchObject([{ reached: true }]);
  expect(readdirSync(folder)).not.toContain('foothold-page-99999999-abc');
});
