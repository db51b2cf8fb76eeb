import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { computeBound } from '../../src/bound/bound.js';
import { Button } from '../../src/game/input.js';
import { loadLevel, memoryReader } from '../../src/index.js';
import type { Level, Thing } from '../../src/level/level.js';
import { PROFILES } from '../../src/sim/profile/built-in.js';
import { changeProfile } from '../../src/sim/profile/profile.js';
import { BOTH_WAYS, FLOOR, levelOf, Scene, shuttle, solid } from '../support/sim-scene.js';
import { seekEdges } from './seek-edges.js';

const { basic } = PROFILES;
const { left, right, jump } = Button;

function reported(name: string): Level {
  const text = readFileSync(new URL(`../cases/reported/${name}`, import.meta.url), 'utf8');
  return loadLevel(name, { read: memoryReader({ [name]: text }) }).level;
}

const goalOf = ({ things }: Level) => things.findIndex(({ kind }) => kind === 'goal');

function mayWinFrom({ world }: Scene, respawns?: boolean): boolean {
  return computeBound(world.level, basic, { from: world.snapshot(), respawns }).mayTouch(goalOf(world.level));
}

describe.each(BOTH_WAYS)('$way', ({ mirrored }) => {
  const play = (level: Level, profile = basic) => new Scene(level, profile, mirrored);

  describe('a respawn', () => {
    it('is held by the bound from the start, unless it is told not to', () => {
      const scene = play(reported('respawn.txt')).hold(jump).wait(56).hold(right, 25).wait(35);
      scene.until(jump, 'goal', 20);
      const { level } = scene.world;
      expect(computeBound(level, basic).mayTouch(goalOf(level))).toBe(true);
      expect(computeBound(level, basic, { respawns: false }).mayTouch(goalOf(level))).toBe(false);
    });

    it('leads nowhere if nothing kills', () => {
      const { level } = play(reported('respawn.txt')).world;
      const safe = { ...level, things: level.things.filter(({ kind }) => kind !== 'hazard') };
      expect(computeBound(safe, basic).mayTouch(goalOf(safe))).toBe(false);
    });

    it('is held by a bound from a corpse only on request', () => {
      const scene = play(reported('respawn.txt')).hold(jump).wait(56);
      scene.until(right, 'death');
      expect([mayWinFrom(scene), mayWinFrom(scene, true)]).toEqual([false, true]);
    });

    it('over a pit is proved to lead nowhere', () => {
      const scene = play(reported('checkpoint-pit.json'));
      expect(mayWinFrom(scene, true)).toBe(true);
      scene.until(right, 'respawn');
      expect([scene.count('checkpoint'), mayWinFrom(scene, true)]).toEqual([1, false]);
    });

    it.each([
      [0.5, false],
      [0.1, true],
    ])('in spikes %s deep may lead on: %s', (depth, leadsOn) => {
      const things: Thing[] = [
        FLOOR,
        { kind: 'checkpoint', box: [2, 0, 5, 3] },
        { kind: 'hazard', box: [4, 0, 1, depth] },
        { kind: 'goal', box: [9, 0, 1, 1] },
      ];
      const scene = play(levelOf(things));
      scene.until(right, 'respawn');
      expect(mayWinFrom(scene, true)).toBe(leadsOn);
      expect(scene.hold(right | jump, 200).count('goal') > 0).toBe(leadsOn);
    });
  });

  it('holds a jump out of a hazard at the start', () => {
    const scene = play(levelOf([FLOOR, { kind: 'hazard', box: [-1, 0, 2, 0.1] }, { kind: 'goal', box: [5, 0, 1, 1] }]));
    expect(mayWinFrom(scene)).toBe(true);
    scene.until(right | jump, 'goal');
    expect(scene.state.deaths).toBe(0);
  });

  it('holds a walk over a wide hazard that is flush with the floor', () => {
    const scene = play(levelOf([FLOOR, { kind: 'hazard', box: [2, -1, 20, 1] }, { kind: 'goal', box: [25, 0, 1, 1] }]));
    expect(mayWinFrom(scene)).toBe(true);
    scene.until(right, 'goal');
  });

  it('harms a body as a teleporter puts it in a hazard', () => {
    const scene = play(reported('teleporter.json'))
      .hold(right, 11)
      .hold(right | jump);
    expect(scene.hold(right, 10).count('death')).toBe(1);
    expect(scene.events.at(-1)?.tick).toBe(scene.events.find(({ type }) => type === 'teleport')?.tick);
  });

  it.each([0.1, 0.3, 0.8].flatMap((size) => [5, 20, 59, 120].map((speed) => [size, speed])))(
    'crushes a body of %s that a mover at %s drives against thin terrain',
    (size, speed) => {
      const profile = changeProfile(basic, { body: { width: size, height: size } });
      for (const thin of [0.01, 0.1]) {
        for (let gap = 3; gap < 4; gap += 0.13) {
          const lift = [solid([-1, -1, 2, 1], shuttle(speed, [-1, 5])), solid([-5, gap, 10, thin])];
          const ram = [FLOOR, solid([-3, 0, 2, 2], shuttle(speed, [5, 0])), solid([gap, 0, thin, 9])];
          for (const things of [lift, ram]) {
            const scene = play(levelOf(things), profile);
            scene.until(0, () => scene.count('crushed') || Math.max(scene.x, scene.feet) > gap, 200);
            expect(scene.count('crushed'), JSON.stringify(things)).toBe(1);
          }
        }
      }
    },
  );

  it('knows that a stone which has crumbled for good is gone', () => {
    const scene = play(reported('crumble-gone.json'));
    scene.until(right, () => scene.x > 7);
    scene.until(right | jump, 'crumble');
    expect(mayWinFrom(scene)).toBe(true);
    expect(mayWinFrom(scene.wait(40), true)).toBe(false);
  });

  it('knows where a ferry was halted for good', () => {
    const scene = play(reported('ferry-halted.json'));
    const { level } = scene.world;
    const start = scene.world.snapshot();
    const [x] = scene.unmirror([38, 0]);
    const mayWin = (changes: object) => {
      scene.world.restore({ ...start, level: { ...start.level, unlocked: ['a'], ...changes } });
      scene.state.x = x;
      return mayWinFrom(scene, true);
    };
    const spent = [level.things.findIndex(({ kind }) => kind === 'switch')];
    expect(mayWin({})).toBe(true);
    for (const moved of [0, 200, 399])
      expect(mayWin({ signals: ['halt'], spent, clocks: [{ thing: 4, moved, switchedAt: 0 }] })).toBe(false);
  });

  it.each([true, false])('takes a halted gate for a wall only if its switch works once: %s', (once) => {
    const things: Thing[] = [
      FLOOR,
      solid([-20, 3, 40, 1]),
      solid([-5, 0, 1, 3]),
      solid([6, 3, 1, 3], { ...shuttle(30, [6, 0]), toggledBy: ['a'] }),
      { kind: 'switch', box: [2, 0, 1, 1], signals: ['a'], once },
      { kind: 'goal', box: [9, 0, 1, 1] },
    ];
    const scene = play(levelOf(things));
    scene.until(right, 'switch');
    expect(mayWinFrom(scene.hold(left, 20))).toBe(!once);
  });
});

it.each(['box', 'capsule'] as const)('gives a small %s no footing on the seams of a wall', (shape) => {
  const tiles = Array.from({ length: 24 }, (_, i) => [solid([1, i / 2, 0.05, 0.5]), solid([-1.5, i / 2, 0.5, 0.5])]);
  const level = levelOf([FLOOR, ...tiles.flat()]);
  for (const size of [0.1, 0.2]) {
    const profile = changeProfile(basic, { body: { shape, width: size, height: size }, run: { speed: 20 } });
    const { found, places } = seekEdges(level, profile, { seed: 1, ticks: 4000, respawns: false });
    expect(found).toBeUndefined();
    expect(Math.max(...places.map(({ actors }) => actors[0]?.y ?? 0))).toBeLessThan(3.5);
  }
});
