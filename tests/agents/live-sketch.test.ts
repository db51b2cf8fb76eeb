import { expect, it } from 'vitest';
import { Mover } from '../../src/agents/live/block.js';
import { Sketch } from '../../src/agents/live/sketch.js';
import { Terrain } from '../../src/agents/live/terrain.js';
import { Track } from '../../src/agents/live/track.js';
import { Button } from '../../src/game/input.js';
import { EASINGS } from '../../src/level/level.js';
import { UNTOUCHED } from '../../src/level/level-state.js';
import { Budget } from '../../src/planner/map/budget.js';
import { Steering } from '../../src/planner/steering.js';
import { PROFILES } from '../../src/sim/profile/built-in.js';
import { Travel } from '../../src/sim/things/travel.js';
import { World } from '../../src/sim/world.js';
import { Random } from '../support/random.js';
import { draw } from './scene.js';

const PLAIN = draw(...Array(12).fill('.'.repeat(61)), `${'.'.repeat(30)}S`.padEnd(61, '.'), '#'.repeat(61));

it.each(['basic', 'runner', 'climber', 'archer'] as const)(
  'sketches a %s to half a tile for a second, in 19 of 20 random plays',
  (name) => {
    const profile = PROFILES[name];
    const random = new Random(1);
    const terrain = new Terrain(PLAIN, UNTOUCHED, profile, 1, new Budget({ ticks: 1 }));
    const errors = Array.from({ length: 60 }, () => {
      const world = new World(PLAIN, profile);
      const { player } = world;
      const sketch = new Sketch(profile, new Steering(profile, profile.tick), { terrain, movers: [] });
      sketch.put(player.state.x, player.feet, 0, 0, true);
      let [buttons, error] = [0, 0];
      for (let step = 0; step < 60; step++) {
        // As in a manoeuvre, a dash has a direction, a sprint is kept up, and a jump is pressed where there is one to be had.
        const jumps =
          sketch.isJumping || (random.chance(0.4) && (sketch.grounded || sketch.vy < -3) && sketch.y % 1 < 0.9);
        const dashes = sketch.sprinting || (random.chance(0.3) && sketch.canDash && !sketch.isJumping);
        if (step % 10 === 0)
          buttons = random.pick([Button.left, Button.right]) | (jumps ? Button.jump : 0) | (dashes ? Button.dash : 0);
        world.step({ buttons, aim: 0 });
        sketch.advance(buttons);
        error = Math.max(error, Math.hypot(sketch.x - player.state.x, sketch.y - player.feet));
      }
      return error;
    });

    expect(errors.filter((error) => error > 0.5).length).toBeLessThanOrEqual(3);
  },
);

it('is not caught again by a sinking ledge that it has dropped through', () => {
  const { basic } = PROFILES;
  const lift = Object.assign(new Mover('ledge', 60, {}), { halfWidth: 2, height: 0.5 });
  lift.xs.fill(30);
  lift.ys.set(Array.from(lift.ys, (_, step) => 5.5 - 0.012 * step));
  const terrain = new Terrain(PLAIN, UNTOUCHED, basic, 1, new Budget({ ticks: 1 }));
  const sketch = new Sketch(basic, new Steering(basic, basic.tick), { terrain, movers: [lift] }).put(30, 6, 0, 0, true);
  expect(sketch.support).toBe(lift);
  for (let step = 0; step < 50; step++) sketch.advance(step < 3 ? Button.down : 0);
  expect(sketch.y).toBe(1);
});

it('foresees any eased and pausing shuttle from its whole pixels, after two rounds', () => {
  const random = new Random(2);
  for (let trial = 0; trial < 25; trial++) {
    const points = [[0, 0] as const, [random.real(3, 12), random.real(-4, 4)] as const];
    const path = {
      points,
      speed: random.real(2, 6),
      pause: random.real(0, 2),
      ease: random.pick([...EASINGS, undefined]),
    };
    const travel = new Travel({ kind: 'solid', box: [0, 0, 1, 1], path });
    const track = new Track();
    const [first, steps] = [random.between(0, 600), Math.ceil(60 * 2.2 * travel.period)];
    const placeAt = (step: number) =>
      travel.shiftAt((first + step) / 60).map((at) => Math.round(16 * at) / 16) as [number, number];
    for (let step = 0; step <= steps; step++) track.add(...placeAt(step));
    const [xs, ys] = [new Float64Array(90), new Float64Array(90)];
    expect(track.isSure).toBe(true);
    track.repeat(xs, ys);
    const errors = [...xs].map((x, step) => Math.abs(x - placeAt(steps + step)[0]));
    expect(Math.max(...errors)).toBeLessThan(0.4);
  }
});
