import { Button } from '../../src/game/input.js';
import type { Level } from '../../src/level/level.js';
import type { Profile } from '../../src/sim/profile/profile.js';
import { type Snapshot, World } from '../../src/sim/world.js';

const { left, right, up, down, jump } = Button;
const CHOICES = [0, left, right].flatMap((side) => [0, jump, up, down].map((other) => side | other));

/**
 * The fewest ticks to a goal, by every input in every state, or `known` if it finds no fewer. States within a tenth of
 * a tile are merged, and speed across is ignored, so it suits only a profile that turns at once on a still level.
 */
export function fewestTicks(level: Level, profile: Profile, known: number): number {
  const world = new World(level, profile, { keepCollectibles: true });
  let hasWon = false;
  world.onTarget = (thing) => {
    hasWon ||= level.things[thing]?.kind === 'goal';
  };
  const seen = new Set<string>();
  let states = [world.snapshot()];
  for (let ticks = 1; ticks < known; ticks++) {
    const next: Snapshot[] = [];
    for (const from of states) {
      for (const buttons of CHOICES) {
        world.restore(from);
        world.step({ buttons, aim: 0 });
        const { x, y, vy, grounded, climbing, held, dropping, deaths } = world.player.state;
        if (hasWon) return ticks;
        const footing = grounded || climbing ? `${climbing} ${held & jump}` : '';
        const key = `${Math.round(x * 10)} ${Math.round(y * 10)} ${Math.round(vy * 2)} ${footing} ${dropping}`;
        if (deaths > 0 || seen.has(key)) continue;
        seen.add(key);
        next.push(world.snapshot());
      }
    }
    states = next;
  }
  return known;
}
