import { describe, expect, it } from 'vitest';
import { Button } from '../../src/game/input.js';
import type { Point, Thing } from '../../src/level/level.js';
import { PROFILES } from '../../src/sim/profile/built-in.js';
import { changeProfile, type Profile } from '../../src/sim/profile/profile.js';
import { bodyDepth } from '../support/sim-checks.js';
import { MASHED_PROFILES } from '../support/sim-mash.js';
import { BOTH_WAYS, FLOOR, levelOf, polygon, Scene, shuttle, solid } from '../support/sim-scene.js';

const { left, right, down, jump, dash } = Button;
const { basic, runner, archer } = PROFILES;

describe.each(BOTH_WAYS)('$way', ({ mirrored }) => {
  const on = (things: readonly Thing[], profile: Profile = basic, start?: Point) =>
    new Scene(levelOf(things, start), profile, mirrored);

  describe('a moving platform', () => {
    const lift = (kind: 'solid' | 'oneWay', to: Point): Thing => ({
      kind,
      box: [-2, -1, 4, 1],
      ...shuttle(2, to, [-2, -1]),
    });

    it.each(MASHED_PROFILES)('carries $name across, up and down, without a fall or a landing', (profile) => {
      for (const kind of ['solid', 'oneWay'] as const) {
        for (const [across, up] of [
          [4, 0],
          [0, 4],
          [0, -4],
          [2.4, 3.2],
        ] as const) {
          const scene = on([lift(kind, [across - 2, up - 1])], profile).wait(Math.round(2 / profile.tick));
          const slip = profile.body.friction > 0 ? 0.3 : 0.001;
          expect(Math.abs(scene.x - across)).toBeLessThan(slip);
          expect(scene.feet).toBeCloseTo(up, 1);
          expect(scene.wait(400).log).toEqual([]);
        }
      }
    });

    it('carries the archer by friction alone', () => {
      expect(on([{ ...lift('solid', [8, -1]), friction: 0 }], archer).wait(40).x).toBeCloseTo(0, 9);
      expect(on([{ ...lift('solid', [8, -1]), friction: 0 }], basic).wait(30).x).toBeCloseTo(1, 9);
    });

    it('heads for its first point, and then shuttles along the points', () => {
      const scene = on([solid([-2, -1, 4, 1], shuttle(1, [0, -1], [1, -1], [1, 0]))]);
      const places = Array.from({ length: 8 }, () => [scene.wait(60).x, scene.feet].map((at) => +at.toFixed(2) + 0));
      expect(places.join(' ')).toBe('1,0 2,0 3,0 3,1 3,0 2,0 3,0 3,1');
    });

    it('pushes a body, and crushes it against a wall', () => {
      const scene = on([FLOOR, solid([3, 0, 1, 3]), solid([-2, 0, 1, 3], shuttle(2, [2, 0]))]);
      expect(scene.wait(90).x).toBeCloseTo(2.4, 1);
      scene.until(0, 'crushed');
      expect(scene.log).toEqual(['crushed', 'death', 'respawn', 'landed']);
    });

    it('flings no body faster than it moves itself, even out of a wedge', () => {
      const wedge = polygon([-0.45, 0], [9, 0], [9, 60]);
      const scene = on([FLOOR, wedge, solid([-4, 0, 1, 30], shuttle(2, [9, 0]))], basic, [-1, 0]);
      expect(Math.max(...scene.watch(0, 100, () => scene.state.vy))).toBeCloseTo(2, 9);
    });

    it('crushes from above, and its rider against a roof', () => {
      expect(
        on([FLOOR, solid([-1, 3, 2, 1], shuttle(2, [-1, 0], [-1, 3]))])
          .wait(80)
          .count('crushed'),
      ).toBe(1);
      expect(
        on([lift('solid', [-2, 3]), solid([-5, 3, 10, 1])])
          .wait(80)
          .count('crushed'),
      ).toBe(1);
    });

    it('that is one-way leaves its rider under a roof, and can be dropped through', () => {
      const scene = on([solid([-5, -3, 10, 1]), lift('oneWay', [-2, 9]), solid([-5, 3, 10, 1])]).wait(150);
      expect([scene.state.deaths, scene.feet]).toEqual([0, expect.closeTo(-2, 9)]);
      expect(
        on([lift('oneWay', [-2, 9])])
          .wait(20)
          .hold(down, 30).feet,
      ).toBeLessThan(0);
    });

    it('that turns carries its rider round, until it is too steep', () => {
      const scene = on([solid([-4, -0.5, 8, 0.5], { spin: 10 })], basic, [2, 0]).wait(180);
      expect(scene.state.grounded).toBe(true);
      expect(scene.feet).toBeGreaterThan(0.9);
      scene.until(0, () => !scene.state.grounded);
      expect(scene.world.tick / 6).toBeCloseTo(50, 0);
    });
  });

  describe('a crumbling platform', () => {
    const SHELF = solid([-1, 2, 2, 1], { crumble: { after: 0.5, back: 1 } });

    it('goes after a touch, and comes back', () => {
      const scene = on([FLOOR, SHELF], basic, [0, 4]);
      scene.until(0, 'crumble');
      expect(scene.until(0, () => !scene.state.grounded)).toBe(30);
      expect(scene.wait(60).hold(jump, 30).peak).toBeLessThan(4);
      expect(scene.count('crumble')).toBe(2);
    });

    it('stays while nothing touches it, and stays gone without `back`', () => {
      expect(on([FLOOR, SHELF]).wait(200).hold(jump, 30).peak).toBeCloseTo(1.1, 1);
      const scene = on([FLOOR, { ...SHELF, crumble: { after: 0.5 } }], basic, [0, 3]).wait(400);
      expect(scene.hold(jump, 90).feet).toBeCloseTo(0, 9);
    });

    it('does not come back into a body', () => {
      const scene = on([FLOOR, { ...SHELF, box: [-1, 0, 2, 1] }], basic, [0, 1]).wait(300);
      expect([scene.feet, bodyDepth(scene.world.player)]).toEqual([expect.closeTo(0, 9), 0]);
      expect(scene.hold(right, 30).hold(left, 20).x).toBeCloseTo(1.4, 1);
    });
  });

  it('a slippery platform takes only a share of the stopping steer, and has its own friction', () => {
    expect(
      on([{ ...FLOOR, traction: 0.1 }])
        .hold(right, 5)
        .wait(2).vx,
    ).toBeCloseTo(6 * 0.81, 9);
    const glide = (friction: number) =>
      on([{ ...FLOOR, traction: 0.1, friction }], archer)
        .hold(right)
        .wait(200).x;
    expect(glide(0)).toBeGreaterThan(2 * glide(0.2));
  });

  it("a spring throws whoever lands on it, at its own speed or the profile's", () => {
    const speedOff = (bounce?: number) => {
      const scene = on([{ kind: 'spring', box: [-1, -1, 2, 1], bounce }], basic, [0, 1]);
      scene.until(0, 'bounce');
      return scene.state.vy;
    };
    expect([speedOff(), speedOff(9)]).toEqual([21, 9]);
    expect(on([FLOOR, { kind: 'spring', box: [1, 0, 1, 1] }]).hold(right, 30).log).toEqual([]);
  });

  describe('a teleporter', () => {
    const gate = (x: number, to: Point): Thing => ({ kind: 'teleporter', box: [x, 0, 1, 2], to });

    it('moves the feet to its end and keeps the velocity', () => {
      const scene = on([FLOOR, gate(2, [20, 5])]);
      scene.until(right, 'teleport');
      expect([scene.x, scene.feet, scene.vx]).toEqual([20, expect.closeTo(5, 9), 6]);
    });

    it('does not send back a body that arrives in its twin, until that enters again', () => {
      const scene = on([FLOOR, gate(2, [20.5, 0]), gate(20, [2.5, 0])]);
      scene.until(right, 'teleport');
      expect(scene.wait(30).hold(right, 20).count('teleport')).toBe(1);
      scene.until(left, 'teleport');
      expect(scene.x).toBe(2.5);
    });

    it('does nothing if its end is in a wall', () => {
      expect(on([FLOOR, gate(2, [20, 1]), solid([15, 0, 10, 9])]).hold(right, 60).log).toEqual([]);
    });
  });

  describe('a switch', () => {
    const SWITCH: Thing = { kind: 'switch', box: [1, 0, 1, 1], signals: ['a'] };
    const WALL = solid([5, 0, 1, 9], { toggledBy: ['a'] });
    const enterTwice = (scene: Scene) => scene.hold(right, 15).hold(left, 15).hold(right, 90);

    it('flips its things each time it is entered, or only once', () => {
      expect(on([FLOOR, SWITCH, WALL]).hold(right, 90).x).toBeCloseTo(9, 6);
      expect(enterTwice(on([FLOOR, SWITCH, WALL])).x).toBeCloseTo(4.6, 1);
      expect(enterTwice(on([FLOOR, { ...SWITCH, once: true }, WALL])).x).toBeCloseTo(9, 6);
    });

    it('starts and stops a platform where it is', () => {
      const lift = solid([3, -1, 4, 1], { ...shuttle(1, [3, 9]), toggledBy: ['a'], on: false });
      const scene = on([FLOOR, SWITCH, lift]).wait(60);
      const top = () => {
        const collider = scene.world.geometry.colliders.find((each) => each.moves);
        return collider && scene.world.geometry.bringUpToDate(collider) && collider.maxY;
      };
      scene.until(right, 'switch');
      expect(top()).toBe(0);
      const ticks = 58 + scene.hold(left, 58).until(right, 'switch');
      scene.wait(100);
      expect(top()).toBeCloseTo(ticks / 60, 9);
    });

    it('makes a solid wait until nobody is in its place', () => {
      const scene = on([FLOOR, SWITCH, solid([0, 0, 3, 9], { toggledBy: ['a'], on: false })]);
      expect(scene.hold(right, 60).x).toBeCloseTo(6, 6);
      expect(scene.hold(left, 60).x).toBeCloseTo(3.4, 1);
    });
  });

  it('a key opens every door of its lock, and no other', () => {
    const door = (x: number, lock?: string): Thing => ({ kind: 'door', box: [x, 0, 1, 9], lock });
    const things: Thing[] = [FLOOR, { kind: 'key', box: [-2, 0, 1, 1] }, door(2), door(4), door(6, 'red')];
    const scene = on(things);
    expect(scene.hold(right, 30).x).toBeCloseTo(1.6, 1);
    expect(scene.hold(left, 30).hold(right, 120).x).toBeCloseTo(5.6, 1);
    expect(scene.log).toEqual(['key']);
  });

  it('a pickup grants its ability, unless that was taken away', () => {
    const things: Thing[] = [FLOOR, { kind: 'pickup', box: [1, 0, 1, 1], grants: 'dash' }];
    const logOf = (profile: Profile) => on(things, profile).hold(dash).hold(right, 20).hold(dash).log;
    expect(logOf(basic)).toEqual(['pickup', 'dashStart']);
    expect(logOf(changeProfile(basic, { without: ['dash'] }))).toEqual([]);
  });

  it('a collectible is taken once, and a goal is reported as it is entered', () => {
    const things: Thing[] = [FLOOR, { kind: 'collectible', box: [1, 0, 1, 1] }, { kind: 'goal', box: [4, 0, 1, 1] }];
    expect(on(things).hold(right, 60).hold(left, 60).log).toEqual(['collect', 'goal', 'goal']);
  });

  it('a hidden block is passed until a head strikes it, and then is ground', () => {
    const scene = on([FLOOR, solid([-0.5, 1.5, 1, 1], { hidden: true })], basic, [0, 5]).wait(60);
    expect(scene.feet).toBeCloseTo(0, 9);
    scene.hold(jump, 40).hold(right, 15).hold(jump, 20).hold(left, 15).wait(40);
    expect([scene.count('strike'), scene.feet]).toEqual([1, expect.closeTo(2.5, 9)]);
  });

  it('a spiked block has no safe rim, and its side is harmless', () => {
    const things: Thing[] = [FLOOR, solid([0, 0, 1, 3]), { kind: 'hazard', box: [0, 3, 1, 0.5] }];
    for (let x = -0.4; x < -0.37; x += 0.0005) {
      const scene = on(things, basic, [x, 4]).wait(40);
      expect(scene.state.deaths > 0 || scene.feet < 2).toBe(true);
    }
    const flush: Thing[] = [FLOOR, solid([2, 0, 1, 9]), { kind: 'hazard', box: [2, 0, 1, 9] }];
    expect(on(flush, runner).hold(right | jump, 90).state.deaths).toBe(0);
  });

  it('a thin hazard is not skipped by a fast body', () => {
    for (let height = 30; height < 31; height += 0.1) {
      const scene = on([{ kind: 'hazard', box: [-1, 0, 2, 0.01] }], changeProfile(basic, { gravity: 100 }), [
        0,
        height,
      ]);
      expect(scene.wait(60).count('death')).toBe(1);
    }
  });

  describe('a patroller', () => {
    const enemy = (traits: { bounce?: number; damage?: number } = {}): Thing => ({
      kind: 'enemy',
      box: [2, 0, 1, 1],
      ...shuttle(1, [-6, 0], [2, 0]),
      ...traits,
    });

    it('kills from the side, or hurts if it has a damage', () => {
      expect(on([FLOOR, enemy()], runner).wait(120).log).toEqual(['hurt', 'death']);
      expect(on([FLOOR, enemy({ damage: 3 })], archer).wait(120).state.health).toBe(7);
    });

    it('is safe to stand on, and carries', () => {
      const scene = on([FLOOR, enemy()], basic, [2.5, 1]).wait(120);
      expect([scene.x, scene.feet, scene.state.hits]).toEqual([expect.closeTo(0.5, 6), expect.closeTo(1, 9), 0]);
    });

    it('is bounced on, from any height', () => {
      for (let height = 1.1; height < 6; height += 0.17) {
        const scene = on([FLOOR, enemy({ bounce: 20 })], runner, [2.3, height]);
        scene.until(0, 'bounce', 40);
        expect([scene.state.vy, scene.state.hits]).toEqual([20, 0]);
      }
    });
  });
});
