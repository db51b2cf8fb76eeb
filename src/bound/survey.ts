import type { Level, Point } from '../level/level.js';
import { type ActorState, NO_COLLIDER } from '../sim/actor/actor-state.js';
import { Can } from '../sim/actor/compiled-profile.js';
import type { Profile } from '../sim/profile/profile.js';
import { type Conditions, type ConfigSpace, configSpaceOf } from './config-space.js';
import type { Encounter } from './encounter.js';
import { isPlain } from './fine/is-plain.js';
import { TickFlood } from './fine/tick-flood.js';
import { Flood } from './flood.js';
import { looseFloodOf, mayHook } from './loose-flood.js';
import { createModel, type Model, withHalted } from './model.js';
import type { Area } from './outline.js';
import { afterTouching, haltedIn, type PossibleChanges, presenceOf } from './possible-changes.js';
import { powersOf } from './powers.js';
import { Reached, type StopCondition } from './reached.js';
import { hasRulesFor, ruleOf } from './rules.js';
import { runFlood } from './run-flood.js';
import { runwayOf } from './runway.js';
import { arriveAt, respawnIn, resumeFrom, startFrom } from './sources.js';

const MOST_REMEMBERED = 16;
const NO_CHECKPOINT = -1;

const models = new WeakMap<Level, WeakMap<Profile, Model>>();
const spaces: Cache<ConfigSpace> = new WeakMap();
const settledModels: Cache<Model> = new WeakMap();

export function modelOf(level: Level, profile: Profile): Model {
  const byProfile = models.get(level) ?? new WeakMap<Profile, Model>();
  const model = byProfile.get(profile) ?? createModel(level, profile);
  models.set(level, byProfile.set(profile, model));
  return model;
}

type Cache<Value> = WeakMap<Model, Map<string, Value>>;

function remembered<Value>(cache: Cache<Value>, model: Model, key: string, make: () => Value): Value {
  const known = cache.get(model) ?? new Map<string, Value>();
  const value = known.get(key) ?? make();
  if (known.size >= MOST_REMEMBERED) known.clear();
  cache.set(model, known.set(key, value));
  return value;
}

function spaceOf(model: Model, conditions: Conditions): ConfigSpace {
  const { presences, ...rest } = conditions;
  const key = presences.map((presence) => presence[0]).join('') + JSON.stringify(rest);
  return remembered(spaces, model, key, () => configSpaceOf(model, conditions));
}

/** Where a flood starts: one real body, places for the feet, or where an earlier flood touched something. */
export interface Origin {
  readonly body: Readonly<ActorState> | undefined;
  readonly feet: readonly Point[];
  readonly encounters: readonly Encounter[];
  /** Each that may be the last one lit, with -1 for none. Empty if a death is the end. */
  readonly checkpoints: readonly number[];
  readonly looseness: Survey['looseness'];
}

export interface Survey {
  readonly reached: Reached;
  readonly changes: PossibleChanges;
  /** Why the body was taken to get anywhere that open space leads, or with `no-rule` anywhere at all, if it was. */
  readonly looseness: 'rope' | 'budget' | 'no-rule' | undefined;
  readonly spent: number;
  /** Whether it was done a tick at a time. */
  readonly isRefined?: boolean;
}

function conditionsOf(model: Model, { body }: Origin, changes: PossibleChanges, isLoose: boolean): Conditions {
  const { abilities } = changes;
  const [speed, rise] = [Math.abs(body?.vx ?? 0), body?.vy ?? 0];
  const usual = speed > 0 || rise > 0 ? usualSpeedsOf(model, abilities) : [0, 0];
  const beyond = (actual: number, most = 0) => (actual <= most + 1e-6 ? 0 : Math.ceil(actual));
  return {
    presences: model.level.things.map((thing, index) => presenceOf(changes, thing, index)),
    abilities,
    speed: [beyond(speed, usual[0]), beyond(rise, usual[1])],
    isSafe: (body?.safe ?? 0) > 0,
    isDropping: (body?.dropping ?? NO_COLLIDER) !== NO_COLLIDER,
    isLoose,
  };
}

function usualSpeedsOf(model: Model, abilities: number): Point {
  const { speedLimits, fastestRise } = powersOf(model, abilities, [0, 0]);
  return [speedLimits.ground.firstSpeed, fastestRise];
}

/** The model in which what is switched off, and cannot be switched on, stands still. */
function settledModelOf(model: Model, changes: PossibleChanges): Model {
  const clocks = haltedIn(changes, model.level);
  const { crates } = changes.state;
  if (clocks.size === 0 && !crates) return model;
  return remembered(settledModels, model, JSON.stringify([[...clocks], crates]), () =>
    withHalted(model, clocks, changes),
  );
}

/** Where a death may start the body again, as each comes to be known. The flood must go on from one before the next. */
function* respawnsOf({ space, touched }: Reached, origin: Origin): Generator<Area> {
  const { level, placedAt } = space.model;
  const least = Math.min(...origin.checkpoints);
  const places = new Set(origin.checkpoints);
  for (const index of places) {
    const checkpoint = level.things[index];
    const { area, mayFail } = placedAt((checkpoint && ruleOf(checkpoint).respawnsAt?.(checkpoint)) ?? level.start);
    if (area) yield area;
    if (mayFail) places.add(NO_CHECKPOINT);
    for (const thing of touched) if (thing > least && ruleOf(level.things[thing]).respawnsAt) places.add(thing);
  }
}

/** Floods again whenever a key, a switch or a pickup that may be touched changes what the level allows. */
export function survey(
  unsettled: Model,
  origin: Origin,
  first: PossibleChanges,
  stop: StopCondition,
  budget: number,
): Survey {
  const { feet, encounters } = origin;
  const body = origin.body?.dead ? undefined : origin.body;
  let changes = first;
  let { looseness } = origin;
  let spent = 0;
  for (;;) {
    const model = settledModelOf(unsettled, changes);
    const reached = new Reached(spaceOf(model, conditionsOf(model, origin, changes, !!looseness)), stop);
    if (looseness === 'no-rule' || !hasRulesFor(model.level, model.profile, changes.abilities))
      return { reached, changes, looseness: 'no-rule', spent };
    if (body !== origin.body) reached.die();
    const respawns = () => (reached.mayDie && origin.checkpoints.length > 0 ? respawnsOf(reached, origin) : []);
    const wasLoose = looseness;
    if (looseness) {
      const place = body && { left: body.x, right: body.x, bottom: body.y, top: body.y };
      const floodFrom = looseFloodOf(reached);
      for (const area of [place, ...encounters, ...feet.map((point) => model.placedAt(point).area)]) floodFrom(area);
      for (const area of respawns()) floodFrom(area);
    } else {
      const flood = new Flood(reached, runwayOf(reached.space, body), budget - spent);
      if (body) startFrom(flood, body);
      for (const point of feet) arriveAt(flood, point);
      for (const encounter of encounters) resumeFrom(flood, encounter);
      runFlood(flood);
      for (const area of respawns()) {
        respawnIn(flood, area);
        runFlood(flood);
      }
      spent += flood.spent;
      if (reached.isEnough) return { reached, changes, looseness, spent };
      if (flood.isOverBudget) looseness = 'budget';
      else if (changes.abilities & Can.grapple && mayHook(reached)) looseness = 'rope';
    }
    const next = afterTouching(changes, model.level, model.profile, reached.touched);
    if (reached.isEnough || (next === changes && looseness === wasLoose)) return { reached, changes, looseness, spent };
    changes = next;
  }
}

/** A survey from the start, done again a tick at a time. It is the same one if that cannot be done, or not in the budget. */
export function refined(coarse: Survey, origin: Origin, budget: number): Survey {
  const { body } = origin;
  if (!body || coarse.isRefined || coarse.looseness || coarse.reached.isEnough || !isPlain(coarse.reached.space))
    return coarse;
  const flood = new TickFlood(coarse.reached, budget);
  const { reached } = flood;
  flood.runFrom({ left: body.x, right: body.x, bottom: body.y, top: body.y });
  if (reached.mayDie && origin.checkpoints.length > 0)
    for (const area of respawnsOf(reached, origin)) flood.runFrom(area);
  return flood.spent > budget
    ? coarse
    : { ...coarse, reached, spent: coarse.spent + Math.ceil(flood.spent), isRefined: true };
}
