import { expect } from 'vitest';
import type { Level } from '../../src/level/level.js';
import { mirrorLevel } from '../../src/level/mirror.js';
import { type PlanRouteOptions, planRoute } from '../../src/planner/plan-route.js';
import { playInputs } from '../../src/sim/play.js';
import type { Profile } from '../../src/sim/profile/profile.js';

/** Plans a level and its mirror image, replays both in a new world, and gives the routes with their moves. */
export function routed(level: Level, profile: Profile, options: PlanRouteOptions = {}) {
  return [level, mirrorLevel(level)].map((side) => {
    const result = planRoute(side, profile, options);
    if (result.status !== 'found') throw new Error(`No route through ${side.name} in ${result.spent} ticks.`);
    const { route, spent, thing } = result;
    const played = playInputs(side, profile, route.inputs, thing);
    expect(played).toMatchObject({ reached: true, died: false, ticks: route.ticks, hurt: route.hurt });
    return { ...route, level: side, spent, moves: route.steps.flatMap(({ moves }) => moves) };
  });
}
