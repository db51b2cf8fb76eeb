import type { Vec } from '../../planner/map/units.js';
import type { Bounds, Buttons, Target } from '../actor.js';
import type { BaseBot } from '../bot.js';

/** Something with a box, in the map's units. It gives nothing while it is not there. */
export interface Bounded {
  bounds(): Bounds | null | undefined;
}

/** A platform that the game moves as it likes. */
export interface LivePlatform extends Bounded {
  /** Whether bodies pass through it from below and from the sides. */
  readonly oneWay?: boolean;
  /** Places that the middle of its top goes through, in order. Without them, bots learn where it goes by watching. */
  readonly path?: readonly Vec[];
}

interface ForSome {
  /** Which bots it is for: all if absent. */
  appliesTo?(bot: BaseBot): boolean;
}

/** A door that the game opens. `appliesTo` says which bots fetch its key and open it. */
export interface LiveDoor extends Bounded, ForSome {
  /** If absent, it is open while `bounds` gives nothing. */
  isOpen?(): boolean;
  /** The key or the switch to touch. It gives nothing once it has been taken. */
  readonly key?: Bounded | Target;
  /** Whether it opens when this bot walks into it. If absent, a bot tries once the key is gone or it has touched it. */
  opensFor?(bot: BaseBot): boolean;
}

export interface ThreatOptions extends ForSome {
  /** How far beyond its box it hurts. A point has no box, so give it one with this. */
  readonly reach?: number;
}

/** A way of the game's own from one place to another, such as a fan or a pipe. Bots take it on trust. */
export interface LiveLink extends ForSome {
  /** Where the feet stand before it and after it. */
  readonly from: Vec;
  readonly to: Vec;
  /** Its `move` in a bot's `action`: `link` if absent. */
  readonly name?: string;
  /** About how long it takes: 1 if absent. It has failed after three times as long, and a second more. */
  readonly seconds?: number;
  /** Gives the buttons for each step. It ends by itself when the actor stands at `to`. */
  steer(trip: {
    readonly bot: BaseBot;
    readonly seconds: number;
    readonly feet: Vec;
  }): Partial<Buttons> | 'done' | 'failed';
}

/** Something that has been added to a `LiveLevel`. */
export interface Reported {
  /** What your code for it last threw, if anything. */
  readonly error: unknown;
  remove(): void;
}

export interface ReportedLink extends Reported {
  /** Whether it has failed too often in a row, for this bot or with none for all, and is left alone for now. */
  isDropped(bot?: BaseBot): boolean;
}
