import { Button } from '../../src/game/input.js';
import type { Level } from '../../src/level/level.js';
import type { ActorState } from '../../src/sim/actor/actor-state.js';
import type { Profile } from '../../src/sim/profile/profile.js';
import { World } from '../../src/sim/world.js';

const CHOICES = [0, Button.left, Button.right].flatMap((direction) => [direction, direction | Button.jump]);
/** States this alike are merged, in tiles and in tiles a second, and each choice is held this long. */
const GRAIN = { place: 0.5, across: 2, up: 5, ticks: 2 };

function keyOf({ x, y, vx, vy, grounded, held }: Readonly<ActorState>): number {
  const parts = [x / GRAIN.place, y / GRAIN.place + 16, vx / GRAIN.across + 32, vy / GRAIN.up + 32];
  const key = parts.reduce((sum, part) => sum * 256 + Math.round(part), 0);
  return 4 * key + 2 * Number(grounded) + Number((held & Button.jump) !== 0);
}

/**
 * The yardstick for verdicts: every choice of buttons from every state that is new. It is coarse, and steps our own
 * world with its short cuts, so a flood in bare planck would take longer.
 */
export function floodRawInputs(level: Level, profile: Profile): { milliseconds: number; ticks: number } {
  const began = performance.now();
  const world = new World(level, profile, { keepCollectibles: true });
  const seen = new Set<number>();
  const due = [world.snapshot()];
  let ticks = 0;
  for (let from = due.pop(); from; from = due.pop()) {
    for (const buttons of CHOICES) {
      world.restore(from);
      const { state } = world.player;
      for (let tick = 0; tick < GRAIN.ticks; tick++, ticks++) world.step({ buttons, aim: 0 });
      if (state.deaths === 0 && seen.size < seen.add(keyOf(state)).size) due.push(world.snapshot());
    }
  }
  return { milliseconds: performance.now() - began, ticks };
}
