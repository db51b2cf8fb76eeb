import { describe, expect, it } from 'vitest';
import { Button } from '../../src/game/input.js';
import type { Point, Thing } from '../../src/level/level.js';
import { PROFILES } from '../../src/sim/profile/built-in.js';
import { BOTH_WAYS, FLOOR, levelOf, Scene, solid } from '../support/sim-scene.js';

const { left, right, down, jump, dash } = Button;
const { archer } = PROFILES;
const DRAG = 1 / (1 + 0.016 * 2);
/** What friction takes in a tick on the ground. */
const FRICTION = 0.2 * 50 * 0.016;

const expectNear = (measured: number, given: number) => expect(Math.abs(measured / given - 1)).toBeLessThan(0.03);

describe.each(BOTH_WAYS)('the archer, $way', ({ mirrored }) => {
  const on = (things: readonly Thing[] = [FLOOR], start?: Point) => new Scene(levelOf(things, start), archer, mirrored);
  const inAir = () => on([FLOOR], [0, 50]);

  /** A jump at full speed, from its launch to the tick in which the ray finds ground. */
  function leap(buttons: number, dashAtTop = false): { length: number; ticks: number } {
    const scene = on().hold(buttons, 80);
    scene.hold(buttons | jump, 6);
    const from = scene.x;
    let ticks = scene.until(dashAtTop ? right | dash : buttons, () => scene.state.vy <= (dashAtTop ? 2 : 0));
    if (dashAtTop) ticks += scene.until(right, () => scene.state.vy <= 0);
    ticks += scene.until(buttons, 'landed');
    return { length: scene.x - from, ticks };
  }

  describe('agrees within 3% with the model of its game', () => {
    it('in the height and time of a jump', () => {
      const scene = on().hold(jump, 6);
      expectNear(scene.until(0, 'landed'), 48);
      expectNear(scene.peak, 3.474);
    });

    it('in its speed on the ground', () => {
      expectNear(on().hold(right, 60).vx, 4.69);
      expectNear(on().hold(right | dash, 60).vx, 8.32);
    });

    it('in the length of a dash', () => {
      expectNear(on().hold(dash).wait(9).x, 2.17);
    });

    it('in the length of a jump', () => {
      expectNear(leap(right).length, 3.03);
      expectNear(leap(right | dash).length, 5.31);
      expectNear(leap(right | dash, true).length, 8.05);
    });
  });

  describe('steering', () => {
    it('has full control on the ground', () => {
      expect(on().hold(right).vx).toBeCloseTo((5 - FRICTION) * DRAG, 9);
    });

    it('has a tenth of it in the air, and never touches vy', () => {
      expect(inAir().hold(right).vx).toBeCloseTo(0.5 * DRAG, 9);
      expect(inAir().hold(right, 20).state.vy).toBe(inAir().wait(20).state.vy);
    });

    it('takes left with right for no direction', () => {
      expect(on().hold(left | right, 10).x).toBeCloseTo(0, 12);
    });

    it('steers toward 0 once on letting go, and then leaves it to drag', () => {
      const scene = inAir().hold(right, 20);
      const before = scene.vx;
      expect(scene.wait().vx).toBeCloseTo(before * 0.9 * DRAG, 9);
      expect(scene.wait(5).vx).toBeCloseTo(before * 0.9 * DRAG ** 6, 9);
    });
  });

  describe('ground', () => {
    it('is found by the ray from 0.15 above it', () => {
      expect(on([FLOOR], [0, 0.14]).state.grounded).toBe(true);
      expect(on([FLOOR], [0, 0.16]).state.grounded).toBe(false);
    });

    it('is not found with the middle of the feet past an edge', () => {
      const scene = on([solid([-5, -1, 5, 1])], [0.2, 0])
        .wait(5)
        .hold(jump, 20);
      expect(scene.feet).toBeCloseTo(0, 9);
      expect(scene.log).toEqual([]);
    });

    it('is found on a seam', () => {
      expect(on([solid([-1, -1, 1, 1]), solid([0, -1, 1, 1])]).state.grounded).toBe(true);
    });

    it('is never a damage sensor', () => {
      const scene = on([{ kind: 'hazard', box: [-2, 0, 4, 1], damage: 1 }], [0, 2]);
      scene.until(0, 'fellOut');
      expect(scene.log.slice(0, 3)).toEqual(['fallStart', 'hurt', 'fellOut']);
    });
  });

  describe('jump', () => {
    it('from rest is one launch 0.09 s after the press, then a landing', () => {
      const scene = on().hold(jump, 6);
      expect(scene.feet).toBeCloseTo(0, 9);
      expect(scene.hold(jump).state.vy).toBeCloseTo((41 / 1.7031 - 0.8) * DRAG, 3);
      expect(scene.hold(jump, 100).log).toEqual(['jumpStart', 'fallStart', 'landed']);
    });

    it('is neither restarted nor repeated by more presses, and has one height', () => {
      const scene = on();
      for (let press = 0; press < 20; press++) scene.hold(jump).wait();
      expect(scene.log).toEqual(['jumpStart', 'fallStart']);
      expect(scene.peak).toBe(on().hold(jump, 60).peak);
      expect(scene.peak).toBe(on().hold(jump).wait(60).peak);
    });

    it('fires even if the ground is gone by then', () => {
      const scene = on([solid([-5, -1, 5, 1])], [-0.05, 0]).hold(right | jump, 6);
      expect(scene.state.grounded).toBe(false);
      expect(scene.hold(right, 30).peak).toBeGreaterThan(2.5);
    });

    it('has no coyote time, and walking off is a fall with no jump', () => {
      const scene = on([solid([-5, -1, 6, 1])]);
      scene.until(right, () => !scene.state.grounded);
      expect(scene.hold(right | jump, 20).log).toEqual(['fallStart']);
    });

    it('has no buffer', () => {
      const scene = on([FLOOR], [0, 2]);
      scene.until(0, () => scene.feet < 0.4);
      expect(scene.hold(jump, 30).log).toEqual(['fallStart', 'landed']);
    });

    it('is possible again after landing on an enemy', () => {
      const scene = on([FLOOR, { kind: 'enemy', box: [-0.5, 0, 1, 1], damage: 1 }], [0, 3]).wait(60);
      expect(scene.hold(jump, 30).log).toEqual(['fallStart', 'landed', 'jumpStart', 'fallStart']);
      expect(scene.peak).toBeGreaterThan(4.4);
    });
  });

  describe('sprint', () => {
    it('starts with the press that tries a dash', () => {
      expect(on().hold(dash).log).toEqual(['sprintStart', 'dashStart']);
    });

    it('outlasts the release by 0.12 s', () => {
      const scene = on().hold(right | dash, 40);
      expectNear(scene.hold(right, 8).vx, 8.32);
      expectNear(scene.hold(right).vx, 4.69);
      expect(scene.log.at(-1)).toBe('sprintEnd');
    });

    it('is kept by a new press in that time', () => {
      const scene = on().hold(dash, 20).wait(8).hold(dash, 20);
      expect([scene.count('sprintStart'), scene.count('sprintEnd')]).toEqual([1, 0]);
    });
  });

  describe('dash', () => {
    it('goes the held way, else the facing one', () => {
      expect(on().hold(left | dash).vx).toBeCloseTo(-14 * DRAG, 9);
      expect(on().hold(left).wait(5).hold(dash).vx).toBeCloseTo(-14 * DRAG, 9);
      expect(on().hold(dash).hold(left, 5).vx).toBeCloseTo(14 * DRAG, 9);
    });

    it('is level for 0.15 s, then steers at 0.2 for 0.1 s', () => {
      const scene = inAir().wait(10);
      const height = scene.feet;
      expect(scene.hold(dash).hold(right, 9).feet).toBe(height);
      const controls = Array.from({ length: 8 }, () => {
        const before = scene.vx;
        return +((scene.hold(right).vx / DRAG - before) / (5 - before)).toFixed(6);
      });
      expect(controls).toEqual([0.2, 0.2, 0.2, 0.2, 0.2, 0.2, 0.2, 0.1]);
      expect(scene.feet).toBeLessThan(height);
    });

    it('is refused while dashing and for the 1 s of its cooldown', () => {
      expect(on().hold(dash).wait().hold(dash).wait(59).hold(dash).count('dashStart')).toBe(1);
      expect(on().hold(dash).wait(62).hold(dash).count('dashStart')).toBe(2);
    });

    it('is allowed once in the air, and again after landing', () => {
      const scene = inAir().hold(dash).wait(70).hold(dash);
      expect(scene.count('dashStart')).toBe(1);
      scene.until(0, 'landed');
      expect(scene.hold(dash).count('dashStart')).toBe(2);
    });

    it('has its cooldown ended by a jump and by a landing', () => {
      expect(on().hold(dash).wait(12).hold(jump, 8).hold(dash).count('dashStart')).toBe(2);
      expect(on([FLOOR], [0, 0.5]).hold(dash).wait(25).hold(dash).count('dashStart')).toBe(2);
    });

    it('is ended by a hit', () => {
      const scene = on([FLOOR, { kind: 'hazard', box: [0.8, 0, 1, 1], damage: 1 }]).hold(dash, 3);
      expect(scene.log).toEqual(['sprintStart', 'dashStart', 'dashEnd', 'hurt']);
    });
  });

  describe('ledges', () => {
    const ledge = (y: number): Thing => ({ kind: 'oneWay', box: [-3, y - 0.5, 6, 0.5] });

    it('are dropped through one at a time, which is a fall', () => {
      const scene = on([FLOOR, ledge(3), ledge(6)], [0, 6]).hold(down, 90);
      expect(scene.feet).toBeCloseTo(3, 9);
      expect(scene.log).toEqual(['dropStart', 'fallStart', 'landed']);
    });

    it('remember a press of down that was let go above them', () => {
      expect(
        on([FLOOR, ledge(3), ledge(6)], [0, 9])
          .hold(down)
          .wait(90).feet,
      ).toBeCloseTo(3, 9);
    });

    it('are the only things that down opens', () => {
      expect(on().hold(down, 30).feet).toBeCloseTo(0, 9);
    });

    it('do not lift a body that got only part way through', () => {
      const scene = on([FLOOR, ledge(3.6)]).hold(jump, 90);
      expect(scene.peak).toBe(on().hold(jump, 90).peak);
      expect(scene.feet).toBeCloseTo(0, 9);
    });
  });
});
