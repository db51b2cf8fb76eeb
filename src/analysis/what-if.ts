import { type Ability, type Box, type Level, thingsOf } from '../level/level.js';
import { changeProfile, type Profile } from '../sim/profile/profile.js';
import type { CheckContext } from './check-context.js';
import { reachAny } from './check-route.js';
import type { TargetResult } from './result.js';

export function withoutAbilities(profile: Profile, abilities: readonly Ability[] = []): Profile {
  const without = [...new Set([...profile.without, ...abilities])];
  return without.length === profile.without.length ? profile : changeProfile(profile, { without });
}

/** The level with some boxes made deadly. A run through it goes the same in the real one, and never touches them. */
export function barring(level: Level, boxes: readonly Box[]): Level {
  return { ...level, things: [...level.things, ...boxes.map((box) => ({ kind: 'hazard', box }) as const)] };
}

export interface Question {
  readonly level?: Level;
  readonly profile?: Profile;
  /** Any of these will do. The goals if absent. */
  readonly things?: readonly number[];
  /** The ticks that it may take at the normal effort. A whole search's if absent. */
  readonly ticks?: number;
}

/** The best verdict on some things in a changed level, or for a changed player. */
export function whatIf(
  checking: CheckContext,
  { level = checking.level, profile = checking.profile, things, ticks }: Question,
): TargetResult {
  const other = checking.variant(level, profile);
  const budget = ticks === undefined ? other.budget : Math.min(other.budget, other.allowance(ticks));
  const result = reachAny(other, things ?? thingsOf(level, 'goal'), budget);
  checking.spent += other.spent;
  return result;
}
