import { describe, expect, it } from 'vitest';
import { Button, changeProfile, check, loadLevel, PROFILES, World } from '../../src/index.js';
import { readFromDisk } from '../../src/node/read-file.js';
import { played } from '../analysis/checking.js';
import { load, refusalOf, thingsOf } from '../formats/maps.js';
import { expectVerdict } from '../support/mechanic.js';
import { BOTH_WAYS, FLOOR, levelOf, polygon, Scene, solid } from '../support/sim-scene.js';

const { basic, runner, climber, archer } = PROFILES;
const { right } = Button;
const crate = (x, y = 0) => solid([x, y, 1, 1], { pushable: true });
const { level } = loadLevel('tests/cases/reported/crate.json', { read: readFromDisk });

describe.each(BOTH_WAYS)('a crate, $way', ({ mirrored }) => {
  const among = (things, profile = basic) => new Scene(levelOf(things), profile, mirrored);
  const shifts = ({ world }) =>
    (world.geometry.state.crates ?? []).map(({ x, y }) => [Math.abs(x), y].map((by) => +by.toFixed(3) + 0));

  it.each([basic, runner, archer])('is pushed up to a wall by $name', (profile) => {
    const scene = among([FLOOR, crate(1), solid([6, 0, 1, 3])], profile).hold(right, 200);
    expect([shifts(scene), scene.x, scene.state.deaths]).toEqual([
      [[4, 0]],
      expect.closeTo(5 - profile.body.width / 2, 1),
      0,
    ]);
  });

  it('falls into a hole that it just fits, and is walked over', () => {
    const scene = among([solid([-5, -1, 8.03, 1]), solid([4.03, -1, 20, 1]), solid([0, -2, 9, 1]), crate(1)]).hold(
      right,
      30,
    );
    scene.until(right, () => shifts(scene)[0][1] < 0);
    expect([shifts(scene.wait(30)), scene.hold(right, 60).feet]).toEqual([[[2.03, -1]], expect.closeTo(0)]);
    expect(scene.x).toBeGreaterThan(6);
  });

  it('is stopped by a slope and by another crate, and drops one that stood on it', () => {
    expect(shifts(among([FLOOR, crate(1), polygon([4, 0], [6, 0], [6, 2])]).hold(right, 90))).toEqual([[2, 0]]);
    expect(shifts(among([FLOOR, crate(1), crate(3)]).hold(right, 90))).toEqual([[1, 0]]);
    expect(shifts(among([FLOOR, crate(1), crate(1, 1)]).hold(right, 120))[1]).toEqual([0, -1]);
  });

  it.each([
    [basic, 0.01],
    [basic, 0.05],
    [climber, 0.2],
    [changeProfile(basic, { run: { speed: 40 } }), 0.5],
    [changeProfile(basic, { body: { shape: 'capsule' } }), 0.05],
  ])('is not pushed through a wall thinner than a stride (%#)', (profile, thickness) => {
    const scene = among([FLOOR, solid([2 - thickness, 0, thickness, 3]), crate(2)], profile);
    for (let round = 0; round < 4; round++) scene.hold(right, 25).hold(right | Button.dash, 25);
    expect([shifts(scene), scene.x]).toEqual([[], expect.closeTo(2 - thickness - profile.body.width / 2, 1)]);
  });

  it('rests on a head without harm, and falls on when that leaves', () => {
    const scene = among([FLOOR, crate(-0.5, 4)]).wait(60);
    expect([shifts(scene)[0][1], scene.state.deaths]).toEqual([expect.closeTo(basic.body.height - 4, 1), 0]);
    expect(shifts(scene.hold(right, 60))).toEqual([[0, -4]]);
  });
});

it('goes on from a snapshot to the bit', () => {
  const [world, other] = [0, 1].map(
    () => new World(levelOf([solid([-5, -1, 8, 1]), solid([-5, -6, 30, 1]), crate(1)]), basic),
  );
  for (let tick = 0; tick < 150; tick++) {
    other.restore(JSON.parse(JSON.stringify(world.snapshot())));
    for (const each of [world, other]) each.step({ buttons: right, aim: 0 });
    expect(other.snapshot()).toEqual(world.snapshot());
  }
});

it('is the step to a goal that is proved out of reach if it is fixed', () => {
  expectVerdict(level, 'reachable');
  expectVerdict({ ...level, things: level.things.map(({ pushable, ...thing }) => thing) }, 'unreachable');
  expectVerdict(
    {
      ...level,
      things: level.things.map((thing) => (thing.kind === 'goal' ? { ...thing, box: [28, 12, 1, 1] } : thing)),
    },
    'unreachable',
  );
});

it('makes a proved softlock at the wall, with the run that leads there', () => {
  const result = check(level, basic);
  const softlocks = result.findings.filter(({ kind }) => kind === 'softlock');
  expect(softlocks).toMatchObject([
    { severity: 'error', message: expect.stringContaining('pushed the crate at [6, ') },
  ]);
  expect(played(result, softlocks[0]).cell[0]).toBeLessThan(3);
});

it('is a tile of its own, and a box with no path', () => {
  const characters = { S: 'start', '#': 'solid', M: { role: 'solid', pushable: true } };
  expect(thingsOf(load({ 'a.txt': 'SMM\n###' }, { legend: { characters } }).level, 'solid')).toHaveLength(3);
  const things = [{ ...crate(0), path: { points: [[1, 1]], speed: 1 } }];
  expect(refusalOf({ 'a.json': { format: 'foothold-level', version: 1, things } })).toContain(
    'is pushable, so it cannot have "path"',
  );
});
