import { describe, expect, it } from 'vitest';
import { Button } from '../../src/game/input.js';
import type { Point, Thing } from '../../src/level/level.js';
import { pointOf, rewrap } from '../../src/sim/abilities/wrap.js';
import type { Pin } from '../../src/sim/actor/actor-state.js';
import { PROFILES } from '../../src/sim/profile/built-in.js';
import { LevelGeometry } from '../../src/sim/things/level-geometry.js';
import { measureRope } from '../support/sim-checks.js';
import { freeLength, grip, hooks, pinsOf, ropeOf } from '../support/sim-grapple.js';
import { BOTH_WAYS, levelOf, Scene, shuttle, solid } from '../support/sim-scene.js';

const OUT = 0.025 / Math.SQRT2;
const ROOF = solid([-30, 20, 60, 1]);
const near = (x: number, y: number) => [expect.closeTo(x, 6), expect.closeTo(y, 6)];

describe('a rope led by hand', () => {
  const ANCHOR: Pin = { piece: 0, x: 0, y: 19.999, turn: 0 };

  /** The bends after the end has been taken to each point in turn, or undefined once no rope can follow. */
  function bendsAfter(things: readonly Thing[], ...ends: Point[]): Point[] | undefined {
    const geometry = new LevelGeometry(levelOf([ROOF, ...things]), 0.016);
    const pins = ends.reduce<readonly Pin[] | undefined>((last, end) => last && rewrap(geometry, last, end), [ANCHOR]);
    return pins?.slice(1).map((pin) => pointOf(geometry, pin));
  }

  const PEG = solid([2, 14, 1, 1]);

  it('bends 0.025 outside the corner with the shortest detour', () => {
    expect(bendsAfter([PEG], [3.6, 10])).toEqual([near(2 - OUT, 14 - OUT)]);
    expect(bendsAfter([PEG], [5.7, 10])).toEqual([near(3 + OUT, 15 + OUT)]);
  });

  it('keeps a bend although the straight way has come clear on the far side', () => {
    expect(bendsAfter([PEG], [3.6, 10], [9, 13])).toEqual([near(2 - OUT, 14 - OUT)]);
  });

  it('loses a bend once it has swung back', () => {
    expect(bendsAfter([PEG], [3.6, 10], [9, 13], [3, 10])).toEqual([]);
  });

  it('winds right round a block, and unwinds in order', () => {
    const out: Point[] = [
      [3.6, 10],
      [6, 13],
      [5, 16],
      [2.5, 17],
    ];
    const corners = [near(2 - OUT, 14 - OUT), near(3 + OUT, 14 - OUT), near(3 + OUT, 15 + OUT)];
    expect(bendsAfter([PEG], ...out)).toEqual(corners);
    expect(bendsAfter([PEG], ...out, [5, 16])).toEqual(corners.slice(0, 2));
    expect(bendsAfter([PEG], ...out, [5, 16], [6, 13], [0, 10])).toEqual([]);
  });

  it('has up to 16 bends', () => {
    const round = (quarters: number) =>
      Array.from({ length: 3 * quarters + 1 }, (_, step): Point => {
        const angle = ((step * 30 - 100) * Math.PI) / 180;
        return [2.5 + 3 * Math.cos(angle), 14.5 + 3 * Math.sin(angle)];
      });
    expect(bendsAfter([PEG], ...round(16))).toHaveLength(16);
    expect(bendsAfter([PEG], ...round(17))).toBeUndefined();
  });

  it('does not slip through the seam between two tiles', () => {
    const bends = bendsAfter([solid([-1, 14, 1, 1]), solid([0, 14, 1.5, 1])], [0, 10]);
    expect(bends).toEqual([near(-1 - OUT, 15 + OUT), near(-1 - OUT, 14 - OUT)]);
  });

  it('passes through ledges', () => {
    expect(bendsAfter([{ kind: 'oneWay', box: [-3, 14, 6, 1] }], [0, 10])).toEqual([]);
  });
});

const CASES = [PROFILES.archer, PROFILES['archer-rod']].flatMap((profile) =>
  BOTH_WAYS.map((way) => ({ ...way, profile, name: profile.name })),
);

describe.each(CASES)('$name on a wrapped rope, $way', ({ profile, mirrored }) => {
  /** Hanging still from (0, 20), on 10 of rope. */
  function hanging(...things: Thing[]): Scene {
    const scene = new Scene(levelOf([ROOF, solid([-1, 5, 2, 1]), ...things], [0, 6]), profile, mirrored);
    hooks(scene, 90);
    scene.until(grip(scene) | Button.up, () => ropeOf(scene).length <= 10);
    return scene;
  }

  it('swings about the bend with the length that remains, and straightens on the way back', () => {
    const scene = hanging(solid([0.5, 15, 1, 1]));
    const { length } = ropeOf(scene);
    scene.state.vx = mirrored ? -10 : 10;
    scene.until(grip(scene), () => scene.vx < 0);
    expect(pinsOf(scene).slice(1)).toEqual([near(0.5 - OUT, 15 - OUT)]);
    expect(freeLength(scene)).toBeCloseTo(length - Math.hypot(0.5 - OUT, 5 + OUT), 1);
    scene.until(grip(scene), () => scene.x < 0);
    expect(pinsOf(scene)).toHaveLength(1);
  });

  it('keeps a bend on the corner of a platform that moves', () => {
    const scene = hanging(solid([6, 15, 2, 1], shuttle(1, [-3, 15])));
    scene.until(grip(scene), () => scene.world.tick === 500);
    expect(pinsOf(scene).slice(1)).toContainEqual(near(6 - 8 - OUT, 16 + OUT));
    expect(measureRope(scene.world.player, ropeOf(scene)).depth).toBe(0);
  });

  it('is carried round a bend at up to 3 by climbing into it', () => {
    const scene = hanging(solid([8, 7, 1, 8], shuttle(2, [-2, 7])));
    scene.hold(grip(scene), 700);
    expect(pinsOf(scene).length).toBe(2);
    scene.until(grip(scene) | Button.up, () => freeLength(scene) < 1.06);
    const speeds: number[] = [];
    scene.until(grip(scene) | Button.up, () => {
      speeds.push(Math.hypot(scene.vx, scene.state.vy));
      return pinsOf(scene).length === 1;
    });
    expect(Math.max(...speeds)).toBeCloseTo(3, 1);
    expect(ropeOf(scene.hold(grip(scene) | Button.up, 300)).length).toBe(1);
  });
});
