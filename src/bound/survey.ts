import type { Level, Point } from '../level/level.js';
import { type ActorState, NO_COLLIDER } from '../sim/actor/actor-state.js';
import { Can } from '../sim/actor/compiled-profile.js';
import type { Profile } from '../sim/profile/profile.js';
import { type Conditions, type ConfigSpace, configSpaceOf } from './config-space.js';
import type { Encounter } from './encounter.js';
import { Flood } from './flood.js';
import { floodLoosely, mayHook } from './loose-flood.js';
import { createModel, type Model } from './model.js';
import { afterTouching, type PossibleChanges, presenceOf } from './possible-changes.js';
import { Reached, type StopCondition } from './reached.js';
import { runwayOf } from './runway.js';
import { arriveAt, startFrom } from './sources.js';
import { speedLimitsOf } from './speed-limit.js';

const MOST_SPACES = 16;

const models = new WeakMap<Level, WeakMap<Profile, Model>>();
const spaces = new WeakMap<Model, Map<string, ConfigSpace>>();

export function modelOf(level: Level, profile: Profile): Model {
  const byProfile = models.get(level) ?? new WeakMap<Profile, Model>();
  const model = byProfile.get(profile) ?? createModel(level, profile);
  models.set(level, byProfile.set(profile, model));
  return model;
}

function spaceOf(model: Model, conditions: Conditions): ConfigSpace {
  const known = spaces.get(model) ?? new Map<string, ConfigSpace>();
  const { presences, ...rest } = conditions;
  const key = presences.map((presence) => presence[0]).join('') + JSON.stringify(rest);
  const space = known.get(key) ?? configSpaceOf(model, conditions);
  if (known.size >= MOST_SPACES) known.clear();
  spaces.set(model, known.set(key, space));
  return space;
}

/** Where a flood starts: one real body, places for the feet, or where an earlier flood touched something. */
export interface Origin {
  readonly body: Readonly<ActorState> | undefined;
  readonly feet: readonly Point[];
  readonly encounters: readonly Encounter[];
  readonly looseness: Survey['looseness'];
}

export interface Survey {
  readonly reached: Reached;
  readonly changes: PossibleChanges;
  /** Why the body was taken to get anywhere that open space leads, if it was. */
  readonly looseness: 'rope' | 'budget' | undefined;
  readonly spent: number;
}

function conditionsOf(model: Model, { body }: Origin, changes: PossibleChanges, isLoose: boolean): Conditions {
  const { abilities } = changes;
  const speed = Math.abs(body?.vx ?? 0);
  const isUsual =
    speed === 0 ||
    speed <= speedLimitsOf(model.compiled, abilities, model.carried, 0).ground.distance(0, 1e-6) * 1e6 + 1e-6;
  return {
    presences: model.level.things.map((thing, index) => presenceOf(changes, thing, index)),
    abilities,
    speed: isUsual ? 0 : Math.ceil(speed),
    isSafe: (body?.safe ?? 0) > 0,
    isDropping: (body?.dropping ?? NO_COLLIDER) !== NO_COLLIDER,
    isLoose,
  };
}

/** Floods again whenever a key, a switch or a pickup that may be touched changes what the level allows. */
export function survey(
  model: Model,
  origin: Origin,
  first: PossibleChanges,
  stop: StopCondition,
  budget: number,
): Survey {
  const { body, feet, encounters } = origin;
  let changes = first;
  let { looseness } = origin;
  let spent = 0;
  for (;;) {
    const reached = new Reached(spaceOf(model, conditionsOf(model, origin, changes, !!looseness)), stop);
    if (body && body.dead > 0) {
      reached.die();
      return { reached, changes, looseness: undefined, spent };
    }
    const wasLoose = looseness;
    if (looseness) {
      const places = body ? [{ left: body.x, right: body.x, bottom: body.y, top: body.y }] : [];
      floodLoosely(reached, [...places, ...encounters, ...feet.map(model.placedAt)]);
    } else {
      const flood = new Flood(reached, runwayOf(reached.space, body), budget - spent);
      if (body) startFrom(flood, body);
      for (const point of feet) arriveAt(flood, point);
      for (const encounter of encounters) encounter.resumeIn(flood);
      flood.run();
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
