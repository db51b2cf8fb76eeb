import { check } from '../../src/analysis/check.js';
import type { CheckResult, Verdict } from '../../src/analysis/result.js';
import type { Level } from '../../src/level/level.js';
import { playInputs } from '../../src/sim/play.js';
import { changeProfile, type Profile } from '../../src/sim/profile/profile.js';
import { type Reached, searchExhaustively } from '../support/exhaustive-search.js';

/** A target or a foothold, with its verdict. */
interface Question {
  readonly name: string;
  readonly kind: keyof Tallies;
  readonly verdict: Verdict;
  isFound(reached: Reached): boolean;
}

/** What became of some questions. The lists name them. */
export interface Tally {
  found: number;
  proved: number;
  readonly wrong: string[];
  /** Unknown, though the exhaustive search gets there. */
  readonly missed: string[];
  /** Unknown, and the exhaustive search does not get there. */
  readonly unproved: string[];
}

export type Tallies = Record<'targets' | 'footholds', Tally>;

function questionsOf({ level, targets, footholds }: CheckResult): Question[] {
  return [
    ...targets.map(({ kind, cell, thing, verdict }): Question => {
      return {
        name: `${level.name} ${kind} ${cell}`,
        kind: 'targets',
        verdict,
        isFound: (reached) => reached.targets.has(thing),
      };
    }),
    ...footholds.map(({ cell, verdict }): Question => {
      return {
        name: `${level.name} ${cell}`,
        kind: 'footholds',
        verdict,
        isFound: (reached) => reached.footholds.has(`${cell}`),
      };
    }),
  ];
}

/** The questions whose answer stays the same with a run and a jump that are 3% stronger or weaker. */
function clearCut(questions: readonly Question[], level: Level, profile: Profile, reached: Reached): Question[] {
  let kept = [...questions];
  for (const factor of [1.03, 0.97]) {
    if (!kept.some((question) => question.isFound(reached) === factor < 1)) continue;
    const changes = { run: { speed: profile.run.speed * factor }, jump: { speed: profile.jump.speed * factor } };
    const other = searchExhaustively(level, changeProfile(profile, changes));
    kept = kept.filter((question) => question.isFound(other) === question.isFound(reached));
  }
  return kept;
}

/** Sets the verdicts of `check` against an exhaustive search of each level. */
export function tally(levels: readonly Level[], profile: Profile): Tallies {
  const empty = (): Tally => ({ found: 0, proved: 0, wrong: [], missed: [], unproved: [] });
  const tallies = { targets: empty(), footholds: empty() };
  for (const level of levels) {
    const result = check(level, profile, { findings: false });
    const reached = searchExhaustively(level, profile);
    for (const target of result.targets) {
      if (target.verdict !== 'reachable' || playInputs(level, profile, target.route.inputs, target.thing).reached)
        continue;
      tallies.targets.wrong.push(`${level.name} ${target.kind} ${target.cell} does not replay`);
    }
    const questions = questionsOf(result);
    for (const { name, kind, verdict, isFound } of questions) {
      if (verdict === 'reachable') tallies[kind].found++;
      else if (verdict === 'unreachable' && isFound(reached)) tallies[kind].wrong.push(name);
      else if (verdict === 'unreachable') tallies[kind].proved++;
    }
    const unknown = questions.filter(({ verdict }) => verdict === 'unknown');
    for (const { name, kind, isFound } of clearCut(unknown, level, profile, reached)) {
      tallies[kind][isFound(reached) ? 'missed' : 'unproved'].push(name);
    }
  }
  return tallies;
}

export function sharesOf({ found, proved, missed, unproved }: Tally) {
  return { found: found / (found + missed.length), proved: proved / (proved + unproved.length) };
}
