import type { CheckOptions } from '../../analysis/check.js';
import { CheckContext } from '../../analysis/check-context.js';
import { checkRoute } from '../../analysis/check-route.js';
import { Checker } from '../../analysis/checker.js';
import { type HumanSearch, humanRoute } from '../../analysis/human-route.js';
import { bestGoalOf, type CheckResult } from '../../analysis/result.js';
import type { Level } from '../../level/level.js';
import type { Effort } from '../../planner/effort.js';
import type { Profile } from '../../sim/profile/profile.js';
import { explainDropped, openDropped } from '../open/dropped.js';
import { arrows } from './arrows.js';
import { chase } from './chase.js';
import { crowd } from './crowd.js';
import { send } from './send.js';
import { whyNot } from './why-not.js';

/** It keeps the proofs of the last check, so that an edit is checked again sooner. */
const checker = new Checker();

interface CheckOrder {
  readonly level: Level;
  readonly profile: Profile;
  readonly options: CheckOptions & { readonly effort: Effort };
  readonly search: HumanSearch;
}

/** All that the worker does. Each task takes plain data, and gives plain data as often as it has some. */
export const TASKS = {
  /** The goal's verdict if it is soon had, then that with a route for a person, and then the whole result. */
  *check({ level, profile, options, search }: CheckOrder) {
    const quick = checkRoute(level, profile, { effort: 'quick' });
    if (quick.verdict !== 'unknown') yield { result: quick, isWhole: false };
    const withHuman = (result: CheckResult): CheckResult => {
      const goal = bestGoalOf(result);
      const checking = () => new CheckContext(level, profile, options.effort);
      return { ...result, human: goal && humanRoute(checking(), goal.route, goal.thing, search) };
    };
    const early = withHuman(quick);
    if (early.human) yield { result: early, isWhole: false };
    const whole = checker.check(level, profile, options);
    yield { result: early.human ? { ...whole, human: early.human } : withHuman(whole), isWhole: true };
  },
  open: openDropped,
  explain: explainDropped,
  send,
  whyNot,
  crowd,
  chase,
  arrows,
};

export type TaskName = keyof typeof TASKS;
export type Given<Name extends TaskName> = Parameters<(typeof TASKS)[Name]>[0];
export type Yielded<Name extends TaskName> =
  ReturnType<(typeof TASKS)[Name]> extends Generator<infer Value> | AsyncGenerator<infer Value> ? Value : never;

export type Reply = { readonly value: unknown } | { readonly done: true; readonly error?: string };
