import { type HeldInput, type Input, record } from '../../game/input.js';
import type { Beat } from './beat.js';
import type { Bearing } from './guide.js';

/** A beat in the middle of holding some buttons, and the way to it. */
export interface Hold<Moment> extends Bearing, Readonly<Input> {
  readonly beat: Beat<Moment>;
  readonly parent: Hold<Moment> | undefined;
  /** The ticks for which the buttons have been held. */
  readonly held: number;
  readonly cost: number;
  /** The narrowest timing window on the way, up to the last landing. */
  readonly window: number;
}

export const isLanding = ({ beat, parent }: Hold<unknown>): boolean =>
  beat.fate === 'there' || (beat.stands && parent?.beat.stands === false);

export const isSameInput = (one: Readonly<Input>, other: Readonly<Input>): boolean =>
  one.buttons === other.buttons && one.aim === other.aim;

/** The hold that an input has led to, at its parent's bearing and cost unless others are given. */
export function holdAfter<Moment>(
  parent: Hold<Moment>,
  input: Readonly<Input>,
  beat: Beat<Moment>,
  { at, left }: Bearing = parent,
  cost = parent.cost,
): Hold<Moment> {
  const held = beat.tick - parent.beat.tick + (parent.parent && isSameInput(parent, input) ? parent.held : 0);
  return { beat, parent, buttons: input.buttons, aim: input.aim, held, at, left, cost, window: parent.window };
}

/** From the latest earlier hold that `isFirst` accepts, or from the start, up to `last`. */
export function holdsTo<Moment>(last: Hold<Moment>, isFirst?: (hold: Hold<Moment>) => boolean): Hold<Moment>[] {
  const chain = [last];
  for (let hold = last.parent; hold; hold = isFirst?.(hold) ? undefined : hold.parent) chain.push(hold);
  return chain.reverse();
}

/** The inputs that lead from the first of a chain to its last. */
export function inputsAlong(chain: readonly Hold<unknown>[]): HeldInput[] {
  const inputs: HeldInput[] = [];
  for (const hold of chain.slice(1)) record(inputs, hold, hold.beat.tick - (hold.parent?.beat.tick ?? 0));
  return inputs;
}
