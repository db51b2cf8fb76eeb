import { describe, expect, it } from 'vitest';
import { type BoundOptions, computeBound } from '../../src/bound/bound.js';
import { parseTextLevel } from '../../src/formats/text/text-level.js';
import { Button } from '../../src/game/input.js';
import type { Box, Level, Thing, ThingKind } from '../../src/level/level.js';
import { mirrorLevel } from '../../src/level/mirror.js';
import { PROFILES } from '../../src/sim/profile/built-in.js';
import { changeProfile, type Profile } from '../../src/sim/profile/profile.js';
import { World } from '../../src/sim/world.js';

const { basic, runner, archer } = PROFILES;

function draw(rows: readonly string[], ...extras: Thing[]): Level {
  const level = parseTextLevel(rows.join('\n'));
  return { ...level, things: [...level.things, ...extras] };
}

const indexOf = ({ things }: Level, kind: ThingKind) => things.findIndex((thing) => thing.kind === kind);

/** Whether the bound allows the goal, which must be the same in a mirror. */
function mayWin(level: Level, profile: Profile = basic, options: BoundOptions = {}): boolean {
  const [drawn, mirrored] = [level, mirrorLevel(level)].map((one) =>
    computeBound(one, profile, options).mayTouch(indexOf(one, 'goal')),
  );
  expect(mirrored).toBe(drawn);
  return drawn as boolean;
}

const CLIFF = ['........G', '......###', '.....####', '......###', '.....####', '......###', '.S....###', '#########'];
const TOWER = ['.......G.', ...Array<string>(6).fill('......###'), '.S....###', '#########'];
const GAP = ['..................', '.S..............G.', '###............###'];

describe('what the bound rules out', () => {
  it('a wall that is built of many pieces', () => {
    const courses = [1, 2, 3, 4, 5, 6, 7].map((y): Thing => ({ kind: 'solid', box: [6, y, 3, 1] }));
    expect(
      mayWin(
        draw(
          TOWER.map((row, i) => (i < 8 ? row.replaceAll('#', '.') : row)),
          ...courses,
        ),
      ),
    ).toBe(false);
    expect(mayWin(draw(CLIFF))).toBe(true);
  });

  it('the corner of a block that has spikes on it', () => {
    expect(mayWin(draw(['.........', '....^....', '....#....', '....#....', '.S..#..G.', '#########']))).toBe(false);
  });

  it('a goal on a wall, which the head gets level with but not past', () => {
    expect(mayWin(draw(['....G', ...Array<string>(3).fill('....#'), '.S..#', '#####']))).toBe(false);
  });

  it('a gap that needs more of a run-up than there is room for', () => {
    const level = (room: number) =>
      draw([`${'.'.repeat(room - 1)}S${'.'.repeat(11)}G`, `${'#'.repeat(room)}${'.'.repeat(10)}##`]);
    expect(mayWin(level(2), runner)).toBe(false);
    expect(mayWin(level(12), runner)).toBe(true);
  });

  it('what lies far from a spinning platform', () => {
    expect(
      mayWin(
        draw(GAP, { kind: 'solid', box: [0.5, 3.5, 1, 0.3], spin: 90 }),
        changeProfile(basic, { run: { speed: 3 } }),
      ),
    ).toBe(false);
  });

  it('a grapple with nothing to hook', () => {
    const bare = TOWER.map((row) => row.replaceAll('#', 'X'));
    expect(mayWin(draw(bare), archer)).toBe(false);
    expect(mayWin(draw(bare), changeProfile(archer, { grapple: { anySide: true } }))).toBe(true);
    expect(computeBound(draw(TOWER), archer).looseness).toBe('rope');
  });

  it('a grapple that holds only above the feet, where only the floor can be hooked', () => {
    const level = draw(TOWER.map((row, i) => (i < 8 ? row.replaceAll('#', 'X') : row)));
    expect([mayWin(level, archer), mayWin(level, PROFILES['archer-rod'])]).toEqual([false, true]);
  });
});

describe('what the bound allows for', () => {
  const shuttle = { points: [[13, 0] as const, [3, 0] as const], speed: 2 };
  it.each<[string, readonly string[], ...Thing[]]>([
    ['a spring', TOWER, { kind: 'spring', box: [4, 1, 1, 1] }],
    ['a ladder', TOWER, { kind: 'ladder', box: [5, 1, 1, 7] }],
    ['an enemy to bounce on', TOWER, { kind: 'enemy', box: [4, 1, 1, 1], bounce: 22 }],
    ['a teleporter', TOWER, { kind: 'teleporter', box: [4, 1, 1, 1], to: [6.5, 8] }],
    ['a moving platform', GAP, { kind: 'oneWay', box: [3, 0, 2, 1], path: shuttle }],
    ['a platform that crumbles', GAP, { kind: 'solid', box: [8, 0, 2, 1], crumble: { after: 0.2 } }],
    [
      'a bridge that a switch brings',
      GAP,
      { kind: 'solid', box: [8, 0, 2, 1], toggledBy: ['a'], on: false },
      { kind: 'switch', box: [0, 1, 1, 1], signals: ['a'] },
    ],
    ['an ability that is picked up', TOWER, { kind: 'pickup', box: [3, 1, 1, 1], grants: 'wallJump' }],
  ])('%s', (_, rows, ...things) => {
    expect(mayWin(draw(rows))).toBe(false);
    expect(mayWin(draw(rows, ...things))).toBe(true);
  });

  it('a fall that a seam in a wall stops for a tick', () => {
    const rows = ['S.........', '#.........', ...Array<string>(13).fill('..........')];
    const mayDriftFarUnder = (...boxes: Box[]) => {
      const level = draw(rows, ...boxes.map((box): Thing => ({ kind: 'solid', box })));
      return computeBound(level, basic).mayOverlap([2.85, 0.9, 0.1, 0.1]);
    };
    expect(mayDriftFarUnder([2, 4, 1, 20])).toBe(false);
    expect(mayDriftFarUnder([2, 4, 1, 1], [2, 5, 1, 19])).toBe(true);
  });

  it('damage that the player survives', () => {
    const level = draw(['#########', '.S.....G.', '#########'], { kind: 'hazard', box: [3, 1, 2, 1], damage: 3 });
    expect(mayWin(level)).toBe(false);
    expect(mayWin(level, changeProfile(basic, { health: { max: 4 } }))).toBe(true);
  });
});

describe('a bound from elsewhere', () => {
  const pit = draw(['.S.......G.', ...Array<string>(5).fill('####..#####'), '###########']);

  it('shows that a player in a pit can neither win nor die', () => {
    const world = new World(pit, basic);
    for (let tick = 0; tick < 120; tick++) world.step({ buttons: Button.right, aim: 0 });
    const bound = computeBound(pit, basic, { from: world.snapshot() });
    expect([bound.mayTouch(indexOf(pit, 'goal')), bound.mayDie]).toEqual([false, false]);
    expect(mayWin(pit)).toBe(true);
  });

  it('shows that a coin deep in the pit is a way of no return, and one over it is not', () => {
    const mayWinAfter = (y: number) => {
      const level = { ...pit, things: [...pit.things, { kind: 'collectible', box: [4.5, y, 1, 1] } as const] };
      return mayWin(level, basic, { from: { touching: pit.things.length } });
    };
    expect([mayWinAfter(2), mayWinAfter(7)]).toEqual([false, true]);
  });

  it('refuses to start from the touch of terrain', () => {
    expect(() => computeBound(pit, basic, { from: { touching: indexOf(pit, 'solid') } })).toThrow(/is terrain/);
  });
});

describe('a bound that does not finish', () => {
  const long = draw([`.S.o${'.'.repeat(200)}#G#`, `${'###..'.repeat(40)}#######`]);

  it('stops once it may touch what was asked about, and then rules nothing out', () => {
    const early = computeBound(long, basic, { until: [indexOf(long, 'collectible')] });
    expect(early.spent).toBeLessThan(computeBound(long, basic).spent / 10);
    expect([early.stopped, early.mayStand(0, 1, 50), early.mayDie]).toEqual([true, true, true]);
  });

  it('rules out only what is walled in when its budget runs out', () => {
    const level = draw([
      '......###..o',
      '......#G#...',
      ...Array<string>(6).fill('......###...'),
      '.S....###...',
      '############',
    ]);
    const bound = computeBound(level, basic, { budget: 1 });
    expect(bound.looseness).toBe('budget');
    expect([bound.mayTouch(indexOf(level, 'collectible')), bound.mayTouch(indexOf(level, 'goal'))]).toEqual([
      true,
      false,
    ]);
  });
});

describe('a shortfall', () => {
  const reasonIn = (level: Level) => computeBound(level, basic).shortfallOf(indexOf(level, 'goal')).reason;

  it('tells walled in from locked and from out of reach', () => {
    expect(reasonIn(draw(['....###', '.S..#G#', '#######']))).toBe('walled-in');
    expect(reasonIn(draw(['#######', '.S.D.Gk', '#######']))).toBe('locked');
    expect(reasonIn(draw(TOWER))).toBe('out-of-reach');
  });

  it('takes the way over the top of the grid to be open', () => {
    expect(reasonIn(draw([...Array<string>(6).fill('...#...'), '.S.#.G.', '#######']))).toBe('out-of-reach');
  });

  it('measures how much too high or too far a ledge is', () => {
    expect(computeBound(draw(TOWER), basic).shortfallAt(6, 9, 8).tooHigh).toBeCloseTo(7 - 3.15, 1);
    const { tooHigh, tooFar } = computeBound(draw(['.S...........G.', '####.......####']), basic).shortfallAt(
      11,
      15,
      1,
    );
    expect([tooHigh, Math.round(tooFar * 10)]).toEqual([0, 7]);
  });
});
