import { describe, expect, it } from 'vitest';
import { ENGINES, mapFor, stageFor } from '../../bench/support/stages.js';
import { Bot } from '../../src/agents/index.js';
import { PROFILES } from '../../src/sim/profile/built-in.js';
import { cell, shipped } from './scene.js';

describe.each(ENGINES)('a bot in %s', (engine) => {
  it.each([
    ['first-steps.txt', 'basic', 53, 2],
    ['ladders.txt', 'basic', 3, 2],
    ['ladders.txt', 'climber', 3, 2],
    ['first-steps.txt', 'archer', 53, 2],
  ] as const)('crosses %s as %s', (file, name, col, row) => {
    const { level } = shipped(file);
    const map = mapFor(engine, level, PROFILES[name]);
    const stage = stageFor(engine, map);
    const player = stage.add({ x: level.start[0], y: level.start[1] });
    const [bot, goal] = [new Bot(player.actor, map), cell(level, col, row)];
    bot.goTo(stage.toGame(goal));
    for (let tick = 0; tick < 3000 && bot.status !== 'arrived'; tick++) stage.step([bot.update()]);
    expect([bot.status, player.deaths()]).toEqual(['arrived', 0]);
    expect(Math.hypot(player.feet().x - goal.x, player.feet().y - goal.y)).toBeLessThan(0.5);
  });
});
