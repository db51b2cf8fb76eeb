import { ABILITIES, type Ability } from '../../level/level.js';
import { ABILITY_TABLE } from '../../sim/abilities/table.js';
import { hasAbility } from '../../sim/profile/profile.js';
import { WHAT_IF } from '../../tuning/analysis.js';
import type { CheckContext } from '../check-context.js';
import { seekAny } from '../check-route.js';
import { cover } from '../explore/cover.js';
import type { AbilitySets, TargetResult } from '../result.js';
import { withoutAbilities } from '../what-if.js';

/** The abilities that the player has or can pick up, and that the level gives any use. */
export function abilitiesInPlay({ level, profile }: CheckContext): Ability[] {
  const has = (kind: string) => level.things.some((thing) => thing.kind === kind);
  return ABILITIES.filter((ability) => {
    const isGranted = !profile.without.includes(ability) && level.things.some(({ grants }) => grants === ability);
    const { usedOn } = ABILITY_TABLE[ability];
    const hasUse = !usedOn || has(usedOn);
    return hasUse && (isGranted || hasAbility(profile, ability));
  });
}

/** Every subset, smallest first. */
function subsetsOf(abilities: readonly Ability[]): Ability[][] {
  return Array.from({ length: 2 ** abilities.length }, (_, bits) =>
    abilities.filter((_one, at) => bits & (1 << at)),
  ).sort((one, other) => one.length - other.length);
}

/** For each reachable target, the smallest sets of abilities that are enough. A set is tried only if no part of it was. */
export function abilitySets(checking: CheckContext, targets: readonly TargetResult[]): AbilitySets[] {
  const all = abilitiesInPlay(checking);
  const results = targets.flatMap(({ thing, verdict }) =>
    verdict === 'reachable' ? [{ thing, enough: [] as Ability[][], proved: true }] : [],
  );
  for (const set of subsetsOf(all)) {
    const due = results.filter(
      ({ enough }) => !enough.some((smaller) => smaller.every((ability) => set.includes(ability))),
    );
    if (set.length === all.length) for (const { enough } of due) enough.push(set);
    if (due.length === 0 || set.length === all.length) continue;

    const profile = withoutAbilities(
      checking.profile,
      all.filter((ability) => !set.includes(ability)),
    );
    // There are many sets to try, so each gets one effort less.
    const lesser = checking.variant(checking.level, profile, checking.effort === 'deep' ? 'normal' : 'quick');
    const things = due.map(({ thing }) => thing).filter((thing) => lesser.bound.mayTouch(thing));
    const goals = things.filter((thing) => checking.goals.includes(thing));
    if (goals.length > 0) seekAny(lesser, goals, Math.min(lesser.budget, checking.allowance(WHAT_IF.abilities)));
    cover(lesser, { things, footholds: [] });
    checking.spent += lesser.spent;
    for (const result of due) {
      if (lesser.reach.touches.has(result.thing)) result.enough.push(set);
      else if (things.includes(result.thing)) result.proved = false;
    }
  }
  return results;
}
