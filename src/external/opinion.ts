import { check } from '../analysis/check.js';
import { shortfallText } from '../analysis/reach/shortfall-text.js';
import type { Finding, TargetResult } from '../analysis/result.js';
import { byCell, cellText } from '../analysis/words.js';
import { counted } from '../formats/wording.js';
import { InputError } from '../level/input-error.js';
import { type Cell, type Level, TARGET_KINDS } from '../level/level.js';
import type { Profile } from '../sim/profile/profile.js';

const LEAD = 'In the opinion of the model, which knows only the tiles and the measured player,';

/** What our own physics makes of each target. It has none if it cannot play this player in this level. */
function opinionsOf(level: Level, profile: Profile): Map<number, TargetResult> {
  try {
    return new Map(
      check(level, profile, { effort: 'quick', findings: false }).targets.map((target) => [target.thing, target]),
    );
  } catch (error) {
    if (error instanceof InputError) return new Map();
    throw error;
  }
}

function opinionText(opinion: TargetResult | undefined, subject: string): string {
  if (opinion?.verdict === 'reachable')
    return `${LEAD} there is a route, so something that the tiles do not show may be in the way.`;
  return opinion?.verdict === 'unreachable'
    ? `${LEAD} ${subject} is ${shortfallText(opinion.shortfall)}.`
    : 'The model has no opinion either.';
}

export interface Missed {
  readonly targets: readonly TargetResult[];
  readonly spent: number;
  readonly isDeep: boolean;
  /** The cell nearest to a target in which the player has stood. */
  nearestTo(target: TargetResult): Cell;
}

/** A finding for each kind of target that was not reached and each opinion of the model's. None of them is a proof. */
export function unknownFindings(
  level: Level,
  profile: Profile,
  { targets, spent, isDeep, nearestTo }: Missed,
): Finding[] {
  const missed = targets.filter(({ verdict }) => verdict !== 'reachable');
  const opinions = missed.length > 0 ? opinionsOf(level, profile) : new Map<number, TargetResult>();
  const isWon = targets.some(({ kind, verdict }) => kind === 'goal' && verdict === 'reachable');
  return TARGET_KINDS.flatMap((kind) =>
    (['reachable', 'unknown', 'unreachable'] as const).flatMap((opinion): Finding[] => {
      const group = missed.filter(
        (target) => target.kind === kind && (opinions.get(target.thing)?.verdict ?? 'unknown') === opinion,
      );
      const [first] = group.sort((one, other) => byCell(one.cell, other.cell));
      if (!first) return [];
      const subject =
        group.length > 1
          ? `these ${counted(group.length, kind)}`
          : `${kind === 'goal' && !isWon ? 'the' : 'this'} ${kind}`;
      const sentences = [
        `No route to ${subject} was found in ${counted(spent, 'tick')} of the game, and none is ruled out.`,
        `The player stood no nearer than ${cellText(nearestTo(first))}.`,
        opinionText(opinions.get(first.thing), group.length > 1 ? 'the first' : 'it'),
        ...(isDeep ? [] : ['Try --effort deep.']),
      ];
      const severity = kind === 'goal' && !isWon ? 'error' : opinion === 'unreachable' ? 'warning' : 'info';
      return [
        {
          kind: `unknown-${kind}`,
          severity,
          cells: group.map(({ cell }) => cell),
          message: sentences.join(' '),
          proved: false,
        },
      ];
    }),
  );
}
