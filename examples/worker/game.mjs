// A game whose map is planned in a worker. Run it with: node examples/worker/game.mjs
import { setTimeout } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { Bot, WorkerMap } from 'foothold/runtime';

const mole = { x: 1.1, y: 1, width: 0.8, height: 0.9, vx: 0 };
const actor = {
  bounds: () => mole,
  velocity: () => ({ x: mole.vx, y: 0 }),
  isGrounded: () => true,
  press: ({ left, right }) => Object.assign(mole, { vx: 6 * (right - left) }),
};

const worker = new Worker(new URL('plan.mjs', import.meta.url));
const map = await WorkerMap.open(worker, { budget: { milliseconds: 1 } });
const bot = new Bot(actor, map);
bot.goTo({ x: 7.5, y: 1 });

for (let frame = 0; frame < 3000 && bot.status !== 'arrived'; frame++) {
  bot.update();
  mole.x += mole.vx / 60;
  if (bot.status === 'no-route') map.setTile(4, 1, 'empty');
  await setTimeout(2);
}
console.log(`${bot.status} at ${Math.floor(mole.x)}`);
await worker.terminate();
