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
    world.restore({ ...world.snapshot(), tick: moment.tick });
    hunt = { world, bots };
  }
  if (!hunt) return;
  const { world, bots } = hunt;
  const { player, actors } = world;
  world.restore({ ...world.snapshot(), tick: Math.max(world.tick, moment.tick - MOST_BEHIND) });
  while (world.tick < moment.tick)
    world.step([{ buttons: player.state.held, aim: 0 }, ...bots.map((bot) => bot.update())]);
  const now = world.snapshot();
  world.restore({ ...now, level: moment.level, actors: [...moment.actors.slice(0, 1), ...now.actors.slice(1)] });
  const { outcome, x, y, ticks, path } = predictLanding(player);
  const landing = { path: path.map((at): Point => [at.x, at.y]), feet: [x, y] as const, isFatal: outcome === 'dies' };
  yield {
    tick: world.tick,
    chasers: actors.slice(1).map(({ state }) => copyState(state)),
    landing: ticks > 0 && outcome !== 'airborne' ? landing : undefined,
  };
}
