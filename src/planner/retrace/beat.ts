import type { HeldInput } from '../../game/input.js';

/** A `moment` of any game after some input, with what a person would see of it. Lengths are in tiles. */
export interface Beat<Moment> {
  readonly moment: Moment;
  readonly tick: number;
  readonly x: number;
  readonly y: number;
  /** On the ground or a ladder, or clinging: anywhere that a person can take stock before the next leap. */
  readonly stands: boolean;
  /** On a rope, or sliding down a wall. */
  readonly clings?: boolean;
  /** What play has changed for good, such as doors. */
  readonly key: string;
  readonly fate: 'playing' | 'lost' | 'there';
}

export interface Play<Moment> {
  readonly from: Beat<Moment>;
  readonly inputs: readonly HeldInput[];
}

/** Work that asks a game to play inputs, and is told the beat after each, up to the first that is not `playing`. */
export type Playing<Moment, Result> = Generator<Play<Moment>, Result, readonly Beat<Moment>[]>;

/** Does such work to its end, with a game that answers at once. */
export function played<Moment, Result>(
  work: Playing<Moment, Result>,
  play: (play: Play<Moment>) => readonly Beat<Moment>[],
): Result {
  let turn = work.next([]);
  while (!turn.done) turn = work.next(play(turn.value));
  return turn.value;
}

/** The same inputs, in pieces of at most so many ticks. */
export function inPieces(inputs: readonly HeldInput[], most: number): HeldInput[] {
  return inputs.flatMap((input) =>
    Array.from({ length: Math.ceil(input.ticks / most) }, (_, at) => ({
      ...input,
      ticks: Math.min(most, input.ticks - at * most),
    })),
  );
}
