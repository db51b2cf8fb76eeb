import PF from 'pathfinding';
import { describe, expect, it } from 'vitest';
import { FlyingBot, LiveLevel, PlanMap, type Vec } from '../../src/agents/index.js';
import { TileMap } from '../../src/level/tile-map.js';
import { PROFILES } from '../../src/sim/profile/built-in.js';
import { Random } from '../support/random.js';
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
function flyer(size: number, acceleration?: number, level = MAZE, ticks = 2000) {
  const map = new PlanMap(level, PROFILES.basic, { units: { tileSize: 10 }, budget: { ticks } });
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
  it.each([
    [undefined, 2000],
    [150, 2000],
    [undefined, 1],
    [150, 1],
  ])('flies to every open cell in turn, with an acceleration of %s and a budget of %s', (acceleration, ticks) => {
    const { bot, play } = flyer(8, acceleration, MAZE, ticks);
    const tiles = new TileMap(MAZE);
    for (let i = 0; i < 66; i++) {
      const [col, row] = [1 + ((i * 7) % 11), 1 + (i % 6)];
      if (tiles.any('solid', col, row)) continue;
      bot.goTo(middleOf(col, row));
      expect(play()).toEqual(['arrived', col, row]);
    }
  });

  it('takes a shortest way through random walls, or to the nearest cell that has one', () => {
    const random = new Random(1);
    const finder = new PF.AStarFinder({
      diagonalMovement: PF.DiagonalMovement.OnlyWhenNoObstacles,
      heuristic: PF.Heuristic.octile,
    });
    for (let trial = 0; trial < 60; trial++) {
      const walls = Array.from({ length: 9 }, () => Array.from({ length: 15 }, () => +(random.between(0, 99) < 30)));
      const [col, row] = [random.between(3, 14), random.between(0, 8)];
      walls[1][1] = walls[row][col] = 0;
      const rows = walls.map((cells, y) => cells.map((wall, x) => (x === 1 && y === 1 ? 'S' : '.#'[wall])).join(''));
      const { bot, body } = flyer(8, undefined, draw(...rows));
      Object.assign(body, { x: 11, y: 11 });
      bot.goTo(middleOf(col, row));
      bot.update();
      const cells = [[1, 1], ...bot.route.map(({ x, y }) => [(x - 5) / 10, (y - 5) / 10])];
      const wayTo = ([x, y]) => finder.findPath(1, 1, x, y, new PF.Grid(walls));
      const gap = ([x, y]) => Math.hypot(x - col, y - row);
      const joined = walls.flatMap((line, y) => line.map((_, x) => [x, y])).filter((cell) => wayTo(cell).length > 0);
      expect(gap(cells.at(-1))).toBeCloseTo(Math.min(...joined.map(gap)));
      expect(PF.Util.pathLength(cells)).toBeCloseTo(PF.Util.pathLength(wayTo(cells.at(-1))));
    }
  });

  it('spreads a long search over frames, and still catches a target that never rests', () => {
    const rows = Array.from(
      { length: 60 },
      (_, row) => `${row === 59 ? 'S' : '.'}${'.'.repeat(19)}${row < 59 ? '#' : '.'}${'.'.repeat(279)}`,
    );
    const { map, bot, play } = flyer(8, undefined, draw(...rows, '#'.repeat(300)), 100);
    let [frame, spent, most] = [0, map.spent, 0];
    bot.chase(() => {
      [most, spent] = [Math.max(most, map.spent - spent), map.spent];
      return { x: 300 + 20 * Math.sin(frame++ / 30), y: 25 };
    });
    expect(play(4000)[0]).toBe('arrived');
    expect(most).toBeGreaterThan(0);
    expect(most).toBeLessThanOrEqual(200);
  });

  it('has no route for a body that fits nowhere', () => {
    const { bot, play } = flyer(65);
    bot.goTo(middleOf(9, 1));
    expect(play()[0]).toBe('no-route');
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
