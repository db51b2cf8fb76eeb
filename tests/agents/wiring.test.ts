import { describe, expect, it } from 'vitest';
import {
  Bot,
  changeProfile,
  InputError,
  LiveLevel,
  levelFromTiles,
  PlanMap,
  PROFILES,
  parseProfile,
  parseTextLevel,
  TileMap,
} from '../../src/index.js';
import { PixelGame, pixelProfile } from './pixel-game.js';
import { cell, draw, Host, PIXELS, scene } from './scene.js';

const { basic } = PROFILES;
const ROOM = draw('#.........#', '#.........#', '#S.....##.#', '###########', '###########');

/** What a bot says after some steps toward a cell, when its actor is wired up with a fault. */
function problemWith(faultOf, units = PIXELS) {
  const host = new Host(ROOM, basic);
  const bot = new Bot({ ...host.actor, ...faultOf(host.actor) }, new PlanMap(ROOM, basic, { units }));
  bot.goTo(host.toPixels(cell(ROOM, 6, 2)));
  host.play(bot, 15);
  return bot.problem;
}

describe("a bot's problem", () => {
  it('is nothing all the way when the game is wired up well', () => {
    const host = new Host(ROOM, basic);
    const bot = new Bot(host.actor, new PlanMap(ROOM, basic, { units: PIXELS }));
    bot.goTo(host.toPixels(cell(ROOM, 9, 2)));
    do expect(bot.problem).toBeUndefined();
    while (['planning', 'moving'].includes(host.play(bot, 1)));
    expect(bot.status).toBe('arrived');
  });

  it.each([
    ['forgotten units', () => ({}), 'tiles', /^The actor is .* tiles, but its profile says .* units/],
    ['another tile size', () => ({}), { tileSize: 32 }, /^The actor is .* tiles, but its profile says/],
    [
      'bounds from the centre',
      ({ bounds }) => ({ bounds: () => ({ ...bounds(), y: bounds().y + 7 }) }),
      PIXELS,
      /feet, at .* is in a wall/,
    ],
    [
      'no width',
      ({ bounds }) => ({ bounds: () => ({ ...bounds(), width: undefined }) }),
      PIXELS,
      /needs width and height/,
    ],
    [
      'velocity per step',
      ({ velocity }) => ({ velocity: () => ({ x: velocity().x / 60, y: 0 }) }),
      PIXELS,
      /60 times as fast/,
    ],
  ])('names %s', (_, faultOf, units, words) => {
    expect(problemWith(faultOf, units)).toMatch(words);
  });

  const TRACK = draw('.'.repeat(30), '.'.repeat(30), '.'.repeat(30), '.S.....#......#.......#.......', '#'.repeat(30));

  /** All that a bot says on a trip in the pixel engine, whose steps are `tick` long and are seen through `faultOf`. */
  function problemsInPixels(profile, tick = profile.tick, faultOf = (_body) => ({}), meddle = (_body, _step) => {}) {
    const game = new PixelGame(TRACK);
    const body = game.add(changeProfile(pixelProfile(profile), { tick }), game.toPixels(cell(TRACK, 1, 3)));
    const actor = Object.assign(
      Object.create(body),
      { press: (keys) => body.press(keys), bounds: () => body },
      faultOf(body),
    );
    const bot = new Bot(actor, new PlanMap(TRACK, pixelProfile(profile), PixelGame.options));
    const problems = new Set();
    bot.goTo(game.toPixels(cell(TRACK, 28, 3)));
    for (let step = 0; step < 400 && bot.status !== 'arrived'; step++) {
      bot.update();
      game.step();
      meddle(body, step);
      problems.add(bot.problem);
    }
    return [...problems].filter(Boolean);
  }

  it.each([30, 50, 120])('names a game of %d steps a second, for a profile of 60', (rate) => {
    expect(problemsInPixels(basic, 1 / rate).at(-1)).toContain(
      `called ${rate} times a second, but the profile's tick is for 60`,
    );
  });

  it.each([
    [{ isGrounded: () => undefined }, 'isGrounded() has never been true'],
    [{ velocity: () => ({ x: 0, y: 0 }) }, 'velocity().x has always been 0'],
  ])('names a member that never says anything: %o', (fault, words) => {
    expect(problemsInPixels(basic, basic.tick, () => fault)).toEqual([expect.stringContaining(words)]);
  });

  it.each([
    ['never moved for left or right', () => ({})],
    ['never left the ground for jump', (keys) => ({ ...keys, jump: false })],
    ['runs against its buttons', (keys) => ({ ...keys, left: keys.right, right: keys.left })],
  ])('names a press() by which the actor %s', (words, wire) => {
    const miswired = (body) => ({ press: (keys) => body.press(wire(keys)) });
    const toMiddle = (body, step) => step === 0 && body.shift('x', 14 * PixelGame.options.units.tileSize);
    expect(problemsInPixels(basic, basic.tick, miswired, toMiddle)).toEqual([expect.stringContaining(words)]);
  });

  it.each([
    ['chase', { predicts: false }],
    ['follow', { distanse: 2 }],
    ['flee', 8],
    ['patrol', { wait: 1 }],
  ])('is not left to say that %s was given %o', (order, options) => {
    const { bot } = scene(ROOM);
    expect(() => bot[order](cell(ROOM, 4, 2), options)).toThrow(new RegExp(`options? .*${order}`));
  });

  it.each(['follow', 'flee'])('blames a bad distance of %s, and not the target', (order) => {
    const { bot } = scene(ROOM);
    bot[order](cell(ROOM, 4, 2), { distance: Number.NaN });
    bot.update();
    expect([bot.status, bot.problem]).toEqual(['bad-goal', 'The distance must be 0 or more.']);
  });

  it('names a velocity whose y has the wrong sign', () => {
    const upsideDown = (body) => ({ velocity: () => ({ x: body.vx, y: -body.vy }) });
    expect(problemsInPixels(basic, basic.tick, upsideDown).at(-1)).toContain('against its velocity().y');
  });

  it.each(Object.values(PROFILES).slice(0, 4))('is nothing for $name, though it is knocked about', (profile) => {
    const knock = (body, step) => step % 40 === 39 && body.shift('x', -20);
    expect(problemsInPixels(profile, profile.tick, undefined, knock)).toEqual([]);
  });

  it('is over once the actor no longer throws', () => {
    const host = new Host(ROOM, basic);
    const looks = [() => JSON.parse('')];
    const bot = new Bot(
      { ...host.actor, bounds: () => (looks.pop() ?? host.actor.bounds)() },
      new PlanMap(ROOM, basic, { units: PIXELS }),
    );
    bot.update();
    expect(bot.problem).toContain('The actor threw');
    bot.update();
    expect(bot.problem).toBeUndefined();
  });

  it('names the point of a patrol that is in a wall', () => {
    const { bot } = scene(ROOM);
    bot.patrol([cell(ROOM, 2, 2), cell(ROOM, 7, 2)]);
    bot.update();
    expect(bot.problem).toBe('Point 1, at 7.5, 2, is in a wall or outside the level.');
  });
});

it('refuses an actor that lacks a method, and a weight for no move', () => {
  const { actor } = new Host(ROOM, basic);
  expect(() => new Bot({ ...actor, isGrounded: undefined }, new PlanMap(ROOM, basic))).toThrow('no isGrounded()');
  expect(() => new PlanMap(ROOM, basic, { weights: { jmup: 3 } })).toThrow('no move "jmup"');
  expect(() => new PlanMap(ROOM, basic, { weights: { jump: 0 } })).toThrow('The weight of jump is 0');
});

describe('a slip in the arguments', () => {
  const mapWith = (options) => new PlanMap(ROOM, basic, options);
  const botWith = (options) => new Bot(new Host(ROOM, basic).actor, mapWith({}), options);
  const live = () => new LiveLevel(mapWith({}));
  const bounds = () => ({ x: 3, y: 2, width: 1, height: 1 });
  const garbled = { bounds: () => ({ x: 3, y: 2, w: 1, h: 1 }) };

  it.each([
    ['not a level', () => new PlanMap(['###'], basic)],
    ['not a profile', () => new PlanMap(ROOM, { gravity: 900 })],
    ['no option "tileSize" for a PlanMap', () => mapWith({ tileSize: 16 })],
    ['no option "ydown" for units', () => mapWith({ units: { tileSize: 16, ydown: false } })],
    ['budget is 2', () => mapWith({ budget: 2 })],
    ['clock must be a function', () => mapWith({ clock: 5 })],
    ['no option "efort" for a Bot', () => botWith({ efort: 'deep' })],
    ['effort is "fast"', () => botWith({ effort: 'fast' })],
    ['isOpen must be a function', () => live().addDoor({ bounds, isOpen: false })],
    ['options of a threat must be an object', () => live().addThreat({ bounds }, 8)],
    ['appliesTo must be a function', () => live().addThreat({ bounds }, { appliesTo: true })],
    ['width and height as numbers', () => live().addThreat(garbled)],
    ['width and height as numbers', () => live().addDoor(garbled)],
    ['width and height as numbers', () => live().addPlatform(garbled)],
  ])('is refused with: %s', (words, slip) => {
    expect(slip).toThrow(InputError);
    expect(slip).toThrow(words);
  });

  it('does not lift a budget that is given as text', () => {
    const [text, number] = ['50', 50].map((ticks) => {
      const map = mapWith({ budget: { ticks } });
      map.budget.spent = 100;
      map.budget.beginFrame();
      map.budget.spent += 60;
      return map.budget.hasRoom;
    });
    expect([text, number]).toEqual([false, false]);
  });
});

describe('a goal behind a wall', () => {
  const SPLIT = draw('###########', '#....#....#', '#....#....#', '#S...#....#', '###########');
  function runTo(level) {
    const { world, map, bot, player } = scene(level);
    const before = map.build().spent;
    bot.goTo(cell(level, 8, 3));
    for (let tick = 0; tick < 200; tick++) world.step(bot.update());
    return { status: bot.status, col: Math.floor(player.state.x), spent: map.spent - before };
  }

  it('is given up with no search, as near as can be', () => {
    const { spent, ...end } = runTo(SPLIT);
    expect(end).toEqual({ status: 'no-route', col: 4 });
    expect(spent).toBeLessThan(500);
  });

  it('is still got to through a teleporter', () => {
    const things = [...SPLIT.things, { kind: 'teleporter', box: [3, 1, 1, 1], to: [6.5, 1] }];
    expect(runTo({ ...SPLIT, things })).toMatchObject({ status: 'arrived', col: 8 });
  });
});

describe("a level from a game's tiles", () => {
  const KINDS = ['empty', 'solid', 'oneWay', 'ladder', 'hazard'];
  const kindOf = (id) => KINDS[id];

  it('keeps empty rows and columns, and every kind', () => {
    const level = levelFromTiles([[0, 0, 0, 0], Uint8Array.of(0, 2, 3, 0), [1, 1, 4, 0], [0, 0, 0, 0]], kindOf);
    const tiles = new TileMap(level);
    expect(level.grid).toEqual({ x: 0, y: 0, cols: 4, rows: 4 });
    expect([tiles.any('oneWay', 1, 1), tiles.any('ladder', 2, 1), tiles.any('hazard', 2, 2)]).toEqual([
      true,
      true,
      true,
    ]);
    expect(tiles.count('solid', 0, 0, 3, 3)).toBe(2);
  });

  it.each([
    [[], /list of rows/],
    [[0, 1], /list of rows/],
    [[[0, 0], [1]], /Row 1 has 1 tiles/],
    [
      [
        [0, 0],
        [1, 9],
      ],
      /tile at \[1, 1\] was given the kind undefined/,
    ],
  ])('refuses %j', (rows, words) => {
    expect(() => levelFromTiles(rows, kindOf)).toThrow(words);
  });

  it('is what parseTextLevel points to when it is given rows', () => {
    expect(() => parseTextLevel([[0], [1]])).toThrow('use levelFromTiles');
  });
});

describe('a profile in code', () => {
  it('takes what a file takes, as an object or as text', () => {
    const written = { extends: 'runner', tileSize: 16, run: { speed: 160 }, jump: { height: 48 } };
    expect(parseProfile(written).run).toEqual({ ...PROFILES.runner.run, speed: 10 });
    expect(parseProfile(`// Ours\n${JSON.stringify(written)}`)).toEqual(parseProfile(written));
    expect(() => parseProfile({ gravty: 1 })).toThrow('Did you mean "gravity"?');
  });

  it.each([{ tileSize: 16 }, { jump: { height: 5 } }, { wings: { span: 2 } }])(
    'is never changed by %j in silence',
    (changes) => {
      expect(() => changeProfile(basic, changes)).toThrow('use parseProfile');
    },
  );
});
