import { describe, expect, it } from 'vitest';
import { ROPE_STRETCH } from '../../src/sim/abilities/rope.js';
import type { ActorState } from '../../src/sim/actor/actor-state.js';
import type { Character } from '../../src/sim/actor/character.js';
import { fingerprintOf } from '../../src/sim/fingerprint.js';
import { stateHash } from '../../src/sim/state-hash.js';
import { type Snapshot, World } from '../../src/sim/world.js';
import { bodyDepth, measureRope } from '../support/sim-checks.js';
import { MASHED_PROFILES, mash } from '../support/sim-mash.js';
import { levelOf, shuttle, solid } from '../support/sim-scene.js';
import { randomLevel } from '../support/sim-terrain.js';

const SEEDS = Array.from({ length: 16 }, (_, seed) => seed);
const TICKS = 800;
const levelFor = (seed: number) => randomLevel(seed, seed % 2 === 1);
const FERRY = levelOf([solid([-20, -1, 40, 1], shuttle(2, [-15, 1], [-20, -1])), solid([-30, 8, 60, 1])]);

/** Change one only with a change to the rules that is meant: every saved replay of that profile may then break. */
const PINNED: Readonly<Record<string, string>> = {
  basic: '131a5f305e4362c9',
  runner: 'dbb13ad20c720202',
  climber: 'fc0ea24cea750019',
  archer: '2ec3c36e2d188d72',
  'archer-rod': 'cbde91627ed16e26',
  capsule: 'f8b71e3e479bf35f',
};

function isSameMotion(a: Readonly<ActorState>, b: Readonly<ActorState>): boolean {
  return Object.is(a.x, b.x) && Object.is(a.y, b.y) && Object.is(a.vx, b.vx) && Object.is(a.vy, b.vy);
}

function situationOf({ state, support }: Character): string {
  if (state.rope) return state.rope.pins.length > 1 ? 'wrapped' : 'swinging';
  return state.dash > 0 ? 'dashing' : support?.moves ? 'riding' : 'other';
}

describe.each(MASHED_PROFILES)('mashing the buttons of $name', (profile) => {
  it(`keeps the body and the rope out of terrain, and the rope within ${ROPE_STRETCH} of its length`, () => {
    const faults: string[] = [];
    for (const seed of SEEDS) {
      const world = new World(levelFor(seed), profile);
      for (const input of mash(seed, profile, TICKS)) {
        world.step(input);
        const { x, y, vx, vy, rope } = world.player.state;
        const { depth, stretch } = rope ? measureRope(world.player, rope) : { depth: 0, stretch: 0 };
        const isSound = Number.isFinite(x + y + vx + vy) && bodyDepth(world.player) < 1e-9;
        if (!isSound || depth > 1e-9 || stretch > ROPE_STRETCH) faults.push(`seed ${seed}, tick ${world.tick}`);
      }
    }
    expect(faults).toEqual([]);
  });

  it('gives the same bits with every shortcut as with planck alone', () => {
    for (const seed of SEEDS) {
      const level = levelFor(seed);
      const [quick, solved] = [new World(level, profile), new World(level, profile, { alwaysSolve: true })];
      const parted = mash(seed, profile, TICKS).findIndex((input) => {
        quick.step(input);
        solved.step(input);
        return !isSameMotion(quick.player.state, solved.player.state);
      });
      expect({ seed, parted }).toEqual({ seed, parted: -1 });
      expect(quick.snapshot()).toEqual(solved.snapshot());
    }
  });

  it('goes on bit for bit from a restore at any tick', () => {
    const met = new Set<string>();
    for (const seed of SEEDS.slice(0, 12)) {
      const inputs = mash(seed, profile, TICKS);
      const level = seed === 0 ? FERRY : levelFor(seed);
      const unbroken = new World(level, profile);
      const snapshots = [unbroken.snapshot()];
      for (const input of inputs) {
        unbroken.step(input);
        snapshots.push(unbroken.snapshot());
        met.add(situationOf(unbroken.player));
      }
      // Out of order, so that whatever the world remembers is from some other moment.
      const restored = new World(level, profile);
      const parted = inputs.findIndex((_, turn) => {
        const tick = (turn * 337) % TICKS;
        restored.restore(snapshots[tick] as Snapshot);
        restored.step(inputs[tick]);
        return JSON.stringify(restored.snapshot()) !== JSON.stringify(snapshots[tick + 1]);
      });
      expect({ seed, parted }).toEqual({ seed, parted: -1 });

      restored.restore(JSON.parse(JSON.stringify(snapshots[TICKS / 2])));
      for (const input of inputs.slice(TICKS / 2)) restored.step(input);
      expect(restored.snapshot()).toEqual(unbroken.snapshot());
    }
    const wanted = ['riding', ...(profile.dash.enabled ? ['dashing'] : [])];
    if (profile.grapple.enabled) wanted.push('swinging', 'wrapped');
    expect([...met]).toEqual(expect.arrayContaining(wanted));
  });

  it('gives its pinned hash', () => {
    const hashes = SEEDS.map((seed) => {
      const world = new World(levelFor(seed), profile);
      return mash(seed, profile, TICKS).flatMap((input, tick) => {
        world.step(input);
        return tick % 100 === 99 ? stateHash(world.snapshot()) : [];
      });
    });
    expect(fingerprintOf(hashes)).toBe(PINNED[profile.name]);
  });

  it('survives aims that are no numbers and buttons that do not exist', () => {
    const world = new World(levelFor(1), profile);
    const aims = [Number.NaN, Infinity, -1e308, 1e17];
    for (const [tick, { buttons }] of mash(1, profile, TICKS).entries()) {
      world.step({ buttons: buttons | (tick << 7), aim: aims[tick % aims.length] as number });
      const { x, y, arrow } = world.player.state;
      expect(x + y + (arrow?.x ?? 0)).not.toBeNaN();
    }
  });
});
