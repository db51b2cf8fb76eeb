import { describe, expect, it } from 'vitest';
import { type Landing, PlanMap, predictLanding } from '../../src/agents/index.js';
import { Button } from '../../src/game/input.js';
import { PROFILES } from '../../src/sim/profile/built-in.js';
import { World } from '../../src/sim/world.js';
import { randomLevel } from '../support/random-level.js';
import { playRandomly } from '../support/random-play.js';
import { draw, Host, PIXELS, shipped } from './scene.js';
import { feetOf } from './trips.js';

const { basic, archer } = PROFILES;

function hold(world: World, buttons: number, ticks: number, aim = 0): void {
  for (let tick = 0; tick < ticks; tick++) world.step({ buttons, aim });
}

describe('a predicted landing', () => {
  it('is where and when the body lands, from any moment of random play with every kind of thing', () => {
    const outcomes: Landing['outcome'][] = [];
    for (let seed = 0; seed < 10; seed++) {
      const level = randomLevel(seed, { everyKind: true });
      const profile = Object.values(PROFILES)[seed % 5] ?? basic;
      const world = new World(level, profile);
      for (const moment of playRandomly(level, profile, { seed, ticks: 600 }).places.slice(0, 60)) {
        world.restore(moment);
        const landing = predictLanding(world.player);
        const { state } = world.player;
        const { deaths } = state;
        if (landing.ifReleased) continue;
        hold(world, state.held, landing.ticks);
        outcomes.push(landing.outcome);
        expect(state.deaths > deaths).toBe(landing.outcome === 'dies');
        if (landing.outcome !== 'lands') continue;
        expect(feetOf(world.player)).toEqual({ x: landing.x, y: landing.y });
        expect(state.support >= 0 || state.climbing).toBe(true);
      }
    }
    expect(outcomes.filter((outcome) => outcome === 'lands').length).toBeGreaterThan(300);
    expect(outcomes).toContain('dies');
  });

  it('is on a moving platform, where that will be', () => {
    const world = new World({ ...shipped('ferries.json').level, start: [6.5, 3] }, basic);
    hold(world, Button.right | Button.jump, 2);
    const { outcome, x, y, seconds } = predictLanding(world.player);
    expect([outcome, Math.floor(x), y, +seconds.toFixed(1)]).toEqual(['lands', 11, 3, 0.9]);
  });

  it('is now for a body on the ground, and for one that would swing on, where letting go would put it', () => {
    const level = draw('############', ...Array(7).fill('............'), '.....S......', '############');
    const world = new World(level, archer);
    expect(predictLanding(world.player)).toMatchObject({ outcome: 'lands', ticks: 0, x: 5.5, ifReleased: false });
    hold(world, Button.grapple, 90, 80);
    hold(world, 0, 30, 80);
    hold(world, Button.up, 60);
    hold(world, 0, 1);
    const landing = predictLanding(world.player);
    expect(landing).toMatchObject({ outcome: 'lands', ifReleased: true });
    hold(world, Button.grapple, landing.ticks);
    expect(feetOf(world.player)).toEqual({ x: landing.x, y: landing.y });
  });

  it('is in the units of the map for a body in another engine, whose buttons are guessed', () => {
    const level = draw('.....###....', '............', '............', 'S.......##..', '############');
    const host = new Host(level, basic);
    const map = new PlanMap(level, basic, { units: PIXELS });
    hold(host.world, Button.right, 20);
    hold(host.world, Button.right | Button.jump, 3);
    const landing = predictLanding(host.actor, map) as Landing;
    hold(host.world, Button.right, landing.ticks);
    expect(host.actor.isGrounded()).toBe(true);
    expect(landing.x).toBeCloseTo(host.feet.x);
    expect(landing.path.at(-1)?.y).toBeCloseTo(host.feet.y);
    expect(predictLanding({ ...host.actor, bounds: () => undefined }, map)).toBeUndefined();
  });
});
