// What a playtest's thinking costs, against only playing the ticks of its runs. The code is warm; nothing about a level is.
import { fileURLToPath } from 'node:url';
import { loadLevel } from '../src/formats/open/load-level.js';
import type { HeldInput } from '../src/game/input.js';
import type { Level } from '../src/level/level.js';
import { readFromDisk } from '../src/node/read-file.js';
import { playtest } from '../src/playtest/playtest.js';
import { PROFILES } from '../src/sim/profile/built-in.js';
import type { Profile } from '../src/sim/profile/profile.js';
import { World } from '../src/sim/world.js';
import { atMost, medianOf } from './support/timing.js';

const [RUNS, ROUNDS] = [24, 3];

function againstPlaying(level: Level, profile: Profile): number {
  const runs: (readonly HeldInput[])[] = [];
  const options = { persona: 'novice', runs: RUNS } as const;
  const { wins } = playtest(level, profile, { ...options, onRun: ({ inputs }) => runs.push(inputs) });
  const whole = medianOf(ROUNDS, () => playtest(structuredClone(level), profile, options));
  const world = new World(level, profile);
  const start = world.snapshot();
  const played = medianOf(ROUNDS, () => {
    for (const inputs of runs) {
      world.restore(start);
      for (const held of inputs) for (let tick = 0; tick < held.ticks; tick++) world.step(held);
    }
  });
  console.log(`       ${level.name}: ${wins} won in ${whole.toFixed(0)} ms; their ticks take ${played.toFixed(0)} ms`);
  return whole / played;
}

export async function run(): Promise<boolean> {
  const { level } = loadLevel(fileURLToPath(new URL('../levels/swing.json', import.meta.url)), { read: readFromDisk });
  return atMost('24 novice runs of swing.json', againstPlaying(level, PROFILES.archer), 10, 'times their ticks');
}
