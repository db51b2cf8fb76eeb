import type { CheckOptions } from '../../analysis/check.js';
import type { Art } from '../../formats/art/art.js';
import type { Doubts } from '../../formats/open/doubts.js';
import type { HeldInput } from '../../game/input.js';
import type { Cell, Level } from '../../level/level.js';
import type { Recorded } from '../../report/player/page-data.js';
import type { Profile } from '../../sim/profile/profile.js';

/** A level with all that the viewer shows of it, as plain data. */
export interface ViewedLevel {
  readonly level: Level;
  readonly profile: Profile;
  /** What it is called. To open another with the same name is to reload it, which keeps the camera. */
  readonly file?: string;
  readonly notes?: readonly string[];
  /** @internal */
  readonly art?: Art;
  /** What its config expects of it. */
  readonly demands?: Pick<CheckOptions, 'expect' | 'sections' | 'objects'>;
  /** Inputs to play, instead of the route to the goal. */
  readonly replay?: readonly HeldInput[];
  /** @internal How those inputs went in a user's own game. Such a run is only shown, and its level is not judged. */
  readonly inGame?: Recorded & { readonly target: { readonly kind: string; readonly cell: Cell } };
  /** @internal */
  readonly doubts?: Doubts;
}

/** One of `explain`'s answers, with the level and the player as it would have them. */
export interface Suggestion extends Pick<ViewedLevel, 'level' | 'profile'> {
  readonly summary: string;
  readonly evidence: string;
  /** The text of a config that says so, if the level's own files were read. */
  readonly config?: string;
}

export const SITE_FORMAT = { format: 'foothold-site', version: 1 } as const;

/** A site's `levels.json`. Each level is in `levels/N.json`, and a live site tells of changes at `changes` and answers at `explain/N.json`. */
export interface SiteIndex {
  readonly format: string;
  readonly version: number;
  readonly files: readonly string[];
  readonly live: boolean;
  readonly effort?: 'quick' | 'normal' | 'deep';
}

export type SiteLevel = { readonly opened: ViewedLevel } | { readonly error: string };

export type SiteSuggestions = { readonly suggestions: readonly Suggestion[] } | { readonly error: string };
