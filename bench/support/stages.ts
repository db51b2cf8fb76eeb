// One way to put bots on a level, in our own world or in the pixel engine. All places here are in tiles, with y up.
import { type Actor, PlanMap, type PlanMapOptions, type Vec } from '../../src/agents/index.js';
import { type Input, NO_INPUT } from '../../src/game/input.js';
import type { Level } from '../../src/level/level.js';
import type { Character } from '../../src/sim/actor/character.js';
import type { Profile } from '../../src/sim/profile/profile.js';
import { World } from '../../src/sim/world.js';
import { PixelGame, pixelProfile, TILE } from '../../tests/agents/pixel-game.js';

export const ENGINES = ['world', 'pixels'] as const;
export type Engine = (typeof ENGINES)[number];

export interface Player {
  /** For a `Bot`, as its actor or its target. */
  readonly actor: Actor | Character;
  feet(): Vec;
  deaths(): number;
}

export interface Stage {
  /** Puts a body with the map's profile at a place. */
  add(feet: Vec): Player;
  /** Takes what `Bot.update` returned for each body, in the order that they were added. */
  step(inputs: readonly Readonly<Input>[]): void;
  /** A place in the map's units. */
  toGame(place: Vec): Vec;
}

export function mapFor(engine: Engine, level: Level, profile: Profile, options?: PlanMapOptions): PlanMap {
  return engine === 'world'
    ? new PlanMap(level, profile, options)
    : new PlanMap(level, pixelProfile(profile), { ...PixelGame.options, ...options });
}

function worldStage({ level, profile }: PlanMap): Stage {
  const world = new World(level, profile);
  return {
    add({ x, y }) {
      const actor = world.addActor(profile, { at: [x, y], interacts: false });
      return { actor, feet: () => ({ x: actor.state.x, y: actor.feet }), deaths: () => actor.state.deaths };
    },
    step: (inputs) => world.step([NO_INPUT, ...inputs]),
    toGame: (place) => place,
  };
}

function pixelStage({ level, profile }: PlanMap): Stage {
  const game = new PixelGame(level);
  const { grid } = level;
  return {
    add(at) {
      const actor = game.add(profile, game.toPixels(at));
      const feet = () => ({ x: grid.x + actor.feet.x / TILE, y: grid.y + grid.rows - actor.feet.y / TILE });
      return { actor, feet, deaths: () => actor.deaths };
    },
    step: () => game.step(),
    toGame: (place) => game.toPixels(place),
  };
}

/** A new game on the level of a map that `mapFor` made. */
export function stageFor(engine: Engine, map: PlanMap): Stage {
  return engine === 'world' ? worldStage(map) : pixelStage(map);
}
