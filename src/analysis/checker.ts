import type { Level } from '../level/level.js';
import type { Profile } from '../sim/profile/profile.js';
import { type CheckOptions, inquire } from './check.js';
import { CheckContext } from './check-context.js';
import { editBetween } from './recheck/edit.js';
import { type Memory, memoryOf } from './recheck/memory.js';
import { type Recalled, recall } from './recheck/recall.js';
import type { CheckResult } from './result.js';

/** Mended routes wander, and old actions keep old levels in memory, so every so many checks begin afresh. */
const MOST_RECHECKS = 24;

/** Whether nothing in a result rests on a search having failed, which another search might not. */
function isCertain({ targets, findings, unjudged }: CheckResult): boolean {
  return (
    !unjudged &&
    targets.every(({ verdict }) => verdict !== 'unknown') &&
    findings.every(({ proved }) => proved !== false)
  );
}

/** All that is found of play, and what is left open. */
function gistOf({ findings, footholds, targets, tour }: CheckResult): string {
  const found = findings.map(({ kind, severity, cells, window }) => [kind, severity, cells, window]);
  const untaken =
    targets.filter(({ kind, verdict }) => kind === 'collectible' && verdict === 'reachable').length -
    (tour?.takes.length ?? 0);
  return JSON.stringify([
    found,
    footholds.flatMap(({ verdict, cell }) => (verdict === 'unknown' ? [cell] : [])),
    untaken,
    tour?.wins,
  ]);
}

/**
 * Checks one level again and again as it is edited. After a small edit it replays its earlier proofs, and if they show
 * that no finding has changed, it is done. Else it checks afresh. Routes may differ from those of `check`.
 */
export class Checker {
  private last: { result: CheckResult; memory: Memory; settings: string; moves: unknown; rechecks: number } | undefined;

  check(level: Level, profile: Profile, options: CheckOptions = {}): CheckResult {
    const { effort = 'normal', expect, moves } = options;
    const settings = JSON.stringify([profile, effort, expect]);
    const last = this.last?.settings === settings && this.last.moves === moves ? this.last : undefined;
    const checkWith = (rechecks: number, recallIn?: (checking: CheckContext) => Recalled): CheckResult => {
      // What is recorded of a player's jumps is kept by the profile's identity.
      const checking = new CheckContext(level, last?.result.profile ?? profile, effort, moves);
      const { result, workings } = inquire(checking, options, recallIn?.(checking));
      this.last = { result, memory: memoryOf(checking, workings), settings, moves, rechecks };
      return result;
    };
    const edit =
      last && last.rechecks < MOST_RECHECKS && isCertain(last.result) && editBetween(last.result.level, level);
    const again = edit && checkWith(last.rechecks + 1, (checking) => recall(checking, last.memory, edit));
    return again && isCertain(again) && gistOf(again) === gistOf(last.result) ? again : checkWith(0);
  }
}
