import { describe, expect, it } from 'vitest';
import { FlyingBot, LiveLevel, PlanMap, type Vec } from '../../src/agents/index.js';
import { TileMap } from '../../src/level/tile-map.js';
import { PROFILES } from '../../src/sim/profile/built-in.js';
import { draw } from './scene.js';

const MAZE = draw(
  '##############',
  '#....#.....#.#',
  '#....#.....###',
  '#..#.......#.#',
  '#..####..###.#',
  '#S..........^#',
  '#............#',
  '##############',
);
const middleOf = (col: number, row: number): Vec => ({ x: 10 * col + 5, y: 10 * row + 5 });

/** A body in pixels that walls stop. It reaches its speed at once, or at `acceleration`. */
function flyer(size: number, acceleration?: number) {
  const map = new PlanMap(MAZE, PROFILES.basic, { units: { tileSize: 10 } });
  const body = { x: 20 - size / 2, y: 20 - size / 2, width: size, height: size, speed: 50 };
  const velocity = { x: 0, y: 0 };
  const wanted = { x: 0, y: 0 };
  const bot = new FlyingBot(
    {
      bounds: () => body,
      velocity: () => velocity,
      press: ({ left, right, up, down }) =>
        Object.assign(wanted, { x: (+right - +left) * body.speed, y: (+down - +up) * body.speed }),
    },
    map,
    { deceleration: acceleration },
  );
  const play = (limit = 1500) => {
    const tiles = new TileMap(map.level);
    const most = (acceleration ?? Infinity) / 60;
    let ticks = 0;
    do {
      bot.update();
      for (const axis of ['x', 'y'] as const) {
        velocity[axis] += Math.max(-most, Math.min(most, wanted[axis] - velocity[axis]));
        body[axis] += velocity[axis] / 60;
        const [left = 0, top = 0, right, bottom] = [body.x, body.y, body.x + size, body.y + size].map((at) =>
          Math.floor(at / 10),
        );
        if (!tiles.any('solid', left, top, right, bottom)) continue;
        body[axis] -= velocity[axis] / 60;
        velocity[axis] = 0;
      }
    } while (['moving', 'planning'].includes(bot.status) && ++ticks < limit);
    return [bot.status, Math.floor((body.x + size / 2) / 10), Math.floor((body.y + size / 2) / 10)];
  };
  return { map, bot, body, play };
}

describe('a flying bot', () => {
  it.each([undefined, 150])('flies to every open cell in turn, with an acceleration of %s', (acceleration) => {
    const { bot, play } = flyer(8, acceleration);
    const tiles = new TileMap(MAZE);
    for (let i = 0; i < 66; i++) {
      const [col, row] = [1 + ((i * 7) % 11), 1 + (i % 6)];
      if (tiles.any('solid', col, row)) continue;
      bot.goTo(middleOf(col, row));
      expect(play()).toEqual(['arrived', col, row]);
    }
  });

  it('sees a door of the game shut and open, with no walker on its map', () => {
    const { map, bot, play } = flyer(8);
    let isOpen = true;
    new LiveLevel(map).addDoor({ bounds: () => ({ x: 70, y: 10, width: 10, height: 60 }), isOpen: () => isOpen });
    bot.goTo(middleOf(10, 1));
    isOpen = false;
    expect(play().slice(0, 2)).toEqual(['no-route', 6]);
    isOpen = true;
    for (let tick = 0; tick < 10; tick++) bot.update();
    expect(play()).toEqual(['arrived', 10, 1]);
  });

  it('takes a large body the wide way round', () => {
    const { bot, play } = flyer(16);
    bot.goTo({ x: 100, y: 20 });
    bot.update();
    expect(Math.max(...bot.route.map(({ y }) => y))).toBe(60);
    expect(play()[0]).toBe('arrived');
  });

  it('goes as near as it can to a cell behind a wall or a hazard, and on once the wall is dug', () => {
    const { map, bot, play } = flyer(8);
    bot.goTo(middleOf(12, 3));
    expect(play()[0]).toBe('no-route');
    bot.goTo(middleOf(12, 1));
    expect(play()).toEqual(['no-route', 10, 1]);
    map.setTile(11, 1, 'empty');
    expect(play()).toEqual(['arrived', 12, 1]);
  });

  it('chases, and gives a status for bad input', () => {
    const { bot, body, play } = flyer(8);
    let target: Vec | undefined = middleOf(9, 1);
    bot.chase(() => target);
    play(30);
    target = middleOf(1, 6);
    expect(play()[0]).toBe('arrived');
    target = undefined;
    expect(play()[0]).toBe('lost-target');
    for (const goal of [middleOf(0, 0), middleOf(40, 2), middleOf(Number.NaN, 2)]) {
      bot.goTo(goal);
      expect(play()[0]).toBe('bad-goal');
    }
    body.speed = 0;
    bot.goTo(middleOf(9, 1));
    expect(play()[0]).toBe('stuck');
  });
});
