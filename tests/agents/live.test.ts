import { describe, expect, it } from 'vitest';
import { Bot, type Bounds, LiveLevel, PlanMap, type Vec } from '../../src/agents/index.js';
import { InputError } from '../../src/level/input-error.js';
import type { Level } from '../../src/level/level.js';
import { PROFILES } from '../../src/sim/profile/built-in.js';
import type { Profile } from '../../src/sim/profile/profile.js';
import { Random } from '../support/random.js';
import { type CourseOptions, courseOf, LiveGame, runCourse } from './live-courses.js';
import { type Block, overlap, PixelGame, pixelProfile, TILE } from './pixel-game.js';
import { draw } from './scene.js';

/** The pixel engine with one bot at the level's start. Places are cells, from the top left. */
function stage(level: Level, profile: Profile = PROFILES.basic) {
  const game = new PixelGame(level);
  const map = new PlanMap(level, pixelProfile(profile), PixelGame.options);
  const live = new LiveLevel(map);
  const body = game.add(map.profile, game.toPixels({ x: level.start[0], y: level.start[1] }));
  const bot = new Bot(body, map);
  const rules: (() => void)[] = [];
  const moves = new Set<string>();
  /** Plays until the bot has arrived, or for all the seconds if it is to `stay`. */
  const play = (seconds: number, stays = false) => {
    for (let tick = 0; tick < 60 * seconds && (stays || tick === 0 || bot.status !== 'arrived'); tick++) {
      bot.update();
      moves.add(bot.action?.move ?? '');
      game.step();
      for (const rule of rules) rule();
    }
    return bot.status;
  };
  /** A door that opens for whoever walks into it with its key, or as soon as that is touched if it is a `switch`. */
  const addDoor = (box: Bounds, key: Bounds, kind: 'key' | 'switch' | 'jammed' = 'key') => {
    const block: Block = { ...box, kind: 'solid' };
    const state = { isTaken: false, isOpen: false };
    game.blocks.push(block);
    rules.push(() => {
      state.isTaken ||= overlap(body, key);
      const isAt = overlap(body, { x: box.x - 1, y: box.y - 1, width: box.width + 2, height: box.height + 2 });
      if (state.isOpen || !state.isTaken || kind === 'jammed' || (kind === 'key' && !isAt)) return;
      state.isOpen = true;
      game.blocks.splice(game.blocks.indexOf(block), 1);
    });
    const bounds = () => (state.isTaken && kind !== 'switch' ? undefined : key);
    live.addDoor({ bounds: () => box, isOpen: () => state.isOpen, key: { bounds } });
    return state;
  };
  /** Counts the steps in which a box touches the bot. */
  const addThreat = (boxAt: (seconds: number) => Bounds) => {
    const tally = { hits: 0 };
    const bounds = () => boxAt(game.tick / 60);
    rules.push(() => {
      if (overlap(body, bounds())) tally.hits++;
    });
    live.addThreat({ bounds });
    return tally;
  };
  const addDeck = (boxAt: (seconds: number) => Bounds, path?: Vec[]) => {
    const block: Block = { ...boxAt(0), kind: 'oneWay' };
    game.blocks.push(block);
    rules.push(() => game.moveBlock(block, boxAt(game.tick / 60)));
    return { block, handle: live.addPlatform({ bounds: () => block, oneWay: true, path }) };
  };
  return { game, map, live, body, bot, rules, moves, play, addDoor, addThreat, addDeck };
}

const box = (col: number, row: number, cols = 1, rows = 1): Bounds => ({
  ...{ x: TILE * col, y: TILE * row },
  ...{ width: TILE * cols, height: TILE * rows },
});
const feet = (col: number, row: number): Vec => ({ x: TILE * (col + 0.5), y: TILE * (row + 1) });
const sky = (cols: number, rows: number) => Array.from({ length: rows }, () => '.'.repeat(cols));
const CHASM = draw(...sky(30, 6), '..S...........................', '#####....................#####');
const FIELD = draw(...sky(30, 6), '..S...........................', '##############################');

describe('platforms that the game moves', () => {
  it.each([
    ['world', 'archer', { platform: 'lift' }, true],
    ['pixels', 'runner', { platform: 'relay' }, false],
    ['pixels', 'climber', { platform: 'lift', hunter: 'ghost' }, false],
  ] as const)('are ridden in %s by a %s: %j', (engine, name, options: CourseOptions, knowsPaths) => {
    const course = { ...courseOf(new Random(5), options), headStart: 100 };
    const { ending, worstFrame } = runCourse(new LiveGame(engine, course, PROFILES[name], knowsPaths), course);
    expect(ending).toBe('arrived');
    expect(worstFrame).toBeLessThan(2 * 2000);
  });

  it('include one that pauses for as long as it likes', () => {
    const { bot, body, play, addDeck } = stage(CHASM);
    const random = new Random(3);
    const ferry = { x: 6, way: 1, leavesAt: 0 };
    addDeck((seconds) => {
      if (seconds >= ferry.leavesAt) ferry.x += (4 * ferry.way) / 60;
      if (ferry.x * ferry.way > (ferry.way > 0 ? 21 : -6))
        Object.assign(ferry, { x: ferry.way > 0 ? 21 : 6, way: -ferry.way, leavesAt: seconds + random.real(0, 2) });
      return box(ferry.x, 7, 3, 0.5);
    });
    for (const col of [27, 2]) {
      bot.goTo(feet(col, 6));
      expect([play(40), body.deaths]).toEqual(['arrived', 0]);
    }
  });

  it('include one that waits for a rider, if its path is given', () => {
    const { bot, body, play, addDeck } = stage(CHASM);
    const ferry = { x: 6 };
    const path = [7.5, 22.5].map((col) => ({ x: TILE * col, y: TILE * 7 }));
    addDeck(() => {
      if (body.isGrounded() && body.x > 6 * TILE) ferry.x = Math.min(21, ferry.x + 0.07);
      return box(ferry.x, 7, 3, 0.5);
    }, path);
    bot.goTo(feet(27, 6));
    expect([play(12), body.deaths]).toEqual(['arrived', 0]);
  });

  it.each(['follow', 'chase'] as const)('carry a bot that is to %s a rider, and it stays aboard', (order) => {
    const { game, map, bot, body, play, addDeck } = stage(CHASM, PROFILES.runner);
    addDeck((seconds) => box(13.5 + 7.5 * Math.cos(seconds * 0.8), 7, 3, 0.5));
    bot[order](game.add(map.profile, feet(22, 6)));
    play(15, true);
    const statuses = new Set(Array.from({ length: 32 }, () => play(0.25, true)));
    expect([[...statuses], body.deaths]).toEqual([['arrived'], 0]);
  });

  it('include stones that come and go in turn', () => {
    const { game, bot, body, live, rules, play } = stage(CHASM);
    for (const at of [0, 1, 2, 3]) {
      const stone: Block = { ...box(7 + 4.5 * at, 7, 2, 0.5), kind: 'oneWay' };
      const isThere = () => (game.tick / 60 + 3 - 0.8 * at) % 3 < 2;
      game.blocks.push(stone);
      rules.push(() => Object.assign(stone, { y: isThere() ? 7 * TILE : -99 }));
      live.addPlatform({ bounds: () => (stone.y > 0 ? stone : undefined), oneWay: true });
    }
    play(3, true);
    bot.goTo(feet(27, 6));
    expect([play(20), body.deaths]).toEqual(['arrived', 0]);
  });

  it('save a bot that is thrown over a chasm', () => {
    const { bot, body, play, addDeck } = stage(CHASM);
    addDeck(() => box(16, 7, 2, 0.5));
    bot.goTo(feet(2, 6));
    play(1);
    body.place(feet(14, 0));
    play(2, true);
    expect([body.deaths, body.isGrounded(), body.feet.x > 15 * TILE]).toEqual([0, true, true]);
  });

  it('are no route when they lead nowhere, or have been removed', () => {
    const { bot, body, play, addDeck } = stage(CHASM);
    addDeck((seconds) => box(7 + Math.sin(2 * seconds), 7, 2, 0.5));
    addDeck((seconds) => box(13.5 + 7.5 * Math.cos(seconds), 7, 3, 0.5)).handle.remove();
    bot.goTo(feet(27, 6));
    expect([play(10), body.deaths]).toEqual(['no-route', 0]);
  });
});

describe('doors that the game opens', () => {
  const HALL = draw(
    '########################',
    '#............#....#....#',
    '#............#....#....#',
    '#............#....#....#',
    '#......................#',
    '#.......S..............#',
    '########################',
  );

  it.each(['key', 'switch'] as const)('are passed by way of their %s, even one that takes a jump', (kind) => {
    const { bot, play, addDoor } = stage(HALL);
    addDoor(box(13, 4, 1, 2), box(2.25, 2.25, 0.5, 0.5), kind);
    bot.goTo(feet(16, 5));
    expect(play(10)).toBe('arrived');
  });

  it('are passed in turn, and a key that is not needed is left', () => {
    const { bot, play, addDoor } = stage(HALL);
    const spare = addDoor(box(2, 1, 1, 5), box(3, 2, 0.5, 0.5));
    addDoor(box(13, 4, 1, 2), box(5, 5));
    addDoor(box(18.25, 4, 0.5, 2), box(15, 5));
    bot.goTo(feet(21, 5));
    expect([play(15), spare.isTaken]).toEqual(['arrived', false]);
  });

  it('wait until a key that a one-way drop would leave behind has been fetched', () => {
    const { bot, play, addDoor } = stage(
      draw(
        '#................#',
        '#........S.......#',
        '###########......#',
        ...Array(4).fill('###########......#'),
        '#................#',
        '##################',
      ),
    );
    addDoor(box(8, 7), box(13, 7));
    addDoor(box(5, 7), box(1, 1));
    bot.goTo(feet(2, 7));
    expect(play(20)).toBe('arrived');
  });

  it.each([
    ['is behind it', box(16, 5), 'key'],
    ['does not open it', box(5, 5), 'jammed'],
  ] as const)('end in no-route if the key %s', (_, key, kind) => {
    const { bot, body, play, addDoor } = stage(HALL);
    addDoor(box(13, 4, 1, 2), key, kind);
    bot.goTo(feet(16, 5));
    expect([play(10), body.keys.right]).toEqual(['no-route', false]);
  });

  it('are open to the map when the game says so, whatever the level has', () => {
    const level = { ...HALL, things: [...HALL.things, { kind: 'door', box: [13, 1, 1, 2] } as const] };
    const { bot, live, play } = stage(level);
    live.addDoor({ bounds: () => box(13, 4, 1, 2), isOpen: () => true });
    bot.goTo(feet(16, 5));
    expect(play(4)).toBe('arrived');
  });
});

describe('threats', () => {
  it.each([
    ['world', 'basic', 'jumper'],
    ['world', 'archer', 'ghost'],
    ['pixels', 'runner', 'walker'],
    ['pixels', 'archer', 'walker'],
  ] as const)('are passed in %s by a %s: a %s that hunts it', (engine, name, hunter) => {
    for (const seed of [1, 2]) {
      const course = { ...courseOf(new Random(seed), { hunter }), headStart: 0 };
      expect(runCourse(new LiveGame(engine, course, PROFILES[name]), course).ending).toBe('arrived');
    }
  });

  it('are dodged by a bot with no order, which stays about where it was', () => {
    const { body, play, addThreat } = stage(FIELD);
    const shots = addThreat((seconds) => box(29 - 12 * (seconds % 2.6), 6.3, 0.5, 0.5));
    expect([play(9, true), shots.hits]).toEqual(['idle', 0]);
    expect(Math.abs(body.feet.x - feet(2, 6).x)).toBeLessThan(2 * TILE);
  });

  it('are waited for where there is no room to jump', () => {
    const { bot, play, addThreat } = stage(
      draw('##########.##########', '##########.##########', '#.S.................#', '#'.repeat(21)),
    );
    const crusher = addThreat((seconds) => box(10, 1 - Math.cos(2.5 * seconds)));
    bot.goTo(feet(18, 2));
    expect([play(12), crusher.hits]).toEqual(['arrived', 0]);
  });

  it('are waited for on a ladder that they cross', () => {
    const { bot, play, addThreat } = stage(
      draw('.........', '####H####', ...Array(8).fill('....H....'), '.S..H....', '#########'),
    );
    const bats = [3, 6].map((row) => addThreat((seconds) => box(4 + 3 * Math.sin(row + 2 * seconds), row, 0.75, 0.5)));
    bot.goTo(feet(7, 0));
    expect([play(15), ...bats.map(({ hits }) => hits)]).toEqual(['arrived', 0, 0]);
  });

  it('are gone round when they block the way for good', () => {
    const { bot, play, addThreat } = stage(
      draw(
        '#...................#',
        '#...................#',
        '#.....#########.....#',
        '#.S.................#',
        '#'.repeat(21),
      ),
    );
    const guard = addThreat(() => box(10, 3));
    bot.goTo(feet(18, 3));
    expect([play(15), guard.hits]).toEqual(['arrived', 0]);
  });

  it.each([0.6, 1.2, 2])('are no route while a shot every %s s holds the bot up, however it dodges', (every) => {
    const { bot, game, rules, play, addThreat } = stage(
      draw(...Array(6).fill('............'.padEnd(40, '#')), '..S'.padEnd(40, '.'), '#'.repeat(40)),
    );
    const count = Math.ceil(7 / every);
    let isFiring = true;
    for (let shot = 0; shot < count; shot++)
      addThreat((seconds) => box(isFiring ? 40 - 6 * ((seconds + shot * every) % (count * every)) : 99, 6.3, 0.4, 0.4));
    const statuses = new Set<string>();
    rules.push(() => game.tick > 60 * 32 && statuses.add(bot.status));
    bot.goTo(feet(37, 6));
    play(36);
    expect([...statuses]).toEqual(['no-route']);
    isFiring = false;
    expect(play(12)).toBe('arrived');
  });

  it('are no route to a target that paces about behind them', () => {
    const { bot, game, play, addThreat } = stage(draw('#'.repeat(30), '..S'.padEnd(30, '.'), '#'.repeat(30)));
    addThreat(() => box(12, 1));
    bot.chase(() => feet(24 + 3 * Math.sin(game.tick / 60), 1));
    expect(play(18)).toBe('no-route');
  });

  it("take the place of the level's own enemy, and of no other", () => {
    const enemies = [10, 20].map((x) => ({ kind: 'enemy', box: [x, 1, 1, 1] }) as const);
    const { map, addThreat } = stage({ ...FIELD, things: [...FIELD.things, ...enemies] });
    addThreat(() => box(20.2, 6.25, 0.75, 0.75));
    expect(map.level.things.filter(({ kind }) => kind === 'enemy')).toEqual([enemies[0]]);
  });

  it('leave alone the bots that they do not apply to, and one that chases them', () => {
    const { game, map, live, bot, play } = stage(FIELD);
    const prey = game.add(map.profile, feet(20, 6));
    live.addThreat(prey);
    live.addThreat(feet(10, 6), { reach: 8 * TILE, appliesTo: (other) => other !== bot });
    bot.chase(prey);
    expect(play(4)).toBe('arrived');
  });
});

describe('links', () => {
  const WALL = draw(...Array(8).fill('.........#.........'), '..S......#.........', '#'.repeat(19));
  const pipe = { name: 'pipe', from: feet(6, 8), to: feet(12, 8), steer: () => ({ down: true }) };

  it('are taken on trust, by their own steering', () => {
    const { bot, body, live, rules, moves, play } = stage(
      draw(...sky(14, 2), ...Array(8).fill('.........#####'), '..S......#####', '#'.repeat(14)),
    );
    rules.push(() => {
      if (Math.abs(body.feet.x - feet(7, 0).x) < TILE && body.keys.up) body.vy = -8 * TILE;
    });
    const steer = ({ feet: { y } }: { feet: Vec }) => ({ up: true, right: y < 1.5 * TILE });
    live.addLink({ name: 'fan', from: feet(7, 10), to: feet(10, 1), seconds: 2, steer });
    bot.goTo(feet(12, 1));
    expect([play(8), moves.has('fan')]).toEqual(['arrived', true]);
  });

  it('are dropped after three failures, for another that works', () => {
    const { bot, body, live, rules, play } = stage(WALL);
    rules.push(() => body.keys.up && body.x < 2 * TILE && body.place(feet(17, 8)));
    const broken = live.addLink({ ...pipe, seconds: 0.2 });
    const other = live.addLink({ from: feet(0, 8), to: feet(17, 8), seconds: 3, steer: () => ({ up: true }) });
    bot.goTo(feet(13, 8));
    expect([play(12), broken.isDropped(), other.isDropped()]).toEqual(['arrived', true, false]);
  });

  it('keep what their steering throws from the game loop', () => {
    const { bot, live, play } = stage(WALL);
    const steer = () => {
      throw new Error('no pipe');
    };
    const link = live.addLink({ ...pipe, steer });
    bot.goTo(feet(13, 8));
    expect([play(5), link.error, link.isDropped(bot)]).toEqual(['no-route', new Error('no pipe'), true]);
  });
});

it.each(['collect', 'explore'] as const)('takes a bot that is to %s over a ferry and through a door', (order) => {
  const level = draw(
    ...Array(6).fill(`${'.'.repeat(25)}#....`),
    '..S..o.......................o',
    '#######..........#############',
  );
  const { bot, body, rules, play, addDeck, addDoor } = stage(level);
  addDeck((seconds) => box(10.5 + 3.5 * Math.cos(1.5 * seconds), 7, 3, 0.5));
  addDoor(box(25, 6), box(19, 6));
  const farthest = { x: 0 };
  rules.push(() => Object.assign(farthest, { x: Math.max(farthest.x, body.feet.x) }));
  bot[order]();
  expect([play(30), body.deaths, farthest.x > 27 * TILE]).toEqual(['arrived', 0, true]);
});

it('refuses what it cannot use, and says what to give', () => {
  const { live, map } = stage(FIELD);
  const steer = () => ({});
  const slips: [() => unknown, RegExp][] = [
    [() => new LiveLevel(map), /already/],
    [() => new LiveLevel({} as PlanMap), /not a map/],
    [() => live.addPlatform(box(1, 1) as never), /needs a bounds\(\)/],
    [() => live.addPlatform({ bounds: () => box(1, 1), path: [[1, 2]] as never }), /list of \{ x, y \}/],
    [() => live.addDoor({ bounds: () => box(100, 1) }), /outside the level/],
    [() => live.addDoor({ bounds: () => box(1, 1), key: 'red' as never }), /door's key must/],
    [() => live.addThreat(undefined as never), /threat must/],
    [() => live.addThreat(feet(1, 1), { reach: -1 }), /reach is -1/],
    [() => live.addLink({ from: feet(1, 6), to: { x: 40, y: 7.5 * TILE }, steer }), /"to" at 40, 120/],
    [() => live.addLink({ from: feet(1, 6), to: feet(5, 6) } as never), /needs a steer/],
  ];
  for (const [slip, message] of slips) {
    expect(slip).toThrow(InputError);
    expect(slip).toThrow(message);
  }
});
