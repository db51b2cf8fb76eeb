/** What the player did. Routes name their moves from this, not from what was intended. */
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
  wallJump: 512,
  push: 1 << 16,
  swim: 1 << 17,
  ledgeGrab: 1 << 20,
  crawl: 1 << 21,
  glide: 1 << 22,
} as const;

const NAMED_FLAGS = Object.entries(MoveFlags);

/** The moves of a step, given its own name for itself. A fall that is only the end of something else is left out. */
export function movesOf(did: number, name?: string): string[] {
  const { jump, drop, grapple, spring, fall } = MoveFlags;
  const shown = did & (jump | drop | grapple | spring) ? did & ~fall : did;
  const moves = NAMED_FLAGS.filter((entry) => shown & entry[1]).map((entry) => entry[0]);
  if (name !== undefined && !(name in MoveFlags) && name !== 'walk') return [name, ...moves];
  return moves.length > 0 ? moves : ['walk'];
}
