import { describe, expect, it } from 'vitest';
import { Button, check, PROFILES } from '../../src/index.js';
import { changeProfile } from '../../src/sim/profile/profile.js';
import { load, refusalOf } from '../formats/maps.js';
import { expectVerdict } from '../support/mechanic.js';
import { BOTH_WAYS, FLOOR, levelOf, Scene, solid } from '../support/sim-scene.js';

const { basic } = PROFILES;
const { right, down, jump, dash, grapple } = Button;
const digger = changeProfile(basic, { attack: { enabled: true } });
const dasher = changeProfile(basic, { dash: { enabled: true } });
const CHARACTERS = {
  '?': { role: ['solid', 'collectible'], struck: true },
  b: { role: 'solid', breaks: ['bump'] },
  l: { role: 'solid', breaks: ['bump'], lock: 'big' },
  m: { role: 'key', lock: 'big' },
  a: { role: 'solid', breaks: ['attack'] },
  d: { role: 'solid', breaks: ['dash'] },
  e: { role: 'enemy', stompable: true, bounce: 6 },
  E: { role: 'enemy', bounce: 6 },
};
const drawn = (...rows) =>
  load({ 'a.txt': rows.join('\n') }, { legend: { extends: 'default', characters: CHARACTERS } }).level;

describe.each(BOTH_WAYS)('$way', ({ mirrored }) => {
  const among = (things, profile = basic) => new Scene(levelOf([FLOOR, ...things]), profile, mirrored).wait(2);

  it('takes what is struck by a rising head alone, even from deep in its block', () => {
    const coin = (box) => ({ kind: 'collectible', box, struck: true });
    expect(
      among([solid([-0.5, 2, 1, 1]), coin([-0.2, 2.3, 0.4, 0.4])])
        .hold(jump, 60)
        .count('collect'),
    ).toBe(1);
    expect(
      among([coin([-0.5, 2, 1, 1])])
        .hold(jump, 60)
        .count('collect'),
    ).toBe(1);
    expect(
      among([solid([-0.5, basic.body.height, 1, 1]), coin([-0.5, basic.body.height, 1, 1])])
        .hold(jump, 9)
        .count('collect'),
    ).toBe(1);
    expect(
      among([coin([1, 0, 1, 1])])
        .hold(right, 15)
        .hold(jump, 60)
        .count('collect'),
    ).toBe(0);
  });

  it('stops the head at a brick, and lets the next jump through', () => {
    const scene = among([solid([-0.5, 2, 1, 1], { breaks: ['bump'] })]).hold(jump, 60);
    expect([scene.count('break'), scene.peak]).toEqual([1, expect.closeTo(2 - basic.body.height, 1)]);
    expect(scene.wait().hold(jump, 60).peak).toBeGreaterThan(3);
  });

  it('dashes through without slowing, and does not walk through', () => {
    const wall = solid([1, 0, 1, 2], { breaks: ['dash'] });
    expect(among([wall], dasher).hold(dash | right, 9).x).toBe(among([], dasher).hold(dash | right, 9).x);
    expect(among([wall], dasher).hold(right, 60).x).toBeLessThan(1);
  });

  it('attacks ahead or down, within its reach', () => {
    const block = (x, y) => solid([x, y, 1, 1], { breaks: ['attack'] });
    const broken = (buttons, ...blocks) =>
      new Scene(levelOf(blocks), digger, mirrored)
        .hold(buttons)
        .events.flatMap(({ type, thing }) => (type === 'break' ? [thing] : []));
    const blocks = [block(-0.5, -1), block(1, 0), block(-2, 0), block(2, 0)];
    expect([broken(grapple, ...blocks), broken(grapple | down, ...blocks)]).toEqual([[1], [0]]);
  });

  it('bounces once from an enemy that a stomp kills, which then does no harm', () => {
    const enemy = { kind: 'enemy', box: [-1, 0, 2, 1], stompable: true, bounce: 10 };
    const scene = new Scene(levelOf([FLOOR, enemy], [0, 3]), basic, mirrored).wait(120);
    expect([scene.count('stomp'), scene.count('bounce'), scene.state.deaths, scene.feet]).toEqual([
      1,
      1,
      0,
      expect.closeTo(0),
    ]);
  });
});

describe('a level is won with the mechanic, and proved lost without', () => {
  it('a struck coin', () => {
    expectVerdict(drawn('...?..', '......', 'S....G', '######'), 'reachable', basic, 'collectible');
    expectVerdict(drawn('......', '......', 'S..?.G', '######'), 'unreachable', basic, 'collectible');
  });

  it('bricks, which do not break from above', () => {
    expectVerdict(drawn('', '', '.....G', '##bb##', 'S.....', '######'), 'reachable');
    expectVerdict(drawn('', '', '.....S', '##bb##', 'G.....', '######'), 'unreachable');
  });

  it('bricks that need a pickup', () => {
    expectVerdict(drawn('', '', '.....G', '##ll##', 'S....m', '######'), 'reachable');
    expectVerdict(drawn('', '', 'm....G', '##ll##', 'S.....', '######'), 'unreachable');
  });

  it('digging', () => {
    const level = drawn('S.......', '##aaa###', '##aaa###', '##aaaaaG', '########');
    expectVerdict(level, 'reachable', digger);
    expectVerdict(level, 'unreachable');
  });

  it('a dash', () => {
    const level = drawn('########', 'S...d..G', '########');
    expectVerdict(level, 'reachable', dasher);
    expectVerdict(level, 'unreachable', digger);
  });

  it('a stomp', () => {
    expectVerdict(drawn('', '', 'S.....', '###e##', 'G.....', '######'), 'reachable');
    expectVerdict(drawn('', '', 'S.....', '###E##', 'G.....', '######'), 'unreachable');
  });
});

it('proves the softlock of breaking the only step, and names it', () => {
  const level = drawn('', '', '.......G', '......##', '......##', '...b..##', '......##', 'S.....##', '########');
  const softlock = check(level, basic).findings.find(({ kind }) => kind === 'softlock');
  expect([softlock?.severity, softlock?.message]).toEqual([
    'error',
    expect.stringContaining('broken the block at [3, '),
  ]);
});

it('refuses a trait on a kind that cannot have it', () => {
  const things = [{ kind: 'oneWay', box: [0, 0, 1, 1], breaks: ['bump'] }];
  expect(refusalOf({ 'a.json': { format: 'foothold-level', version: 1, things } })).toContain(
    'things[0] has "breaks", which is only for: solid',
  );
  const legend = { characters: { x: { role: 'solid', struck: true } } };
  expect(refusalOf({ 'a.txt': 'x' }, { legend })).toContain('has "struck", which is only for: collectible');
});
