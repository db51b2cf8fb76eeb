import { CALLED_DASH } from '../formats/recording/read-buttons.js';
import type { Recording } from '../formats/recording/read-recording.js';
import { differences, quantile, sum } from '../formats/recording/statistics.js';
import { Button, directionOf } from '../game/input.js';
import { InputError } from '../level/input-error.js';

/** A recording as the move of each tick, with right and up positive. A move that says nothing of the player is NaN. */
export interface Steps {
  readonly tick: number;
  readonly dx: readonly number[];
  readonly dy: readonly number[];
  /** The height at which each move begins. */
  readonly ys: readonly number[];
  /** The buttons in the row at which each move ends. */
  readonly buttons: readonly number[];
  /** The ticks from a press of jump in that list to the move that leaves the ground. */
  readonly jumpDelay: number;
  readonly isYDown: boolean;
}

/** A move of less than this many tiles is the jitter of a body at rest. */
export const STILL = 0.001;
/** A longer move is a respawn or a teleport. */
const LONGEST_MOVE = 2;
const LONGEST_WIND_UP = 0.25;
/** For this long after its press, a dash may be moving the body. */
const DASH_SECONDS = 0.5;
/** Three minutes at the usual rate. A longer log would only make the fit slow. */
const MOST_TICKS = 10_800;

export function isPressed(buttons: readonly number[], at: number, button: number): boolean {
  return ((buttons[at] ?? 0) & ~(buttons[at - 1] ?? 0) & button) !== 0;
}

export const isStill = (move: number | undefined): boolean => Math.abs(move ?? Number.NaN) < STILL;

/** The size of a pixel, if all these moves are whole pixels. Else 0. */
export function pixelOf(moves: readonly number[]): number {
  const sizes = moves.map(Math.abs).filter((size) => size >= STILL);
  const pixel = quantile(sizes, 0);
  return sizes.every((size) => Math.abs(size / pixel - Math.round(size / pixel)) < 1e-6) ? pixel || 0 : 0;
}

/** For each press of jump on level ground: the ticks until the body left it, and which way y then went. */
function launchesIn(dy: readonly number[], buttons: readonly number[], tick: number) {
  return buttons.flatMap((_, at) => {
    if (!isPressed(buttons, at, Button.jump) || !isStill(dy[at - 1]) || !isStill(dy[at - 2])) return [];
    const delay = dy.slice(at, at + 2 + LONGEST_WIND_UP / tick).findIndex((move) => !isStill(move));
    const move = dy[at + delay] as number;
    return delay >= 0 && Number.isFinite(move) ? { delay, move } : [];
  });
}

export function stepsOf({ track, tick, file }: Recording): Steps {
  const [across, up] = [track.xs, track.ys].map((values) => differences(values.slice(0, MOST_TICKS))) as [
    number[],
    number[],
  ];
  const buttons = track.buttons.slice(1, MOST_TICKS);
  let dashEnds = 0;
  buttons.forEach((_, at) => {
    if (isPressed(buttons, at, CALLED_DASH)) dashEnds = at + DASH_SECONDS / tick;
    if (at < dashEnds || !(Math.hypot(across[at] as number, up[at] as number) <= LONGEST_MOVE))
      across[at] = up[at] = Number.NaN;
  });
  const launches = launchesIn(up, buttons, tick);
  if (!buttons.some((held) => held & Button.jump))
    throw new InputError('Jump is never pressed in the log. Record some jumps, or see --column.', { file });
  if (launches.length === 0) {
    const isTooFast = up.filter(Number.isNaN).length > up.length / 10;
    const fix = isTooFast
      ? `The body often moves over ${LONGEST_MOVE} tiles in a frame: is the tile size right?`
      : 'Record the player standing still for a moment, and then jumping.';
    throw new InputError(`The log shows no jump from level ground. ${fix}`, { file });
  }
  const upward = sum(launches.map(({ move }) => move)) < 0 ? -1 : 1;
  const rightward = sum(across.map((move, at) => move * directionOf(buttons[at] as number) || 0)) < 0 ? -1 : 1;
  return {
    tick,
    dx: across.map((move) => move * rightward),
    dy: up.map((move) => move * upward),
    ys: track.ys.slice(0, MOST_TICKS).map((y) => y * upward),
    buttons,
    jumpDelay: quantile(launches.map(({ delay }) => delay)),
    isYDown: upward < 0,
  };
}
