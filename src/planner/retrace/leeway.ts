import { Button, type HeldInput, SIDEWAYS } from '../../game/input.js';
import { type Beat, inPieces, type Playing } from './beat.js';
import type { Guide } from './guide.js';
import { type Hold, holdsTo, inputsAlong, isLanding, isSameInput } from './hold.js';

/** In tiles: a landing this near to another is on the same ledge. */
const SAME_LEDGE = { across: 2.5, up: 0.55, upClinging: 1.5 };
/** The ticks for which the last buttons stay down while a late landing is awaited. */
const OVERDUE = 24;

/** What is done more ticks than this before a take-off can be put right by eye. */
const BY_EYE = 16;

const takeOffOf = <M>(leg: readonly Hold<M>[]) =>
  (leg.slice(0, -1).findLast(({ beat }) => beat.stands) ?? leg[0]) as Hold<M>;

/** Whether inputs from a beat end on the ledge that a leg does, or by a guide gain at least half of what its flight gains. */
function* lands<M>(
  guide: Guide | undefined,
  from: Beat<M>,
  inputs: HeldInput[],
  leg: readonly Hold<M>[],
): Playing<M, boolean> {
  const landing = leg.at(-1) as Hold<M>;
  const takeOff = takeOffOf(leg);
  const isAlike = ({ x, y, clings }: Beat<M>) =>
    clings === landing.beat.clings &&
    Math.abs(x - landing.beat.x) < SAME_LEDGE.across &&
    Math.abs(y - landing.beat.y) < (clings ? SAME_LEDGE.upClinging : SAME_LEDGE.up);
  const gains = (beat: Beat<M>) =>
    !beat.clings && guide !== undefined && guide.bearingOf(beat, landing.at).left <= (takeOff.left + landing.left) / 2;
  const isGood = (beat: Beat<M>) =>
    beat.fate === 'there' || (beat.fate === 'playing' && beat.stands && (isAlike(beat) || gains(beat)));
  let [beat, hasFlown] = [from, !from.stands];
  for (const part of [inputs, [{ buttons: landing.buttons, aim: landing.aim, ticks: OVERDUE }]]) {
    for (beat of yield { from: beat, inputs: inPieces(part, 3) }) {
      hasFlown ||= !beat.stands;
      if (beat.fate !== 'playing' || (hasFlown && isGood(beat))) return isGood(beat);
    }
  }
  return isGood(beat);
}

/**
 * On how many ticks in a row, up to `widest`, the change after one hold of a leg can be made.
 * Of a jump and a run that begin together, only the jump is moved, as they are two fingers' work.
 */
function* windowAt<M>(
  guide: Guide | undefined,
  leg: readonly Hold<M>[],
  at: number,
  widest: number,
): Playing<M, number> {
  const change = leg[at] as Hold<M>;
  const rest = inputsAlong(leg.slice(at));
  const { buttons, aim } = rest[0] as HeldInput;
  const pressed = buttons & ~change.buttons;
  const isTwofold = change.beat.stands && !change.beat.clings && pressed & Button.jump && pressed & SIDEWAYS;
  const apart = (shift: number) => {
    const first = { buttons: buttons & ~(shift > 0 ? Button.jump : SIDEWAYS), aim, ticks: Math.abs(shift) };
    return lands(guide, change.beat, [first, ...rest], leg);
  };
  function* works(shift: number): Playing<M, boolean> {
    if (isTwofold) return yield* apart(shift);
    const tick = change.beat.tick + shift;
    const base = leg.findLast(({ beat }, index) => index <= at && beat.tick <= tick);
    if (!base || -shift >= change.held) return false;
    const before = { buttons: change.buttons, aim: change.aim, ticks: tick - base.beat.tick };
    return yield* lands(guide, base.beat, [before, ...rest], leg);
  }
  const half = widest >> 1;
  const isEarlyFine = yield* works(-half);
  if (isEarlyFine && (yield* works(half))) return widest;
  let window = isEarlyFine ? half + 1 : 1;
  for (let shift = 1; window < widest && (yield* works(shift)); shift++) window++;
  for (let shift = isEarlyFine ? -half - 1 : -1; window < widest && (yield* works(shift)); shift--) window++;
  return window;
}

/** The narrowest window of any timed change of buttons since the last landing. It stops at one under `least`. */
export function* leewayOf<M>(landing: Hold<M>, least: number, widest: number, guide?: Guide): Playing<M, number> {
  const leg = holdsTo(landing, isLanding);
  const takeOff = takeOffOf(leg).beat.tick;
  let window = widest;
  for (let at = leg.length - 2; at >= 0 && window >= least; at--) {
    const [hold, next] = [leg[at] as Hold<M>, leg[at + 1] as Hold<M>];
    if (hold.beat.tick < takeOff - BY_EYE) break;
    if (!hold.parent || isSameInput(hold, next)) continue;
    // In the air a person steers by eye, so only a new press or a shot has to be timed.
    if (hold.beat.stands || next.buttons & ~hold.buttons & ~SIDEWAYS || (next.aim && next.aim !== hold.aim))
      window = Math.min(window, yield* windowAt(guide, leg, at, window | 1));
  }
  return window;
}
