import { describe, expect, it } from 'vitest';
import { Button, PROFILES } from '../../src/index.js';
import { load, refusalOf, thingsOf } from '../formats/maps.js';
import { expectVerdict } from '../support/mechanic.js';
import { BOTH_WAYS, FLOOR, levelOf, Scene, solid } from '../support/sim-scene.js';

const { basic } = PROFILES;
const { right, jump } = Button;
const CHARACTERS = { w: 'water', '>': { role: 'wind', windSpeed: 5 }, u: { role: 'wind', updraft: 6 } };
const drawn = (...rows) =>
  load({ 'a.txt': rows.join('\n') }, { legend: { extends: 'default', characters: CHARACTERS } }).level;

describe.each(BOTH_WAYS)('$way', ({ mirrored }) => {
  const within = (medium, start = [0, 0], ...more) =>
    new Scene(levelOf([FLOOR, { box: [-20, 0, 40, 10], ...medium }, ...more], start), basic, mirrored);

  it('water slows a fall and a run', () => {
    const scene = within({ kind: 'water', pace: 2, sink: 1 }, [0, 8]).hold(right, 120);
    expect([scene.x, scene.state.vy]).toEqual([expect.closeTo(4), expect.closeTo(-1)]);
  });

  it('a stroke rises less than a jump, and strokes lead up and out', () => {
    const scene = within({ kind: 'water' }).wait().hold(jump, 60);
    expect(scene.peak).toBeGreaterThan(1);
    expect(scene.peak).toBeLessThan(2.5);
    for (let stroke = 0; stroke < 90; stroke++) scene.wait().hold(jump);
    expect(scene.peak).toBeGreaterThan(12);
  });

  it('wind carries on the ground and in the air, and leaves no speed behind', () => {
    const wind = { kind: 'wind', windSpeed: 3 };
    expect(within(wind).wait(60).x).toBeCloseTo(3);
    const flying = within(wind).hold(jump | right, 30);
    expect([flying.x, flying.vx]).toEqual([expect.closeTo(4.5), expect.closeTo(6)]);
    const blocked = within(wind, [0, 9], solid([1, 0, 1, 20])).wait(30);
    expect([blocked.x, blocked.vx]).toEqual([expect.closeTo(1 - basic.body.width / 2, 1), 0]);
  });

  it('an updraft lifts from the ground, and holds the body at its top', () => {
    const scene = within({ kind: 'wind', updraft: 5 }).wait(60);
    expect(scene.state.vy).toBe(5);
    expect(Math.abs(scene.wait(300).state.y - 10)).toBeLessThan(0.5);
  });
});

it.each([
  ['water', ['.....G', ...Array(6).fill('.www##'), 'Swww##', '######']],
  ['an updraft', ['..u..G', ...Array(6).fill('..u.##'), 'S.u.##', '######']],
  ['wind', [...Array(4).fill('..>>>>>>>>>..'), 'S.>>>>>>>>>.G', '##.........##']],
])('wins with %s a level that is proved lost without', (_, rows) => {
  const level = drawn(...rows);
  expectVerdict(level, 'reachable');
  expectVerdict(
    { ...level, things: level.things.filter(({ kind }) => kind !== 'water' && kind !== 'wind') },
    'unreachable',
  );
});

it('still proves what is far above the water', () => {
  expectVerdict(drawn('.....G', ...Array(5).fill('....##'), 'Swww##', '######'), 'unreachable');
});

it('joins tiles of water, and refuses wind that does not blow', () => {
  expect(thingsOf(drawn('Sww', '#ww', '###'), 'water')).toHaveLength(1);
  expect(refusalOf({ 'a.txt': 'x' }, { legend: { characters: { x: 'wind' } } })).toContain(
    'is a wind, so it needs "windSpeed"',
  );
});
