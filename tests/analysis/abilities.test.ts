import { describe, expect, it } from 'vitest';
import { PROFILES } from '../../src/sim/profile/built-in.js';
import { changeProfile } from '../../src/sim/profile/profile.js';
import { checked, findingOf, kindsOf, levelOf, played, withThings } from './checking.js';

const TWO_JUMPS = changeProfile(PROFILES.basic, { jump: { airJumps: 1 } });
const OPTIONS = { abilities: true, effort: 'quick' } as const;
const KEEP = levelOf('.', '.....#...', '.....#...', '.....#...', 'k.S..D..G', '#########');

describe('ability sets', () => {
  it('are the smallest that are enough for each target', () => {
    const level = levelOf('.', '.......G.', '....H####', '....H####', '....H####', 'oS..H####', '#########');
    const { abilities, targets } = checked(level, OPTIONS, changeProfile(TWO_JUMPS, { climb: { jumpOff: false } }));
    const setsOf = (kind: string) =>
      abilities?.find(({ thing }) => thing === targets.find((one) => one.kind === kind)?.thing);
    expect(setsOf('collectible')).toMatchObject({ enough: [[]], proved: true });
    expect(setsOf('goal')).toMatchObject({ enough: [['climb'], ['jump', 'airJump']], proved: true });
  });

  it('wait to be asked for, and the result says so', () => {
    expect(checked(KEEP, {}, TWO_JUMPS)).toMatchObject({ abilities: undefined, notRun: ['abilities'] });
  });
});

describe('skips', () => {
  it('name the move that gets past a key, with a replay that wins', () => {
    const result = checked(KEEP, OPTIONS, TWO_JUMPS);
    const finding = findingOf(result, 'skip');
    expect(finding.message).toBe('The air jump lets the player reach the goal without the key at [0, 4].');
    expect(played(result, finding).reached).toBe(true);
    expect(kindsOf(checked(KEEP, OPTIONS))).toEqual([]);
  });

  it('do not count hopping over a checkpoint, but do count a marked section', () => {
    const level = levelOf('.', 'S....C....G', '###########');
    expect(kindsOf(checked(level, OPTIONS))).toEqual([]);
    expect(
      kindsOf(
        checked(level, {
          ...OPTIONS,
          sections: {
            gate: [
              [5, 1],
              [5, 1],
            ],
          },
        }),
      ),
    ).toEqual(['warning skip']);
  });

  it('show what hooking any side would allow, played by that player', () => {
    const yard = levelOf(...Array.from({ length: 9 }, () => '.'), 'k.S.........G', 'XXXXXXXXXXXXX');
    // A rod that held on the door would vault the wall.
    const door = { kind: 'door', box: [9, 1, 1, 2], hook: [] } as const;
    const wall = { kind: 'solid', box: [9, 3, 1, 3], hook: [] } as const;
    const roof = { kind: 'solid', box: [4, 10, 8, 1], hook: ['top'] } as const;
    const result = checked(
      withThings(yard, door, wall, roof),
      OPTIONS,
      changeProfile(PROFILES['archer-rod'], { without: ['dash', 'sprint'] }),
    );
    const finding = findingOf(result, 'skip');
    expect(finding.message).toMatch(/^Hooking any side would let/);
    expect([finding.profile?.grapple.anySide, played(result, finding).reached]).toEqual([true, true]);
  });
});
