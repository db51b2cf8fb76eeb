import { describe, expect, it } from 'vitest';
import { Bot, type Plan, PlanMap, type PlanMapOptions } from '../../src/agents/index.js';
import { NO_INPUT } from '../../src/game/input.js';
import { InputError } from '../../src/level/input-error.js';
import type { TileKind } from '../../src/level/tile-kind.js';
import { TileMap } from '../../src/level/tile-map.js';

import { PROFILES } from '../../src/sim/profile/built-in.js';
import { World } from '../../src/sim/world.js';
import { Random } from '../support/random.js';
import { randomLevel } from '../support/random-level.js';
import { cell, draw, Host, PIXELS, scene } from './scene.js';
import { runBot } from './trips.js';

const { basic } = PROFILES;
const LONG = draw(
  ...['..........', '..........', '....##....', '..........', '#######..#'].map(
    (row, at) => (at === 3 ? `S${row.slice(1)}` : row) + row.repeat(11),
  ),
);
const END = cell(LONG, 116, 3);

/** Every proved edge, by its places. */
function edgesOf(map: PlanMap): string[] {
  const edges = map.build().graph.layers.first.outgoing.flatMap((row) => row ?? []);
  return edges
    .flatMap(({ from, to, move, grade }) =>
      grade === 'failed' ? [] : `${from.x},${from.y} ${move} ${to.x},${to.y} ${grade}`,
    )
    .sort();
}

describe('a plan', () => {
  it('leaves a next action at every foothold, and they lead to the goal', () => {
    const plan = new PlanMap(LONG, basic).addPlan(END) as Plan;
    expect(plan.steps).toHaveLength(12 * 10 - 1);
    for (const { from } of plan.steps) {
      let feet = from;
      for (let count = 0, step = plan.stepAt(feet); step && count < 200; count++, step = plan.stepAt(feet))
        feet = step.to;
      expect(feet).toEqual(END);
    }
    expect(plan.stepAt({ x: 3.5, y: 2 })).toBeUndefined();
    expect(plan.stepAt({ x: Number.NaN, y: 1 })).toBeUndefined();
  });

  it('is shared: fifty bots with one goal plan no more than one does', () => {
    const spentBy = (count: number): number => {
      const { world, map, bot } = scene(LONG);
      const bots = [bot, ...Array.from({ length: count - 1 }, () => new Bot(world.addActor(basic), map))];
      for (const each of bots) each.goTo(END);
      while (bots.some(({ status }) => status !== 'arrived') && world.tick < 2000)
        world.step(bots.map((each) => each.update()));
      expect(world.tick).toBeLessThan(2000);
      return map.spent;
    };
    expect(spentBy(50)).toBe(spentBy(1));
  });

  it('heeds the weights of moves', () => {
    const level = draw('#....#', '#H##.#', '#H...#', '#H..S#', '######');
    const firstMove = (weights: PlanMapOptions['weights']) =>
      new PlanMap(level, basic, { weights }).addPlan(cell(level, 3, 0))?.stepAt(cell(level, 4, 3))?.move;
    expect([firstMove({}), firstMove({ jump: 10 })]).toEqual(['jump', 'walk']);
  });
});

describe('the budget', () => {
  it('spreads the planning of all bots over frames', () => {
    const map = new PlanMap(LONG, basic, { budget: { ticks: 1000 } });
    map.setTile(117, 0, 'solid');
    const other = new World(map.level, basic);
    const bots = [END, { x: 117.5, y: 5 }, cell(LONG, 30, 3)].map((goal) => {
      const bot = new Bot(other.addActor(basic), map);
      bot.goTo(goal);
      return bot;
    });
    let [most, planning] = [0, 0];
    for (let tick = 0; tick < 2500; tick++) {
      const before = map.spent;
      other.step([NO_INPUT, ...bots.map((bot) => bot.update())]);
      most = Math.max(most, map.spent - before);
      planning += Number(bots[0]?.status === 'planning');
    }
    expect(bots.map(({ status }) => status)).toEqual(['arrived', 'arrived', 'arrived']);
    expect(planning).toBeGreaterThan(5);
    expect(most).toBeLessThan(1600);
  });

  it('can be in milliseconds', () => {
    const { world, bot } = scene(LONG, basic, { budget: { milliseconds: 1 } });
    bot.goTo(END);
    runBot(bot, world, 100_000);
    expect(bot.status).toBe('arrived');
  });
});

describe('a change of tiles', () => {
  it('costs a small part of a new graph', () => {
    const map = new PlanMap(LONG, basic).build();
    const whole = map.spent;
    map.setTile(62, 3, 'solid');
    expect(map.build().spent - whole).toBeLessThan(whole / 4);
  });

  it('leaves the graph that a new map would have', () => {
    for (let seed = 0; seed < 6; seed++) {
      const random = new Random(seed);
      const map = new PlanMap(randomLevel(seed, { cols: 44 }), basic).build();
      for (let change = 0; change < 3; change++) {
        const [col, row] = [random.between(0, 43), random.between(6, map.level.grid.rows - 1)];
        const kind = random.pick<TileKind>(['empty', 'empty', 'solid', 'oneWay', 'ladder', 'hazard']);
        map.setTile(col, row, kind);
        expect(
          new TileMap(map.level).getTile(col, row).kinds.filter((each) => each !== 'goal' && each !== 'collectible'),
        ).toEqual(kind === 'empty' ? [] : [kind]);
        map.build();
      }
      expect(edgesOf(map), `seed ${seed}`).toEqual(edgesOf(new PlanMap(map.level, basic)));
    }
  });

  it('does not keep a bot from going near a place out of reach, however often it comes', () => {
    const level = draw(
      '..........',
      '.......###',
      ...Array(4).fill('..........'),
      'S.........',
      '##########',
      '##########',
    );
    const { world, map, bot, player } = scene(level, basic, { budget: { ticks: 300 } });
    bot.goTo(cell(level, 8, 0));
    for (let tick = 0; tick < 400; tick++) {
      if (tick % 20 === 0) map.setTile(0, 8, tick % 40 ? 'solid' : 'empty');
      world.step(bot.update());
    }
    expect(Math.floor(player.state.x)).toBe(8);
  });

  it('lets a bot through a wall that is dug, even on the start', () => {
    const level = draw('#######', '#S.#..#', '#######');
    const map = new PlanMap(level, basic, { units: PIXELS });
    const host = new Host(draw('#######', '#S....#', '#######'), basic);
    const bot = new Bot(host.actor, map);
    bot.goTo(host.toPixels(cell(level, 5, 1)));
    expect(host.play(bot)).toBe('no-route');
    expect([map.setTile(3, 1, 'empty'), map.setTile(1, 1, 'solid')]).toEqual([true, true]);
    expect(host.play(bot)).toBe('arrived');
    expect([map.setTile(7, 1, 'solid'), map.setTile(Number.NaN, 1, 'solid')]).toEqual([false, false]);
  });
});

describe('a baked map', () => {
  const original = new PlanMap(LONG, basic);
  const baked = original.bake();

  it('has the same graph with no proofs to make, and bots can use it', () => {
    const { world, map, bot } = scene(LONG, basic, { baked });
    expect(JSON.parse(baked)).toMatchObject({ format: 'foothold-plan-map', version: 3 });
    expect([map.baked, edgesOf(map), map.spent]).toEqual(['used', edgesOf(original), 0]);
    bot.goTo(END);
    runBot(bot, world);
    expect([bot.status, bot.misses]).toEqual(['arrived', 0]);
  });

  it('is noticed to be stale, and then planned anew', () => {
    const edited = new PlanMap(LONG, basic);
    edited.setTile(5, 0, 'hazard');
    const maps = [
      new PlanMap(edited.level, basic, { baked }),
      new PlanMap(LONG, PROFILES.runner, { baked }),
      new PlanMap(LONG, basic, { baked, tolerance: 0.1 }),
    ];
    expect(maps.map((map) => map.baked)).toEqual(['stale', 'stale', 'stale']);
    expect(maps[0]?.addPlan(END)?.stepAt(cell(LONG, 0, 3))).toBeDefined();
    expect(new PlanMap({ ...LONG, name: 'renamed' }, basic, { baked: `\uFEFF${baked}`, units: PIXELS }).baked).toBe(
      'used',
    );
  });

  it.each([
    ['not one', 'S..G', /not a baked map/],
    ['cut short', baked.slice(0, 500), /the baked map:1:/],
    ['edited', baked.replace('"edges":[[[', '"edges":[[[9'), /edited or damaged/],
    ['emptied', '{"format":"foothold-plan-map","version":1}', /edited or damaged/],
    ['misshapen', baked.replace('"edges":[[', '"edges":[["a",'), /edited or damaged/],
    ['newer', baked.replace('"version":3', '"version":4'), /version 4/],
  ])('is refused if it is %s', (_, text, message) => {
    expect(() => new PlanMap(LONG, basic, { baked: text })).toThrow(message);
  });
});

it.each<PlanMapOptions>([
  { units: 'pixels' },
  { units: { tileSize: 0 } },
  { budget: { ticks: 0 } },
  { tolerance: Number.NaN },
])('refuses the options %o', (options) => {
  expect(() => new PlanMap(LONG, basic, options)).toThrow(InputError);
});
