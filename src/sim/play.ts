import type { HeldInput } from '../game/input.js';
import type { Observation } from '../game/observation.js';
import { type Progress, playback } from '../game/pilot.js';
import { simulate } from '../game/simulate.js';
import type { Level, Point } from '../level/level.js';
import type { Profile } from './profile/profile.js';
import { World } from './world.js';

export interface Playback {
  readonly reached: boolean;
  /** The ticks played: up to the target, a death, or the end of the inputs. */
  readonly ticks: number;
  readonly hurt: boolean;
  /** Whether a death ended it, and how many there were in all. */
  readonly died: boolean;
  readonly deaths: number;
  /** The body's centre before the first tick and after each. */
  readonly trace: readonly Point[];
}

/**
 * Plays inputs from the start in a new world. `target` is the index of a thing; without it, any goal will do.
 * The run goes on through so many `deaths`, and ends at the next.
 */
export function playInputs(
  level: Level,
  profile: Profile,
  inputs: readonly HeldInput[],
  target?: number,
  deaths = 0,
): Playback {
  const world = new World(level, profile, { keepCollectibles: true });
  const { state } = world.player;
  const trace: Point[] = [[state.x, state.y]];
  const isTarget = (thing: number) => (target === undefined ? level.things[thing]?.kind === 'goal' : thing === target);
  let reached = false;
  const watch = (now: Observation): Progress => {
    // A fall out of the level respawns at once, which is no part of this run.
    trace.push(now.deaths > deaths && now.alive ? (trace.at(-1) as Point) : [now.x, now.y]);
    reached = now.touched.some(isTarget);
    return reached ? 'done' : 'running';
  };
  const { ticks } = simulate(world, { pilot: playback(inputs), limit: Infinity, mayHurt: true, deaths, watch });
  return { reached, ticks, hurt: state.hits > 0, died: state.deaths > deaths, deaths: state.deaths, trace };
}
