import { type ButtonName, type HeldInput, namesOf, ticksOf } from '../../game/input.js';
import type { Cell, Level, Point, TargetKind } from '../../level/level.js';
import { fingerprintOf } from '../../sim/fingerprint.js';
import { fingerprinted } from '../../sim/profile/fingerprinted.js';
import type { Profile } from '../../sim/profile/profile.js';
import type { Link } from '../config/links.js';
import type { FinishOptions } from '../draft/finish-level.js';
import type { ProfileSource } from '../profile/load-profile.js';

export const REPLAY_FORMAT = 'foothold-replay';
export const REPLAY_VERSION = 1;
/** Inputs for a user's own game, which only that game can play. */
export const GAME_REPLAY_FORMAT = 'foothold-game-replay';
/** Almost a day of play at 60 ticks a second. */
export const MOST_TICKS = 5_000_000;

/** All that a level is loaded from, as plain data. */
export interface LevelSource extends Pick<FinishOptions, 'start' | 'goal' | 'withoutEnemies'> {
  readonly file: string;
  readonly levelName?: string;
  readonly joined?: boolean;
  /** The level itself, where it came from no file. */
  readonly text?: string;
  /** A built-in name, or a file. */
  readonly legend?: string;
  /** Teleporters that a config adds. */
  readonly links?: readonly Link[];
}

/** What tells a level from the others of a run: its file, and its name if the file holds several. */
export type LevelId = Pick<LevelSource, 'file' | 'levelName'>;

export function labelOf({ file, levelName }: LevelId): string {
  return levelName === undefined ? file : `${file}#${levelName}`;
}

/** Where a replay's level and profile came from. In a replay file, paths start from that file's folder. */
export interface ReplayOrigin {
  readonly level: LevelSource & { readonly fingerprint: string };
  /** `levelsOwn` says that the level named it, so that it follows the level's later choice. */
  readonly profile: ProfileSource & { readonly levelsOwn?: boolean };
}

/** A thing of the level, or for a finding the place where the body's centre ends up. */
export type ReplayTarget =
  | { readonly kind: TargetKind; readonly thing: number; readonly cell: Cell }
  | { readonly kind: 'finding'; readonly finding: string; readonly end: Point };

export interface Replay {
  readonly origin: ReplayOrigin;
  /** Every figure, as it was when the replay was recorded. */
  readonly profile: Profile;
  readonly target: ReplayTarget;
  readonly inputs: readonly HeldInput[];
  /** The deaths that the inputs play through, as in a playtest. None if absent. */
  readonly deaths?: number;
}

/** An input as files and reports give it. */
export interface NamedInput {
  readonly ticks: number;
  readonly buttons: readonly ButtonName[];
  readonly aim?: number;
}

export function nameInputs(inputs: readonly HeldInput[]): NamedInput[] {
  return inputs.map(({ ticks, buttons, aim }) => ({ ticks, buttons: namesOf(buttons), ...(aim ? { aim } : {}) }));
}

/** Changes with whatever can change a run, and not with a name. */
export function levelFingerprint({ grid, edges, start, killY, things }: Level): string {
  return fingerprintOf({ grid, edges, start, killY, things });
}

export function profileFingerprint(profile: Profile): string {
  return fingerprintOf({ ...fingerprinted(profile), name: undefined });
}

/** The text of a replay file: JSON, with a line to each input so that versions compare well. */
export function writeReplay({ origin, profile, target, inputs, deaths }: Replay): string {
  const head = {
    format: REPLAY_FORMAT,
    version: REPLAY_VERSION,
    level: { ...origin.level, links: origin.level.links?.map((link) => ({ ...link, forced: link.forced ?? false })) },
    profile: { ...origin.profile, fingerprint: profileFingerprint(profile) },
    figures: profile,
    target,
    ticks: ticksOf(inputs),
    ...(deaths ? { deaths } : {}),
  };
  const fields = Object.entries(head).map(([key, value]) => `  "${key}": ${JSON.stringify(value)},\n`);
  const lines = nameInputs(inputs).map((input) => `\n    ${JSON.stringify(input)}`);
  return `{\n${fields.join('')}  "inputs": [${lines.join(',')}\n  ]\n}\n`;
}
