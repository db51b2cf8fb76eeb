import { expect, it } from 'vitest';
import { profileFingerprint } from '../../src/formats/replay/replay-file.js';
import { AT_REST } from '../../src/game/observation.js';
import { ABILITIES } from '../../src/level/level.js';
import { UNTOUCHED } from '../../src/level/level-state.js';
import { Contexts } from '../../src/planner/context.js';
import { PROFILES } from '../../src/sim/profile/built-in.js';
import { fingerprinted } from '../../src/sim/profile/fingerprinted.js';
import { levelOf } from '../support/sim-scene.js';

const { basic, archer } = PROFILES;

it('gives profiles the fingerprints that stored files hold', () => {
  expect([basic, archer].map(profileFingerprint)).toEqual(['8ac474d2c26e95b5', 'be41bf7f0efa43f6']);
});

it('covers a new figure only when it is off its default', () => {
  const later = (corner: number, enabled: boolean) => ({
    ...basic,
    jump: { ...basic.jump, corner },
    glide: { enabled },
  });
  const defaults = later(0, false);
  expect(fingerprinted(defaults, defaults)).toEqual(fingerprinted(basic));
  expect(fingerprinted(later(1, true), defaults)).toMatchObject({ jump: { corner: 1 }, glide: { enabled: true } });
});

it('gives every ability and every key a bit of its own in a search', () => {
  const contexts = new Contexts(levelOf([{ kind: 'door', box: [3, 0, 1, 1] }]));
  const gains = ABILITIES.map((_, bit) => contexts.of({ ...AT_REST, abilities: 1 << bit }).gains);
  expect(gains).not.toContain(contexts.of({ ...AT_REST, level: { ...UNTOUCHED, unlocked: [''] } }).gains);
});
