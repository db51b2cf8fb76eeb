import { expect, it, vi } from 'vitest';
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
