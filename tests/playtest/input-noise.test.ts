import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseTextLevel } from '../../src/formats/text/text-level.js';
import { Button, NO_INPUT } from '../../src/game/input.js';
import { Rng } from '../../src/game/rng.js';
import { PlanningContext } from '../../src/planner/planning-context.js';
import { DelayedState } from '../../src/playtest/delayed-state.js';
import { withInputNoise } from '../../src/playtest/input-noise.js';
import type { InputSequence } from '../../src/playtest/intent.js';
import { PERSONAS } from '../../src/playtest/persona.js';
import { DEFAULT_PROFILE as basic } from '../../src/sim/profile/profile.js';
import { World } from '../../src/sim/world.js';

const TICK = 1 / 60;
const hold = (buttons: number, ticks: number, aim = 0) => Array.from({ length: ticks }, () => ({ buttons, aim }));
const tapes = fc
  .array(fc.tuple(fc.nat(127), fc.integer({ min: 1, max: 12 })), { maxLength: 20 })
  .map((held) => [...held.flatMap(([buttons, ticks]) => hold(buttons, ticks)), ...hold(0, 120)]);

function deviationOf(values: number[]): number {
  return Math.sqrt(values.reduce((sum, value) => sum + value ** 2, 0) / values.length);
}

describe('hands', () => {
  it('with no error press what is meant', () => {
    const sure = { ...PERSONAS.novice, timingError: 0, aimError: 0 };
    const holds = fc.property(tapes, fc.nat(127), (tape, held) => {
      expect(withInputNoise(tape, held, sure, TICK, new Rng(1, 1))).toEqual(tape);
    });
    fc.assert(holds, { seed: 1 });
  });

  it('neither lose a press nor make one up', () => {
    const presses = (tape: InputSequence) =>
      tape.filter(({ buttons }, tick) => buttons & ~(tape[tick - 1]?.buttons ?? 0) & Button.jump).length;
    const holds = fc.property(tapes, fc.nat(), (tape, seed) => {
      expect(presses(withInputNoise(tape, 0, PERSONAS.novice, TICK, new Rng(seed, 0)))).toBe(presses(tape));
    });
    fc.assert(holds, { seed: 1 });
  });

  it("slip by the persona's figures", () => {
    const tape = [...hold(0, 40), ...hold(Button.grapple, 1, 50), ...hold(0, 40)];
    const dice = new Rng(3, 0);
    const shots = Array.from({ length: 1500 }, () => {
      const pressed = withInputNoise(tape, 0, PERSONAS.novice, TICK, dice);
      const tick = pressed.findIndex(({ buttons }) => buttons !== 0);
      return { late: (tick - 40) * TICK, off: (pressed[tick]?.aim ?? 0) - 50 };
    });
    expect(deviationOf(shots.map(({ late }) => late)) / PERSONAS.novice.timingError).toBeCloseTo(1, 1);
    expect(deviationOf(shots.map(({ off }) => off)) / PERSONAS.novice.aimError).toBeCloseTo(1, 1);
  });
});

describe('a mind', () => {
  it('learns of a slip only after its reaction delay', () => {
    const level = parseTextLevel('S.........\n##########');
    const world = new World(level, basic);
    const mind = new DelayedState(new PlanningContext(level, basic), world.player, 10);
    const start = world.player.state.x;
    const seen = hold(0, 12).map((_, tick) => {
      const pressed = tick < 3 ? { buttons: Button.right, aim: 0 } : NO_INPUT;
      mind.note(NO_INPUT, pressed);
      world.step(pressed);
      mind.notice();
      return mind.belief().actors[0]?.x;
    });
    expect(world.player.state.x).toBeGreaterThan(start);
    expect(seen).toEqual([...Array(9).fill(start), ...Array(3).fill(world.player.state.x)]);
  });
});
