/** The controller's buttons, as bits of `Input.buttons`. Sprint and dash share one. */
export const Button = { left: 1, right: 2, up: 4, down: 8, jump: 16, dash: 32, grapple: 64 } as const;
export type ButtonName = keyof typeof Button;

export const SIDEWAYS = Button.left | Button.right;

/** What a person or a bot does in one tick. */
export interface Input {
  /** The `Button`s that are held, or-ed together. */
  buttons: number;
  /** Degrees anticlockwise from the right. It counts only in the tick that fires the grapple. */
  aim: number;
}

/** One input held for some ticks. */
export interface HeldInput extends Readonly<Input> {
  readonly ticks: number;
}

export const NO_INPUT: Readonly<Input> = { buttons: 0, aim: 0 };

export const ONE_TICK: readonly HeldInput[] = [{ ...NO_INPUT, ticks: 1 }];

/** -1 for left, 1 for right, and 0 for both or neither. */
export function directionOf(buttons: number): number {
  return ((buttons >> 1) & 1) - (buttons & 1);
}

/** 1 for up, -1 for down, and 0 for both or neither. */
export function verticalOf(buttons: number): number {
  return ((buttons >> 2) & 1) - ((buttons >> 3) & 1);
}

export function buttonToward(direction: number): number {
  return direction > 0 ? Button.right : direction < 0 ? Button.left : 0;
}

export function namesOf(buttons: number): ButtonName[] {
  return (Object.keys(Button) as ButtonName[]).filter((name) => buttons & Button[name]);
}

/** Adds ticks of an input to a recording, lengthening its last entry where that is the same. */
export function record(inputs: HeldInput[], { buttons, aim }: Readonly<Input>, ticks = 1): void {
  const last = inputs[inputs.length - 1];
  if (last?.buttons === buttons && last.aim === aim)
    inputs[inputs.length - 1] = { buttons, aim, ticks: last.ticks + ticks };
  else inputs.push({ buttons, aim, ticks });
}

export function ticksOf(inputs: readonly HeldInput[]): number {
  return inputs.reduce((sum, held) => sum + held.ticks, 0);
}

/** One input for each tick. */
export function eachTickOf(inputs: readonly HeldInput[]): Readonly<Input>[] {
  const ticks: Readonly<Input>[] = [];
  for (const held of inputs) for (let tick = 0; tick < held.ticks; tick++) ticks.push(held);
  return ticks;
}
