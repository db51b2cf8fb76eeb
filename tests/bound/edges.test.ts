import { expect, it } from 'vitest';
import { computeBound } from '../../src/bound/bound.js';
import type { Level } from '../../src/level/level.js';
import { PROFILES } from '../../src/sim/profile/built-in.js';
import { Random } from '../support/random.js';
import { edgeLevel, edgeProfile } from './edge-levels.js';
import { fitsStart } from './escapes.js';
import { plainLevel, plainProfile } from './plain-scenes.js';
import { seekEdges } from './seek-edges.js';
import { watchedSwarms } from './swarms.js';

const TICKS = Number(process.env.EDGE_TICKS ?? 200_000);
const FIRST_SEED = Number(process.env.EDGE_SEED ?? 0);

function seekIn(seed: number) {
  const [level, profile] = [edgeLevel(seed), edgeProfile(seed)];
  if (!fitsStart(level, profile)) return [];
  const random = new Random(seed);
  const whole = seekEdges(level, profile, { seed, ticks: 6000, respawns: true });
  const later = [true, false].map((respawns) =>
    seekEdges(level, profile, { seed, ticks: 1500, respawns, from: random.pick(whole.places) }),
  );
  return [whole, ...later];
}

it('never leaves the bound in play that seeks its edges', { timeout: TICKS }, () => {
  const escapes: string[] = [];
  const met = new Set<string>();
  for (let seed = FIRST_SEED, ticks = 0; ticks < TICKS; seed++) {
    for (const [run, { found, played, events }] of seekIn(seed).entries()) {
      if (found) escapes.push(`seed ${seed}, run ${run}: ${found}`);
      for (const event of events) met.add(event);
      ticks += played;
    }
  }
  expect(escapes).toEqual([]);
  const sought = ['crushed', 'teleport', 'death', 'fellOut', 'checkpoint', 'switch', 'crumble', 'grappleHook'];
  expect([...met]).toEqual(expect.arrayContaining(sought));
});

it('never leaves the swarms of the fine pass, in place or in speed', { timeout: TICKS }, () => {
  const escapes: string[] = [];
  let refined = 0;
  for (let seed = FIRST_SEED; refined < TICKS / 40_000; seed++) {
    const [level, profile] = [plainLevel(seed), plainProfile(seed)];
    const fine = fitsStart(level, profile) && watchedSwarms(level, profile);
    if (!fine) continue;
    const { found } = seekEdges(level, profile, { seed, ticks: 8000, respawns: true, holds: fine.holds }, fine.bound);
    if (found) escapes.push(`seed ${seed}: ${found}`);
    refined++;
  }
  expect(escapes).toEqual([]);
});

it('is good enough to leave a bound that does not follow respawns', () => {
  // The checkpoint is lit from the floor, and puts the body down on the far side of it.
  const level: Level = {
    ...edgeLevel(0),
    things: [
      { kind: 'solid', box: [-1, -1, 8, 1] },
      { kind: 'checkpoint', box: [3, -4, 1, 5] },
      { kind: 'solid', box: [2, -5, 3, 1] },
      { kind: 'solid', box: [-2, -1, 1, 9] },
      { kind: 'solid', box: [7, -1, 1, 9] },
      { kind: 'hazard', box: [6, 0, 1, 1] },
    ],
  };
  const seek = (respawns: boolean) => {
    const bound = computeBound(level, PROFILES.basic, { respawns });
    return seekEdges(level, PROFILES.basic, { seed: 0, ticks: 3000, respawns: true }, bound).found;
  };
  expect(seek(false)).toMatch(/^(is|rests) at .*, -\d/);
  expect(seek(true)).toBeUndefined();
});
