import type { Input } from '../game/input.js';
import type { Foothold } from '../planner/ground/foothold.js';
import type { BotMap } from '../planner/map/bot-map.js';
import type { BotStatus } from './actor.js';
import type { Goal } from './goal.js';
import type { Sighting } from './sighting.js';

/** Whom a bot is after, and how near in tiles will do. */
export interface Quarry {
  readonly sighting: Sighting;
  readonly distance: number;
}

/** What takes a bot through the things that its game reports. Bots know only this, so a game with none ships none of it. */
export interface Guide {
  /** Whether it is steering, or is about to. */
  readonly hasControl: boolean;
  /** Called in each step before the follower steers, with the buttons of the last. It may take the actor over. */
  watch(pressed: Readonly<Input>, quarry: Quarry | undefined): void;
  /** Goes before the navigator, which carries on if this gives nothing. */
  headFor(goal: Goal): BotStatus | undefined;
  /** A wanted foothold that only a way of the game's own leads to. */
  beyond(here: Foothold, isWanted: (foothold: Foothold) => boolean): Foothold | 'no' | 'pending';
  /** Has the last word on what a behaviour decided. */
  review(status: BotStatus): BotStatus;
}

interface LiveHook {
  /** The bot's types would close a circle of imports. */
  guideFor(bot: never, actor: never, navigator: never): Guide;
  /** Takes in the game's changes. A flyer has no guide to do that for it. */
  look(): void;
}

/** For each map that has a `LiveLevel`. */
export const LIVE_HOOKS = new WeakMap<BotMap, LiveHook>();
