import { Button, type Input } from '../game/input.js';
import type { Rng } from '../game/rng.js';
import type { InputSequence } from './intent.js';
import type { Persona } from './persona.js';

/** What one finger or thumb works. Each slips by itself. The last is for all further buttons of a user's game. */
const FINGERS = [
  Button.left | Button.right,
  Button.up | Button.down,
  Button.jump,
  Button.dash,
  Button.grapple,
  -2 * Button.grapple,
];
/** Changes this many seconds apart are one gesture, such as a tap, and are early or late together. */
const GESTURE = 0.07;

/** What is really pressed by someone who means to press a sequence, and is holding `held` as it begins. */
export function withInputNoise(
  sequence: InputSequence,
  held: number,
  persona: Persona,
  tickLength: number,
  rng: Rng,
): InputSequence {
  const pressed: Input[] = sequence.map(() => ({ buttons: 0, aim: 0 }));
  const gesture = Math.round(GESTURE / tickLength);
  for (const finger of FINGERS) {
    let [buttons, since, lag, meantAt] = [held & finger, 0, 0, -Infinity];
    const holdUntil = (end: number): void => {
      for (const input of pressed.slice(since, end)) input.buttons |= buttons;
    };
    sequence.forEach((meant, tick) => {
      if ((meant.buttons & finger) === buttons) return;
      if (tick - meantAt > gesture) lag = Math.round(rng.error(persona.timingError) / tickLength);
      // What is decided on the spur of the moment cannot come early, and is no surer for that.
      if (tick + lag < 0) lag = -lag - 2 * tick;
      // A slip never swaps two changes round, nor loses one.
      const at = Math.max(tick + lag, meantAt < 0 ? 0 : since + 1);
      holdUntil(at);
      [buttons, since, meantAt] = [meant.buttons & finger, at, tick];
      const shot = finger === Button.grapple && meant.aim !== 0 ? pressed[at] : undefined;
      if (shot) shot.aim = Math.round(100 * (meant.aim + rng.error(persona.aimError))) / 100;
    });
    holdUntil(sequence.length);
  }
  return pressed;
}
