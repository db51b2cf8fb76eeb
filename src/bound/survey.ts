import type { Level, Point } from '../level/level.js';
import { type ActorState, NO_PIECE } from '../sim/actor-state.js';
import { Can } from '../sim/build.js';
import type { Profile } from '../sim/profile/profile.js';
import { type Chart, type Conditions, drawChart } from './chart.js';
import type { Encounter } from './encounter.js';
import { Findings, type Stop } from './findings.js';
import { Flood } from './flood.js';
import { floodLoosely, mayHook } from './loose-flood.js';
import { createModel, type Model } from './model.js';
import { afterTouching, type Outlook, presenceOf } from './outlook.js';
import { pacesOf } from './pace.js';
import { runwayOf } from './runway.js';
import { arriveAt, startFrom } from './sources.js';

const MOST_CHARTS = 16;

const models = new WeakMap<Level, WeakMap<Profile, Model>>();
const charts = new WeakMap<Model, Map<string, Chart>>();

export function modelOf(level: Level, profile: Profile): Model {
  const byProfile = models.get(level) ?? new WeakMap<Profile, Model>();
  const model = byProfile.get(profile) ?? createModel(level, profile);
  models.set(level, byProfile.set(profile, model));
  return model;
}

function chartOf(model: Model, conditions: Conditions): Chart {
  const known = charts.get(model) ?? new Map<string, Chart>();
  const { presences, ...rest } = conditions;
  const key = presences.map((presence) => presence[0]).join('') + JSON.stringify(rest);
  const chart = known.get(key) ?? drawChart(model, conditions);
  if (known.size >= MOST_CHARTS) known.clear();
  charts.set(model, known.set(key, chart));
  return chart;
}

/** Where a flood starts: one real body, places for the feet, or where an earlier flood touched something. */
export interface Origin {
  readonly body: Readonly<ActorState> | undefined;
  readonly feet: readonly Point[];
  readonly encounters: readonly Encounter[];
  readonly looseness: Survey['looseness'];
}

export interface Survey {
  readonly findings: Findings;
  readonly outlook: Outlook;
  /** Why the body was taken to get anywhere that open space leads, if it was. */
  readonly looseness: 'rope' | 'budget' | undefined;
  readonly spent: number;
}

function conditionsOf(model: Model, { body }: Origin, outlook: Outlook, isLoose: boolean): Conditions {
  const { abilities } = outlook;
  const speed = Math.abs(body?.vx ?? 0);
  const isUsual =
    speed === 0 || speed <= pacesOf(model.build, abilities, model.carried, 0).ground.distance(0, 1e-6) * 1e6 + 1e-6;
  return {
    presences: model.level.things.map((thing, index) => presenceOf(outlook, thing, index)),
    abilities,
    speed: isUsual ? 0 : Math.ceil(speed),
    isSafe: (body?.safe ?? 0) > 0,
    isDropping: (body?.dropping ?? NO_PIECE) !== NO_PIECE,
    isLoose,
  };
}

/** Floods again whenever a key, a switch or a pickup that may be touched changes what the level allows. */
export function survey(model: Model, origin: Origin, first: Outlook, stop: Stop, budget: number): Survey {
  const { body, feet, encounters } = origin;
  let outlook = first;
  let { looseness } = origin;
  let spent = 0;
  for (;;) {
    const findings = new Findings(chartOf(model, conditionsOf(model, origin, outlook, !!looseness)), stop);
    if (body && body.dead > 0) {
      findings.die();
      return { findings, outlook, looseness: undefined, spent };
    }
    const wasLoose = looseness;
    if (looseness) {
      const places = body ? [{ left: body.x, right: body.x, bottom: body.y, top: body.y }] : [];
      floodLoosely(findings, [...places, ...encounters, ...feet.map(model.placedAt)]);
    } else {
      const flood = new Flood(findings, runwayOf(findings.chart, body), budget - spent);
      if (body) startFrom(flood, body);
      for (const point of feet) arriveAt(flood, point);
      for (const encounter of encounters) encounter.resumeIn(flood);
      flood.run();
      spent += flood.spent;
      if (findings.isEnough) return { findings, outlook, looseness, spent };
      if (flood.isOverBudget) looseness = 'budget';
      else if (outlook.abilities & Can.grapple && mayHook(findings)) looseness = 'rope';
    }
    const next = afterTouching(outlook, model.level, model.profile, findings.touched);
    if (findings.isEnough || (next === outlook && looseness === wasLoose))
      return { findings, outlook, looseness, spent };
    outlook = next;
  }
}
