import { expect, it } from 'vitest';
import { computeBound } from '../../src/bound/bound.js';
import { Random } from '../support/random.js';
import { edgeLevel, edgeProfile } from './edge-levels.js';
import { fitsStart } from './escapes.js';
import { seekEdges } from './seek-edges.js';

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

it('is good enough to leave a bound that does not follow respawns', () => {
  const escapes = Array.from({ length: 40 }, (_, seed) => {
    const [level, profile] = [edgeLevel(seed), edgeProfile(seed)];
    if (!fitsStart(level, profile) || !level.things.some(({ kind }) => kind === 'checkpoint')) return undefined;
    const oneLife = computeBound(level, profile, { respawns: false });
    return seekEdges(level, profile, { seed, ticks: 1500, respawns: true }, oneLife).found;
  });
  expect(escapes.filter(Boolean)).not.toEqual([]);
});
