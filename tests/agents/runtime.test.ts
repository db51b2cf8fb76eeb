import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { MessageChannel } from 'node:worker_threads';
import { afterAll, describe, expect, it } from 'vitest';
import { bundleRuntime } from '../../scripts/bundle-runtime.mjs';
import { BUILT_IN_MOVES, Button, PlanMap, PROFILES, pressing, serveMap } from '../../src/index.js';
import * as source from '../../src/runtime.js';
import * as full from '../../src/runtime-full.js';
import { PixelGame, pixelProfile } from './pixel-game.js';
import { cell, draw, Host, PIXELS, shipped } from './scene.js';

const LEVEL = draw(
  '..................o...',
  '...............H###...',
  '.....===...o...H......',
  '...............H......',
  '.S..#..........H......',
  '#######..#############',
  '######################',
);
const BUSY = ['moving', 'planning'];

const bundle = await bundleRuntime();
const folder = mkdtempSync(join(tmpdir(), 'foothold-runtime-'));
writeFileSync(join(folder, 'runtime.mjs'), bundle.code);
const shipping: typeof source = await import(/* @vite-ignore */ join(folder, 'runtime.mjs'));
afterAll(() => rmSync(folder, { recursive: true }));

/** Gives a bot every order in turn in the pixel engine, and notes all that a game can see of it. */
function tour({ BakedMap, Bot }, text: string) {
  const map = new BakedMap(text, { ...PixelGame.options, budget: { ticks: 500 } });
  const game = new PixelGame(LEVEL);
  const at = (col, row) => game.toPixels(cell(LEVEL, col, row));
  const [body, other] = [at(1, 4), at(12, 4)].map((feet) => game.add(map.profile, feet));
  const bot = new Bot(body, map);
  const orders = [
    () => bot.goTo(at(17, 0)),
    () => bot.chase(other, { predict: true }),
    () => bot.flee(other, { distance: 80 }),
    () => bot.follow(() => at(1, 4), { distance: 32 }),
    () => bot.collect({ wants: ({ box }) => box[0] > 5 }),
    () => bot.explore(),
    () => bot.patrol([at(2, 4), at(6, 1)], { pause: 0.1 }),
    () => bot.goTo(at(0, 6)),
  ];
  const seen = [];
  const ends = orders.map((order) => {
    order();
    for (let tick = 0; tick < 1500 && (tick === 0 || BUSY.includes(bot.status)); tick++) {
      other.press({ jump: tick % 60 < 10 });
      const { buttons } = bot.update();
      seen.push(JSON.stringify([buttons, body.keys, bot.action, bot.route, bot.problem, bot.misses, bot.plan?.goal]));
      game.step();
    }
    return bot.status;
  });
  return { ends, seen, steps: map.addPlan(at(17, 0)).steps };
}

describe('foothold/runtime', () => {
  const texts = new Map();
  const baked = (name) => {
    if (!texts.has(name)) texts.set(name, new PlanMap(LEVEL, pixelProfile(PROFILES[name])).bake());
    return texts.get(name);
  };
  const ENDS = [...Array(7).fill('arrived'), 'bad-goal'];

  it('is at most 60 kB, with no physics and no search', () => {
    expect(bundle.code.length).toBeLessThanOrEqual(60_000);
    expect(bundle.files.filter((file) => /node_modules\/(?!flatqueue)|sim\/world|\/search\.ts/.test(file))).toEqual([]);
  });

  it.each(['basic', 'climber'])('obeys every order as %s, and just as its source does', (name) => {
    const played = tour(shipping, baked(name));
    expect(played.ends).toEqual(ENDS);
    expect(played).toEqual(tour(source, baked(name)));
  });

  it('has shortened no name that a baked file has', () => {
    const keys = new Set();
    const { chart } = JSON.parse(baked('climber'));
    JSON.stringify({ ...chart, kinds: Object.values(chart.kinds) }, (key, value) => keys.add(key) && value);
    expect(bundle.shortened.filter((name) => keys.has(name))).toEqual([]);
  });

  it('in full is quicker, since it runs through its jumps', () => {
    const played = tour(full, baked('basic'));
    expect(played.ends).toEqual(ENDS);
    expect(played.seen.length).toBeLessThan(tour(source, baked('basic')).seen.length);
  });

  it.each(['springs.txt', 'ferries.json'])('plays what a search proved on %s', (file) => {
    const { level, profile } = shipped(file);
    const host = new Host(level, profile);
    const clock = () => host.world.tick * profile.tick;
    const bot = new shipping.Bot(
      host.actor,
      new shipping.BakedMap(new PlanMap(level, profile).bake(), { units: PIXELS, clock }),
    );
    const [x, y] = level.things.find(({ kind }) => kind === 'goal').box;
    bot.goTo(host.toPixels({ x: x + 0.5, y }));
    expect([host.play(bot), host.world.player.state.deaths]).toEqual(['arrived', 0]);
  });

  it("plays a move of the user's own", () => {
    const level = draw('......', 'S.....', '##..##');
    const start = () =>
      pressing((state, tick) => (tick > 2 && state.grounded ? undefined : Button.right | Button.jump));
    const bound = { propose: ({ state }, offer) => offer({ move: 'bound', ticks: 50, x: state.x + 5, y: 1, start }) };
    const text = new PlanMap(level, PROFILES.basic, { moves: [BUILT_IN_MOVES[0], bound] }).bake();
    const host = new Host(level, PROFILES.basic);
    const bot = new shipping.Bot(host.actor, new shipping.BakedMap(text, { units: PIXELS }));
    bot.goTo(host.toPixels(cell(level, 4, 1)));
    expect(host.play(bot)).toBe('arrived');
  });

  it('says what to do with an older file, a damaged one, and a map of another entry', () => {
    const old = readFileSync('tests/package/stored/v2/plan-map.json', 'utf8');
    expect(() => new shipping.BakedMap(old)).toThrow(/new PlanMap\(level, profile, \{ baked \}\).bake\(\)/);
    expect(() => new shipping.BakedMap(baked('basic').replace('"gravity":30', '"gravity":31'))).toThrow(/damaged/);
    const { actor } = new Host(LEVEL, PROFILES.basic);
    expect(() => new shipping.Bot(actor, new source.BakedMap(baked('basic')))).toThrow(shipping.InputError);
  });
});

describe('a map in a worker', () => {
  const pause = () => new Promise((resolve) => setTimeout(resolve, 1));

  it('is planned again where a tile is dug, while its bots say that they wait', async () => {
    const { port1, port2 } = new MessageChannel();
    const walled = draw('#######', '#S.#..#', '#######');
    const opening = shipping.WorkerMap.open(port1, { units: PIXELS, budget: { ticks: 20 } });
    serveMap(new PlanMap(walled, PROFILES.basic), port2);
    const map = await opening;
    const host = new Host(draw('#######', '#S....#', '#######'), PROFILES.basic);
    const bot = new shipping.Bot(host.actor, map);
    bot.goTo(host.toPixels(cell(walled, 5, 1)));
    expect(host.play(bot)).toBe('no-route');
    expect([map.setTile(3, 1, 'empty'), map.setTile(7, 1, 'empty')]).toEqual([true, false]);
    expect(host.play(bot, 5)).toBe('planning');
    for (let tries = 0; tries < 5000 && host.play(bot, 20) !== 'arrived'; tries++) await pause();
    expect([bot.status, map.error]).toEqual(['arrived', undefined]);
    port1.close();
  });

  it('is refused if the worker fails first', async () => {
    const worker = Object.assign(new EventTarget(), { postMessage() {} });
    const opening = shipping.WorkerMap.open(worker);
    worker.dispatchEvent(Object.assign(new Event('error'), { message: 'no such level' }));
    await expect(opening).rejects.toThrow(/stopped: no such level/);
  });
});

it('refuses a misspelt option of a map, and a port that is none', async () => {
  const text = new PlanMap(LEVEL, PROFILES.basic).bake();
  expect(() => new shipping.BakedMap(text, { unit: 'pixels' })).toThrow('no option "unit"');
  expect(() => new shipping.BakedMap(text, { units: { tileSize: 16, ydown: false } })).toThrow('no option "ydown"');
  await expect(shipping.WorkerMap.open('worker.js')).rejects.toThrow('not a Worker');
  expect(() => serveMap(new PlanMap(LEVEL, PROFILES.basic), null)).toThrow('not a Worker');
});
