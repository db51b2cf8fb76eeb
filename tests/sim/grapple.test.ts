import { describe, expect, it } from 'vitest';
import { Button } from '../../src/game/input.js';
import type { Point, Thing } from '../../src/level/level.js';
import { PROFILES } from '../../src/sim/profile/built-in.js';
import { changeProfile, type Profile } from '../../src/sim/profile/profile.js';
import { fire, freeLength, grip, hooks, pinsOf, ropeOf } from '../support/sim-grapple.js';
import { BOTH_WAYS, drawn, FLOOR, levelOf, polygon, Scene, shuttle, solid } from '../support/sim-scene.js';

const { left, right, up, down, jump, dash, grapple } = Button;
const { archer, 'archer-rod': rod } = PROFILES;
const TICK = 0.016;
const CENTRE = 1.8923 / 2;
const JUMP = 41 / (1.5 * 0.6 * 1.8923);
const ROOF = solid([-30, 10, 60, 1]);

describe.each(BOTH_WAYS)('the grapple, $way', ({ mirrored }) => {
  const on = (profile: Profile, things: readonly Thing[] = [FLOOR, ROOF], start?: Point) =>
    new Scene(levelOf(things, start), profile, mirrored);
  const arrowOf = ({ state: { arrow } }: Scene) => {
    if (!arrow) throw new Error('There is no arrow.');
    return arrow;
  };

  describe('of the archer', () => {
    it('charges while the archer moves freely, and fires on the release at 6.6 to 33', () => {
      const speedAfter = (ticks: number) => arrowOf(on(archer).hold(grapple, ticks).hold(0, 1, 90)).vy;
      expect(speedAfter(1)).toBeCloseTo(6.6 + 26.4 / 94, 9);
      expect(speedAfter(47)).toBeCloseTo((6.6 + 33) / 2, 9);
      expect([speedAfter(94), speedAfter(300)]).toEqual([33, 33]);
      const charging = on(archer).hold(grapple | right, 60);
      expect([charging.x, ...charging.log]).toEqual([on(archer).hold(right, 60).x, 'grappleCharge']);
    });

    it('falls at 20', () => {
      expect(arrowOf(fire(on(archer), 0).wait(10)).vy).toBeCloseTo(-20 * 10 * TICK, 9);
    });

    it('hooks only 0.1 or more above the feet', () => {
      expect(hooks(on(archer), -20)).toBe(false);
      expect(hooks(on(archer, [FLOOR, solid([1, 0, 9, 0.09])]), -20)).toBe(false);
      expect(hooks(on(archer, [FLOOR, solid([1, 0, 9, 0.11])]), -20)).toBe(true);
    });

    it('goes slack', () => {
      const scene = on(archer, [FLOOR, solid([6, 0, 1, 9])]);
      hooks(scene, 10);
      scene.state.vx = mirrored ? -6 : 6;
      expect(freeLength(scene.wait(15))).toBeLessThan(ropeOf(scene).length - 0.5);
    });

    it('lets go at another click, which charges no shot', () => {
      const scene = on(archer);
      hooks(scene, 90);
      expect(scene.wait(20).hold(grapple, 20).wait(5).log.slice(2)).toEqual(['grappleHook', 'grappleRelease']);
    });

    it('waits 2 s after a miss, and not at all after a hook', () => {
      const missed = fire(on(archer), -90);
      expect(missed.until(grapple, 'grappleCharge')).toBe(125);
      const hooked = on(archer);
      hooks(hooked, 90);
      expect(hooked.hold(grapple).wait().until(grapple, 'grappleCharge')).toBe(1);
    });
  });

  describe('of archer-rod', () => {
    it('fires at once, and flies straight at 22', () => {
      const { x, y } = arrowOf(on(rod).hold(grapple, 11));
      expect(Math.abs(x)).toBeCloseTo(0.36 + 22 * 10 * TICK, 9);
      expect(y).toBeCloseTo(CENTRE, 9);
    });

    it('hooks, and holds, only while the button is held', () => {
      expect(fire(on(rod), 90).wait(60).log).toEqual(['grappleFire', 'grappleMiss']);
      const scene = on(rod);
      hooks(scene, 90);
      expect(scene.wait().log).toEqual(['grappleFire', 'grappleHook', 'grappleRelease']);
    });

    it('hooks below the feet too, and is rigid', () => {
      const scene = on(rod, [FLOOR], [0, 12]);
      expect(hooks(scene, -90)).toBe(true);
      const { length } = ropeOf(scene);
      expect(length).toBeGreaterThan(5);
      expect(freeLength(scene.hold(grapple, 20))).toBeCloseTo(length, 2);
    });

    it('waits 2 s from a shot even if it hooked', () => {
      const shotsBy = (tick: number) => {
        const scene = on(rod);
        hooks(scene, 90);
        return scene
          .wait(tick - scene.world.tick)
          .hold(grapple)
          .count('grappleFire');
      };
      expect([shotsBy(124), shotsBy(125)]).toEqual([1, 2]);
    });

    it('is lost 50 from the player', () => {
      expect(hooks(on(rod, [FLOOR, solid([49.5, 0, 1, 5])]), 0)).toBe(true);
      expect(hooks(on(rod, [FLOOR, solid([50.5, 0, 1, 5])]), 0)).toBe(false);
    });
  });

  describe.each([archer, rod])('of $name', (profile) => {
    /** Still, on 6 of rope, well above the floor. */
    function hanging(things: readonly Thing[] = [FLOOR, ROOF]): Scene {
      const scene = on(profile, things);
      hooks(scene, 90);
      scene.until(grip(scene) | up, () => ropeOf(scene).length <= 6);
      return scene.hold(grip(scene), 5);
    }

    it("starts 0.36 from the centre, with none of the player's velocity", () => {
      const scene = on(profile).hold(right, 20);
      scene.hold(right | grapple, scene.world.player.compiled.ticks.charge);
      const { x } = scene.state;
      const arrow = arrowOf(scene.hold(right | grip(scene), 1, 90));
      expect([arrow.x, arrow.vx]).toEqual([x, 0]);
      expect(arrow.y).toBeCloseTo(CENTRE + 0.36, 9);
    });

    it('holds on the first terrain, and is tied a tick later', () => {
      const scene = fire(on(profile, [FLOOR, ROOF, solid([-1, 6, 2, 0.1])]), 90);
      scene.until(grip(scene), () => scene.state.arrow?.anchor);
      expect(scene.state.rope).toBeNull();
      expect(pinsOf(scene.hold(grip(scene)))).toEqual([[0, expect.closeTo(6, 2)]]);
    });

    it('does not hold nearer than 1.2', () => {
      const holds = (x: number) => hooks(on(profile, [FLOOR, solid([x, 0, 1, 5])]), 0);
      expect([holds(1.15), holds(1.25)]).toEqual([false, true]);
    });

    it('holds on the sides that the level allows, or on any with anySide', () => {
      const wall = (hook: Thing['hook']) => [FLOOR, solid([3, 0, 1, 5], { hook })];
      expect(hooks(on(profile, wall(['left'])), 0)).toBe(true);
      expect(hooks(on(profile, wall(['right', 'top', 'bottom'])), 0)).toBe(false);
      expect(hooks(on(changeProfile(profile, { grapple: { anySide: true } }), wall([])), 0)).toBe(true);
    });

    it("never holds on an enemy or the level's edge", () => {
      const anySide = changeProfile(profile, { grapple: { anySide: true } });
      expect(hooks(on(anySide, [FLOOR, { kind: 'enemy', box: [3, 0, 1, 5] }]), 0)).toBe(false);
      expect(hooks(new Scene(drawn('....', 'S...', '####'), anySide, mirrored), 10)).toBe(false);
    });

    it('rides a platform that moves', () => {
      const scene = hanging([FLOOR, solid([-4, 10, 8, 1], shuttle(1, [20, 10]))]);
      const [[from]] = pinsOf(scene) as [Point];
      const [[to]] = pinsOf(scene.hold(grip(scene), 250)) as [Point];
      expect(to - from).toBeCloseTo(250 * TICK, 9);
      expect(Math.abs(scene.x - to)).toBeLessThan(0.5);
    });

    it('rides a platform that turns', () => {
      const scene = hanging([FLOOR, solid([-1, 10, 6, 1], { spin: 4 })]);
      const fromHub = () => pinsOf(scene).map(([x, y]) => [Math.hypot(x - 2, y - 10.5), Math.atan2(10.5 - y, 2 - x)]);
      const [[radius, angle]] = fromHub() as [[number, number]];
      scene.hold(grip(scene), 100);
      expect(fromHub()).toEqual([[expect.closeTo(radius, 9), expect.closeTo(angle + (6.4 * Math.PI) / 180, 9)]]);
    });

    it('outlasts the ground, but snaps when its anchor crumbles', () => {
      const scene = on(profile, [solid([-1, -1, 9, 1], { crumble: { after: 3 } }), ROOF]);
      hooks(scene, 90);
      expect(scene.hold(grip(scene), 200).state.rope).not.toBeNull();
      const corner: Point[] = [
        [-1, -1],
        [3, -1],
        [3, 5],
        [2, 5],
        [2, 0],
        [-1, 0],
      ];
      const doomed = on(profile, [{ ...polygon(...corner), crumble: { after: 3 } }]);
      expect(hooks(doomed, 30)).toBe(true);
      expect(doomed.hold(grip(doomed), 200).count('grappleSnap')).toBe(1);
    });

    it('pumps at 7 across the rope with a damping of 0.5, and only up to a speed of 7', () => {
      const scene = hanging();
      expect(scene.hold(grip(scene) | right).vx).toBeCloseTo((7 * TICK) / (1 + 0.5 * TICK), 6);
      const pushAt = (speed: number) =>
        [left, 0].map((buttons) => {
          const swinging = hanging();
          swinging.state.vx = speed;
          return swinging.hold(grip(swinging) | buttons).vx;
        });
      expect(new Set(pushAt(6.9)).size).toBe(2);
      expect(new Set(pushAt(7.1)).size).toBe(1);
    });

    it('swings into the terrain that it hangs from, not through it', () => {
      const scene = on(profile, [solid([-1, -1, 2, 1]), solid([3, -20, 1, 40])]);
      hooks(scene, 70);
      expect(scene.hold(grip(scene) | up, 40).hold(grip(scene) | right, 200).x).toBeCloseTo(2.7, 1);
    });

    it('keeps the velocity on release, and has its own damping back', () => {
      const scene = hanging();
      const before = scene.hold(grip(scene) | right, 30).vx;
      expect(scene.hold(grip(scene) ^ grapple).vx).toBeCloseTo(before / (1 + 2 * TICK), 9);
      expect(scene.state.rope).toBeNull();
    });

    it('adds 0.7 of a jump at once, and gives the dash back', () => {
      const scene = hanging();
      Object.assign(scene.state, { dashCooldown: 50, airDashesUsed: 1 });
      const before = scene.state.vy;
      expect(scene.hold(grip(scene) | jump).state.vy).toBeCloseTo((before + 0.7 * JUMP - 0.8) / (1 + 2 * TICK), 9);
      expect(scene.hold(dash).log.slice(-4)).toEqual(['grappleRelease', 'ropeJump', 'sprintStart', 'dashStart']);
    });

    it("cancels a ground jump's wind-up with a rope jump", () => {
      const scene = fire(on(profile), 90);
      scene.until(grip(scene), () => scene.state.arrow?.anchor || (scene.state.arrow?.y ?? 0) > 9.3);
      scene.hold(grip(scene) | jump).until(grip(scene), () => scene.state.rope);
      expect(scene.state.windUp).toBeGreaterThan(1);
      const speeds = scene.watch(grip(scene) | jump, 20, () => scene.state.vy);
      expect(scene.count('ropeJump')).toBe(1);
      expect(speeds).toEqual([...speeds].sort((a, b) => b - a));
    });

    it('refuses a dash', () => {
      const scene = hanging();
      expect(scene.hold(grip(scene) | dash, 5).count('dashStart')).toBe(0);
    });

    it('is climbed at 3, between 1 and its length at the hook', () => {
      const scene = hanging();
      const before = freeLength(scene);
      expect(freeLength(scene.hold(grip(scene) | up, 50))).toBeCloseTo(before - 3 * 50 * TICK, 1);
      const { length } = ropeOf(scene);
      expect(ropeOf(scene.hold(grip(scene) | up | down, 20)).length).toBe(length);
      expect(ropeOf(scene.hold(grip(scene) | up, 200)).length).toBe(1);
      expect(ropeOf(scene.hold(grip(scene) | down, 400)).length).toBeCloseTo(10 - CENTRE, 2);
    });

    it('stores nothing up in a blocked climb', () => {
      const scene = hanging([FLOOR, ROOF, solid([-3, 7, 2.9, 1]), solid([0.1, 7, 3, 1])]);
      scene.hold(grip(scene) | up, 200);
      expect(scene.feet).toBeCloseTo(7 - 2 * CENTRE, 1);
      expect(freeLength(scene) - ropeOf(scene).length).toBeLessThan(0.06);
    });

    it('is climbed down through a ledge', () => {
      const scene = on(profile, [FLOOR, ROOF, { kind: 'oneWay', box: [-3, 3, 3.5, 0.5] }], [0.7, 0]);
      hooks(scene, 90);
      scene.until(grip(scene) | up, () => scene.feet > 4.5);
      scene.hold(grip(scene), 20);
      expect(scene.hold(grip(scene) | down, 200).feet).toBeLessThan(0.1);
    });

    it('does not survive a respawn, nor do the charge, the arrow and the velocity', () => {
      const roped = on(profile, [solid([-1, -1, 2, 1], { crumble: { after: 2.6, back: 0.5 } }), solid([20, 0, 1, 9])]);
      expect(hooks(roped, 15)).toBe(true);
      const shooting = on(profile, [], [0, -9]).hold(grapple, 3, 90).hold(grip(roped), 1, 90);
      for (const scene of [roped, shooting]) {
        scene.until(grip(scene), 'respawn');
        expect(scene.state).toMatchObject({ rope: null, arrow: null, charge: 0, vx: 0, vy: 0 });
      }
      const charging = on(profile, [], [0, -9]);
      charging.until(grapple, 'respawn');
      expect(charging.state.charge).toBe(0);
    });
  });
});
