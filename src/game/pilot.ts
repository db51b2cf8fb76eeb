import type { HeldInput, Input } from './input.js';
import type { Observation } from './observation.js';
export type Progress = 'running' | 'done' | 'failed';

/** One run of an action. It owns the actor until it ends. */
export interface Pilot {
  /** Looks at the actor and fills in `input`, which starts empty. Only while it is `running` is the input played. */
  steer(state: Observation, input: Input): Progress;
}

/** Plays recorded inputs, whatever happens. */
export function playback(inputs: readonly HeldInput[]): Pilot {
  let [at, heldFor] = [0, 0];
  return {
    steer(_state, input) {
      while (heldFor >= (inputs[at]?.ticks ?? Infinity)) [at, heldFor] = [at + 1, 0];
      const held = inputs[at];
      if (!held) return 'done';
      heldFor++;
      input.buttons = held.buttons;
      input.aim = held.aim;
      return 'running';
    },
  };
}

/** Holds whatever buttons a function gives for each tick, and is done when it gives none. */
export function pressing(buttonsAt: (state: Observation, tick: number) => number | undefined): Pilot {
  let tick = 0;
  return {
    steer(state, input) {
      const buttons = buttonsAt(state, tick++);
      input.buttons = buttons ?? 0;
      return buttons === undefined ? 'done' : 'running';
    },
  };
}
