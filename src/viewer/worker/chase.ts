import { Bot, PlanMap, predictLanding } from '../../agents/index.js';
import { eachTickOf, type HeldInput, type Input } from '../../game/input.js';
import type { Level, Point } from '../../level/level.js';
import { type ActorState, copyState } from '../../sim/actor/actor-state.js';
import { findRoom, relocate } from '../../sim/life.js';
import type { Profile } from '../../sim/profile/profile.js';
import { World } from '../../sim/world.js';

/** Places of a chaser's feet: where it sets out, and where it comes back after a death. */
export interface Chaser {
  readonly at: Point;
  readonly home: Point;
}

interface Beginning {
  readonly level: Level;
  readonly profile: Profile;
  readonly chasers: readonly Chaser[];
  /** What the player has done before they set out. */
  readonly before: readonly HeldInput[];
}

export interface ChaseStep {
  readonly begin?: Beginning;
  /** What the player does next. */
  readonly inputs: readonly HeldInput[];
}

export interface ChaseFrame {
  readonly tick: number;
  readonly chasers: readonly Readonly<ActorState>[];
  /** Where the chasers expect the player to come down, while it is in the air. */
  readonly landing?: { readonly path: readonly Point[]; readonly feet: Point; readonly isFatal: boolean };
}

/** The chasers have a world of their own, whose first actor only mirrors the player. So they never change its run. */
class Hunt {
  private readonly hunted: World;
  private readonly world: World;
  private readonly bots: readonly Bot[];
  private readonly homes: readonly Point[];

  constructor({ level, profile, chasers, before }: Beginning) {
    const map = new PlanMap(level, profile);
    this.hunted = new World(level, profile);
    this.world = new World(level, profile);
    this.bots = chasers.map(({ at }) => new Bot(this.world.addActor(profile, { at, interacts: false }), map));
    this.homes = chasers.map(({ home }) => home);
    for (const bot of this.bots) bot.chase(this.world.player);
    for (const input of eachTickOf(before)) this.hunted.step(input);
    this.mirror();
  }

  step(input: Readonly<Input>): ChaseFrame {
    const { hunted, world, bots, homes } = this;
    const respawned: number[] = [];
    world.onEvent = ({ type, actor }) => type === 'respawn' && respawned.push(actor);
    hunted.step(input);
    world.step([input, ...bots.map((bot) => bot.update())]);
    // The world has put them on the player's start.
    for (const index of respawned) {
      const [actor, home] = [world.actors[index], homes[index - 1]];
      const room = actor && home && findRoom(actor, home);
      if (room) relocate(actor, room);
    }
    this.mirror();
    return this.frame();
  }

  frame(): ChaseFrame {
    const { tick, player, actors } = this.world;
    const { outcome, x, y, ticks, path } = predictLanding(player);
    const landing = { path: path.map((at): Point => [at.x, at.y]), feet: [x, y] as const, isFatal: outcome === 'dies' };
    return {
      tick,
      chasers: actors.slice(1).map(({ state }) => copyState(state)),
      landing: ticks > 0 && outcome !== 'airborne' ? landing : undefined,
    };
  }

  private mirror(): void {
    const moment = this.hunted.snapshot();
    this.world.restore({ ...moment, actors: [...moment.actors, ...this.world.snapshot().actors.slice(1)] });
  }
}

let hunt: Hunt | undefined;

/** A frame for each tick. */
export function* chase({ begin, inputs }: ChaseStep): Generator<ChaseFrame[]> {
  if (begin) hunt = new Hunt(begin);
  const going = hunt;
  if (going) yield [...(begin ? [going.frame()] : []), ...eachTickOf(inputs).map((input) => going.step(input))];
}
