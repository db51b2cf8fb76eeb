import { quote } from '../../formats/wording.js';
import { type Ability, type Box, type Cell, type Level, type Thing, thingsOf } from '../../level/level.js';
import { sweptBoundsOf } from '../../level/places.js';
import type { Route } from '../../planner/route.js';
import { ABILITY_TABLE } from '../../sim/abilities/table.js';
import { changeProfile, type Profile } from '../../sim/profile/profile.js';
import { WHAT_IF } from '../../tuning/analysis.js';
import type { CheckContext } from '../check-context.js';
import type { AbilitySets, Finding } from '../result.js';
import { boxOfCells, type Sections } from '../sections.js';
import { barring, whatIf, withoutAbilities } from '../what-if.js';
import { capital, cellOfIndex, joined, thingText } from '../words.js';
import { abilitiesInPlay } from './ability-sets.js';

/** Hopping over a checkpoint is no skip: a route must stay this far from it. */
const BERTH = 3;

interface Landmark {
  readonly name: string;
  readonly cell: Cell;
  readonly boxes: readonly Box[];
  /** Whether it is meant to be passed, so that any way round it is worth a finding. */
  readonly isRequired: boolean;
  readonly severity: Finding['severity'];
}

function landmarksOf({ level, reach }: CheckContext, sections: Sections): Landmark[] {
  const things = thingsOf(level, 'checkpoint', 'key', 'switch').flatMap((index): Landmark[] => {
    const thing = level.things[index] as Thing;
    const { kind, lock } = thing;
    const isRequired = kind === 'key' && level.things.some((other) => other.kind === 'door' && other.lock === lock);
    if (kind !== 'switch' && (!reach.touches.has(index) || (kind === 'key' && !isRequired))) return [];
    const twins =
      kind === 'key' ? level.things.filter((other) => other.kind === 'key' && other.lock === lock) : [thing];
    if (twins[0] !== thing) return [];
    const berth = kind === 'checkpoint' ? BERTH : 0;
    const boxes = twins
      .map(sweptBoundsOf)
      .map(([x, y, width, height]): Box => [x - berth, y, width + 2 * berth, height + berth]);
    return [{ name: thingText(level, index), cell: cellOfIndex(level, index), boxes, isRequired, severity: 'info' }];
  });
  const marked = Object.entries(sections).map(
    ([name, corners]): Landmark => ({
      name: `the section ${quote(name)}`,
      cell: corners[0],
      boxes: [boxOfCells(level, corners)],
      isRequired: true,
      severity: 'warning',
    }),
  );
  return [...marked, ...things];
}

/** Whether the player has a special move, or the level something that is meant to be passed. */
export function mayHaveSkips(checking: CheckContext, sections: Sections): boolean {
  return (
    abilitiesInPlay(checking).some((ability) => ABILITY_TABLE[ability].noun) ||
    landmarksOf(checking, sections).some(({ isRequired }) => isRequired)
  );
}

/** The player who heeds the level's hookable sides, and if the level has any to heed, the one who does not. */
function playersOf({ level, profile }: CheckContext): { strict: Profile; loose?: Profile } {
  if (!profile.grapple.enabled || profile.without.includes('grapple') || !level.things.some(({ hook }) => hook))
    return { strict: profile };
  const withAnySide = (anySide: boolean) =>
    profile.grapple.anySide === anySide ? profile : changeProfile(profile, { grapple: { anySide } });
  return { strict: withAnySide(false), loose: withAnySide(true) };
}

/** What can be left out on the way to the goal, and which move allows it. `goal` is what the goal itself needs. */
export function findSkips(checking: CheckContext, sections: Sections, goal: AbilitySets | undefined): Finding[] {
  const { strict, loose } = playersOf(checking);
  const routeOf = (level: Level, profile: Profile): Route | undefined => {
    const result = whatIf(checking, { level, profile, ticks: WHAT_IF.skip });
    return result.verdict === 'reachable' ? result.route : undefined;
  };
  // What every route needs is not what allows the skip.
  const optional = abilitiesInPlay(checking).filter(
    (ability) => ABILITY_TABLE[ability].noun && goal?.enough.some((set) => !set.includes(ability)),
  );

  return landmarksOf(checking, sections).flatMap(({ name, cell, boxes, isRequired, severity }): Finding[] => {
    const level = barring(checking.level, boxes);
    const found = (message: string, { inputs }: Route, profile: Profile): Finding[] => [
      {
        kind: 'skip',
        severity,
        cells: [cell],
        message,
        proved: true,
        inputs,
        ...(profile !== checking.profile && { profile }),
      },
    ];
    const route = routeOf(level, strict);
    if (!route) {
      const hooked = loose && routeOf(level, loose);
      const lets = loose === checking.profile ? 'lets' : 'would let';
      return hooked ? found(`Hooking any side ${lets} the player reach the goal without ${name}.`, hooked, loose) : [];
    }
    const isPlain = optional.length === 0 || routeOf(level, withoutAbilities(strict, optional)) !== undefined;
    if (isPlain) return isRequired ? found(`The goal can be reached without ${name}.`, route, strict) : [];
    const needed =
      optional.length > 1
        ? optional.filter((ability) => !routeOf(level, withoutAbilities(strict, [ability])))
        : optional;
    const namesOf = (abilities: readonly Ability[]) =>
      abilities.map((ability) => ABILITY_TABLE[ability].noun as string);
    const means = needed.length > 0 ? joined(namesOf(needed), 'with') : joined(namesOf(optional), 'or');
    return found(`${capital(means)} lets the player reach the goal without ${name}.`, route, strict);
  });
}
