import { FIGURE_BY_KEY, valueAt } from '../../sim/profile/figure-keys.js';
import type { Profile } from '../../sim/profile/profile.js';
import type { LoadedLevel } from '../draft/finish-level.js';

/** Why a proof about a level as it was opened may say nothing about the game. */
export interface Doubts {
  /** Nobody has described the player, or named one. */
  readonly isDefaultPlayer: boolean;
  /** The parts of the map that are known to be left out or left standing still, in words. */
  readonly omissions: readonly string[];
}

/** A note on an object whose rule names a property that it lacks. */
const LACK = /^Some (.+) has nothing usable in .+, so it (stands still|is left out)\.$/;

export function hasDefaultFigures(profile: Profile): boolean {
  return [...FIGURE_BY_KEY].every(([key, figure]) => valueAt(profile, key) === figure.default);
}

/** @internal */
export function omissionsOf({ parts, notes }: LoadedLevel): string[] {
  const lacking = notes.filter((note) => LACK.test(note)).map((note) => note.replace(LACK, 'some $1 ($2)'));
  const caveats = parts.flatMap(({ subject, caveat }) => (caveat ? `${subject} (${caveat})` : []));
  const unread = parts.flatMap(({ subject, meaning, unit, caveat }) =>
    !meaning && !caveat && unit === 'object' ? `${subject} (no role)` : [],
  );
  return [...new Set([...lacking, ...caveats, ...unread])];
}
