// From a parsed level to a proved route, in floors. The code and the profile's arcs are warm; nothing about a level is.
import PF from 'pathfinding';
import { marioLevels, realLevel } from '../corpus/support/real-levels.js';
import type { Level } from '../src/level/level.js';
import { TileMap } from '../src/level/tile-map.js';
import { planRoute } from '../src/planner/plan-route.js';
import { PROFILES } from '../src/sim/profile/built-in.js';
import { changeProfile, type Profile } from '../src/sim/profile/profile.js';
import { floorOf } from './support/floor.js';
import { atMost, median, medianOf } from './support/timing.js';

const WARM_UPS = 6;

/** A copy shares nothing that was worked out for the original. */
function routeTime(level: Level, profile: Profile, rounds: number): number {
  const copies = Array.from({ length: rounds }, () => structuredClone(level));
  return medianOf(rounds, () => planRoute(copies.pop() as Level, profile));
}

/** A search with no physics at all: grid A* through the open cells, from the start to the last open cell. */
function gridTime(level: Level): number {
  const { cols, rows } = level.grid;
  const tiles = new TileMap(level);
  const walls = Array.from({ length: rows }, (_, row) =>
    Array.from({ length: cols }, (_, col) => +tiles.any('filled', col, row)),
  );
  const [col, row] = [Math.floor(level.start[0]), rows - 1 - Math.floor(level.start[1])];
  const lastRow = walls.findLastIndex((cells) => cells[cols - 1] === 0);
  return medianOf(9, () => new PF.AStarFinder().findPath(col, row, cols - 1, lastRow, new PF.Grid(walls)));
}

function marioFloors(): { terrain: number[]; patrolled: number[] } {
  const { runner } = PROFILES;
  const bare = marioLevels('mario-ai/original', { withoutEnemies: true });
  const living = marioLevels('mario-ai/original');
  for (let round = 0; round < WARM_UPS; round++) for (const level of [...bare, ...living]) routeTime(level, runner, 1);
  const columns = ['floor ms', 'route ms', 'floors', 'patrolled', 'grid A* ms'];
  console.log('level'.padEnd(8) + columns.map((name) => name.padStart(12)).join(''));
  const rows = bare.map((level, i) => {
    const floor = floorOf(level, runner);
    const time = routeTime(level, runner, 9);
    const row = [floor, time, time / floor, routeTime(living[i] as Level, runner, 5) / floor, gridTime(level)] as const;
    console.log(level.name.padEnd(8) + row.map((figure) => figure.toFixed(2).padStart(12)).join(''));
    return row;
  });
  const medians = columns.map((_, column) => median(rows.map((row) => row[column] as number)));
  console.log('median'.padEnd(8) + medians.map((figure) => figure.toFixed(2).padStart(12)).join(''));
  return { terrain: rows.map((row) => row[2]), patrolled: rows.map((row) => row[3]) };
}

export async function run(): Promise<boolean> {
  const archer = changeProfile(PROFILES.archer, { grapple: { anySide: true } });
  const level = realLevel('archer/level-1.json');
  const before = process.memoryUsage.rss();
  planRoute(level, archer);
  const archerMegabytes = (process.resourceUsage().maxRSS * 1024 - before) / 2 ** 20;
  const archerFloors = routeTime(level, archer, 9) / floorOf(level, archer);
  const { terrain, patrolled } = marioFloors();
  return [
    atMost('Mario terrain, median', median(terrain), 1.5, 'floors'),
    atMost('Mario terrain, worst', Math.max(...terrain), 20, 'floors'),
    atMost('Mario with patrollers, median', median(patrolled), 6, 'floors'),
    atMost('Mario with patrollers, worst', Math.max(...patrolled), 20, 'floors'),
    atMost('Archer level 1', archerFloors, 10, 'floors'),
    atMost('Archer level 1, peak memory added', archerMegabytes, 300, 'MB'),
  ].every(Boolean);
}
