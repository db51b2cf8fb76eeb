import { InputError } from '../../level/input-error.js';
import type { Ability } from '../../level/level.js';
import { FIGURES, type Figure } from './figures.js';

type ValuesOf<Table> = {
  readonly [Key in keyof Table]: Table[Key] extends Figure ? Table[Key]['default'] : ValuesOf<Table[Key]>;
};

/** Every figure of a player, in tiles and seconds, as plain data. */
export interface Profile extends ValuesOf<typeof FIGURES> {
  readonly name: string;
  /** Abilities that are taken away for good: no pickup gives them back. */
  readonly without: readonly Ability[];
}

/** Some figures of a profile, nested as in the whole. */
export type ProfileChanges = {
  readonly [Key in keyof Profile]?: Profile[Key] extends readonly unknown[] ? Profile[Key] : Partial<Profile[Key]>;
};

export interface FigureTable {
  readonly [key: string]: Figure | FigureTable;
}

export function isFigure(entry: Figure | FigureTable): entry is Figure {
  return typeof entry.description === 'string';
}

function defaultsOf(table: FigureTable): object {
  return Object.fromEntries(
    Object.entries(table).map(([key, entry]) => [key, isFigure(entry) ? entry.default : defaultsOf(entry)]),
  );
}

export const DEFAULT_PROFILE = /* @__PURE__ */ (() =>
  ({ name: 'basic', without: [], ...defaultsOf(FIGURES) }) as unknown as Profile)();

/** A copy of `base` with some figures replaced. Its figures are checked when it is first played. */
export function changeProfile(base: Profile, changes: ProfileChanges): Profile {
  const changed: Record<string, unknown> = { ...base };
  for (const [key, value] of Object.entries(changes)) {
    if (value === undefined) continue;
    const isGroup = typeof value === 'object' && !Array.isArray(value);
    const known = isGroup ? Object(changed[key]) : changed;
    const stray = (isGroup ? Object.keys(value) : [key]).find((name) => !(name in known));
    if (stray !== undefined) {
      const hint = 'For the keys of a profile file, such as tileSize and jump.height, use parseProfile.';
      throw new InputError(`${isGroup ? `${key}.` : ''}${stray} is not a figure of a profile. ${hint}`);
    }
    changed[key] = isGroup ? { ...(changed[key] as object), ...value } : value;
  }
  return changed as unknown as Profile;
}

/** Whether the player starts with an ability. */
export function hasAbility(profile: Profile, ability: Ability): boolean {
  if (profile.without.includes(ability)) return false;
  return ability === 'airJump' ? profile.jump.airJumps > 0 : profile[ability].enabled;
}

/** What a jump's speed is raised by, so that the first tick's gravity leaves it whole. A timed hold needs none. */
export function headStartOf({ jump, tick, gravity }: Profile): number {
  return jump.fullFirstTick && jump.holdTime === 0 ? tick * gravity * jump.heldGravityScale : 0;
}

export function grabReachOf({ ledgeGrab, body }: Profile): number {
  return ledgeGrab.reach ?? body.height;
}

/** A capsule keeps its round ends, so it gets no lower than it is wide. */
export function crouchHeightOf({ crouch, body }: Profile): number {
  const least = body.shape === 'capsule' ? body.width : FIGURES.body.height.min;
  return Math.min(body.height, Math.max(least, crouch.height ?? body.height / 2));
}
