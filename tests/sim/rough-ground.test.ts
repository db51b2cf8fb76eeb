import { describe, expect, it } from 'vitest';
import { Button } from '../../src/game/input.js';
import type { Point, Thing } from '../../src/level/level.js';
import { PROFILES } from '../../src/sim/profile/built-in.js';
import { changeProfile } from '../../src/sim/profile/profile.js';
import { MASHED_PROFILES } from '../support/sim-mash.js';
import { BOTH_WAYS, drawn, FLOOR, levelOf, polygon, Scene, solid } from '../support/sim-scene.js';

const { left, right, jump, dash } = Button;

const CASES = MASHED_PROFILES.filter(({ name }) => name !== 'archer-rod').flatMap((profile) =>
  BOTH_WAYS.map((way) => ({ ...way, profile, name: profile.name })),
);

/** A hill that rises from x = 2 to x = 42. */
const hill = (degrees: number) => polygon([2, 0], [42, 0], [42, 40 * Math.tan((degrees * Math.PI) / 180)]);

describe.each(CASES)('$name on rough ground, $way', ({ profile, mirrored }) => {
  const on = (things: readonly Thing[], start?: Point, body = profile) =>
    new Scene(levelOf(things, start), body, mirrored);
  const { width, height } = profile.body;
  const isBox = profile.body.shape === 'box';

  function onHill(degrees: number): Scene {
    const scene = on([FLOOR, hill(degrees)], [22, 21 * Math.tan((degrees * Math.PI) / 180) + 1]);
    scene.until(0, () => scene.state.support >= 0);
    return scene;
  }

  /** The way made in ticks 21 to 30 of holding a direction. */
  function stride(scene: Scene, buttons: number): number {
    const { x, y } = scene.hold(buttons, 20).state;
    scene.hold(buttons, 10);
    return Math.hypot(scene.state.x - x, scene.state.y - y);
  }

  describe.each([10, 30, 45, 49.5])('on a slope of %d°', (degrees) => {
    it('does not creep', () => {
      const scene = onHill(degrees);
      const { x, y } = scene.state;
      scene.wait(200);
      expect(Math.hypot(scene.state.x - x, scene.state.y - y)).toBeLessThan(1e-9);
      expect(scene.x).toBeCloseTo(22, 1);
    });

    it('walks up and down as fast as on the flat, and stays on the ground', () => {
      for (const buttons of [right, left]) {
        const scene = onHill(degrees);
        const events = scene.events.length;
        expect(stride(scene, buttons) / stride(on([FLOOR]), buttons)).toBeCloseTo(1, 2);
        expect(scene.log.slice(events)).toEqual([]);
      }
    });

    it('can jump', () => {
      expect(onHill(degrees).hold(jump).log.at(-1)).toBe('jumpStart');
    });
  });

  it('cannot walk up a slope of 55°, nor jump from it', () => {
    const walker = on([FLOOR, hill(55)]).hold(right, 200);
    expect(walker.peak).toBeLessThan(0.05);
    const slider = on([FLOOR, hill(55)], [20, 27]).hold(right, 25);
    expect(slider.hold(right | jump, 10).count('jumpStart')).toBe(0);
    slider.until(right, () => slider.feet < 0.01, 200);
  });

  it('crosses a hill of tiles without leaving the ground or stopping', () => {
    const level = drawn('....../\\.........', '...../##\\../#\\...', 'S.../####\\/###\\..', '#################');
    const scene = new Scene(level, profile, mirrored);
    let last = scene.x;
    scene.until(right, () => {
      expect(scene.x).toBeGreaterThan(last);
      last = scene.x;
      return scene.x > 15.5;
    });
    expect(scene.log).toEqual([]);
  });

  it('walks through the hollow of a concave polygon', () => {
    const bowl = polygon([-2, -4], [14, -4], [14, 0], [10, 0], [7, -2], [5, -2], [2, 0], [-2, 0]);
    const scene = on([bowl]);
    scene.until(right, () => scene.x > 6);
    expect(scene.feet).toBeCloseTo(-2, 2);
    scene.until(right, () => scene.x > 11);
    expect([scene.feet.toFixed(3), ...scene.log]).toEqual(['0.000']);
  });

  it('walks up stairs of its step height, and not over a higher lip', () => {
    const stepper = changeProfile(profile, { ground: { stepHeight: 0.25 } });
    const stairs = [1, 2, 3, 4].map((step) => solid([step, 0, 20, 0.25 * step]));
    const scene = on([FLOOR, ...stairs], [0, 0], stepper);
    scene.until(right, () => scene.x > 6, 120);
    expect(scene.feet).toBeCloseTo(1, 9);
    // A round foot also rolls up a lip that meets it at less than the steepest angle.
    const lip = solid([1, 0, 5, isBox ? 0.27 : 0.5]);
    expect(on([FLOOR, lip], [0, 0], stepper).hold(right, 90).x).toBeLessThan(1);
  });

  it('does not step up in the air', () => {
    const scene = on([solid([width / 2, -5, 5, 5.2 + (isBox ? 0 : 0.2)])]).hold(right, 15);
    expect(scene.peak).toBeLessThan(0);
  });

  it('does not hang on a wall or by its side on a ledge, however rough', () => {
    const wall = solid([width / 2, 0, 2, 8], { friction: 100 });
    for (const top of [7.9, 7, 0.12]) {
      const scene = on([FLOOR, wall], [0, top - (isBox || top < 1 ? 0 : 0.4)]).hold(right | dash, 150);
      expect(scene.feet).toBeCloseTo(0, 9);
    }
  });

  it('stands on a sharp peak or slides off it, wherever it comes down', () => {
    for (let off = -0.03; off < 0.01; off += 0.0007) {
      const scene = on([FLOOR, polygon([-2, 0], [2, 0], [0, 3])], [width / 2 + off, 3.5]).wait(90);
      expect(scene.state.support).toBeGreaterThanOrEqual(0);
      scene.until(right, () => scene.x > 3, 120);
    }
  });

  it('does not snag on the seams of a floor, a wall or a roof', () => {
    const tiles = Array.from({ length: 50 }, (_, i) => i - 2);
    const floor = tiles.map((x) => solid([x, -1, 1, 1]));
    const roof = tiles.map((x) => solid([x, height, 1, 1]));
    const wall = tiles.map((y) => solid([width / 2, y, 1, 1]));
    expect(on([...floor, ...roof]).hold(right, 120).x).toBeCloseTo(on([FLOOR]).hold(right, 120).x, 9);
    const jumpBeside = (things: readonly Thing[]) => on([FLOOR, ...things]).hold(right | jump, 120);
    expect(jumpBeside(wall).peak).toBeCloseTo(jumpBeside([solid([width / 2, -2, 1, 50])]).peak, 6);
    expect(jumpBeside(wall).feet).toBeCloseTo(0, 9);
  });

  it('fits a corridor and a shaft of exactly its size, and not smaller ones', () => {
    const passes = (room: number) => on([FLOOR, solid([2, room, 3, 9])]).hold(right, 120).x > 5;
    expect([passes(height), passes(height - 0.05)]).toEqual([true, false]);
    const falls = (room: number) => on([solid([-5 - room / 2, -5, 5, 5]), solid([room / 2, -5, 5, 5])], [0, 1]);
    expect(falls(width).wait(150).count('fellOut')).toBeGreaterThan(0);
    expect(
      falls(width - 0.05)
        .wait(150)
        .count('fellOut'),
    ).toBe(0);
  });
});

it('basic steps up nothing', () => {
  const scene = new Scene(levelOf([FLOOR, solid([1, 0, 5, 0.05])]), PROFILES.basic).hold(right, 60);
  expect(scene.x).toBeCloseTo(0.6, 1);
});
