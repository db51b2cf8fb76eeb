import type { WorldEvent } from '../../sim/actor/events.js';

/** What the controller did during an action. Routes name their moves from this, not from what was intended. */
export const MoveFlags = {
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
  climbStart: MoveFlags.climb,
  dropStart: MoveFlags.drop,
  jumpStart: MoveFlags.jump,
  airJump: MoveFlags.jump,
  wallJump: MoveFlags.jump,
  fallStart: MoveFlags.fall,
  grappleFire: MoveFlags.grapple,
  dashStart: MoveFlags.dash,
  bounce: MoveFlags.spring,
  teleport: MoveFlags.teleport,
};

export function didOf(event: WorldEvent): number {
  return DID_BY_EVENT[event.type] ?? 0;
}

/** The moves of a step, given its own name for itself. A fall that is only the end of something else is left out. */
export function movesOf(did: number, name: string | undefined): string[] {
  const shown =
    did & (MoveFlags.jump | MoveFlags.drop | MoveFlags.grapple | MoveFlags.spring) ? did & ~MoveFlags.fall : did;
  const moves: string[] = (Object.keys(MoveFlags) as (keyof typeof MoveFlags)[]).filter(
    (move) => shown & MoveFlags[move],
  );
  const isOwnName = name !== undefined && !(name in MoveFlags) && name !== 'walk';
  if (isOwnName) return [name, ...moves];
  return moves.length > 0 ? moves : ['walk'];
}
