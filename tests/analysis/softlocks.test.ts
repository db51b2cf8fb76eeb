import { describe, expect, it } from 'vitest';
import { mirrorLevel } from '../../src/level/mirror.js';
import { checked, findingOf, kindsOf, levelOf, played, withThings } from './checking.js';

const pit = (floor: string) =>
  levelOf('.S.......G.', '####...####', '####...####', '####...####', `####${floor}####`, '###########');

describe('a place with no way on', () => {
  it.each([pit('...'), mirrorLevel(pit('...'))])('is a proved softlock, with a replay that leads in', (level) => {
    const result = checked(level);
    const finding = findingOf(result, 'softlock');
    expect(finding).toMatchObject({ severity: 'error', proved: true });
    expect(result.areas).toEqual([{ kind: 'softlock', proved: true, cells: [4, 5, 6].map((col) => [col, 4]) }]);
    expect(played(result, finding)).toMatchObject({ died: false, reached: false, cell: [expect.any(Number), 4] });
  });

  it('is a dead end where the player can die, and nothing where they must', () => {
    expect(kindsOf(checked(pit('..^')))).toEqual(['warning dead-end']);
    expect(kindsOf(checked(pit('^^^')))).toEqual([]);
  });

  it('is no trap where a ladder leads out', () => {
    expect(
      kindsOf(
        checked(levelOf('.S.......G.', '####H..####', '####H..####', '####H..####', '####H..####', '###########')),
      ),
    ).toEqual([]);
  });

  it('is no trap on a block that crumbles over nothing', () => {
    const level = levelOf('.S.......G.', '####...####', '####...####', '####...####', '####...####', '####...####');
    const block = { kind: 'solid', box: [5, 0, 1, 1], crumble: { after: 0.5 } } as const;
    expect(kindsOf(checked(withThings(level, block)))).toEqual([]);
  });

  it('is no trap beyond the goal', () => {
    expect(
      kindsOf(
        checked(
          levelOf('#######...', 'S...G.....', '#######...', '#######...', '#######...', '#######...', '##########'),
        ),
      ),
    ).toEqual([]);
  });

  it('names a key that was left behind', () => {
    const result = checked(
      levelOf(
        '##########',
        'k..S..#...',
        '#####.#...',
        '#####.#...',
        '#####.#...',
        '#####.####',
        '#####..D.G',
        '##########',
      ),
    );
    const finding = findingOf(result, 'softlock');
    expect(result.verdict).toBe('reachable');
    expect(finding).toMatchObject({
      severity: 'error',
      message: expect.stringContaining('left behind the key at [0, 1]'),
    });
  });

  it('names a switch that cannot be undone, and not one that can', () => {
    const hall = levelOf('##########', '...S.....G', '##########');
    const gate = { kind: 'solid', box: [7, 1, 1, 1], toggledBy: ['shut'], on: false } as const;
    const lever = (once: boolean) => ({ kind: 'switch', box: [1, 1, 0.5, 1], signals: ['shut'], once }) as const;
    expect(findingOf(checked(withThings(hall, gate, lever(true))), 'softlock').message).toContain(
      'pressed the switch at [1, 1]',
    );
    expect(kindsOf(checked(withThings(hall, gate, lever(false))))).toEqual([]);
  });

  it('is a softlock where a checkpoint respawns into it', () => {
    const finding = findingOf(checked(pit('C.^')), 'softlock');
    expect(finding).toMatchObject({
      severity: 'error',
      message: expect.stringContaining('the checkpoint at [4, 4] respawns'),
    });
  });

  it('is only suspected where the bound cannot tell', () => {
    const fan = { kind: 'solid', box: [4.2, 1.1, 0.6, 0.1], spin: 1 } as const;
    const deep = levelOf('.S.......G.', ...Array.from({ length: 9 }, () => '####...####'), '###########');
    const finding = findingOf(checked(withThings(deep, fan), { effort: 'quick' }), 'softlock');
    expect(finding).toMatchObject({ severity: 'warning', proved: false, message: expect.stringMatching(/^Suspected/) });
  });

  it('is a one-way drop in a level with no goal', () => {
    const result = checked(levelOf('.S.....', '###....', '###....', '###....', '###..o.', '#######'));
    expect([kindsOf(result), result.areas[0]?.cells.length, result.tour?.takes.length]).toEqual([
      ['error no-goal', 'info one-way'],
      4,
      1,
    ]);
  });
});
