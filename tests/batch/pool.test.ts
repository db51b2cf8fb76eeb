import { describe, expect, it } from 'vitest';
import { checkLevels, type PoolResult } from '../../src/batch/check-levels.js';
import { InputError } from '../../src/level/input-error.js';
import { PROFILES } from '../../src/sim/profile/built-in.js';
import { levelOf } from '../report/sample-report.js';

const level = levelOf('S.G', '###');

describe('checkLevels', () => {
  it.each([
    [[level], { threads: 0 }],
    [[level], { effort: 'fast' as never }],
    [[level], { timeout: Number.NaN }],
    [['S.G\n###' as never], { threads: 1 }],
  ])('refuses what it cannot use, case %#', async (levels, options) => {
    await expect(checkLevels(levels, PROFILES.basic, () => {}, options)).rejects.toThrow(InputError);
  });

  it('takes a time limit that is longer than any timer', async () => {
    const results: PoolResult[] = [];
    await checkLevels([level], PROFILES.basic, (result) => void results.push(result), { threads: 1, timeout: 1e9 });
    expect(results).toMatchObject([{ verdict: 'reachable' }]);
  });
});
