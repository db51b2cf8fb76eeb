import type { WorldEvent } from '../../sim/actor/events.js';

/** What the controller did during an action. Routes name their moves from this, not from what was intended. */
export const Did = {
  ride: 1,
  climb: 2,
  drop: 4,
  jump: 8,
  fall: 16,
  grapple: 32,
  dash: 64,
  spring: 128,
  teleport: 256,
} as const;

const DID_BY_EVENT: Partial<Record<WorldEvent['type'], number>> = {
  climbStart: Did.climb,
  dropStart: Did.drop,
  jumpStart: Did.jump,
  airJump: Did.jump,
  wallJump: Did.jump,
  fallStart: Did.fall,
  grappleFire: Did.grapple,
  dashStart: Did.dash,
  bounce: Did.spring,
  teleport: Did.teleport,
};

export function didOf(event: WorldEvent): number {
  return DID_BY_EVENT[event.type] ?? 0;
}

/** The moves of a step, given its own name for itself. A fall that is only the end of something else is left out. */
export function movesOf(did: number, name: string | undefined): string[] {
  const shown = did & (Did.jump | Did.drop | Did.grapple | Did.spring) ? did & ~Did.fall : did;
  const moves: string[] = (Object.keys(Did) as (keyof typeof Did)[]).filter((move) => shown & Did[move]);
  const isOwnName = name !== undefined && !(name in Did) && name !== 'walk';
  if (isOwnName) return [name, ...moves];
  return moves.length > 0 ? moves : ['walk'];
}
