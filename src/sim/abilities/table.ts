import type { Ability, ThingKind } from '../../level/level.js';
import type { Character } from '../actor/character.js';
import { Can } from '../actor/compiled-profile.js';
import { dash } from './dash.js';
import { drop } from './drop.js';
import { grapple } from './grapple.js';
import { jump } from './jump.js';
import { climb } from './ladder.js';
import { sprint } from './sprint.js';
import { findWall } from './wall.js';

type Step = (character: Character) => void;

/** What the controller and the analyses ask of an ability. Its rule for the bound is in `bound/rules.ts`. */
export interface AbilityRow {
  /** Its say in a tick: before the run is steered, after that, and once the body has moved and found its ground. */
  readonly beforeRun?: Step;
  readonly afterRun?: Step;
  readonly afterMove?: Step;
  /** The kind of thing without which it is of no use. */
  readonly usedOn?: ThingKind;
  /** Its name in findings, if it is one that a level may be built round. */
  readonly noun?: string;
}

/** Abilities have their say in this order, and stored replays rest on it. */
export const ABILITY_TABLE: Readonly<Record<Ability, AbilityRow>> = {
  grapple: { beforeRun: grapple, noun: 'the grapple' },
  sprint: { beforeRun: sprint, noun: 'the sprint' },
  dash: { beforeRun: dash, noun: 'the dash' },
  climb: { beforeRun: climb, usedOn: 'ladder' },
  drop: { beforeRun: drop, usedOn: 'oneWay' },
  // One press is one jump, so this step makes the next two kinds as well.
  jump: { afterRun: jump },
  airJump: { noun: 'the air jump' },
  wallJump: { afterMove: findWall, noun: 'the wall jump' },
};

type Steps = Readonly<Record<'beforeRun' | 'afterRun' | 'afterMove', readonly Step[]>>;

const known: (Steps | undefined)[] = [];

function gather(abilities: number): Steps {
  const rows = Object.entries(ABILITY_TABLE).flatMap(([name, row]) => (abilities & Can[name as Ability] ? row : []));
  const at = (phase: keyof Steps) => rows.flatMap((row) => row[phase] ?? []);
  return { beforeRun: at('beforeRun'), afterRun: at('afterRun'), afterMove: at('afterMove') };
}

/** The steps of an actor with these bits of `Can`. */
export function stepsOf(abilities: number): Steps {
  known[abilities] ??= gather(abilities);
  return known[abilities];
}
