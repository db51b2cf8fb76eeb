import { describe, expect, it } from 'vitest';
import { Bot, PlanMap } from '../../src/agents/index.js';
import { Button, NO_INPUT } from '../../src/game/input.js';
import type { Level } from '../../src/level/level.js';
import { PROFILES } from '../../src/sim/profile/built-in.js';
import { World } from '../../src/sim/world.js';
import { cell, draw, scene, shipped } from './scene.js';
import { runBot, ticksToCatch } from './trips.js';

const { basic } = PROFILES;
const HALL = draw(
  '#............................#',
  '#............................#',
  '#............................#',
  '#.......####......####.......#',
  '#............................#',
  '#....#.........S.........#...#',
  '##############################',
);

/** A player that the test drives, and a second actor with a bot. */
function pair(level: Level, [col, row]: [number, number], profile = basic) {
  const world = new World(level, profile);
  const { x, y } = cell(level, col, row);
  const other = world.addActor(profile, { at: [x, y], interacts: false });
  const bot = new Bot(other, new PlanMap(level, profile));
  const play = (ticks: number, buttons = 0) => {
    for (let tick = 0; tick < ticks; tick++) world.step([{ buttons, aim: 0 }, bot.update()]);
  };
  const apart = () => Math.hypot(other.state.x - world.player.state.x, other.feet - world.player.feet);
  return { world, other, bot, play, apart };
}

describe('chase', () => {
  it('catches a target that keeps jumping, and sooner with prediction', () => {
    const map = new PlanMap(HALL, basic).build();
    const total = (predict: boolean) =>
      Array.from({ length: 60 }, (_, seed) => {
        return ticksToCatch(map, { target: basic, targetAt: HALL.start, chaserAt: [2, 1], seed, limit: 3000 }, predict);
      }).reduce((sum, ticks) => sum + ticks);
    expect(total(true)).toBeLessThan(total(false));
  });

  it('heads for the landing while the target is still over a pit', () => {
    const level = draw('...............', '...............', '...............', '...S...........', '####.....######');
    const { world, bot, play } = pair(level, [14, 3]);
    play(5, Button.right);
    play(2, Button.right | Button.jump);
    bot.chase(world.player);
    play(10, Button.right);
    expect(world.player.state.x).toBeLessThan(6);
    expect(bot.route.at(-1)?.to).toEqual({ x: 9.5, y: 1 });
  });

  it.each(['ferries.json', 'swing.json', 'wall-jump.json'])('follows the player to the end of %s', (file) => {
    const { level, profile } = shipped(file);
    const { world, bot: leader } = scene(level, profile);
    const chaser = world.addActor(profile, { interacts: false });
    const bot = new Bot(chaser, new PlanMap(level, profile));
    const [x = 0, y = 0] = level.things.find(({ kind }) => kind === 'goal')?.box ?? [];
    leader.goTo({ x: x + 0.5, y });
    bot.chase(world.player);
    do world.step([leader.update(), world.tick > 150 ? bot.update() : NO_INPUT]);
    while ((leader.status !== 'arrived' || bot.status !== 'arrived') && world.tick < 9000);
    expect([leader.status, bot.status, chaser.state.deaths]).toEqual(['arrived', 'arrived', 0]);
  });

  it('boards a moving platform that its target rides', () => {
    const { level } = shipped('ferries.json');
    const world = new World({ ...level, start: [9.5, 3] }, basic);
    const chaser = world.addActor(basic, { at: [1, 3], interacts: false });
    const bot = new Bot(chaser, new PlanMap(level, basic));
    bot.chase(world.player);
    while (!(bot.status === 'arrived' && chaser.support?.moves) && world.tick < 1500)
      world.step([NO_INPUT, bot.update()]);
    expect([bot.status, chaser.support?.moves, chaser.state.deaths]).toEqual(['arrived', true, 0]);
  });
});

it('follows at a distance, and waits there', () => {
  const { world, bot, play, apart } = pair(HALL, [1, 5]);
  bot.follow(world.player, { distance: 4 });
  play(300);
  expect(bot.status).toBe('arrived');
  expect(apart()).toBeGreaterThan(2.5);
  expect(apart()).toBeLessThanOrEqual(4);
  play(80, Button.right);
  play(120);
  expect(apart()).toBeGreaterThan(2.5);
  expect(apart()).toBeLessThanOrEqual(5);
});

describe('flee', () => {
  it('keeps its distance from a threat that comes on', () => {
    const { world, bot, play, apart, other } = pair(HALL, [13, 5]);
    bot.flee(world.player, { distance: 6 });
    play(120);
    expect([bot.status, apart() >= 6]).toEqual(['arrived', true]);
    play(50, Button.left);
    play(150);
    expect([bot.status, apart() >= 6, other.state.x < world.player.state.x]).toEqual(['arrived', true, true]);
  });

  it('says so when it is cornered, and does not run past the threat', () => {
    const level = draw('##############', '#....S.......#', '##############');
    const { world, bot, play, other } = pair(level, [3, 1]);
    bot.flee(world.player, { distance: 6 });
    play(120);
    expect([bot.status, Math.floor(other.state.x)]).toEqual(['no-route', 1]);
  });
});

it('patrols its points in turn, pausing at each', () => {
  const { world, bot, player } = scene(HALL);
  bot.patrol([cell(HALL, 9, 2), cell(HALL, 27, 5), cell(HALL, 20, 2)], { pause: 0.5 });
  const stops: number[] = [];
  while (stops.length < 5 * 31 && world.tick < 3000) {
    world.step(bot.update());
    if (bot.status === 'arrived') stops.push(Math.floor(player.state.x));
  }
  expect(stops).toEqual([9, 27, 20, 9, 27].flatMap((col) => Array(31).fill(col)));
});

describe('collect', () => {
  const level = draw(
    '#.............o.....#',
    '#...................#',
    '#..........o........#',
    '#...S............o..#',
    '#..##########...#####',
    '#..##################',
    '#..##################',
    '#..##################',
    '#o.##################',
    '#####################',
  );

  it('takes everything, and leaves the pit with no way out until last', () => {
    const { world, bot } = scene(level);
    bot.collect();
    runBot(bot, world);
    expect([bot.status, world.geometry.state.collected.length]).toEqual(['arrived', 4]);
    expect(world.player.feet).toBeLessThan(2);
  });

  it('goes only for what it wants', () => {
    const { world, bot } = scene(level);
    bot.collect({ wants: ({ box }) => (box?.[0] ?? 0) > 16 });
    runBot(bot, world);
    expect([bot.status, Math.round(world.player.state.x / 2)]).toEqual(['arrived', 9]);
  });

  it('takes what it can and says that some is left', () => {
    const { world, bot } = scene(draw('#######', '#oS.#o#', '#######'));
    bot.collect();
    runBot(bot, world);
    expect([bot.status, world.geometry.state.collected.length]).toEqual(['no-route', 1]);
  });

  it.each(['ferries.json', 'keys.txt'])('takes every coin of %s', (file) => {
    const { level: shippedLevel, profile } = shipped(file);
    const { world, bot } = scene(shippedLevel, profile);
    bot.collect();
    runBot(bot, world, 12_000);
    const coins = shippedLevel.things.filter(({ kind }) => kind === 'collectible');
    expect([bot.status, world.geometry.state.collected.length]).toEqual(['arrived', coins.length]);
  });
});

it('explores every platform, behind a locked door too', () => {
  const { level } = shipped('keys.txt');
  const { world, bot, player } = scene(level);
  const stoodOn = new Set<string>();
  bot.explore();
  while (bot.status !== 'arrived' && world.tick < 9000) {
    world.step(bot.update());
    if (player.support) stoodOn.add(`${player.support.minX} ${player.support.maxY}`);
  }
  const ledges = level.things
    .filter(({ kind }) => kind === 'oneWay')
    .map(({ box = [0, 0, 0, 0] }) => `${box[0]} ${box[1] + box[3]}`);
  expect(bot.status).toBe('arrived');
  expect(ledges.length).toBeGreaterThan(2);
  expect([...stoodOn]).toEqual(expect.arrayContaining(ledges));
});

it('stops when it is told to, but not in the air', () => {
  const level = draw('...............', '...............', '...............', '...S...........', '####.....######');
  const { world, bot, player } = scene(level);
  bot.goTo(cell(level, 14, 3));
  while (player.state.grounded) world.step(bot.update());
  bot.stop();
  runBot(bot, world);
  expect([bot.status, player.state.deaths, Math.round(player.state.x / 2)]).toEqual(['idle', 0, 5]);
});

describe.each(['basic', 'runner', 'climber'] as const)('a %s bot whose target rides a ferry', (name) => {
  const ferry: Level = {
    ...draw('#'.padEnd(38, '.'), '#', '#', '#', '#', '#', '######', '######', '######S'),
    start: [17.5, 3],
  };
  const deck = {
    kind: 'oneWay',
    box: [16, 2.5, 3, 0.5],
    path: {
      points: [
        [28, 2.5],
        [7, 2.5],
      ],
      speed: 3,
    },
  } as const;

  it.each(['follow', 'chase'] as const)('boards it and stays by the target: %s', (order) => {
    const { world, other, bot, play } = pair({ ...ferry, things: [...ferry.things, deck] }, [3, 5], PROFILES[name]);
    bot[order](world.player);
    play(900);
    const statuses = new Set<string>();
    for (let look = 0; look < 60; look++) {
      play(15);
      statuses.add(bot.status);
    }
    expect([[...statuses], other.state.deaths]).toEqual([['arrived'], 0]);
  });
});
