import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseTextLevel } from '../../src/formats/text/text-level.js';
import { PlanMap } from '../../src/planner/map/plan-map.js';
import { planRoute } from '../../src/planner/plan-route.js';
import { routeTo } from '../../src/planner/route.js';
import { Group } from '../../src/planner/search/penalty-queue.js';

import { playInputs } from '../../src/sim/play.js';
import { PROFILES } from '../../src/sim/profile/built-in.js';
import { passableLevel } from './passable-level.js';
import { routed } from './routed.js';

const { basic, runner } = PROFILES;

/** A hall with so many keys on shelves, and a door for each in the corridor beyond. */
function keyLevel(keys) {
  const width = 5 * keys + 8;
  const level = parseTextLevel(
    ['#'.repeat(width), '', '', '', '', `.S${'.'.repeat(width - 4)}G.`, '#'.repeat(width)].join('\n'),
  );
  const things = Array.from({ length: keys }, (_, i) => [
    { kind: 'key', lock: `${i}`, box: [3 + 4 * i, 4, 1, 1] },
    { kind: 'door', lock: `${(5 * i) % keys}`, box: [4 * keys + 4 + i, 1, 1, 5] },
  ]);
  return { ...level, things: [...level.things, ...things.flat()] };
}

describe('the search', () => {
  it('does not search 4,096 copies of a level with 12 keys', () => {
    const [few] = routed(keyLevel(3), basic);
    for (const many of routed(keyLevel(12), basic)) expect(many.spent).toBeLessThan(40 * few.spent);
  });

  it('works a switch twice when the way needs both of its settings', () => {
    const level = parseTextLevel(
      ['#################', '', '', '', '', '.S.............G.', '#################'].join('\n'),
    );
    const lever = (x) => ({ kind: 'switch', box: [x, 4, 1, 1], signals: ['gates'] });
    const gate = (x, on) => ({ kind: 'solid', box: [x, 1, 1, 5], toggledBy: ['gates'], on });
    routed({ ...level, things: [...level.things, lever(3), gate(6, true), lever(9), gate(13, false)] }, basic);
  });

  it('keeps to safe moves when the others are weighted', () => {
    const level = parseTextLevel(
      ['.S.......G.', '##H.....H##', '##H.....H##', '##H.....H##', '###########'].join('\n'),
    );
    expect(routed(level, basic)[0].moves).toContain('jump');
    for (const { moves } of routed(level, basic, { weights: { jump: 50 } })) expect(moves).not.toContain('jump');
  });

  it('does not stop between actions that can flow', () => {
    const level = parseTextLevel(
      [`.S${'.'.repeat(46)}G.`, '########...#######....#########...######..########'].join('\n'),
    );
    const flat = parseTextLevel([`.S${'.'.repeat(46)}G.`, '#'.repeat(50)].join('\n'));
    for (const profile of [basic, runner]) {
      const [{ ticks }] = routed(flat, profile);
      for (const route of routed(level, profile)) expect(route.ticks).toBeLessThan(1.15 * ticks);
    }
  });

  it('gives the same route however it is sliced', () => {
    const { level } = passableLevel(1, PROFILES.climber);
    const things = [level.things.findIndex(({ kind }) => kind === 'goal')];
    const routeBy = (slice) => {
      const { graph } = new PlanMap(level, PROFILES.climber);
      const search = graph.search({ until: 'any', things });
      while (graph.run(search, slice) === 'paused');
      return routeTo(graph.planning, search.found);
    };
    expect(routeBy(7)).toEqual(routeBy(1e7));
  });

  it('refuses a weight or a thing that makes no sense', () => {
    const level = parseTextLevel('SG\n##');
    expect(() => planRoute(level, basic, { weights: { jump: -1 } })).toThrow('The weight of jump is -1');
    expect(() => planRoute(level, basic, { to: [9] })).toThrow('no thing 9');
  });
});

describe.each(['archer', 'archer-rod', 'climber'])('levels that %s can pass by construction', (name) => {
  it.each([1, 2, 3, 4])('get a route with seed %i', (seed) => {
    const { level, inputs } = passableLevel(seed, PROFILES[name]);
    expect(playInputs(level, PROFILES[name], inputs).reached).toBe(true);
    routed(level, PROFILES[name]);
  });
});

describe('the penalty queue', () => {
  it('always gives the entry that is first once its groups have paid for their waste', () => {
    const step = fc.record({
      act: fc.constantFrom('push', 'push', 'pop', 'waste', 'forgive'),
      outer: fc.nat(2),
      inner: fc.nat(2),
      value: fc.nat(99),
    });
    fc.assert(
      fc.property(fc.array(step, { maxLength: 80, size: 'max' }), (steps) => {
        const root = new Group([() => 0, (wasted) => wasted, (wasted) => 2 * wasted]);
        const wasted = new Map();
        const change = (keys, by) => {
          for (const key of keys) wasted.set(key, by(wasted.get(key) ?? 0));
        };
        const priorityOf = ({ value, keys }) => value + (wasted.get(keys[0]) ?? 0) + 2 * (wasted.get(keys[1]) ?? 0);
        let waiting = [];
        for (const { act, outer, inner, value } of steps) {
          const group = root.member(outer).member(inner);
          const entry = { value, keys: [`${outer}`, `${outer} ${inner}`] };
          if (act === 'push') {
            group.push(entry, value);
            waiting.push(entry);
          } else if (act === 'waste') {
            group.waste(value);
            change(entry.keys, (ticks) => ticks + value);
          } else if (act === 'forgive') {
            group.forgive();
            change(entry.keys, () => 0);
          } else {
            const first = root.pop();
            expect(first ? priorityOf(first) : Infinity).toBe(Math.min(...waiting.map(priorityOf)));
            waiting = waiting.filter((other) => other !== first);
          }
        }
      }),
      { seed: 4, numRuns: 200 },
    );
  });
});
