import { describe, expect, it } from 'vitest';
import { parseTextLevel } from '../../src/formats/text/text-level.js';
import { Button } from '../../src/game/input.js';
import { PlanMap } from '../../src/planner/map/plan-map.js';
import { planRoute } from '../../src/planner/plan-route.js';

import { PROFILES } from '../../src/sim/profile/built-in.js';
import { changeProfile } from '../../src/sim/profile/profile.js';
import { routed } from './routed.js';

const { basic, runner, climber, archer } = PROFILES;
const rod = PROFILES['archer-rod'];
const drawn = (rows, ...things) => {
  const level = parseTextLevel(rows.join('\n'));
  return { ...level, things: [...level.things, ...things] };
};
const gap = (width, floor = 4) => [
  `.S${'.'.repeat(2 * floor + width - 4)}G.`,
  ['X'.repeat(floor), 'X'.repeat(floor)].join('.'.repeat(width)),
];
const shuttle = (box, to, speed) => ({ kind: 'solid', box, hook: [], path: { points: [to, box.slice(0, 2)], speed } });
const expectMoves = (routes, ...moves) => {
  for (const route of routes) expect(route.moves).toEqual(expect.arrayContaining(moves));
};

describe('on foot', () => {
  it('backs up for a run where speed must build', () => {
    const level = drawn(['.............S..........G.', '##############.........###']);
    const firstPresses = routed(level, runner).map(
      ({ inputs }) => inputs.find(({ buttons }) => buttons & 3).buttons & 3,
    );
    expect(firstPresses).toEqual([Button.left, Button.right]);
  });

  it('climbs a ladder, and drops through a ledge', () => {
    const level = drawn(['.........', '..H#===##', '..H#.....', '..H#.....', '..H#.....', '.SH#...G.', '#########']);
    expectMoves(routed(level, basic), 'climb', 'drop');
  });

  it.each(Object.values(PROFILES))(
    'gets $name to every rung, up and down, with no jump and no raw inputs',
    (profile) => {
      const level = drawn(['..........', '..........', '..H##H##..', '..H##H##..', '.SH..H....', '##########']);
      const { graph } = new PlanMap(level, changeProfile(profile, { without: ['jump', 'grapple'] }));
      const rungs = graph.planning.footholds.all.filter(({ platform }) => platform.kind === 'ladder');
      const search = graph.search({ until: 'all', footholds: rungs, rawInputs: false });
      expect(rungs).toHaveLength(6);
      expect(graph.run(search, 20_000)).toBe('met');
    },
  );

  it('takes a tall body round a gap that a short one goes through', () => {
    const level = drawn(['...........', '...........', '.....#.....', '..#..#.....', '..#.S....G.', '###########']);
    const [short] = routed(level, changeProfile(basic, { without: ['jump'] }));
    expect(short.moves).toEqual(['walk']);
    expectMoves(routed(level, changeProfile(basic, { body: { width: 1, height: 2 } })), 'jump');
  });

  it('bounces up a wall on a spring', () => {
    const level = drawn(['......G', ...Array(4).fill('.....##'), '.S.B.##', '#######']);
    expectMoves(routed(level, basic), 'spring');
  });

  it('goes through a teleporter that lies the other way', () => {
    const rows = ['#############', '#.......#...#', '#...S...#.G.#', '#############'];
    expectMoves(routed(drawn(rows, { kind: 'teleporter', box: [1, 1, 1, 1], to: [9.5, 1] }), basic), 'teleport');
  });
});

describe('with abilities', () => {
  it('chains an air jump and a dash', () => expectMoves(routed(drawn(gap(13)), climber), 'jump', 'dash'));

  it('climbs a chimney by wall jumps', () => {
    const level = drawn(['......G', ...Array(13).fill('#...###'), '#.S.###', '#######']);
    expectMoves(routed(level, climber), 'jump');
  });

  it('sprints and dashes where that saves time', () => {
    const level = drawn(gap(0, 20));
    const [walked] = routed(level, changeProfile(archer, { without: ['sprint', 'dash'] }));
    for (const route of routed(level, archer)) expect(route.ticks).toBeLessThan(0.6 * walked.ticks);
  });

  it('fetches the ability that a gap needs', () => {
    const pickup = { kind: 'pickup', box: [0, 3, 1, 1], grants: 'airJump' };
    const level = drawn(['', ...gap(9)], pickup);
    expectMoves(routed(level, basic), 'jump');
    expect(planRoute(drawn(gap(9)), basic, { effort: 'quick' }).status).toBe('not-found');
  });

  it('never presses the button of an ability that it lacks', () => {
    const plain = changeProfile(archer, { without: ['sprint', 'dash', 'grapple'] });
    for (const { inputs } of routed(drawn(['....###....', '', '', '', ...gap(2)]), plain)) {
      expect(inputs.filter(({ buttons }) => buttons & (Button.dash | Button.grapple))).toEqual([]);
    }
  });
});

describe.each([archer, rod])('on the rope of $name', (profile) => {
  it('climbs straight up to a ledge', () => {
    const level = drawn(['...###..', '', '', '......G.', ...Array(7).fill('.....XXX'), '.S...XXX', 'XXXXXXXX']);
    expectMoves(routed(level, profile), 'grapple');
  });

  it('goes from rope to rope with no ground between', () => {
    const level = drawn([
      `${'.'.repeat(10)}##${'.'.repeat(10)}##${'.'.repeat(10)}##`,
      ...Array(7).fill(''),
      ...gap(38),
    ]);
    for (const { steps } of routed(level, profile)) {
      expect(steps.filter(({ moves }) => moves.includes('grapple'))).toHaveLength(1);
    }
  });

  it('is carried across by a hook on a moving platform', () => {
    const carrier = { ...shuttle([4, 7, 2, 1], [36, 7], 4), hook: undefined };
    expectMoves(routed(drawn(gap(34), carrier), profile), 'grapple');
  });

  it('shoots only at a side that holds', () => {
    const block = (hook) => ({ kind: 'solid', box: [10, 9, 2, 1], hook });
    expectMoves(routed(drawn(gap(13), block(['bottom'])), profile), 'grapple');
    expect(planRoute(drawn(gap(13), block([])), profile, { effort: 'quick' }).status).toBe('not-found');
  });
});

describe('in time', () => {
  it('steps from one ferry to the next', () => {
    const level = drawn(gap(36), shuttle([5, 0.5, 3, 0.5], [17, 0.5], 3), shuttle([36, 0.5, 3, 0.5], [21, 0.5], 3.75));
    expectMoves(routed(level, basic), 'ride');
  });

  it('waits for a lift that has just left', () => {
    const level = drawn(['.......G', ...Array(14).fill('......##'), '.S....##', '###...##'], {
      kind: 'solid',
      box: [3, 5, 3, 0.5],
      path: {
        points: [
          [3, 14],
          [3, 0],
        ],
        speed: 3,
      },
    });
    expectMoves(routed(level, basic), 'wait', 'ride');
  });

  it('crosses platforms before they crumble', () => {
    const crumbs = [8, 13, 18].map((x) => ({ kind: 'solid', box: [x, 0, 1, 1], crumble: { after: 0.15 } }));
    expectMoves(routed(drawn(gap(19), ...crumbs), basic), 'jump');
  });

  it('passes under crushers unhurt, though it could survive them', () => {
    const rows = ['################', '', '.S............G.', '################'];
    const crusher = (x, speed) => ({
      kind: 'hazard',
      damage: 1,
      box: [x, 1, 2, 2],
      path: {
        points: [
          [x, 4],
          [x, 1],
        ],
        speed,
      },
    });
    const tough = changeProfile(basic, { health: { max: 5 } });
    for (const { hurt } of routed(drawn(rows, crusher(3, 1.5), crusher(9, 2.5)), tough)) expect(hurt).toBe(false);
  });

  it('takes damage only where there is no other way, and says so', () => {
    const thorns = { kind: 'hazard', damage: 1, box: [4, 1, 1, 1] };
    const level = drawn(['#########', '.S.....G.', '#########'], thorns);
    const tough = changeProfile(basic, { health: { max: 5 } });
    for (const { hurt } of routed(level, tough, { effort: 'quick' })) expect(hurt).toBe(true);
  });
});
