import { afterEach, expect, it } from 'vitest';
import { computeBound } from '../../src/bound/bound.js';
import { ABILITY_RULES, KIND_RULES, TRAIT_RULES } from '../../src/bound/rules.js';
import { check, PROFILES } from '../../src/index.js';
import type { Thing } from '../../src/level/level.js';
import { levelOf, solid } from '../support/sim-scene.js';

const { basic } = PROFILES;
const TABLES = [KIND_RULES, ABILITY_RULES, TRAIT_RULES].map((table) => [table, { ...table }] as const);
const levelWith = (...things: Thing[]) =>
  levelOf([{ kind: 'goal', box: [0, 20, 1, 1] }, solid([-3, -1, 6, 1]), ...things]);
const verdictWith = (...things: Thing[]) => check(levelWith(...things), basic, { effort: 'quick' }).verdict;

afterEach(() => {
  for (const [table, rows] of TABLES) Object.assign(table, rows);
});

it('proves nothing in a level with a kind that has no rule', () => {
  const spring: Thing = { kind: 'spring', box: [2, 0, 1, 1] };
  expect(verdictWith(spring)).toBe('unreachable');
  KIND_RULES.spring = null;
  expect([verdictWith(spring), verdictWith()]).toEqual(['unknown', 'unreachable']);
});

it('proves nothing in a level with a trait that has no rule', () => {
  TRAIT_RULES.hidden = null;
  expect([verdictWith(solid([2, 2, 1, 1], { hidden: true })), verdictWith()]).toEqual(['unknown', 'unreachable']);
});

it('proves nothing once an ability that has no rule may be had', () => {
  ABILITY_RULES.dash = null;
  const pickupAt = (y: number): Thing => ({ kind: 'pickup', grants: 'dash', box: [2, y, 1, 1] });
  expect([verdictWith(pickupAt(0)), verdictWith(pickupAt(15))]).toEqual(['unknown', 'unreachable']);
});

it('proves nothing for a profile with a figure that it does not know', () => {
  const profile = { ...basic, jump: { ...basic.jump, wobble: 0.2 } };
  const bound = computeBound(levelWith(), profile);
  expect([bound.looseness, bound.mayTouch(0), bound.mayDie]).toEqual(['no-rule', true, true]);
});
