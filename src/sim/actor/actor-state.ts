import type { Pin, Rope } from '../../game/observation.js';
import type { Motion } from './solver.js';

export interface Arrow extends Readonly<Motion> {
  /** @internal Where it has stuck. The rope is tied on the next tick. */
  readonly anchor: Pin | null;
}

/** Where a pull-up takes the body's centre, and on which side of the body the ledge is: 0 for a one-way overhead. */
export interface Ledge {
  readonly x: number;
  readonly y: number;
  readonly side: number;
}

export const NO_COLLIDER = -1;

/** Everything about one actor that changes. Timers count ticks. The objects in it are never altered, only replaced. */
export interface ActorState extends Motion {
  /** The buttons that were held in the last tick. */
  held: number;
  facing: number;
  /** @internal The abilities that it has now, as bits of `Can`. */
  abilities: number;
  paused: boolean;

  /** @internal The collider that the body rests on, and that surface's normal. */
  support: number;
  /** @internal */
  normalX: number;
  /** @internal */
  normalY: number;
  /** Whether the profile's ground test finds ground. A ray can disagree with `support` either way. */
  grounded: boolean;
  falling: boolean;

  /** @internal */
  steering: boolean;
  /** @internal */
  steerLock: number;
  /** @internal */
  windUp: number;
  /** @internal */
  coyote: number;
  /** @internal */
  jumpBuffer: number;
  /** @internal Rising from a jump whose button has not been let go. */
  jumpHeld: boolean;
  /** @internal The ticks for which that jump may yet keep its speed. Stored state hashes rely on none being undefined. */
  jumpHold?: number;
  /** @internal */
  airJumpsUsed: number;
  /** @internal */
  sprint: number;
  dash: number;
  /** @internal The direction of a dash that is not level. */
  dashAim?: readonly [across: number, up: number];
  /** @internal */
  dashRecovery: number;
  /** @internal */
  dashCooldown: number;
  /** @internal */
  airDashesUsed: number;
  /** The side on which a wall is within reach: -1, 0 or 1. */
  wall: number;
  climbing: boolean;
  /** @internal The ledge that it holds on to. */
  ledge?: Ledge;
  /** Between ticks, `y` is the middle of the standing body all the same. */
  crouching?: true;
  /** @internal */
  dropArmed: boolean;
  /** @internal The ledge that it is dropping through. */
  dropping: number;

  /** @internal Ticks of charge; -1 until the click that let go of the rope has ended. */
  charge: number;
  /** @internal */
  grappleCooldown: number;
  arrow: Arrow | null;
  rope: Rope | null;

  health: number;
  /** @internal */
  safe: number;
  /** Ticks until the respawn; 0 while alive. */
  dead: number;
  hits: number;
  /** Deaths and falls out of the level. */
  deaths: number;
  /** The index of the last lit checkpoint among the level's things, or -1. */
  checkpoint: number;
  /** @internal The switches, teleporters and goals that the body is in. */
  inside: readonly number[];
}

/** Spelt out, because a search copies a great many and this is several times as fast as a spread. */
export function copyState(from: Readonly<ActorState>): ActorState {
  return {
    x: from.x,
    y: from.y,
    vx: from.vx,
    vy: from.vy,
    held: from.held,
    facing: from.facing,
    abilities: from.abilities,
    paused: from.paused,
    support: from.support,
    normalX: from.normalX,
    normalY: from.normalY,
    grounded: from.grounded,
    falling: from.falling,
    steering: from.steering,
    steerLock: from.steerLock,
    windUp: from.windUp,
    coyote: from.coyote,
    jumpBuffer: from.jumpBuffer,
    jumpHeld: from.jumpHeld,
    jumpHold: from.jumpHold,
    airJumpsUsed: from.airJumpsUsed,
    sprint: from.sprint,
    dash: from.dash,
    dashAim: from.dashAim,
    dashRecovery: from.dashRecovery,
    dashCooldown: from.dashCooldown,
    airDashesUsed: from.airDashesUsed,
    wall: from.wall,
    climbing: from.climbing,
    ledge: from.ledge,
    crouching: from.crouching,
    dropArmed: from.dropArmed,
    dropping: from.dropping,
    charge: from.charge,
    grappleCooldown: from.grappleCooldown,
    arrow: from.arrow,
    rope: from.rope,
    health: from.health,
    safe: from.safe,
    dead: from.dead,
    hits: from.hits,
    deaths: from.deaths,
    checkpoint: from.checkpoint,
    inside: from.inside,
  };
}

// A field that holds its first fraction late makes V8 throw away the controller's compiled code, so each has one at once.
const FRACTIONS = { x: 0.5, y: 0.5, vx: 0.5, vy: 0.5, normalX: 0.5, normalY: 0.5, health: 0.5 };

const AT_REST: Readonly<ActorState> = copyState({
  ...{ x: 0, y: 0, vx: 0, vy: 0, held: 0, facing: 1, abilities: 0, paused: false },
  ...{ support: NO_COLLIDER, normalX: 0, normalY: 1, grounded: false, falling: false },
  ...{ steering: false, steerLock: 0, windUp: 0, coyote: 0, jumpBuffer: 0, jumpHeld: false, airJumpsUsed: 0 },
  ...{ sprint: 0, dash: 0, dashRecovery: 0, dashCooldown: 0, airDashesUsed: 0 },
  ...{ wall: 0, climbing: false, dropArmed: false, dropping: NO_COLLIDER },
  ...{ charge: 0, grappleCooldown: 0, arrow: null, rope: null },
  ...{ health: 0, safe: 0, dead: 0, hits: 0, deaths: 0, checkpoint: -1, inside: [] },
});
Object.assign(copyState(AT_REST), FRACTIONS);

/** A body at rest in the air, with its centre at (x, y) and no timer running. */
export function freshState(x: number, y: number, abilities: number, health: number): ActorState {
  const state = copyState(AT_REST);
  state.x = x;
  state.y = y;
  state.abilities = abilities;
  state.health = health;
  return state;
}
