import { Bot, PlanMap, predictLanding } from '../../agents/index.js';
import type { Level, Point } from '../../level/level.js';
import { type ActorState, copyState } from '../../sim/actor/actor-state.js';
import type { Profile } from '../../sim/profile/profile.js';
import { type Snapshot, World } from '../../sim/world.js';

export interface ChaseStep {
  /** Begins a new chase, with chasers whose feet are at these places. */
  readonly begin?: { readonly level: Level; readonly profile: Profile; readonly places: readonly Point[] };
  /** The hunted player's own world, as it is now. */
  readonly moment: Snapshot;
}

export interface ChaseFrame {
  readonly tick: number;
  readonly chasers: readonly Readonly<ActorState>[];
  /** Where the chasers expect the player to come down, while it is in the air. */
  readonly landing?: { readonly path: readonly Point[]; readonly feet: Point; readonly isFatal: boolean };
}

/** Chasers that are further behind than this skip the ticks between. */
const MOST_BEHIND = 60;

/** A world of its own for the chasers, whose first actor only mirrors the player. So no search ever holds the player up. */
let hunt: { readonly world: World; readonly bots: readonly Bot[] } | undefined;

export function* chase({ begin, moment }: ChaseStep): Generator<ChaseFrame> {
  if (begin) {
    const world = new World(begin.level, begin.profile);
    const map = new PlanMap(begin.level, begin.profile);
    const bots = begin.places.map((at) => new Bot(world.addActor(begin.profile, { at, interacts: false }), map));
    for (const bot of bots) bot.chase(world.player);
    world.geometry.tick = moment.tick;
    hunt = { world, bots };
  }
  if (!hunt) return;
  const { world, bots } = hunt;
  const { player, geometry, actors } = world;
  geometry.tick = Math.max(geometry.tick, moment.tick - MOST_BEHIND);
  while (world.tick < moment.tick)
    world.step([{ buttons: player.state.held, aim: 0 }, ...bots.map((bot) => bot.update())]);
  geometry.state = moment.level;
  Object.assign(player.state, moment.actors[0]);
  const { outcome, x, y, ticks, path } = predictLanding(player);
  const landing = { path: path.map((at): Point => [at.x, at.y]), feet: [x, y] as const, isFatal: outcome === 'dies' };
  yield {
    tick: world.tick,
    chasers: actors.slice(1).map(({ state }) => copyState(state)),
    landing: ticks > 0 && outcome !== 'airborne' ? landing : undefined,
  };
}
