import { describe, expect, it } from 'vitest';
import { Button } from '../../src/game/input.js';
import type { Point, Thing } from '../../src/level/level.js';
import { PROFILES } from '../../src/sim/profile/built-in.js';
import { changeProfile, type Profile } from '../../src/sim/profile/profile.js';
import { measureReach } from '../../src/sim/reach.js';
import { MASHED_PROFILES } from '../support/sim-mash.js';
import { BOTH_WAYS, drawn, FLOOR, levelOf, Scene, solid } from '../support/sim-scene.js';

const { left, right, up, down, jump, dash } = Button;
const { basic, runner, climber } = PROFILES;

describe.each(BOTH_WAYS)('$way', ({ mirrored }) => {
  const on = (profile: Profile, things: readonly Thing[] = [FLOOR], start?: Point) =>
    new Scene(levelOf(things, start), profile, mirrored);
  const CLIFF = solid([-20, -1, 21, 1]);

  describe('basic', () => {
    it('reaches and loses its speed of 6 at once, on the ground and in the air', () => {
      for (const scene of [on(basic), on(basic, [FLOOR], [0, 20])]) {
        expect([scene.hold(right).vx, scene.hold(left).vx, scene.wait().vx]).toEqual([6, -6, 0]);
      }
    });

    it('rises 3.15, however briefly the button is held', () => {
      expect(on(basic).hold(jump, 60).peak).toBeCloseTo(3.15, 9);
      expect(on(basic).hold(jump).wait(60).peak).toBeCloseTo(3.15, 9);
    });

    it('has no top fall speed', () => {
      expect(on(basic, [], [0, 200]).wait(180).state.vy).toBeCloseTo(-90, 9);
    });

    it('jumps from ground under any part of its body', () => {
      expect(on(basic, [CLIFF], [1.37, 0]).hold(jump, 30).peak).toBeCloseTo(3.15, 9);
    });

    it('clears a gap of 6 but not of 7, from whichever tick it jumps', () => {
      const clears = (gap: number) =>
        Array.from({ length: 200 }, (_, trial) => {
          const scene = on(basic, [CLIFF, solid([1 + gap, -1, 20, 1])], [-0.01 * (trial % 10), 0]);
          scene.hold(right, Math.floor(trial / 10)).hold(right | jump, 70);
          return scene.x > gap && scene.state.grounded;
        }).includes(true);
      expect([clears(6), clears(7)]).toEqual([true, false]);
    });

    it('has no coyote time, air jump, dash or grapple', () => {
      const scene = on(basic, [CLIFF]);
      scene.until(right, () => !scene.state.grounded);
      expect(scene.hold(jump | dash | Button.grapple, 5).wait(5).log).toEqual(['fallStart']);
    });
  });

  describe('runner', () => {
    it('builds up its speed', () => {
      const scene = on(runner);
      expect(scene.hold(right, 3).vx).toBeLessThan(4);
      expect(scene.hold(right, 100).vx).toBeGreaterThan(20);
    });

    it('rises from 1.6 to 4.2 and carries 10.9', () => {
      const { minHeight, height, distance } = measureReach(runner);
      expect(minHeight).toBeCloseTo(1.6, 1);
      expect(height).toBeCloseTo(4.2, 1);
      expect(distance).toBeCloseTo(10.9, 1);
    });

    it('falls no faster than its top fall speed', () => {
      expect(on(runner, [], [0, 100]).wait(60).state.vy).toBeCloseTo(-37.5, 9);
    });
  });

  describe('climber', () => {
    const WALL = solid([0.35, 0, 1, 50]);

    it('jumps for 0.1 s after leaving the ground, and no longer', () => {
      const eventAfter = (ticks: number) => {
        const scene = on(climber, [CLIFF]);
        scene.until(right, () => !scene.state.grounded);
        return scene.hold(right, ticks).hold(jump).log.at(-1);
      };
      expect([eventAfter(5), eventAfter(6)]).toEqual(['jumpStart', 'airJump']);
    });

    it('remembers a press for 0.1 s, and no longer', () => {
      const grounded = changeProfile(climber, { without: ['airJump'] });
      const fall = on(grounded, [FLOOR], [0, 3]).until(0, 'landed');
      const jumps = (early: number) =>
        on(grounded, [FLOOR], [0, 3])
          .wait(fall - early)
          .hold(jump, 20)
          .count('jumpStart');
      expect([jumps(6), jumps(7)]).toEqual([1, 0]);
    });

    it('has one air jump, which landing gives back', () => {
      const scene = on(climber).hold(jump, 15).wait().hold(jump, 15).wait().hold(jump, 5);
      expect(scene.count('airJump')).toBe(1);
      expect(scene.peak).toBeGreaterThan(5);
      scene.until(0, 'landed');
      expect(scene.hold(jump, 5).wait().hold(jump).count('airJump')).toBe(2);
    });

    it('slides slowly only while it presses against the wall', () => {
      expect(on(climber, [WALL], [0, 30]).hold(right, 40).state.vy).toBeCloseTo(-4, 9);
      expect(on(climber, [WALL], [0, 30]).wait(40).state.vy).toBeCloseTo(-20, 9);
    });

    it('jumps away from a wall, and cannot steer back for 0.15 s', () => {
      const scene = on(climber, [WALL], [0, 30])
        .hold(right, 10)
        .hold(right | jump, 10);
      expect([scene.log.at(-1), scene.vx]).toEqual(['wallJump', -9]);
      expect(scene.hold(right | jump).vx).toBeCloseTo(-9 + 90 / 60, 9);
    });

    it('dashes the held way even just after a wall jump', () => {
      const scene = on(climber, [WALL], [0, 30]).hold(right, 10).hold(jump, 5);
      expect(scene.hold(right | dash).vx).toBe(20);
    });

    it("cannot jump off the level's endless edge", () => {
      const scene = new Scene(drawn('..', '..', '.S', '##'), climber, mirrored);
      expect(
        scene
          .hold(right | jump, 10)
          .hold(right)
          .hold(right | jump).log,
      ).toEqual(['jumpStart', 'airJump']);
    });
  });

  describe('figures of real games', () => {
    it('change gravity while the jump is held and while falling', () => {
      const floaty = changeProfile(basic, { jump: { heldGravityScale: 0.5 }, fall: { gravityScale: 2 } });
      expect(on(floaty).hold(jump, 10).state.vy).toBeCloseTo(14 - 2.5, 9);
      expect(on(floaty).hold(jump).wait(9).state.vy).toBeCloseTo(14 - 0.25 - 4.5, 9);
      expect(on(floaty, [], [0, 20]).wait(11).state.vy).toBeCloseTo(-10.5, 9);
    });

    it('accelerate differently on the ground and in the air', () => {
      const heavy = changeProfile(basic, { run: { acceleration: 30, deceleration: 60, airAcceleration: 6 } });
      expect(on(heavy).hold(right, 6).vx).toBeCloseTo(3, 9);
      expect(on(heavy).hold(right, 6).wait(2).vx).toBeCloseTo(1, 9);
      expect(on(heavy, [], [0, 20]).hold(right, 6).vx).toBeCloseTo(0.6, 9);
    });

    it('turn by the brakes, or by acceleration alone', () => {
      const speedAfterTurn = (turnBrakes: boolean) =>
        on(changeProfile(basic, { run: { acceleration: 30, deceleration: 60, turnBrakes } }))
          .hold(right, 30)
          .hold(left, 2).vx;
      expect([speedAfterTurn(true), speedAfterTurn(false)]).toEqual([4, 5]);
    });

    it('add to a jump for speed', () => {
      const mario = changeProfile(basic, { jump: { runBonus: 2 } });
      expect(on(mario).hold(right | jump).state.vy - on(mario).hold(jump).state.vy).toBeCloseTo(2, 9);
    });

    it('round every time up to whole ticks', () => {
      const slow = on(changeProfile(basic, { jump: { windUp: 2.01 / 60 } }));
      expect(slow.until(jump, () => slow.feet > 0.01)).toBe(1 + 3);
    });
  });

  describe('ladders', () => {
    const TOWER = drawn('.....', '.H###', '.H...', '.H...', '.HS..', '#####');
    const atFoot = (profile: Profile = basic) => {
      const scene = new Scene(TOWER, profile, mirrored);
      scene.until(left, () => scene.x < 1.55);
      return scene;
    };

    it('are climbed at 4, and hold a body that stops', () => {
      const scene = atFoot().hold(up, 30);
      expect(scene.feet).toBeCloseTo(3, 9);
      expect(scene.wait(30).feet).toBeCloseTo(3, 9);
    });

    it.each(MASHED_PROFILES)('take $name to stand on the top, and down again', (profile) => {
      const shaft = [solid([-3, 3, 2.5, 1]), solid([0.5, 3, 2.5, 1])];
      const scene = on(profile, [FLOOR, ...shaft, { kind: 'ladder', box: [-0.5, 0, 1, 4] }]);
      expect(scene.hold(up, 120).feet).toBeCloseTo(4, 9);
      expect(scene.state.grounded).toBe(true);
      expect(scene.hold(down, 120).feet).toBeCloseTo(0, 9);
      expect([scene.count('climbStart'), scene.count('climbEnd')]).toEqual([2, 2]);
    });

    it('are left by a jump or to the side', () => {
      expect(
        atFoot()
          .hold(up, 15)
          .hold(up | jump).state.vy,
      ).toBeCloseTo(13.5, 9);
      expect(atFoot().hold(up, 15).hold(right, 60).feet).toBeCloseTo(1, 9);
    });

    it('are not taken where there is no room to climb', () => {
      const scene = on(basic, [FLOOR, solid([-5, 0.9, 10, 1]), { kind: 'ladder', box: [-5, 0, 10, 3] }]);
      expect(scene.hold(up | right, 10).log).toEqual([]);
      expect(scene.x).toBeCloseTo(1, 9);
    });

    it('are no use without the ability', () => {
      expect(atFoot(changeProfile(basic, { without: ['climb'] })).hold(up, 30).feet).toBeCloseTo(1, 9);
    });
  });

  describe('ledges', () => {
    const SHELVES = drawn('...', '===', '===', '.S.', '###');

    it('are jumped through from below, and dropped through one for each press', () => {
      const scene = new Scene(SHELVES, basic, mirrored).hold(jump, 70);
      expect(scene.feet).toBeCloseTo(4, 9);
      expect(scene.hold(down, 60).feet).toBeCloseTo(3, 9);
      expect(scene.wait().hold(down, 60).feet).toBeCloseTo(1, 9);
    });

    it('are walked through from the side', () => {
      expect(new Scene(drawn('S=..', '####'), basic, mirrored).hold(right, 20).x).toBeCloseTo(2.5, 9);
    });

    it('hold a body that cannot drop', () => {
      const scene = new Scene(SHELVES, changeProfile(basic, { without: ['drop'] }), mirrored);
      expect(scene.hold(jump, 70).hold(down, 30).feet).toBeCloseTo(4, 9);
    });
  });
});
