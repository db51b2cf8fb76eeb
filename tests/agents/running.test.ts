import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { type Errand, errandBetween, makeTrip } from '../../bench/support/fluency.js';
import { ENGINES, mapFor, stageFor } from '../../bench/support/stages.js';
import { Bot, type BotEvent, PlanMap } from '../../src/agents/index.js';
import { Course } from '../../src/agents/running/course.js';
import { Gait } from '../../src/agents/running/gait.js';
import { Sketch } from '../../src/agents/running/sketch.js';
import { Button } from '../../src/game/input.js';
import { dash } from '../../src/planner/moves/dash.js';
import { BUILT_IN_MOVES } from '../../src/planner/moves/index.js';
import { PROFILES } from '../../src/sim/profile/built-in.js';
import { changeProfile } from '../../src/sim/profile/profile.js';
import { World } from '../../src/sim/world.js';
import { cell, draw, scene } from './scene.js';

const { basic, runner, climber, archer } = PROFILES;
const sky = (cols: number, rows: number) => Array.from({ length: rows }, () => '.'.repeat(cols));
const GAPS = draw(...sky(34, 6), `.S${'.'.repeat(32)}`, '#####..####...###..####...##..####');
const [START, END] = [cell(GAPS, 1, 6), cell(GAPS, 32, 6)];

describe.each(ENGINES)('over five gaps in %s', (engine) => {
  it.each([basic, runner, climber, archer])('$name keeps up with the planned route, and taps nothing', (profile) => {
    const map = mapFor(engine, GAPS, profile);
    const errand = errandBetween(map, START, END) as Errand;
    const trip = makeTrip(engine, map, errand);
    expect(trip).toMatchObject({ hasArrived: true, needlessTurns: 0, misses: 0, problem: undefined });
    expect(trip.ticks / errand.planned).toBeLessThan(1.15);
  });

  it('tells of each take-off and landing and of its arrival, and faces one way through its skid', () => {
    const map = mapFor(engine, GAPS, runner);
    const stage = stageFor(engine, map);
    const bot = new Bot(stage.add(END).actor, map);
    const [events, facings] = [[] as BotEvent[], [] as number[]];
    bot.onEvent = (event) => events.push(event);
    bot.goTo(stage.toGame(START));
    for (let tick = 0; tick < 300; tick++) {
      stage.step([bot.update()]);
      if (bot.facing !== facings.at(-1)) facings.push(bot.facing);
    }
    expect(events.map(({ type }) => type).join(' ')).toMatch(/^(takeOff landing ){3,5}arrival$/);
    const [takeOff, landing] = events;
    const tile = engine === 'world' ? 1 : 16;
    expect(Math.abs((takeOff?.action?.to.x ?? 0) - (landing?.x ?? 0))).toBeLessThan(tile / 2);
    expect(landing?.speed).toBeGreaterThan(5 * tile);
    expect(facings.slice(facings.indexOf(-1))).toEqual([-1]);
  });
});

describe('a dash', () => {
  const FLAT = draw(...sky(40, 3), `.S${'.'.repeat(38)}`, '#'.repeat(40));
  const dashesOf = (options?) => {
    const { world, bot } = scene(FLAT, climber, options);
    let dashes = 0;
    world.onEvent = ({ type }) => {
      if (type === 'dashStart') dashes++;
    };
    bot.goTo(cell(FLAT, 38, 3));
    while (bot.status !== 'arrived' && world.tick < 600) world.step(bot.update());
    return [dashes, world.tick];
  };

  it('is used along the ground, since that is quicker', () => {
    const [dashes, ticks] = dashesOf();
    expect(dashes).toBeGreaterThan(4);
    expect(ticks).toBeLessThan((0.75 * 37) / climber.run.speed / climber.tick);
  });

  it('is not used if it is dear, or not among the moves', () => {
    expect(dashesOf({ weights: { dash: 5 } })[0]).toBe(0);
    expect(dashesOf({ moves: BUILT_IN_MOVES.filter((move) => move !== dash) })[0]).toBe(0);
  });
});

it('a sketch goes where the controller does, on a floor and over it', () => {
  const floor = draw(...sky(200, 2), `${'.'.repeat(100)}S${'.'.repeat(99)}`, '#'.repeat(200));
  const floaty = changeProfile(basic, {
    jump: { cut: 0.4, holdTime: 0.1, hangSpeed: 2, runBonus: 2, heldGravityScale: 0.8 },
    fall: { gravityScale: 1.6, maxSpeed: 12 },
  });
  const maps = [basic, runner, changeProfile(climber, { jump: { buffer: 0 } }), floaty].map(
    (each) => new PlanMap(floor, each),
  );
  const hold = fc.tuple(
    fc.subarray([Button.jump, Button.dash]),
    fc.constantFrom(Button.left, Button.right),
    fc.integer({ min: 1, max: 15 }),
  );
  const property = fc.property(fc.nat(maps.length - 1), fc.array(hold, { maxLength: 6 }), (which, holds) => {
    const { graph, profile } = maps[which] as PlanMap;
    const world = new World(floor, profile);
    const gait = Gait.of(graph.planning.compiled, world.observe().abilities);
    const sketch = new Sketch(gait).place(world.observe(), Course.of(graph.planning, graph.layers.first), 1, Infinity);
    for (const [presses, side, ticks] of holds) {
      const buttons = presses.reduce<number>((all, each) => all | each, side);
      for (let tick = 0; tick < ticks; tick++) {
        world.step({ buttons, aim: 0 });
        sketch.step(buttons);
      }
    }
    expect(Math.hypot(sketch.x - world.player.state.x, sketch.y - world.player.state.y)).toBeLessThan(0.02);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
