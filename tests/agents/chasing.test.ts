import { describe, expect, it } from 'vitest';
import { ENGINES, mapFor, stageFor } from '../../bench/support/stages.js';
import { Bot, PlanMap } from '../../src/agents/index.js';
import { Button } from '../../src/game/input.js';
import { PROFILES } from '../../src/sim/profile/built-in.js';
import { World } from '../../src/sim/world.js';
import { cell, draw } from './scene.js';

const { basic, runner } = PROFILES;
const sky = (cols: number, rows: number) => Array.from({ length: rows }, () => '.'.repeat(cols));
const FIELD = draw(...sky(40, 6), `.S${'.'.repeat(38)}`, '#'.repeat(40));

const closestOf = (xs: number[]) =>
  Math.min(...xs.flatMap((x, at) => xs.slice(0, at).map((other) => Math.abs(x - other))));

/** Five chasers that set off from one place, after a target that stands at another. */
function pack(engine, level, profile, from, to, options?) {
  const map = mapFor(engine, level, profile);
  const stage = stageFor(engine, map);
  const players = Array.from({ length: 5 }, () => stage.add(from));
  const bots = players.map(({ actor }) => new Bot(actor, map));
  const target = stage.add(to);
  for (const bot of bots) bot.chase(target.actor, options);
  const play = (ticks: number) => {
    for (let tick = 0; tick < ticks; tick++) stage.step(bots.map((bot) => bot.update()));
    return players.map((player) => player.feet());
  };
  return { bots, map, play, target };
}

describe.each(ENGINES)('five chasers in %s', (engine) => {
  it.each([basic, runner])('keep apart as $name, and each touches the target once', (profile) => {
    const { bots, play } = pack(engine, FIELD, profile, cell(FIELD, 1, 6), cell(FIELD, 32, 6));
    const apartAfter = (ticks: number) => closestOf(play(ticks).map(({ x }) => x));
    expect(apartAfter(profile === runner ? 75 : 150)).toBeGreaterThan(profile.body.width / 2);
    expect(apartAfter(500)).toBeGreaterThan(profile.body.width / 2);
    expect(bots.map(({ status }) => status)).toEqual(Array(5).fill('arrived'));
    expect(play(30)).toEqual(play(30));
  });
});

it('chasers keep their places round a target when a tile changes elsewhere', () => {
  const { bots, map, play } = pack('pixels', FIELD, basic, cell(FIELD, 1, 6), cell(FIELD, 12, 6));
  const places = play(400);
  map.setTile(36, 2, 'solid');
  expect([play(60), bots.map(({ status }) => status)]).toEqual([places, Array(5).fill('arrived')]);
});

it.each([
  [
    'a body of its own for the target',
    ({ actor }) => ({ bounds: () => actor.bounds(), velocity: () => actor.velocity(), isGrounded: () => true }),
  ],
  [
    'a function of its own',
    ({ actor }) =>
      () => ({ x: actor.bounds().x, y: actor.bounds().y + actor.bounds().height }),
  ],
])('chasers keep apart when each is given %s', (_, wrap) => {
  const { bots, play, target } = pack('pixels', FIELD, basic, cell(FIELD, 1, 6), cell(FIELD, 12, 6));
  for (const bot of bots) bot.chase(wrap(target));
  expect(closestOf(play(400).map(({ x }) => x))).toBeGreaterThan(basic.body.width / 2);
});

it('chasers that are given the same order in every step do as if they were given it once', () => {
  const [once, often] = [0, 1].map(() => pack('pixels', FIELD, basic, cell(FIELD, 1, 6), cell(FIELD, 12, 6)));
  for (let step = 0; step < 300; step++) {
    for (const bot of often.bots) bot.chase(often.target.actor);
    often.play(1);
  }
  expect(often.play(0)).toEqual(once.play(300));
  for (const bot of often.bots) bot.chase(often.target.actor, { spread: false });
  expect(closestOf(often.play(200).map(({ x }) => x))).toBeLessThan(basic.body.width / 2);
});

it('chasers that are not to spread stay together', () => {
  const { play } = pack('world', FIELD, basic, cell(FIELD, 1, 6), cell(FIELD, 12, 6), { spread: false });
  expect(new Set(play(200).map(({ x }) => x)).size).toBe(1);
});

it('some chasers take another way, and all arrive', () => {
  const level = draw(
    ...sky(30, 5),
    '......##################......',
    '..............................',
    '...==....................==...',
    '..............................',
    '.S............................',
    '##############################',
  );
  const { bots, play } = pack('world', level, basic, cell(level, 1, 9), cell(level, 28, 9));
  const overTheTop = new Set<number>();
  for (let step = 0; step < 80; step++)
    for (const [at, { x, y }] of play(10).entries()) if (y >= 6 && x > 12 && x < 18) overTheTop.add(at);
  expect([...overTheTop].sort()).toEqual([1, 3]);
  expect(bots.map(({ status }) => status)).toEqual(Array(5).fill('arrived'));
});

it('a chaser leaps at a target that jumps over it', () => {
  const ticksToTouch = (predict: boolean): number => {
    const world = new World({ ...FIELD, start: [10.5, 1] }, PROFILES.runner);
    const bot = new Bot(world.addActor(basic, { at: [19.5, 1], interacts: false }), new PlanMap(FIELD, basic).build());
    bot.chase(world.player, { predict });
    while (bot.status !== 'arrived' && world.tick < 300)
      world.step([{ buttons: Button.right | (world.tick > 10 ? Button.jump : 0), aim: 0 }, bot.update()]);
    return world.tick;
  };
  expect(ticksToTouch(true)).toBeLessThan(45);
  expect(ticksToTouch(false)).toBeGreaterThan(100);
});

describe('a fleeing bot', () => {
  /** Where it is after so many ticks of fleeing from a threat that stands still. */
  function flee(level, from, threat, distance) {
    const world = new World({ ...level, start: [from.x, from.y] }, basic);
    const bot = new Bot(world.player, new PlanMap(level, basic).build());
    bot.flee(threat, { distance });
    for (let tick = 0; tick < 300; tick++) world.step(bot.update());
    expect(bot.status).toBe('arrived');
    return { x: world.player.state.x, y: world.player.feet };
  }

  it('passes a short dead end by, though that is the quicker way to its distance', () => {
    const level = draw(
      '##############################',
      '#............................#',
      '######H#######################',
      '######H#######################',
      '#S..........##################',
      '##############################',
    );
    expect(flee(level, cell(level, 6, 4), cell(level, 3, 4), 6).y).toBe(4);
  });

  it('takes a loop before a dead end that is longer', () => {
    const level = draw(
      '########################################',
      '#................#######################',
      '#H##############H#######################',
      '#H##############H#######################',
      '#S.....................................#',
      '########################################',
    );
    expect(flee(level, cell(level, 16, 4), cell(level, 13, 4), 7).y).toBe(4);
  });
});
