import { FIGURE_BY_KEY, valueAt } from './figure-keys.js';
import type { Profile } from './profile.js';

/** The most tiles that any speed of a profile may pass in a tick. */
export const MOST_TILES_A_TICK = 4;
export const ROUNDING = 1e-9;
/** planck's own cap on one tick's travel. */
const USUAL_LONGEST_STEP = 2;

export interface TopSpeed {
  readonly name: string;
  readonly keys: readonly string[];
  readonly speed: number;
}

export function topSpeedsOf(profile: Profile): TopSpeed[] {
  const { run, sprint, jump, grapple } = profile;
  const single = [...FIGURE_BY_KEY].flatMap(([key, figure]) => {
    const speed = valueAt(profile, key);
    if (!('unit' in figure) || figure.unit !== 'tiles/s' || typeof speed !== 'number') return [];
    // A slow tick must not be refused for the defaults of an ability that nobody asked for.
    const isUnused = valueAt(profile, `${key.split('.')[0]}.enabled`) === false && speed === figure.default;
    return isUnused ? [] : [{ name: key, keys: [key], speed }];
  });
  const joined = (sign: string, keys: string[], speed: number) => ({ name: keys.join(` ${sign} `), keys, speed });
  const sprints = [
    joined('×', ['run.speed', 'sprint.factor'], run.speed * sprint.factor),
    joined('×', ['run.airSpeed', 'sprint.factor'], (run.airSpeed ?? 0) * sprint.factor),
  ];
  return [
    ...single,
    joined('+', ['jump.speed', 'jump.runBonus'], jump.speed + jump.runBonus),
    ...(sprint.enabled ? sprints : []),
    ...(grapple.enabled ? [joined('×', ['grapple.jumpShare', 'jump.speed'], grapple.jumpShare * jump.speed)] : []),
  ];
}

const longestSteps = new WeakMap<Profile, number>();

/**
 * The cap on one tick's travel, in tiles: a faster body is slowed. It is at least twice what any speed of the profile
 * passes, which the bound relies on. Stored replays rely on its being 2 up to a tile a tick.
 */
export function longestStepOf(profile: Profile): number {
  const known = longestSteps.get(profile);
  if (known !== undefined) return known;
  const fastest = Math.max(...topSpeedsOf(profile).map(({ speed }) => speed)) * profile.tick;
  const step = USUAL_LONGEST_STEP * (fastest > 1 + ROUNDING ? fastest : 1);
  longestSteps.set(profile, step);
  return step;
}
