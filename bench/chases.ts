// How much sooner prediction catches a target that keeps jumping, and is as fast as its chaser.
import { planpathplat } from '../corpus/support/real-levels.js';
import { PlanMap } from '../src/agents/index.js';
import type { Level } from '../src/level/level.js';
import { PROFILES } from '../src/sim/profile/built-in.js';
import type { Profile } from '../src/sim/profile/profile.js';
import { planpathplatProfile } from '../tests/agents/planpathplat-profile.js';
import { shipped } from '../tests/agents/scene.js';
import { type Hunt, ticksToCatch } from '../tests/agents/trips.js';
import { Random } from '../tests/support/random.js';
import { bare } from './support/fluency.js';
import { atMost, median } from './support/timing.js';

const CHASES = 150;
const HEAD_START = 6;
/** A chase that takes longer counts as this long. */
const LIMIT = 3000;

function compare(name: string, level: Level, chaser: Profile, target: Profile): boolean {
  const map = new PlanMap(level, chaser).build();
  const { all } = new PlanMap(level, target).graph.planning.footholds;
  const grounds = all.filter(({ platform, x }) => platform.kind === 'flat' && x % 1 === 0.5);
  const random = new Random(7);
  const hunts: Hunt[] = [];
  while (hunts.length < CHASES) {
    const [one, other] = [random.pick(grounds), random.pick(grounds)];
    if (Math.hypot(one.x - other.x, one.y - other.y) > HEAD_START)
      hunts.push({ target, targetAt: [one.x, one.y], chaserAt: [other.x, other.y], seed: hunts.length, limit: LIMIT });
  }
  const [foreseen = 0, blind = 0] = [true, false].map((predict) => {
    const times = hunts.map((hunt) => Math.min(LIMIT, ticksToCatch(map, hunt, predict)));
    const mean = times.reduce((sum, ticks) => sum + ticks, 0) / CHASES;
    const caught = times.filter((ticks) => ticks < LIMIT).length;
    console.log(
      `${name}, ${predict ? 'with' : 'without'} prediction: ${caught} of ${CHASES} caught, in ${mean.toFixed(0)} ticks (median ${median(times)})`,
    );
    return mean;
  });
  return atMost(`a chase on ${name}`, foreseen / blind, 0.85, 'of the time without prediction');
}

export async function run(): Promise<boolean> {
  const { basic } = PROFILES;
  return [
    ...['first-steps.txt', 'hills.txt'].map((file) => compare(file, bare(shipped(file).level), basic, basic)),
    compare('planpathplat', planpathplat(), planpathplatProfile(1, 2), planpathplatProfile(1, 3)),
  ].every(Boolean);
}
