import { describe, expect, it } from 'vitest';
import { Bot, PlanMap, PROFILES, World } from '../../src/index.js';
import { hunt, huntLevel } from './hunt.js';
import { cell, draw, Host, PIXELS, scene, shipped } from './scene.js';

const { basic, archer, climber } = PROFILES;

describe("a frame's work", () => {
  it.each([
    ['dug pixels', climber],
    ['dug world', archer],
  ] as const)('stays under twice the budget for ten chasers in %s', (setting, profile) => {
    const { ticks } = hunt(setting, profile, { ticks: 400 }, 240, huntLevel(3));
    expect(Math.max(...ticks)).toBeGreaterThan(400);
    expect(Math.max(...ticks)).toBeLessThan(800);
  });

  it('stays so through a grapple, which still gets there', () => {
    const { level, profile } = shipped('swing.json');
    const { world, map, bot } = scene(level, profile, { budget: { ticks: 300 } });
    bot.goTo({ x: 25.5, y: 4 });
    let most = 0;
    while (bot.status !== 'arrived' && world.tick < 4000) {
      const before = map.spent;
      world.step(bot.update());
      most = Math.max(most, map.spent - before);
    }
    expect([bot.status, world.player.state.deaths]).toEqual(['arrived', 0]);
    expect(most).toBeLessThan(600);
  });

  it('repeats exactly, whatever other maps have recorded', () => {
    const ticksOf = () => hunt('world', PROFILES.runner, { ticks: 400 }, 60, huntLevel(3)).ticks;
    expect(ticksOf()).toEqual(ticksOf());
  });
});

describe('a bot that waits', () => {
  it('walks toward its goal on a cold map, but not off its platform', () => {
    const level = draw(`S${'.'.repeat(199)}`, `${'#'.repeat(8)}..${'#'.repeat(190)}`);
    const { world, bot, player } = scene(level, basic, { budget: { ticks: 20 } });
    bot.goTo(cell(level, 150, 0));
    while (world.tick < 200) world.step(bot.update());
    expect([bot.status, Math.floor(player.state.x), player.state.deaths]).toEqual(['planning', 7, 0]);
  });

  it('goes near a goal out of reach while the search for it goes on', () => {
    const level = draw(
      '....................',
      '.................###',
      ...Array(6).fill('.'.repeat(20)),
      'S...#...............',
      '#'.repeat(20),
    );
    const { world, bot, player } = scene(level, basic, { budget: { ticks: 200 } });
    bot.goTo(cell(level, 18, 0));
    while (world.tick < 300) world.step(bot.update());
    expect([bot.status, Math.floor(player.state.x)]).toEqual(['planning', 18]);
  });
});

describe('a change of tiles during play', () => {
  it('proves nothing again that is far from it', () => {
    const level = huntLevel(3);
    const map = new PlanMap(level, basic, { units: PIXELS }).build();
    const proved = () =>
      map.graph.layers.first.outgoing.flat().filter((edge) => edge?.from.x > 30 && edge.grade === 'sure').length;
    const [before, bot] = [proved(), new Bot(new World(level, basic).player, map)];
    bot.update();
    bot.update();
    const { graph, spent } = map;
    map.setTile(3, 16, 'empty');
    expect(map.spent).toBe(spent);
    while (map.graph === graph) bot.update();
    expect(proved()).toBe(before);
    expect(map.spent - spent).toBeLessThan(spent / 50);
  });

  it('never hangs a plan that is asked about a foothold from before it', () => {
    const map = new PlanMap(draw('S.....', '######'), basic);
    const old = map.graph.planning.footholds.all;
    map.setTile(5, 1, 'empty');
    const { graph, budget } = map.build();
    const flow = graph.flow(graph.layers.first, old[0], 'inward');
    expect([flow.confirm(old[3], budget), flow.confirm(old[5], budget)]).toEqual(['yes', 'no']);
  });

  it('does not cost a swinging actor its rope', () => {
    const { level, profile } = shipped('swing.json');
    const map = new PlanMap(level, profile, { units: PIXELS });
    const host = new Host(level, profile);
    const bot = new Bot(host.actor, map);
    bot.goTo(host.toPixels({ x: 25.5, y: 4 }));
    for (let edits = 0; edits < 100 && host.play(bot, 30) !== 'arrived'; edits++)
      map.setTile(1, level.grid.rows - 2, edits % 2 ? 'solid' : 'empty');
    expect([bot.status, host.world.player.state.deaths]).toEqual(['arrived', 0]);
  });
});
