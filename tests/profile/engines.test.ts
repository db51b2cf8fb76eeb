import { expect, it } from 'vitest';
import { loadProfile } from '../../src/formats/profile/load-profile.js';
import { memoryReader, parseProfile } from '../../src/index.js';
import { measureReach } from '../../src/sim/reach.js';

/** The top of a jump in pixels, by an engine's own order of steps. Speeds are by the frame. */
function heightBy(speed: number, gravity: number, pullsFirst: boolean): number {
  let height = 0;
  for (let vy = pullsFirst ? speed - gravity : speed; vy > 0; vy -= gravity) height += vy;
  return height;
}

it.each([
  ['godot', 300, 980, heightBy(5, 980 / 3600, false)],
  ['phaser', 300, 980, heightBy(5, 980 / 3600, true)],
  ['python-arcade', 10, 0.5, heightBy(10, 0.5, true)],
  ['pico-8', 3, 0.25, heightBy(3, 0.25, true)],
])('jumps as %s does', (engine, speed, gravity, pixels) => {
  const profile = parseProfile({ engine, tileSize: 16, gravity, jump: { speed } });
  expect(measureReach(profile).height).toBeCloseTo(pixels / 16, 6);
});

it('reads frames at the tick that holds, in files that extend it too, and lets a figure overrule the engine', () => {
  const read = memoryReader({
    'base.json': '{ "engine": "pico-8", "run": { "speed": 1 } }',
    'hero.json': '{ "extends": "base.json", "gravity": 0.2, "drag": 0.1, "dash": { "cooldown": 90 } }',
  });
  const { run, gravity, drag, dash } = loadProfile({ from: 'hero.json' }, read);
  expect([run.speed, gravity, drag, dash.cooldown]).toEqual([3.75, 22.5, 3, 3].map((value) => expect.closeTo(value)));
  expect(parseProfile({ 'jump.fullFirstTick': false, engine: 'Godot' }).jump.fullFirstTick).toBe(false);
  expect(parseProfile({ timeUnit: 'frames', 'run.speed': 0.1, tick: 0.02 }).run.speed).toBeCloseTo(5);
});

it('names the choices for an engine that it does not know, and gives a range in frames', () => {
  expect(() => parseProfile({ engine: 'unity' })).toThrow('engine is "unity", but must be "godot" or "phaser"');
  expect(() => parseProfile({ engine: 'pico-8', 'jump.speed': 300 })).toThrow('from 0 to 64 px/frame');
});
