import type { Vec } from '../planner/map/units.js';
import type { Character } from '../sim/actor/character.js';
import type { Profile } from '../sim/profile/profile.js';

/** `x` and `y` are the corner where both are least: the top left in pixels, the bottom left where y is up. */
export interface Bounds extends Vec {
  readonly width: number;
  readonly height: number;
}

/** The buttons that are down in one step. Sprint and dash share one. */
export interface Buttons {
  readonly left: boolean;
  readonly right: boolean;
  readonly up: boolean;
  readonly down: boolean;
  readonly jump: boolean;
  readonly dash: boolean;
  readonly grapple: boolean;
  /** For the grapple: degrees anticlockwise from the right, as seen on the screen. */
  readonly aim: number;
  /** On a map from `mapGame`: each of the game's buttons, by its own name. */
  readonly named?: Readonly<Record<string, boolean>>;
}

/** Something that moves in your game. All is in the units of the `PlanMap`, and velocity is per second. */
export interface Body {
  /** Its collision box, or nothing once it is gone. */
  bounds(): Bounds | null | undefined;
  velocity(): Vec;
  isGrounded(): boolean;
  /** Whether it holds a ladder. Without this, that is worked out from its buttons. */
  isClimbing?(): boolean;
  /** For a target: the buttons that it holds, which sharpen the prediction of its landing. */
  buttons?(): Partial<Buttons>;
  /** For a target: how it moves, if not as the map's profile says. */
  readonly profile?: Profile;
}

/** A body that a bot can drive. */
export interface Actor extends Body {
  /** Called once in each `update`, with the same object each time. Apply it as you would a player's keys. */
  press(buttons: Buttons): void;
}

/**
 * What can be chased, followed or fled from. A point stands for the middle of the feet, so give a `Body` for an entity
 * whose `x` and `y` are a corner. A point is read anew in each step; a function may return nothing.
 */
export type Target = Body | Character | Vec | (() => Vec | null | undefined);

/**
 * - `idle`: it has been told nothing, or to stop.
 * - `planning`: it waits for its share of the frame's budget.
 * - `moving`: it is on its way.
 * - `arrived`: it stands at the goal, touches what it chases, is at the distance asked for, or has nothing left to do.
 * - `no-route`: it found no way, and has stopped as near as it could get. That is no proof that there is none.
 * - `bad-goal`: the goal is in a wall, outside the level or not a number.
 * - `lost-target`: the target is gone or dead. The bot goes on if it comes back.
 * - `stuck`: the actor does not move when its buttons are pressed. The bot keeps trying.
 * - `bad-actor`: the actor is gone, threw, or gave figures that are not numbers.
 */
export type BotStatus =
  'idle' | 'planning' | 'moving' | 'arrived' | 'no-route' | 'bad-goal' | 'lost-target' | 'stuck' | 'bad-actor';
