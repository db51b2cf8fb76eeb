import { describe, expect, it } from 'vitest';
import { writeLevel } from '../../src/formats/native/write-level.js';
import { topSpeedOf } from '../../src/level/path.js';
import { sweptBoundsOf } from '../../src/level/places.js';
import { Travel } from '../../src/sim/things/travel.js';
import { expectVerdict } from '../support/mechanic.js';
import { load, objectLayer, properties, refusalOf, thingsOf, tiledMap, tileLayer } from './maps.js';

const ROWS = [...Array(9).fill('.'.repeat(24)), '111..................111'];
const line = (...points) => points.map(([x, y]) => ({ x, y }));
const LIFT = { id: 7, name: 'Lift', x: 64, y: 144, width: 32, height: 8 };
const TRACK = { id: 8, name: 'Track', x: 64, y: 144, polyline: line([0, 0], [224, 0]) };
const own = (values) => ({ ...LIFT, properties: properties(values) });
const ends = [
  { name: 'Player', x: 16, y: 128, width: 16, height: 16 },
  { name: 'Exit', x: 352, y: 128, width: 16, height: 16 },
];
const files = (objects) => ({
  'a.tmj': tiledMap([24, 10], [tileLayer('Ground', ROWS), objectLayer('Things', [...ends, ...objects])]),
});
const options = (rule) => ({ legend: { guess: true, rules: [{ name: 'Lift', role: 'oneWay', ...rule }] } });
const levelWith = (rule, ...objects) => load(files(objects), options(rule)).level;
const liftWith = (rule, ...objects) => thingsOf(levelWith(rule, ...objects), 'oneWay')[0];

describe('a mover in a map', () => {
  it.each([
    ['its rectangle as the rail', { size: [2, 0.5], move: { rail: true, speed: 4 } }, [{ ...LIFT, width: 256 }]],
    [
      'its line as the rail',
      { size: [2, 0.5], move: { rail: true, speed: 4 } },
      [{ ...TRACK, name: 'Lift', x: 80, y: 148 }],
    ],
    ['a line that a property names', { move: { through: 'path', speed: 4 } }, [own({ path: 'track' }), TRACK]],
    ['a line that the rule names', { move: { along: 'Track', seconds: 3.5 } }, [LIFT, TRACK]],
    ['offsets in pixels', { move: { by: ['dx', 'dy'], speed: 'v' } }, [own({ dx: 224, v: 64 })]],
    ['offsets in tiles', { move: { by: ['dx', 0], speed: 'v', unit: 'tiles' } }, [own({ dx: 14, v: 4 })]],
    ['a plain offset', { move: { by: [14, 0], speed: 4 } }, [LIFT]],
  ])('follows %s', (_, rule, objects) => {
    expect(liftWith(rule, ...objects)).toMatchObject({
      box: [4, 0.5, 2, 0.5],
      path: {
        points: [
          [4, 0.5],
          [18, 0.5],
        ],
        speed: 4,
      },
    });
  });

  it('runs down an upright rail, and counts y down in a property', () => {
    const rail = liftWith({ size: [2, 0.5], move: { rail: true, speed: 4 } }, { ...LIFT, y: 16, height: 72 });
    expect(rail.path.points).toEqual([
      [4, 8.5],
      [4, 4.5],
    ]);
    expect(liftWith({ move: { by: ['dx', 'dy'], speed: 4 } }, own({ dy: -32 })).path.points[1]).toEqual([4, 2.5]);
  });

  it('orbits an offset, an object or its own mark, and is written and read back', () => {
    const hub = { id: 9, name: 'Hub', x: 128, y: 148, point: true };
    const referring = { ...LIFT, properties: [{ name: 'hub', type: 'object', value: 9 }] };
    for (const level of [
      levelWith({ move: { around: [3, 0], seconds: 4 } }, LIFT),
      levelWith({ move: { around: 'hub', seconds: 4 } }, own({ hub: 'Hub' }), hub),
      levelWith({ move: { around: 'hub', seconds: 4 } }, referring, hub),
      levelWith({ move: { radius: 'r', seconds: 4 } }, { ...own({ r: 48 }), x: 112 }),
    ]) {
      const [lift] = thingsOf(level, 'oneWay');
      expect(sweptBoundsOf(lift)).toEqual([4, -2.5, 8, 6.5]);
      expect(new Travel(lift).period).toBeCloseTo(4, 5);
      expect(load({ 'a.json': writeLevel(level) }).level).toEqual(level);
    }
  });

  it.each([
    [
      { move: { along: 'Trak', speed: 4 } },
      [LIFT, TRACK],
      'a.tmj: Object 7 ("Lift") on layer "Things", at pixel 64, 144, needs the polyline "Trak"',
    ],
    [{ move: { through: 'path', speed: 4 } }, [own({ path: 'Gone' })], 'at pixel 64, 144, needs the polyline "Gone"'],
    [
      { move: { along: 'Track', speed: 4 } },
      [LIFT, { ...TRACK, polyline: line([0, 0]) }],
      '144, has a path of one point in "Track"',
    ],
    [{ move: { through: [[0, 0]], speed: 4 } }, [LIFT], /legend.json:1:\d+: rules\[0\] has a path of one point/],
    [{ move: { by: [1, 0], speed: 4, pause: -1 } }, [LIFT], /legend.json:1:\d+: rules\[0\].move.pause is -1/],
    [{ move: { by: [1, 0], speed: 4, pause: 'wait' } }, [own({ wait: -2 })], '144, has a pause of -2 in "wait"'],
    [{ move: { rail: true, speed: 4 } }, [LIFT], 'needs "size"'],
    [{ move: { by: [1, 0], radius: 2, speed: 4 } }, [LIFT], 'needs just one of'],
    [{ move: { by: [1, 0] } }, [LIFT], 'either "speed" or "seconds"'],
    [{ move: { by: [1, 0], speed: 50, ease: 'cubic' } }, [LIFT], 'moves at 150 tiles a second'],
  ])('is refused with %j', (rule, objects, message) => {
    expect(refusalOf(files(objects), options(rule))).toMatch(message);
  });

  it('wins a level that is proved lost where it stands still', () => {
    expectVerdict(levelWith({}, LIFT), 'unreachable');
    expectVerdict(levelWith({ move: { along: 'Track', speed: 4, pause: 1, ease: 'sine' } }, LIFT, TRACK), 'reachable');
    expectVerdict(levelWith({ move: { around: [7, 0], speed: 5, clockwise: true } }, LIFT), 'reachable');
  });
});

describe('a path', () => {
  const pathOf = (more) => ({
    points: [
      [0, 0],
      [4, 0],
    ],
    speed: 2,
    ...more,
  });
  const travelOf = (more) => new Travel({ kind: 'hazard', box: [0, 0, 1, 1], path: pathOf(more) });

  it('pauses at each end', () => {
    const travel = travelOf({ pause: 1 });
    expect([0.5, 1, 2, 3, 4, 5, 6, 7, 8].map((seconds) => travel.shiftAt(seconds)[0])).toEqual([
      0, 0, 2, 4, 4, 2, 0, 0, 2,
    ]);
    expect(travel.period).toBe(6);
  });

  it.each(['sine', 'quad', 'cubic'])('eases by %s up to its top speed, and no faster', (ease) => {
    const travel = travelOf({ ease });
    const speeds = Array.from(
      { length: 4000 },
      (_, at) => 1000 * Math.abs(travel.shiftAt((at + 1) / 1000)[0] - travel.shiftAt(at / 1000)[0]),
    );
    expect(Math.max(...speeds)).toBeLessThanOrEqual(topSpeedOf(pathOf({ ease })));
    expect(Math.max(...speeds)).toBeCloseTo(topSpeedOf(pathOf({ ease })), 1);
    expect([speeds[0], speeds[2000]].map(Math.round)).toEqual([0, 0]);
  });

  it('orbits in our own format and in text', () => {
    const things = [
      { kind: 'solid', box: [-1, -1, 2, 1] },
      { kind: 'hazard', box: [7.5, -0.5, 1, 1], path: { around: [5, 0], speed: 3 } },
    ];
    const native = load({ 'a.json': { format: 'foothold-level', version: 1, start: [0, 0], things } }).level;
    const characters = { '#': 'solid', S: 'start', x: { role: 'hazard', move: { radius: 3, speed: 3 } } };
    for (const level of [native, load({ 'a.txt': 'S....x\n######' }, { legend: { characters } }).level]) {
      const travel = new Travel(thingsOf(level, 'hazard')[0]);
      expect(travel.shiftAt(travel.period / 4)).toEqual([expect.closeTo(-3), expect.closeTo(3)]);
    }
  });
});
