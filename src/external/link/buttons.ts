import type { GameInput } from '../../analysis/result.js';
import { Button, type HeldInput } from '../../game/input.js';

/** A game's name for each bit of an input. A button that does what one of Foothold's does has that one's bit. */
export type ButtonNames = readonly (string | undefined)[];

const OWN_NAMES: readonly string[] = Object.keys(Button);

export function buttonNames(names: readonly string[]): ButtonNames {
  const others = [...new Set(names)].filter((name) => !OWN_NAMES.includes(name));
  return [...OWN_NAMES.map((name) => (names.includes(name) ? name : undefined)), ...others];
}

export function bitsOf(names: ButtonNames): number[] {
  return names.flatMap((name, index) => (name === undefined ? [] : 1 << index));
}

export function namesIn(buttons: number, names: ButtonNames): string[] {
  return names.filter((name, index): name is string => name !== undefined && (buttons & (1 << index)) !== 0);
}

/** The names once the button at `bit` is known to be the one at `role`. */
export function withRole(names: ButtonNames, bit: number, role: number): ButtonNames {
  const [from, to] = [Math.log2(bit), Math.log2(role)];
  return names.with(to, names[from]).with(from, undefined);
}

export function gameInput({ ticks, buttons, aim }: HeldInput, names: ButtonNames): GameInput {
  const isAimed = aim !== 0 || (buttons & Button.grapple) !== 0;
  return { ticks, buttons: namesIn(buttons, names), ...(isAimed && { aim: (aim * Math.PI) / 180 }) };
}
