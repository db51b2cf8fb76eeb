import { describe, expect, it } from 'vitest';
import { computeBound } from '../../src/bound/bound.js';
import { Button } from '../../src/game/input.js';
import type { Thing } from '../../src/level/level.js';
import { PROFILES } from '../../src/sim/profile/built-in.js';
import { changeProfile, type Profile } from '../../src/sim/profile/profile.js';
import { BOTH_WAYS, FLOOR, levelOf, Scene, solid } from '../support/sim-scene.js';
import { escapeOf, fitsStart } from './escapes.js';
import { mixedLevel, mixedProfile } from './mixed-levels.js';
import { seekEdges } from './seek-edges.js';

const { basic } = PROFILES;
const { right, down, jump, dash } = Button;
const LEVELS = Number(process.env.MIXED_LEVELS ?? 10);

/** Holds each of some buttons for its ticks, and lists where that leaves the bound from before. */
function escapesOf(scene: Scene, profile: Profile, ...moves: [buttons: number, ticks: number][]) {
  const bound = computeBound(scene.world.level, profile, { from: scene.world.snapshot() });
  const seen = moves.flatMap((move) => scene.watch(...move, () => escapeOf(bound, profile, scene.state)));
  return seen.filter(Boolean).slice(0, 1);
}

describe.each(BOTH_WAYS)('$way', ({ mirrored }) => {
  describe('a state whose hold has just vanished', () => {
    const enemy: Thing = { kind: 'enemy', box: [-1, 10, 2, 1], stompable: true, bounce: 0 };
    const stomped = (profile: Profile) => {
      const scene = new Scene(levelOf([enemy], [0, 12]), profile, mirrored);
      scene.until(0, 'stomp');
      return scene;
    };

    it('may still jump off the enemy that it stomped', () => {
      const scene = stomped(basic);
      expect(escapesOf(scene, basic, [jump, 30])).toEqual([]);
      expect(scene.count('jumpStart')).toBe(1);
    });

    it('may still dash from there', () => {
      const dasher = changeProfile(basic, { dash: { enabled: true, airDashes: 0 }, without: ['jump'] });
      const scene = stomped(dasher);
      expect(escapesOf(scene, dasher, [dash | right, 30])).toEqual([]);
      expect(scene.count('dashStart')).toBe(1);
    });

    it('may still jump off the door that its key opened', () => {
      const climber = changeProfile(basic, { wallJump: { enabled: true } });
      const things: Thing[] = [
        { kind: 'door', lock: 'a', box: [0.5, 5, 1, 10] },
        { kind: 'key', lock: 'a', box: [-1, 9, 1.5, 1] },
      ];
      const scene = new Scene(levelOf(things, [0, 12]), climber, mirrored);
      scene.until(right, 'key');
      expect(escapesOf(scene, climber, [jump, 30])).toEqual([]);
      expect(scene.count('wallJump')).toBe(1);
    });

    it('may still jump off the ladder that it switched off', () => {
      const things: Thing[] = [
        FLOOR,
        { kind: 'ladder', box: [-0.5, 0, 1, 12], toggledBy: ['a'] },
        { kind: 'switch', box: [-0.5, 8, 1, 1], signals: ['a'], once: true },
      ];
      const scene = new Scene(levelOf(things, [0, 12]), basic, mirrored);
      scene.until(down, 'switch');
      expect(escapesOf(scene, basic, [jump, 30])).toEqual([]);
      expect(scene.count('jumpStart')).toBe(1);
    });
  });

  describe('a crate at a wall', () => {
    const crate = solid([2, 0, 1, 1], { pushable: true });
    const pushedBy = (profile: Profile, wall: Thing, startY: number) => {
      const things = [FLOOR, wall, crate];
      const scene = new Scene(levelOf(things, [0, startY]), profile, mirrored);
      const bound = computeBound(scene.world.level, profile);
      scene.hold(right, 120);
      const shift = Math.abs(scene.world.geometry.state.crates?.[0]?.x ?? 0);
      const [x] = scene.unmirror([5, 0]);
      return { shift, isStuck: !bound.mayStand(x, x, 1) };
    };
    const capsule = changeProfile(basic, { body: { shape: 'capsule', width: 0.8, height: 1.4 }, run: { speed: 2 } });

    it('is stuck if the wall is thick and near', () => {
      for (const profile of [basic, capsule])
        expect(pushedBy(profile, solid([1, 0, 1, 1]), 0)).toEqual({ shift: 0, isStuck: true });
    });

    it('is not stuck if a stride reaches through the wall', () => {
      expect(pushedBy(basic, solid([1.95, 0, 0.05, 1]), 0).isStuck).toBe(false);
    });

    it('is not stuck if a round foot sinks into the gap', () => {
      const { shift, isStuck } = pushedBy(capsule, solid([-2, 0, 3.35, 1]), 1);
      expect(shift).toBeGreaterThan(0);
      expect(isStuck).toBe(false);
    });
  });
});

it('never leaves the bound where many mechanics meet', { timeout: 10_000 * LEVELS }, () => {
  const escapes = Array.from({ length: LEVELS }, (_, seed) => {
    const [level, profile] = [mixedLevel(seed), mixedProfile(seed)];
    if (!fitsStart(level, profile)) return [];
    const bound = computeBound(level, profile, { budget: 20_000 });
    const { found } = seekEdges(level, profile, { seed, ticks: bound.looseness ? 0 : 3000, respawns: true }, bound);
    return found ? [`seed ${seed}: ${found}`] : [];
  });
  expect(escapes.flat()).toEqual([]);
});
