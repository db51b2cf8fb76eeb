// Routes through other people's levels, each replayed in a new world.
import type { Level } from '../src/level/level.js';
import { planRoute } from '../src/planner/plan-route.js';
import { playInputs } from '../src/sim/play.js';
import { PROFILES } from '../src/sim/profile/built-in.js';
import { changeProfile, type Profile } from '../src/sim/profile/profile.js';
import { marioLevels, realLevel } from './support/real-levels.js';

/** In every Mario level the floor is within this of the bottom, and a roof is far above it. */
const HIGHEST_FLOOR = 3;

function routeEach(title: string, levels: readonly Level[], profile: Profile): boolean {
  console.log(`\n${title}\n${'level'.padEnd(12)}${'ticks'.padStart(6)}${'searched'.padStart(10)}  moves`);
  const passes = levels.map((level) => {
    const result = planRoute(level, profile);
    const route = result.status === 'found' ? result.route : undefined;
    const played = route && playInputs(level, profile, route.inputs);
    const moves = [...new Set(route?.steps.flatMap((step) => step.moves))].join(' ');
    const fault = !played?.reached ? 'NO ROUTE' : played.hurt ? 'HURT' : undefined;
    const figures = `${`${route?.ticks ?? '-'}`.padStart(6)}${`${result.spent}`.padStart(10)}`;
    console.log(`${level.name.padEnd(12)}${figures}  ${fault ?? moves}`);
    return !fault;
  });
  return passes.every(Boolean);
}

export async function run(): Promise<boolean> {
  const smb = marioLevels('vglc/smb', { withoutEnemies: true });
  const onRoofs = smb.filter(({ start }) => start[1] > HIGHEST_FLOOR).map(({ name }) => name);
  if (onRoofs.length > 0) console.log(`These start on a roof: ${onRoofs.join(', ')}`);
  const archerLevels = ['tutorial', 'level-1', 'level-2', 'level-3'].map((name) => realLevel(`archer/${name}.json`));
  return [
    onRoofs.length === 0,
    routeEach('Mario originals, terrain', marioLevels('mario-ai/original', { withoutEnemies: true }), PROFILES.runner),
    routeEach('VGLC Super Mario Bros., terrain', smb, PROFILES.runner),
    routeEach('Mario originals with patrollers, unhurt', marioLevels('mario-ai/original'), PROFILES.runner),
    routeEach('Archer, any side', archerLevels, changeProfile(PROFILES.archer, { grapple: { anySide: true } })),
    routeEach("Archer, the designers' sides", archerLevels, PROFILES.archer),
  ].every(Boolean);
}
