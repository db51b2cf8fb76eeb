import {
  Bot,
  type BotOptions,
  type BotStatus,
  type PlanMap,
  predictLanding,
  type Vec,
} from '../../src/agents/index.js';
import { Button, type Input } from '../../src/game/input.js';
import type { Level, Point } from '../../src/level/level.js';
import { cellAt } from '../../src/level/places.js';
import { TileMap } from '../../src/level/tile-map.js';
import type { ActorState } from '../../src/sim/actor/actor-state.js';
import type { Character } from '../../src/sim/actor/character.js';
import type { Profile } from '../../src/sim/profile/profile.js';
import { type Snapshot, World } from '../../src/sim/world.js';
import { Random } from '../support/random.js';
import { playRandomly } from '../support/random-play.js';

export interface Trip {
  readonly from: Snapshot;
  readonly to: Vec;
}

export function feetOf({ state, feet }: Character): Vec {
  return { x: state.x, y: feet };
}

/** The moments at which random play stood on fixed ground or held a ladder, one for each cell. */
function restsOf(level: Level, profile: Profile, seed: number, ticks: number, from?: Snapshot): Snapshot[] {
  const tiles = new TileMap(level);
  const rests = new Map<string, Snapshot>();
  const onTick = (world: World): void => {
    const { state, support, feet } = world.player;
    const [col, row] = cellAt(level.grid, state.x, feet + 0.01);
    // A body that holds a ladder by its fingertips is at no place that a goal could name.
    if (state.climbing ? !tiles.any('ladder', col, row) : !(support?.isFixed && state.grounded && !state.rope)) return;
    const cell = `${Math.floor(state.x)} ${Math.round(feet)}`;
    if (!rests.has(cell)) rests.set(cell, world.snapshot());
  };
  playRandomly(level, profile, { seed, ticks, from, onTick });
  return [...rests.values()];
}

/** Pairs of places of which random play has gone from the first to the second. The planner has no say in them. */
export function joinedPairs(level: Level, profile: Profile, count: number, ticks: number, seed = 1): Trip[] {
  const random = new Random(seed);
  const starts = restsOf(level, profile, seed, 4 * ticks);
  const trips: Trip[] = [];
  for (let round = 0; trips.length < count && round < 4 * count; round++) {
    const from = random.pick(starts);
    const ends = restsOf(level, profile, seed + round, ticks, from);
    for (let i = 0; i < Math.min(5, ends.length) && trips.length < count; i++) {
      const { x, y } = random.pick(ends).actors[0] as ActorState;
      trips.push({ from, to: { x, y: y - profile.body.height / 2 } });
    }
  }
  return trips;
}

/** Steps a world whose player a bot drives until that has nothing more to do. Gives the ticks that it took. */
export function runBot(bot: Bot, world: World, limit = 6000): number {
  const began = world.tick;
  do world.step(bot.update());
  while ((bot.status === 'moving' || bot.status === 'planning') && world.tick - began < limit);
  return world.tick - began;
}

/** Whether a character is at rest at a place, and still is after a while with no buttons. */
export function standsAt(world: World, { x, y }: Vec): boolean {
  const { player } = world;
  for (let tick = 0; tick < 10; tick++) world.step();
  const { state, profile } = player;
  const isOnLadder = state.climbing || !Number.isInteger(+y.toFixed(6));
  // Random play hangs over edges and between rungs, where a bot stands at the middle.
  const [across, up] = [0.55 + profile.body.width / 2, isOnLadder ? 1 : 0.01];
  return (state.grounded || state.climbing) && Math.abs(state.x - x) <= across && Math.abs(player.feet - y) <= up;
}

export interface Outcome {
  readonly status: BotStatus;
  readonly hasArrived: boolean;
  readonly at: Vec;
  readonly ticks: number;
  readonly deaths: number;
  readonly misses: number;
}

export function makeTrip(map: PlanMap, { from, to }: Trip, options?: BotOptions, profile = map.profile): Outcome {
  const world = new World(map.level, profile);
  world.restore(from);
  const bot = new Bot(world.player, map, options);
  bot.goTo(to);
  const ticks = runBot(bot, world);
  const deaths = world.player.state.deaths - (from.actors[0] as ActorState).deaths;
  const { status, misses } = bot;
  return {
    status,
    hasArrived: status === 'arrived' && standsAt(world, to),
    at: feetOf(world.player),
    ticks,
    deaths,
    misses,
  };
}

/** A target that jumps whenever it can, a random way each time, and keeps its buttons until it has landed. */
export class Jumper {
  private readonly random: Random;
  private readonly input: Input = { buttons: 0, aim: 0 };

  constructor(
    private readonly character: Character,
    seed: number,
  ) {
    this.random = new Random(seed);
  }

  next(): Input {
    const { input, random } = this;
    if (!this.character.state.grounded) return input;
    const side = random.pick([Button.left, Button.right, Button.left, Button.right, 0]);
    input.buttons = input.buttons & Button.jump ? 0 : side | Button.jump;
    return input;
  }
}

/** How far from each landing of a jumping character its prediction was, made in every tick of each flight. */
export function landingErrors(world: World, seed: number, ticks: number): number[] {
  const { player } = world;
  const jumper = new Jumper(player, seed);
  const errors: number[] = [];
  let predictions: Vec[] = [];
  for (let tick = 0; tick < ticks; tick++) {
    world.step(jumper.next());
    if (player.state.support < 0) predictions.push(predictLanding(player));
    else {
      errors.push(...predictions.map(({ x, y }) => Math.hypot(x - player.state.x, y - player.feet)));
      predictions = [];
    }
  }
  return errors;
}

export interface Hunt {
  /** The target's profile, and where it and the chaser begin. */
  readonly target: Profile;
  readonly targetAt: Point;
  readonly chaserAt: Point;
  readonly seed: number;
  readonly limit: number;
}

function touch(one: Character, other: Character): boolean {
  const [first, second] = [one.profile.body, other.profile.body];
  return (
    Math.abs(one.state.x - other.state.x) <= (first.width + second.width) / 2 &&
    Math.abs(one.state.y - other.state.y) <= (first.height + second.height) / 2
  );
}

/** The ticks until a chaser touches a target that keeps jumping; Infinity if it does not within the limit. */
export function ticksToCatch(
  map: PlanMap,
  { target, targetAt, chaserAt, seed, limit }: Hunt,
  predict: boolean,
): number {
  const world = new World({ ...map.level, start: targetAt }, target);
  const chaser = world.addActor(map.profile, { at: chaserAt, interacts: false });
  const jumper = new Jumper(world.player, seed);
  const bot = new Bot(chaser, map);
  bot.chase(world.player, { predict });
  while (!touch(chaser, world.player)) {
    if (world.tick >= limit) return Infinity;
    world.step([jumper.next(), bot.update()]);
  }
  return world.tick;
}
