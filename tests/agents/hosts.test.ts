import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { type Actor, Bot, PlanMap, type Target, type Vec } from '../../src/agents/index.js';
import { Button } from '../../src/game/input.js';
import type { Level } from '../../src/level/level.js';
import { PROFILES } from '../../src/sim/profile/built-in.js';
import { changeProfile, type Profile } from '../../src/sim/profile/profile.js';
import { cell, draw, Host, PIXELS, shipped } from './scene.js';

const { basic } = PROFILES;

function hosted(level: Level, planned: Profile = basic, real = planned) {
  const host = new Host(level, real);
  const map = new PlanMap(level, planned, { units: PIXELS, clock: () => host.world.tick * real.tick });
  return {
    host,
    map,
    bot: new Bot(host.actor, map),
    at: (col: number, row: number) => host.toPixels(cell(level, col, row)),
  };
}

function goalOf({ things }: Level): Vec {
  const [x = 0, y = 0] = things.find(({ kind }) => kind === 'goal')?.box ?? [];
  return { x: x + 0.5, y };
}

describe('an actor in another engine', () => {
  const cases = ['first-steps.txt', 'ladders.txt', 'hills.txt', 'springs.txt', 'ferries.json', 'dash.json'].flatMap(
    (file) => [-0.03, 0, 0.03].map((change) => [file, change] as const),
  );
  it.each(cases)('crosses %s with speed and gravity off by %d', (file, change) => {
    const { level, profile } = shipped(file);
    const real = changeProfile(profile, {
      gravity: profile.gravity * (1 - change),
      run: { speed: profile.run.speed * (1 + change) },
    });
    const { host, bot } = hosted(level, profile, real);
    const goal = host.toPixels(goalOf(level));
    bot.goTo(goal);
    expect(host.play(bot, 6000)).toBe('arrived');
    expect(Math.hypot(host.feet.x - goal.x, host.feet.y - goal.y)).toBeLessThan(6);
    expect(host.world.player.state.deaths).toBe(0);
  });

  it.each([5.6875, 5.75])('never has a hair of its body in the spikes that it jumps at speed %d', (speed) => {
    const level = draw(...Array(4).fill('.'.repeat(16)), 'S.......^^......', '#'.repeat(16));
    const profile = changeProfile(basic, {
      gravity: 62.5,
      run: { speed },
      jump: { speed: 21.25 },
      body: { width: 0.75, height: 0.875 },
    });
    for (const from of [0, 1, 2, 3, 4, 5, 6, 7].map((step) => 1.75 + 0.6875 * step)) {
      const { host, bot, at } = hosted({ ...level, start: [from, 1] }, profile);
      bot.goTo(at(14, 4));
      for (let tick = 0; tick < 600 && host.play(bot, 1) !== 'arrived'; tick++) {
        const { x, y } = host.world.player.state;
        expect(Math.abs(x - 9) < 1.375 && y < 1.5 + 0.4375, `from ${from}, at ${x}, ${y}`).toBe(false);
      }
      expect(bot.status).toBe('arrived');
    }
  });

  const WALL = draw(
    '#..........#',
    '#..........#',
    '#..........#',
    '#H######...#',
    '#H.........#',
    '#H.......S.#',
    '############',
  );

  it('avoids an edge that keeps failing, while other bots go on using it', () => {
    const { host, map, bot, at } = hosted(WALL, basic, changeProfile(basic, { jump: { speed: 9 } }));
    bot.goTo(at(7, 2));
    expect(host.play(bot)).toBe('arrived');
    expect(bot.misses).toBeGreaterThan(1);
    expect(bot.misses).toBeLessThan(12);
    expect(map.addPlan(at(7, 2))?.stepAt(at(8, 5))?.move).toBe('jump');
  });

  it('is stuck while it ignores its buttons, and goes on when it heeds them again', () => {
    const { host, bot, at } = hosted(WALL);
    host.ignored = 0xff;
    bot.goTo(at(5, 2));
    expect(host.play(bot, 200)).toBe('stuck');
    expect(host.play(bot, 1500, ['stuck'])).toBe('stuck');
    host.ignored = 0;
    expect(host.play(bot, 1500, ['stuck', 'moving', 'planning', 'no-route'])).toBe('arrived');
  });

  it('does not try for ever when it cannot jump at all', () => {
    const { host, bot, at } = hosted(draw('#.......#', '#.......#', '#.....###', '#S....###', '#########'));
    host.ignored = Button.jump;
    bot.goTo(at(7, 1));
    expect(['stuck', 'no-route']).toContain(host.play(bot, 3000));
  });
});

describe('bad input', () => {
  const ROOM = draw('#.......#', '#.......#', '#S...##.#', '#########');

  it.each([
    ['in a wall', { x: 88, y: 40 }],
    ['left of the level', { x: -50, y: 40 }],
    ['far above it', { x: 40, y: -1e12 }],
    ['NaN', { x: Number.NaN, y: 40 }],
    ['infinite', { x: 40, y: Infinity }],
    ['missing', undefined as unknown as Vec],
  ])('gives a status for a goal that is %s', (_, goal) => {
    const { host, map, bot, at } = hosted(ROOM);
    for (const order of [() => bot.goTo(goal), () => bot.patrol([at(3, 2), goal]), () => bot.chase({ ...goal })]) {
      order();
      expect(host.play(bot, 5)).toBe('bad-goal');
    }
    expect(host.feet).toEqual(at(1, 2));
    expect(map.addPlan(goal)).toBeUndefined();
  });

  it('gives a status for no points to patrol, and for a distance that is not one', () => {
    const { host, bot, at } = hosted(ROOM);
    for (const order of [
      () => bot.patrol([]),
      () => bot.follow(at(3, 2), { distance: Number.NaN }),
      () => bot.flee(at(3, 2), { distance: -1 }),
    ]) {
      order();
      expect(host.play(bot, 5)).toBe('bad-goal');
    }
  });

  it('says that a target is lost while it is gone or throws, and goes on when it is back', () => {
    const { host, bot, at } = hosted(ROOM);
    let place: () => Vec | undefined = () => undefined;
    bot.chase(() => place());
    expect(host.play(bot, 5)).toBe('lost-target');
    const error = new Error('The sprite has been destroyed.');
    place = () => {
      throw error;
    };
    expect([host.play(bot, 5), bot.error]).toEqual(['lost-target', error]);
    place = () => at(7, 2);
    expect(host.play(bot)).toBe('arrived');
    bot.chase(null as unknown as Target);
    expect(host.play(bot, 5)).toBe('lost-target');
  });

  it('gives a status for an actor that is gone, garbled or throws', () => {
    const { host, map, at } = hosted(ROOM);
    const fail = () => {
      throw new Error('Gone.');
    };
    const faults: Partial<Actor>[] = [
      { bounds: () => null },
      { velocity: () => ({ x: Number.NaN, y: 0 }) },
      { isGrounded: fail },
      { press: fail },
    ];
    for (const fault of faults) {
      const bot = new Bot({ ...host.actor, ...fault }, map);
      bot.goTo(at(7, 2));
      bot.update();
      expect(bot.status).toBe('bad-actor');
    }
  });

  it('never throws or hangs, whatever figures an actor and its target report', () => {
    const figure = fc.oneof({ weight: 6, arbitrary: fc.integer({ min: -20, max: 170 }) }, fc.double());
    const look = fc.record({
      x: figure,
      y: figure,
      width: figure,
      height: figure,
      vx: figure,
      vy: figure,
      isDown: fc.boolean(),
    });
    const { map } = hosted(ROOM);
    const property = fc.property(fc.array(look, { minLength: 2, maxLength: 12 }), fc.nat(5), (looks, order) => {
      let tick = 0;
      const bodyOf = (ahead: number): Actor => {
        const now = () => looks[(tick + ahead) % looks.length] as (typeof looks)[0];
        return {
          bounds: now,
          velocity: () => ({ x: now().vx, y: now().vy }),
          isGrounded: () => now().isDown,
          press: () => {},
        };
      };
      const [bot, target] = [new Bot(bodyOf(0), map), bodyOf(1)];
      [
        () => bot.chase(target),
        () => bot.follow(target),
        () => bot.flee(target),
        () => bot.collect(),
        () => bot.explore(),
        () => bot.goTo({ x: 40, y: 40 }),
      ][order]?.();
      const before = map.spent;
      for (; tick < 12; tick++) bot.update();
      expect(map.spent - before).toBeLessThan(12 * 8000);
    });
    fc.assert(property, { seed: 1, numRuns: 120 });
  });
});
