// How many routes the planner finds, and how short they are. These are counts, so they repeat on any machine.
import { realLevel } from '../corpus/support/real-levels.js';
import { computeBound } from '../src/bound/bound.js';
import type { Level } from '../src/level/level.js';
import { planRoute } from '../src/planner/plan-route.js';
import { PROFILES } from '../src/sim/profile/built-in.js';
import { changeProfile, type Profile } from '../src/sim/profile/profile.js';
import { passableLevel } from '../tests/planner/passable-level.js';
import { randomLevel } from '../tests/support/random-level.js';
import { fewestTicks } from './support/fewest-ticks.js';
import { atMost, median } from './support/timing.js';

const GENERATED = 200;
const SMALL_LEVELS = 30;

function isProvedBeyondPlainJumps(level: Level, profile: Profile): boolean {
  const plain = changeProfile(profile, { without: ['sprint', 'dash', 'grapple', 'airJump', 'wallJump'] });
  return !computeBound(level, plain).mayTouch(level.things.findIndex(({ kind }) => kind === 'goal'));
}

function generated(profile: Profile): boolean {
  const levels = Array.from({ length: GENERATED }, (_, seed) => passableLevel(seed, profile).level);
  const missed = levels.filter((level) => planRoute(level, profile).status !== 'found');
  const plain = levels.filter((level) => !isProvedBeyondPlainJumps(level, profile));
  if (missed.length > 0) console.log(`No route: ${missed.map(({ name }) => name).join(', ')}`);
  return [
    atMost(`${profile.name}, passable levels with no route`, (100 * missed.length) / GENERATED, 3, '%'),
    atMost(`${profile.name}, not proved to need more than plain jumps`, (100 * plain.length) / GENERATED, 50, '%'),
  ].every(Boolean);
}

function overTheBest(): boolean {
  const excesses: number[] = [];
  for (let seed = 0; excesses.length < SMALL_LEVELS; seed++) {
    const level = randomLevel(seed);
    const result = planRoute(level, PROFILES.basic, { effort: 'quick' });
    if (result.status !== 'found') continue;
    excesses.push(100 * (result.route.ticks / fewestTicks(level, PROFILES.basic, result.route.ticks) - 1));
  }
  console.log(`The worst of ${SMALL_LEVELS} routes takes ${Math.max(...excesses).toFixed(0)}% more than the best.`);
  return atMost('Ticks over an exhaustive search, median', median(excesses), 15, '%');
}

function printArcherVariants(): void {
  const { archer } = PROFILES;
  const variants = {
    'any side': changeProfile(archer, { grapple: { anySide: true } }),
    "designers' sides": archer,
    'no grapple': changeProfile(archer, { without: ['grapple'] }),
  };
  for (const name of ['tutorial', 'level-1', 'level-2', 'level-3']) {
    const level = realLevel(`archer/${name}.json`);
    const goal = level.things.findIndex(({ kind }) => kind === 'goal');
    const outcomes = Object.entries(variants).map(([variant, profile]) => {
      if (!computeBound(level, profile).mayTouch(goal)) return `${variant}: unreachable`;
      const result = planRoute(level, profile);
      if (result.status !== 'found') return `${variant}: unknown`;
      return `${variant}: ${result.route.ticks} ticks${result.route.hurt ? ', hurt' : ''}`;
    });
    console.log(`${name.padEnd(9)} ${outcomes.join('; ')}`);
  }
}

export async function run(): Promise<boolean> {
  const met = [overTheBest(), ...[PROFILES.archer, PROFILES['archer-rod'], PROFILES.climber].map(generated)];
  printArcherVariants();
  return met.every(Boolean);
}
