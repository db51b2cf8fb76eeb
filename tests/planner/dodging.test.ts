import { describe, expect, it } from 'vitest';
import { parseTextLevel } from '../../src/formats/text/text-level.js';
import { thingsOf } from '../../src/level/level.js';
import { PlanMap } from '../../src/planner/map/plan-map.js';
import { BUILT_IN_MOVES } from '../../src/planner/moves/index.js';
import { weave } from '../../src/planner/moves/weave.js';
import { PlanningContext } from '../../src/planner/planning-context.js';
import { DistanceField } from '../../src/planner/search/distance-field.js';
import { PROFILES } from '../../src/sim/profile/built-in.js';
import { routed } from './routed.js';

const { basic, runner, archer } = PROFILES;
const drawn = (rows, ...things) => {
  const level = parseTextLevel(rows.join('\n'));
  return { ...level, things: [...level.things, ...things] };
};

describe('past what harms', () => {
  it.each([basic, runner])('$name waits until a patroller has left a tunnel, with little search', (profile) => {
    const rows = [
      '......XXX...........',
      '......XXX...........',
      '......XXX...........',
      '......XXX...........',
      '......XXX...........',
      '......XXX...........',
      '.S................G.',
      'XXXXXXXXXXXXXXXXXXXX',
    ];
    const path = {
      points: [
        [6, 1],
        [14, 1],
      ],
      speed: 1,
    };
    for (const { spent } of routed(drawn(rows, { kind: 'hazard', box: [7, 1, 0.75, 0.75], path }), profile))
      expect(spent).toBeLessThan(3000);
  });

  it('steers a fall between spikes on either side of a shaft', () => {
    const shaft = ['XS....X', 'XXX...X', ...Array(18).fill('X.....X'), 'X.G...X', 'XXXXXXX'];
    const spikes = [
      [3.6, 15, 2.4, 1],
      [1, 9, 2.3, 1],
      [3.6, 2.5, 2.4, 1],
    ].map((box) => ({ kind: 'hazard', box, damage: 1 }));
    const level = drawn(['X.....X', 'X.....X', ...shaft], ...spikes);
    for (const { hurt } of routed(level, archer, { effort: 'quick' })) expect(hurt).toBe(false);
    const moves = BUILT_IN_MOVES.filter((move) => move !== weave);
    const request = { until: 'any', things: thingsOf(level, 'goal'), rawInputs: false };
    expect(new PlanMap(level, archer).graph.findPath(request, 3000)).toBeDefined();
    expect(new PlanMap(level, archer, { moves }).graph.findPath(request, 3000)).toBeUndefined();
  });
});

describe('the heuristic', () => {
  const level = drawn(['........', '.......G', ...Array(9).fill('.......X'), '.S.....X', 'XXXXXXXX']);
  const stepsUp = (of, toll) => new DistanceField(new PlanningContext(of, basic), [[7, 11, 1, 1]], toll).at(6.5, 1.4);

  it('adds a toll for each tile of a rise that no jump makes', () => {
    expect(stepsUp(level, 3) - stepsUp(level, 0)).toBe(3 * (10 - 3));
  });

  it('adds none up a ladder', () => {
    const laddered = { ...level, things: [...level.things, { kind: 'ladder', box: [6, 1, 1, 10] }] };
    expect(stepsUp(laddered, 3)).toBe(stepsUp(level, 0));
  });
});
