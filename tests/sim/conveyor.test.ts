import { describe, expect, it } from 'vitest';
import { computeBound } from '../../src/bound/bound.js';
import { Bot, Button, check, loadLevel, memoryReader, PlanMap, PROFILES, type Thing, World } from '../../src/index.js';
import { mirrorLevel } from '../../src/level/mirror.js';
import { thingMarks } from '../../src/report/drawing/thing-marks.js';
import { playForRecords } from '../bound/arena.js';
import { escapeOf } from '../bound/escapes.js';
import { BOTH_WAYS, levelOf, Scene, shuttle } from '../support/sim-scene.js';

const { basic, runner, archer } = PROFILES;
const { left, right, jump } = Button;
const belt = (speed: number): Thing => ({ kind: 'conveyor', box: [-20, -1, 40, 1], belt: speed });

function drawn(rows: readonly string[], speed: number) {
  const characters = { '.': 'empty', '#': 'solid', S: 'start', G: 'goal', c: { role: 'conveyor', belt: speed } };
  const read = memoryReader({ 'a.txt': rows.join('\n'), 'legend.json': JSON.stringify({ characters }) });
  return loadLevel('a.txt', { read, legend: 'legend.json' }).level;
}

const PITS = ['', '', '', '', 'S......................G', '###ccccc...ccccc...c####'];

describe.each(BOTH_WAYS)('a conveyor, $way', ({ mirrored }) => {
  const on = (thing: Thing, profile = basic) => new Scene(levelOf([thing]), profile, mirrored);

  it('adds its speed on the ground, and none in the air', () => {
    expect(on(belt(3)).wait(60).x).toBeCloseTo(3, 6);
    expect(on(belt(3)).hold(right, 60).x).toBeCloseTo(9, 6);
    expect(on(belt(9)).hold(left, 60).x).toBeCloseTo(3, 6);
    expect(on(belt(3)).hold(jump, 30).x).toBeCloseTo(0, 6);
  });

  it('carries a body with friction, and adds to its own travel', () => {
    const scene = on({ ...belt(3), ...shuttle(2, [20, -1]) }, archer).wait(125);
    expect(scene.x).toBeCloseTo(10, 1);
  });

  it('holds a body to its slope', () => {
    const polygon = [
      [-20, 10],
      [-20, -10],
      [20, -10],
    ] as const;
    const scene = on({ kind: 'conveyor', polygon, belt: 10 }).wait(20);
    expect(scene.watch(0, 60, () => scene.state.grounded)).not.toContain(false);
    expect(scene.x).toBeGreaterThan(10);
  });

  it.each([-9, -3, 3, 9])('at %s is planned over', (speed) => {
    const level = drawn(PITS, speed);
    expect(check(mirrored ? mirrorLevel(level) : level, basic).verdict).toBe('reachable');
  });
});

it.each([-5, -3, 5])('is crossed by a bot at %s', (speed) => {
  const world = new World(drawn(PITS, speed), basic);
  const bot = new Bot(world.player, new PlanMap(world.level, basic));
  bot.goTo({ x: 23.5, y: 1 });
  while (bot.status !== 'arrived' && world.tick < 900) world.step(bot.update());
  expect([bot.status, world.player.state.deaths]).toEqual(['arrived', 0]);
});

it('leaves a gap that is far too wide proved so', () => {
  expect(check(drawn(['', '', '', 'S.............G', 'ccc..........##'], 3), basic).verdict).toBe('unreachable');
});

it('keeps record-seeking play inside the bound, though a slow starter can speed up on the spot', () => {
  const edges = { left: 'wall', right: 'open', top: 'open', bottom: 'open' } as const;
  for (const speed of [-20, 30]) {
    const level = { ...levelOf([{ ...belt(speed), box: [-60, -1, 2, 1] } as Thing], [-59, 0]), edges };
    const bound = computeBound(level, runner);
    expect(playForRecords(level, runner, 1, 4000).flatMap((state) => escapeOf(bound, runner, state) ?? [])).toEqual([]);
  }
});

it('needs its speed, and is drawn with it', () => {
  const level = { format: 'foothold-level', version: 1, things: [{ kind: 'conveyor', box: [0, 0, 4, 1] }] };
  const read = memoryReader({ 'a.json': JSON.stringify(level) });
  expect(() => loadLevel('a.json', { read })).toThrow('things[0] is a conveyor, so it needs "belt"');
  expect(thingMarks(belt(-3)).slice(1)).not.toEqual(thingMarks(belt(3)).slice(1));
});
