import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { Checker } from '../../src/analysis/checker.js';
import { withTile } from '../../src/analysis/reach/fixes.js';
import type { CheckResult } from '../../src/analysis/result.js';
import { parseTextLevel } from '../../src/formats/text/text-level.js';
import { playInputs } from '../../src/sim/play.js';
import { PROFILES } from '../../src/sim/profile/built-in.js';
import { Random } from '../support/random.js';
import { randomLevel } from '../support/random-level.js';
import { checked, played } from './checking.js';

const QUICK = { effort: 'quick' } as const;

function expectToReplay(result: CheckResult): void {
  const { level, profile, targets, findings, tour } = result;
  for (const target of targets) {
    if (target.verdict !== 'reachable') continue;
    const { ticks, hurt, inputs, deaths } = target.route;
    expect(playInputs(level, profile, inputs, target.thing, deaths)).toMatchObject({ reached: true, ticks, hurt });
  }
  for (const thing of tour?.takes ?? [])
    expect(playInputs(level, profile, tour?.inputs ?? [], thing).reached).toBe(true);
  for (const finding of findings) {
    expect(played(result, finding).died).toBe(false);
    if (finding.kind === 'softlock') expect(played(result, finding).reached).toBe(false);
  }
}

describe('on random levels', () => {
  it.each([1, 2, 3, 4, 5, 6, 100, 101])(
    'every route, tour and finding replays, and the result is plain data (%i)',
    (seed) => {
      const result = checked(
        randomLevel(seed, { everyKind: true }),
        QUICK,
        seed % 2 ? PROFILES.runner : PROFILES.basic,
      );
      expectToReplay(result);
      expect(structuredClone(result)).toEqual(result);
    },
  );

  it("a route that was mended in mid-run ends at the run's first touch", () => {
    expectToReplay(checked(randomLevel(103, { everyKind: true }), QUICK, PROFILES.climber));
  });

  it('a check repeats exactly', () => {
    expect(checked(randomLevel(9), QUICK)).toEqual(checked(randomLevel(9), QUICK));
  });

  it.each([11, 12, 13, 14, 15, 16, 17, 18, 26])(
    'a check after each edit, and after undoing them, agrees with a whole one (%i)',
    (seed) => {
      const [random, checker] = [new Random(seed), new Checker()];
      const first =
        seed % 3
          ? randomLevel(seed, { everyKind: seed > 14 })
          : parseTextLevel(readFileSync('levels/trouble.txt', 'utf8'));
      const { footholds } = checker.check(first, PROFILES.basic, QUICK);
      const gist = ({ verdict, targets, footholds: all, areas, findings, tour }: CheckResult) => ({
        verdict,
        verdicts: [...targets, ...all].map((place) => place.verdict),
        lost: areas.flatMap(({ kind, cells }) => cells.map((cell) => `${kind} ${cell}`)).sort(),
        findings: findings
          .map(({ kind, severity, cells, window }) => `${kind} ${severity} ${cells.toSorted()} ${window}`)
          .sort(),
        tour: [tour?.takes.length, tour?.wins],
      });
      let level = first;
      for (let edit = 0; edit < 4; edit++) {
        const [col, row] = random.pick(footholds.filter(({ cell }) => cell[0] > 3)).cell;
        const edited = random.chance(0.5) ? withTile(level, [col, row], true) : withTile(level, [col, row + 1], false);
        level = edit < 3 ? edited : first;
        const result = checker.check(level, PROFILES.basic, QUICK);
        expectToReplay(result);
        expect(gist(result)).toEqual(gist(checked(level, QUICK)));
      }
    },
  );
});
