import { type LevelState, UNTOUCHED } from '../level/level-state.js';
/** A point on a collider, where it was before the collider moved. */
export interface Pin {
  readonly piece: number;
  readonly x: number;
  readonly y: number;
  /** For a bend, which way the rope turns there: 1 anticlockwise, -1 clockwise. 0 for the anchor. */
  readonly turn: number;
}

export interface Rope {
  /** The anchor, then each bend on the way to the body. */
  readonly pins: readonly Pin[];
  readonly length: number;
  readonly maxLength: number;
}

/** What a person could see of the player at one tick, in tiles. It holds none of a controller's timers. */
export interface Observation {
  readonly tick: number;
  /** The middle of the body's box, and its velocity a second. */
  readonly x: number;
  readonly y: number;
  readonly vx: number;
  readonly vy: number;
  /** The buttons that were held in the last tick. */
  readonly held: number;
  /** Whether the game lets it jump from here, and whether it rests on something. At an edge the two can differ. */
  readonly grounded: boolean;
  readonly supported: boolean;
  /** The collider that it rests on, or -1 for none or an unknown one; and the x of that surface's normal. */
  readonly support: number;
  readonly normalX: number;
  /** The side on which a wall is within reach: -1, 0 or 1. */
  readonly wall: number;
  readonly climbing: boolean;
  /** Holding on to a ledge, or pulling up on to it. */
  readonly hanging: boolean;
  /** Its `y` is then still that of the standing body's middle. */
  readonly crouching: boolean;
  readonly dropping: boolean;
  readonly sprinting: boolean;
  readonly dashing: boolean;
  /** Crouched for a jump that has not yet left the ground; rising from one whose button is still held. */
  readonly launching: boolean;
  readonly rising: boolean;
  /** Thrown off a wall, and not yet steering again. */
  readonly thrown: boolean;
  /** Whether no move is under way, winding down or queued. */
  readonly idle: boolean;
  /** The abilities that it has, and those of jump, dash and grapple that would answer a press now, as bits of `Can`. */
  readonly abilities: number;
  readonly ready: number;
  readonly airJumpsUsed: number;
  readonly airDashesUsed: number;
  /** How far the bow is drawn, from 0 to 1. */
  readonly charge: number;
  readonly arrow: 'flying' | 'stuck' | undefined;
  readonly rope: Rope | null;
  readonly health: number;
  readonly alive: boolean;
  readonly hits: number;
  readonly deaths: number;
  /** In the last tick: what it did, as `MoveFlags`, and the things that it touched or worked, by their indices. */
  readonly did: number;
  readonly touched: readonly number[];
  /** The switches, teleporters and goals that it is in, and the checkpoint that it has lit, or -1. */
  readonly inside: readonly number[];
  readonly checkpoint: number;
  /** What play has changed for good: as far as the level tells, and as a text for all else. */
  readonly level: LevelState;
  readonly key: string;
}

/** A player that does nothing, for a game that tells only some of this. */
export const AT_REST: Observation = {
  ...{
    tick: 0,
    x: 0,
    y: 0,
    vx: 0,
    vy: 0,
    held: 0,
    grounded: false,
    supported: false,
    support: -1,
    normalX: 0,
    wall: 0,
  },
  ...{ climbing: false, dropping: false, sprinting: false, dashing: false, launching: false, rising: false },
  ...{ hanging: false, crouching: false },
  ...{ thrown: false, idle: true, abilities: 0, ready: 0, airJumpsUsed: 0, airDashesUsed: 0, charge: 0 },
  ...{ arrow: undefined, rope: null, health: 1, alive: true, hits: 0, deaths: 0 },
  ...{ did: 0, touched: [], inside: [], checkpoint: -1, level: UNTOUCHED, key: '' },
};
