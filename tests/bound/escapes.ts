import type { Bound } from '../../src/bound/bound.js';
import { InputError } from '../../src/level/input-error.js';
import type { Level } from '../../src/level/level.js';
import type { ActorState } from '../../src/sim/actor/actor-state.js';
import { SKIN } from '../../src/sim/geometry/hull.js';
import type { Profile } from '../../src/sim/profile/profile.js';
import { validateProfile } from '../../src/sim/profile/validate-profile.js';
import { World } from '../../src/sim/world.js';
import { type PlayOptions, playRandomly } from '../support/random-play.js';

const SPECK = 1e-4;

/** Says how a real state lies outside a bound, if it does. It tries a speck at each corner of the body. */
export function escapeOf(bound: Bound, { body }: Profile, state: Readonly<ActorState>): string | undefined {
  const { x, y, vx, vy } = state;
  const [across, up] = [body.width / 2 - SKIN, body.height / 2 - SKIN];
  const isInside = [x - across, x + across - SPECK].every((left) =>
    [y - up, y + up - SPECK].every((bottom) => bound.mayOverlap([left, bottom, SPECK, SPECK])),
  );
  const rests = state.support >= 0 || state.climbing;
  if (isInside && (!rests || bound.mayStand(x, x, y - body.height / 2))) return undefined;
  return `${isInside ? 'rests' : 'is'} at ${x.toFixed(3)}, ${y.toFixed(3)} with speed ${vx.toFixed(2)}, ${vy.toFixed(2)}`;
}

/** Plays at random, and lists what was reached though the bound rules it out. */
export function playAgainst(bound: Bound, level: Level, profile: Profile, options: Omit<PlayOptions, 'onTick'>) {
  let outside: string | undefined;
  const played = playRandomly(level, profile, {
    ...options,
    onTick: ({ player }) => {
      outside ??= escapeOf(bound, profile, player.state);
    },
  });
  const wrong = [...played.targets].filter((index) => !bound.mayTouch(index));
  const escapes = [
    ...(outside ? [outside] : []),
    ...wrong.map((index) => `touches ${level.things[index]?.kind} ${index}`),
    ...(played.died && !bound.mayDie ? ['dies'] : []),
  ];
  return { played, escapes: escapes.map((text) => `${level.name}: ${text}`) };
}

/** A random body may be too large for a random level's start. */
export function fitsStart(level: Level, profile: Profile): boolean {
  validateProfile(profile);
  try {
    return new World(level, profile).actors.length > 0;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}
