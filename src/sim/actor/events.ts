import { MoveFlags } from '../../game/move-flags.js';
/** Things that an actor did or that happened to it. */
export type ActorEventType =
  | 'jumpStart'
  | 'airJump'
  | 'wallJump'
  | 'ropeJump'
  | 'fallStart'
  | 'landed'
  | 'dropStart'
  | 'climbStart'
  | 'climbEnd'
  | 'ledgeGrab'
  | 'crouchStart'
  | 'crouchEnd'
  | 'sprintStart'
  | 'sprintEnd'
  | 'dashStart'
  | 'dashEnd'
  | 'grappleCharge'
  | 'grappleFire'
  | 'grappleMiss'
  | 'grappleSnap'
  | 'grappleRelease'
  | 'crushed'
  | 'fellOut'
  | 'death'
  | 'respawn';

/** Things that happened between an actor and one of the level's things. */
export type ThingEventType =
  | 'grappleHook'
  | 'bounce'
  | 'hurt'
  | 'goal'
  | 'collect'
  | 'checkpoint'
  | 'key'
  | 'pickup'
  | 'switch'
  | 'teleport'
  | 'crumble'
  | 'strike'
  | 'push'
  | 'break'
  | 'stomp';

/** What the controller accepted, not what was asked of it. `actor` and `thing` are indices. */
export type WorldEvent = { readonly tick: number; readonly actor: number } & (
  | { readonly type: ActorEventType }
  | { readonly type: ThingEventType; readonly thing: number }
);

/** The events that are moves. */
export const FLAG_OF_EVENT: Partial<Record<WorldEvent['type'], number>> = {
  climbStart: MoveFlags.climb,
  ledgeGrab: MoveFlags.ledgeGrab,
  dropStart: MoveFlags.drop,
  jumpStart: MoveFlags.jump,
  airJump: MoveFlags.jump,
  wallJump: MoveFlags.jump | MoveFlags.wallJump,
  fallStart: MoveFlags.fall,
  grappleFire: MoveFlags.grapple,
  dashStart: MoveFlags.dash,
  bounce: MoveFlags.spring,
  teleport: MoveFlags.teleport,
  push: MoveFlags.push,
};
