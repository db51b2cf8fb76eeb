import { beltOf } from '../level/kinds.js';
import {
  ABILITIES,
  type Ability,
  type Level,
  type Point,
  type Thing,
  type ThingKind,
  type ThingTraits,
} from '../level/level.js';
import type { LevelState } from '../level/level-state.js';
import { Can } from '../sim/actor/compiled-profile.js';
import { feetOf } from '../sim/life.js';
import { WATER } from '../sim/media.js';
import { laterFiguresOf } from '../sim/profile/fingerprinted.js';
import type { Profile } from '../sim/profile/profile.js';

/** What touching a thing may bring about. */
export interface Opening {
  readonly lock?: string;
  readonly signals?: readonly string[];
  readonly ability?: Ability;
  /** Whether it has been hit from below, which may break it. */
  readonly isBumped?: boolean;
}

/** What a kind lets a body do, beyond what its row of `KINDS` says of its body, harm, bounce, lock and climbing. */
export interface KindRule {
  /** Where it may put the feet at once, with their speed kept. */
  readonly leadsTo?: (thing: Thing) => Point | undefined;
  /** Where it may put them at rest, after a death. */
  readonly respawnsAt?: (thing: Thing) => Point;
  /** The most that it adds to the speed of a body that it touches, for as long as it does. */
  readonly carries?: (thing: Thing) => number;
  /** The most speed that it gives, sideways and up, to a body whose middle is in it. Such a body may be anywhere in it. */
  readonly bears?: (thing: Thing) => Point;
  readonly opens?: (thing: Thing, index: number, state: LevelState) => Opening;
}

/** The most that an ability adds to what a body can do. Speeds are in tiles a second. */
export interface Gift {
  /** An upward speed that it can set. */
  readonly rise?: number;
  /** A downward speed that it can set. */
  readonly sink?: number;
  /** How often, between landings, it can jump or dash anywhere in the air. */
  readonly airJumps?: number;
  readonly dashes?: number;
}

/** `can` is all the abilities that the body may have, as bits of `Can`. */
export type AbilityRule = (profile: Profile, can: number) => Gift;

// In each table below, null says that the bound does not hold a mechanic. Where one is in play, nothing is ruled out.

export const KIND_RULES: Record<ThingKind, KindRule | null> = {
  solid: { opens: ({ breaks }) => ({ isBumped: breaks?.includes('bump') }) },
  oneWay: {},
  ladder: {},
  hazard: {},
  enemy: {},
  spring: {},
  door: {},
  goal: {},
  collectible: {},
  conveyor: { carries: (thing) => Math.abs(beltOf(thing)) },
  hookPoint: {},
  water: { bears: ({ stroke = WATER.stroke }) => [0, stroke] },
  wind: { bears: ({ windSpeed = 0, updraft = 0 }) => [Math.abs(windSpeed), updraft] },
  checkpoint: { respawnsAt: feetOf },
  teleporter: { leadsTo: ({ to }) => to },
  key: { opens: ({ lock = '' }, _, { unlocked }) => (unlocked.includes(lock) ? {} : { lock }) },
  pickup: { opens: ({ grants }) => ({ ability: grants }) },
  switch: { opens: ({ signals, once }, index, { spent }) => (once && spent.includes(index) ? {} : { signals }) },
};

/** The flood knows the shape of these moves itself: see `footing.ts`, `moves.ts` and `speed-limit.ts`. */
export const ABILITY_RULES: Record<Ability, AbilityRule | null> = {
  jump: ({ jump }) => ({ rise: jump.speed + jump.runBonus }),
  airJump: ({ jump }, can) =>
    can & Can.jump ? { rise: jump.airJumpSpeed ?? jump.speed, airJumps: Math.max(1, jump.airJumps) } : {},
  wallJump: ({ wallJump }) => ({ rise: wallJump.speed, sink: wallJump.slideSpeed }),
  dash: ({ dash }) => ({ dashes: dash.airDashes, ...(dash.eightWay && { rise: dash.speed, sink: dash.speed }) }),
  sprint: () => ({}),
  attack: () => ({}),
  climb: () => ({}),
  drop: () => ({}),
  grapple: () => ({}),
  ledgeGrab: ({ ledgeGrab }) => ({ rise: ledgeGrab.speed }),
  crouch: () => ({}),
  glide: () => ({}),
};

/** Each trait is a mechanic too. */
export const TRAIT_RULES: Record<keyof ThingTraits, true | null> = {
  ...{ kind: true, name: true, cell: true, creature: true, outside: true, hook: true, friction: true, traction: true },
  ...{ path: true, spin: true, crumble: true, hidden: true, toggledBy: true, on: true, damage: true, bounce: true },
  ...{ signals: true, once: true, lock: true, to: true, forced: true, grants: true, belt: true },
  ...{ struck: true, breaks: true, stompable: true, pushable: true, scripted: true },
  ...{ stroke: true, sink: true, pace: true, windSpeed: true, updraft: true },
};

/** The dotted keys of the profile's later figures that the bound holds at any value. It holds all at their defaults. */
const HELD_FIGURES: readonly string[] = [
  ...['attack.enabled', 'attack.reach'],
  ...['run.drag', 'run.airDrag'],
  ...['jump.holdTime', 'jump.hangSpeed', 'jump.hangGravityScale', 'jump.hangNeedsButton'],
  ...['jump.fullFirstTick', 'jump.cornerCorrection', 'dash.eightWay', 'dash.endSpeed', 'grapple.pointsOnly'],
  ...['ledgeGrab.enabled', 'ledgeGrab.reach', 'ledgeGrab.speed', 'crouch.enabled', 'crouch.height', 'crouch.speed'],
  ...['glide.enabled', 'glide.fallSpeed'],
];

export function ruleOf(thing: Thing | undefined): KindRule {
  return (thing && KIND_RULES[thing.kind]) ?? {};
}

export function exitOf(thing: Thing | undefined): Point | undefined {
  return thing && ruleOf(thing).leadsTo?.(thing);
}

/** All that some abilities give together. */
export function giftsOf(profile: Profile, can: number): Required<Gift> {
  const gifts = ABILITIES.map((ability) => (can & Can[ability] ? ABILITY_RULES[ability]?.(profile, can) : undefined));
  const each = (key: keyof Gift) => gifts.map((gift) => gift?.[key] ?? 0);
  const sum = (key: keyof Gift) => each(key).reduce((total, count) => total + count);
  const [rise, sink] = [Math.max(...each('rise')), Math.max(...each('sink'))];
  return { rise, sink, airJumps: sum('airJumps'), dashes: sum('dashes') };
}

/** Whether the bound has a rule for all that a level holds, and for all that a player with these abilities does. */
export function hasRulesFor({ things }: Level, profile: Profile, can: number): boolean {
  const unheld = (Object.keys(TRAIT_RULES) as (keyof ThingTraits)[]).filter((trait) => !TRAIT_RULES[trait]);
  return (
    things.every((thing) => KIND_RULES[thing.kind] && unheld.every((trait) => thing[trait] === undefined)) &&
    // What a script moves may be anywhere.
    things.every(({ scripted }) => scripted !== 'place') &&
    ABILITIES.every((ability) => ABILITY_RULES[ability] || !(can & Can[ability])) &&
    laterFiguresOf(profile).every((key) => HELD_FIGURES.includes(key))
  );
}
