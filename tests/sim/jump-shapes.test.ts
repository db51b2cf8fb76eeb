import { describe, expect, it } from 'vitest';
import { Button, changeProfile, checkRoute, PROFILES, parseProfile } from '../../src/index.js';
import { measureReach } from '../../src/sim/reach.js';
import { drawn, FLOOR, levelOf, Scene, solid } from '../support/sim-scene.js';

const { basic } = PROFILES;
const { jump, right, dash } = Button;
const on = (changes, ...things) => new Scene(levelOf([FLOOR, ...things]), changeProfile(basic, changes));
const HOLD = { jump: { speed: 9, holdTime: 0.25 } };
const HANG = { jump: { hangSpeed: 3, hangGravityScale: 0.25 } };
const PLAIN_RISE = measureReach(changeProfile(basic, { jump: { speed: 9 } })).height;

describe('a timed hold', () => {
  it('keeps the speed until its time is up or the button is let go, whatever the drag', () => {
    expect(on(HOLD).hold(jump, 60).peak).toBeCloseTo(9 * 0.25 + PLAIN_RISE, 1);
    expect(on(HOLD).hold(jump, 5).wait(60).peak).toBeCloseTo((9 * 5) / 60 + PLAIN_RISE, 1);
    expect(on({ ...HOLD, drag: 3, fall: { drag: 3 } }).hold(jump, 15).state.vy).toBeCloseTo(9, 9);
  });

  it('ends at a roof, and leaves no trace in the state', () => {
    const scene = on(HOLD, solid([-5, 1.5, 10, 1])).hold(jump, 9);
    expect([scene.state.vy < 0, scene.state.jumpHold]).toEqual([true, undefined]);
  });

  it('counts in a jump that is given by its height', () => {
    expect(measureReach(parseProfile({ jump: { height: 3.8, holdTime: 0.2 } })).height).toBeCloseTo(3.8, 3);
  });
});

it('hangs at the top, and with hangNeedsButton only while the button is held', () => {
  const pullAtTop = (changes, buttons) => {
    const scene = on(changes).hold(jump, 25);
    return 60 * (scene.state.vy - scene.hold(buttons).state.vy);
  };
  const held = { jump: { ...HANG.jump, hangNeedsButton: true } };
  expect([pullAtTop(HANG, 0), pullAtTop(held, jump), pullAtTop(held, 0)].map((pull) => +pull.toFixed(6))).toEqual([
    7.5, 7.5, 30,
  ]);
});

it.each([20, 60, 240])('leaves e^-drag of the speed after a second at %d ticks a second', (rate) => {
  const scene = on({ tick: 1 / rate, run: { drag: 2, deceleration: 0 } }).hold(right, 5);
  expect(scene.wait(rate).vx).toBeCloseTo(6 * Math.exp(-2), 5);
});

it('moves at over a tile a tick, and not through a thin wall', () => {
  const fast = { tick: 1 / 30, dash: { enabled: true, speed: 105, time: 0.1 } };
  expect(on(fast).hold(right | dash, 3).x).toBeCloseTo(10.5, 3);
  expect(on(fast, solid([6, 0, 0.05, 3])).hold(right | dash, 3).x).toBeCloseTo(5.6, 1);
});

describe('a verdict', () => {
  const wall = (high) => drawn(...Array(3).fill(''), '.....G', ...Array(high - 1).fill('....##'), 'S...##', '######');
  const gap = (wide) => drawn(...Array(5).fill(''), `S....${'.'.repeat(wide)}.G`, `#####${'.'.repeat(wide)}##`);
  const FAST = { tick: 1 / 20, gravity: 160, run: { speed: 26 }, jump: { speed: 36 } };

  it.each([
    ['a timed hold', HOLD, wall(3), wall(4)],
    ['a timed hold', HOLD, gap(6), gap(8)],
    ['a hang', HANG, gap(9), gap(11)],
    ['drag', { run: { acceleration: 40, deceleration: 0, drag: 3 } }, gap(6), gap(7)],
    ['over a tile a tick', FAST, wall(3), wall(4)],
  ])('is decided both ways with %s', (_, changes, easy, hard) => {
    const profile = changeProfile(basic, changes);
    expect([easy, hard].map((level) => checkRoute(level, profile).verdict)).toEqual(['reachable', 'unreachable']);
  });
});
