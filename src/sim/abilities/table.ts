import { Button } from '../../game/input.js';
import type { Observation } from '../../game/observation.js';
import type { Kind } from '../../level/kinds.js';
import type { Ability, ThingKind } from '../../level/level.js';
import type { Character } from '../actor/character.js';
import { Can } from '../actor/compiled-profile.js';
import type { Profile } from '../profile/profile.js';
import { attack } from './attack.js';
import { crouch } from './crouch.js';
import { dash, mayDash } from './dash.js';
import { drop } from './drop.js';
import { grapple } from './grapple.js';
import { isJumpVariable, jump } from './jump.js';
import { climb } from './ladder.js';
import { checkLedge, holdLedge, pullUp } from './ledge.js';
import { sprint } from './sprint.js';
import { findWall } from './wall.js';

type Step = (character: Character) => void;

/** Buttons to keep down for a while, and buttons to press anew. */
export type Choice = readonly [hold: number, press: number];

/** Where a search of raw inputs stands. */
export interface Choosing {
  readonly state: Observation;
  readonly profile: Profile;
  /** The kind of what the body rests on. */
  readonly ground: Kind | undefined;
  readonly isByLadder: boolean;
  readonly isNearBreakable: boolean;
}

const UP_OR_DOWN: readonly Choice[] = [
  [Button.up, 0],
  [Button.down, 0],
];

const DASHES: readonly Choice[] = [0, Button.up, Button.down].map((aim) => [aim, Button.dash]);

/** What the controller, the search and the analyses ask of an ability. Its rule for the bound is in `bound/rules.ts`. */
export interface AbilityRow {
  /** Its say in a tick: before the run is steered, after that, and once the body has moved and found its ground. */
  readonly beforeRun?: Step;
  readonly afterRun?: Step;
  readonly afterMove?: Step;
  /** The inputs, apart from left and right, by which it could make a difference now. */
  readonly choices?: (at: Choosing) => readonly Choice[];
  /** A whole number that tells its states apart, so that a search does not take them for one. */
  readonly key?: (state: Observation) => number;
  /** The kind of thing without which it is of no use. */
  readonly usedOn?: ThingKind;
  /** Its name in findings, if it is one that a level may be built round. */
  readonly noun?: string;
}

function jumpChoices({ state, profile }: Choosing): Choice[] {
  const { jump } = profile;
  const choices: Choice[] = [];
  const mayHang = jump.hangNeedsButton && !state.grounded && Math.abs(state.vy) < jump.hangSpeed;
  if (((state.rising || state.launching) && isJumpVariable(profile)) || mayHang) choices.push([Button.jump, 0]);
  const hasAirJump = state.abilities & Can.airJump && state.airJumpsUsed < Math.max(1, jump.airJumps);
  const mayJump = state.ready & Can.jump || state.climbing || state.wall !== 0 || state.rope || hasAirJump;
  if (mayJump && !state.launching) choices.push([0, Button.jump]);
  return choices;
}

/** Abilities have their say in this order, and stored replays rest on it. */
export const ABILITY_TABLE: Readonly<Record<Ability, AbilityRow>> = {
  crouch: {
    beforeRun: crouch,
    choices: ({ state }) => (state.supported ? [[Button.down, 0]] : []),
    key: ({ crouching }) => +crouching,
    noun: 'the crouch',
  },
  ledgeGrab: {
    beforeRun: holdLedge,
    afterRun: pullUp,
    afterMove: checkLedge,
    choices: ({ state }) => (state.supported || state.vy > 2 ? [] : [[Button.up, 0]]),
    key: ({ hanging }) => +hanging,
    noun: 'the ledge grab',
  },
  grapple: {
    beforeRun: grapple,
    choices: ({ state }) => (state.rope ? UP_OR_DOWN : []),
    key: ({ rope }) => +(rope !== null),
    noun: 'the grapple',
  },
  sprint: { beforeRun: sprint, key: ({ sprinting }) => +sprinting, noun: 'the sprint' },
  attack: {
    beforeRun: attack,
    choices: ({ isNearBreakable }) =>
      isNearBreakable ? [0, Button.up, Button.down].map((aim) => [aim, Button.grapple]) : [],
    noun: 'the attack',
  },
  dash: {
    beforeRun: dash,
    choices: ({ state, profile }) => (mayDash(state, profile) ? DASHES.slice(0, profile.dash.eightWay ? 3 : 1) : []),
    key: ({ dashing, airDashesUsed }) => +dashing + 2 * airDashesUsed,
    noun: 'the dash',
  },
  climb: {
    beforeRun: climb,
    choices: ({ state, isByLadder }) => (isByLadder && !state.rope ? UP_OR_DOWN : []),
    key: ({ climbing }) => +climbing,
    usedOn: 'ladder',
  },
  drop: {
    beforeRun: drop,
    // On a rope or by a ladder, down is tried already.
    choices: ({ state, ground, isByLadder }) =>
      ground?.isDroppable && !state.rope && !(isByLadder && state.abilities & Can.climb) ? [[0, Button.down]] : [],
    key: ({ dropping }) => +dropping,
    usedOn: 'oneWay',
  },
  // One press is one jump, so this row makes the next two kinds as well.
  jump: { afterRun: jump, choices: jumpChoices, key: ({ ready }) => ready & Can.jump },
  airJump: { key: ({ airJumpsUsed }) => airJumpsUsed, noun: 'the air jump' },
  wallJump: { afterMove: findWall, noun: 'the wall jump' },
  // It is a limit on the fall, in `fall.ts`.
  glide: { choices: ({ state }) => (state.supported ? [] : [[Button.jump, 0]]), noun: 'the glide' },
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
