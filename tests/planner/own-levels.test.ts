import { readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { loadLevel } from '../../src/formats/open/load-level.js';
import { Bot, PlanMap, PROFILES, World } from '../../src/index.js';
import { boundsOf } from '../../src/level/places.js';
import { readFromDisk } from '../../src/node/read-file.js';
import { routed } from './routed.js';

/** The moves of a route, and the events of its replay. `slope` and `enemy` are for ground that it walks and passes. */
const SHOWS_OFF = {
  'bricks.json': ['break', 'attack', 'stomp'],
  'crates.json': ['push'],
  'crumble.json': ['crumble'],
  'dash.json': ['dash'],
  'ferries.json': ['ride'],
  'first-steps.txt': ['jump', 'walk'],
  'grand-tour.json': ['jump', 'dash', 'climb', 'ride', 'spring', 'grapple', 'teleport'],
  'hills.txt': ['slope'],
  'hook-points.json': ['grapple'],
  'keys.txt': ['key'],
  'ladders.txt': ['climb'],
  'ledges.json': ['crawl', 'ledgeGrab', 'glide'],
  'patrols.json': ['enemy'],
  'springs.txt': ['spring'],
  'swing.json': ['grapple'],
  'switches.json': ['switch', 'teleport'],
  'trouble.txt': ['jump', 'walk'],
  'tides.json': ['swim'],
  'wall-jump.json': ['wallJump'],
};
const IN_THE_MAP = { 'dash.json': ['dash'], 'swing.json': ['grapple'], 'grand-tour.json': ['dash', 'grapple'] };

function eventsOf(level, profile, inputs) {
  const world = new World(level, profile);
  const seen = new Set();
  world.onEvent = ({ type }) => seen.add(type);
  for (const held of inputs) {
    for (let tick = 0; tick < held.ticks; tick++) {
      world.step(held);
      const { x, y, normalX } = world.observe();
      if (normalX !== 0) seen.add('slope');
      if (world.geometry.search(x, y - 3, x, y).some(({ thing }) => thing.kind === 'enemy')) seen.add('enemy');
    }
  }
  return [...seen];
}

describe.each(readdirSync('levels'))('%s', (file) => {
  const { level } = loadLevel(`levels/${file}`, { read: readFromDisk });
  const profile = PROFILES[level.profile ?? 'basic'];

  it('is passed unhurt, by the moves that it shows off', () => {
    for (const route of routed(level, profile)) {
      expect([...route.moves, ...eventsOf(route.level, profile, route.inputs)]).toEqual(
        expect.arrayContaining(SHOWS_OFF[file]),
      );
      expect(route.hurt).toBe(false);
    }
  });

  it('has a map with a step at the start, which takes a bot to the goal', () => {
    const goal = level.things.findIndex(({ kind }) => kind === 'goal');
    const [x, y, width] = boundsOf(level.things[goal]);
    const point = { x: x + width / 2, y };
    const map = new PlanMap(level, profile).build();
    const plan = map.addPlan(point);
    expect(plan.stepAt({ x: level.start[0], y: level.start[1] })).toBeDefined();
    expect(plan.steps.map(({ move }) => move)).toEqual(expect.arrayContaining(IN_THE_MAP[file] ?? []));

    const world = new World(level, profile);
    const bot = new Bot(world.player, map);
    bot.goTo(point);
    while (!world.observe().touched.includes(goal) && world.tick < 20_000) world.step(bot.update());
    expect(world.observe()).toMatchObject({ deaths: 0, touched: expect.arrayContaining([goal]) });
  });
});
