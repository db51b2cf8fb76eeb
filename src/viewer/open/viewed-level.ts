import type { CheckOptions } from '../../analysis/check.js';
import type { Art } from '../../formats/art/art.js';
import type { HeldInput } from '../../game/input.js';
import type { Level } from '../../level/level.js';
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
}

export const SITE_FORMAT = { format: 'foothold-site', version: 1 } as const;

/** A site's `levels.json`. Each level is in `levels/N.json`, and a live site tells of changes at `changes`. */
export interface SiteIndex {
  readonly format: string;
  readonly version: number;
  readonly files: readonly string[];
  readonly live: boolean;
  readonly effort?: 'quick' | 'normal' | 'deep';
}

export type SiteLevel = { readonly opened: ViewedLevel } | { readonly error: string };
