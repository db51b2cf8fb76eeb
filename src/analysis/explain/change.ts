import type { Part } from '../../formats/draft/draft.js';
import type { WrittenMeaning } from '../../formats/legend/legend-schema.js';
import type { Ability } from '../../level/level.js';
import type { FigureValue } from '../../sim/profile/figure-keys.js';

/** One thing that the description of a game may lack. */
export interface Change {
  /** Such as `ledgeGrab`, or `"w" is water`. Changes that differ only in size have the same. */
  readonly cause: string;
  readonly summary: string;
  /** How much of a surprise it would be. A mechanic is 1 to 3, and a wrong figure is more. */
  readonly cost: number;
  /** In tiles and seconds, by dotted key. */
  readonly figures?: Readonly<Record<string, FigureValue>>;
  /** An ability that the profile is `without`. */
  readonly restores?: Ability;
  /** Keys of the legend itself. */
  readonly legend?: Readonly<Record<string, number>>;
  readonly role?: { readonly when: Part['when']; readonly meaning: WrittenMeaning };
}

/** A cause in all its sizes. */
export interface Suspect {
  /** The least cost of any size. */
  readonly cost: number;
  /** The size that opens the most. */
  readonly most: Change;
  /** The least size that is enough, given that the most is. */
  least(isEnough: (change: Change) => Promise<boolean>): Promise<Change>;
  /** Suspects with the same subject rule each other out. */
  readonly subject: string | Part;
  /** For a part that was left out: it matters only within so many tiles of where the player gets. */
  readonly near?: number;
  /** Whether it gives height, so that the miss of a ledge speaks for it. */
  readonly lifts?: boolean;
}

/** A suspect whose sizes are listed, from the least. */
export function inSizes(subject: Suspect['subject'], sizes: readonly [Change, ...Change[]]): Suspect {
  const most = sizes.at(-1) as Change;
  async function least(isEnough: (change: Change) => Promise<boolean>): Promise<Change> {
    for (const size of sizes.slice(0, -1)) if (await isEnough(size)) return size;
    return most;
  }
  return { subject, cost: sizes[0].cost, most, least };
}
