import type { CheckOptions } from '../../analysis/check.js';
import { checkRoute } from '../../analysis/check-route.js';
import { Checker } from '../../analysis/checker.js';
import type { Level } from '../../level/level.js';
import type { Profile } from '../../sim/profile/profile.js';
import { openDropped } from '../open/dropped.js';
import { arrows } from './arrows.js';
import { chase } from './chase.js';
import { crowd } from './crowd.js';
import { send } from './send.js';
import { whyNot } from './why-not.js';

/** It keeps the proofs of the last check, so that an edit is checked again sooner. */
const checker = new Checker();

/** All that the worker does. Each task takes plain data, and gives plain data as often as it has some. */
export const TASKS = {
  /** The goal's verdict if it is soon had, and then the whole result. */
  *check({ level, profile, options }: { level: Level; profile: Profile; options: CheckOptions }) {
    const route = checkRoute(level, profile, { effort: 'quick' });
    if (route.verdict !== 'unknown') yield { result: route, isWhole: false };
    yield { result: checker.check(level, profile, options), isWhole: true };
  },
  open: openDropped,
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
