// Bots on the map of planpathplat: trips between places that random play has joined, chases, and predicted landings.
import { PlanMap } from '../src/agents/index.js';
import type { Level, Point } from '../src/level/level.js';
import { cellAt } from '../src/level/places.js';
import { TileMap } from '../src/level/tile-map.js';
import type { ActorState } from '../src/sim/actor/actor-state.js';
import { World } from '../src/sim/world.js';
import { planpathplatProfile } from '../tests/agents/planpathplat-profile.js';
import { type Hunt, joinedPairs, landingErrors, makeTrip, ticksToCatch } from '../tests/agents/trips.js';
import { planpathplat } from './support/real-levels.js';

const TRIPS = 200;
const RANDOM_TICKS = 12_000;
const CHASES = 200;
const HEAD_START = 6;
const TWO_MINUTES = 7200;
const PLAYER = planpathplatProfile(1, 3);

function report(isMet: boolean, text: string): boolean {
  console.log(`${isMet ? 'met   ' : 'MISSED'} ${text}`);
  return isMet;
}

function runTrips(map: PlanMap): boolean {
  const outcomes = joinedPairs(map.level, map.profile, TRIPS, RANDOM_TICKS).map((trip) => makeTrip(map, trip));
  const arrived = outcomes.filter(({ hasArrived }) => hasArrived).length;
  const misses = outcomes.reduce((sum, outcome) => sum + outcome.misses, 0);
  return report(
    arrived === TRIPS,
    `${map.profile.name}: ${arrived} of ${TRIPS} trips arrive; ${misses} actions missed`,
  );
}

function fitsAt(level: Level, [x, y]: Point): boolean {
  const [left, bottom] = cellAt(level.grid, x - 0.49, y + 0.01);
  const [right, top] = cellAt(level.grid, x + 0.49, y + 2.99);
  return !new TileMap(level).any('solid', left, top, right, bottom);
}

/** Each chaser begins where random play of its own body has gone on from to where its target begins. */
function runChases(map: PlanMap): boolean {
  const { level, profile } = map;
  const hunts = joinedPairs(level, profile, 2 * CHASES, RANDOM_TICKS, 2)
    .map(({ from, to }, seed): Hunt => {
      const { x, y } = from.actors[0] as ActorState;
      const chaserAt = [x, y - profile.body.height / 2] as const;
      return { target: PLAYER, targetAt: [to.x, to.y], chaserAt, seed, limit: TWO_MINUTES };
    })
    .filter(({ targetAt, chaserAt }) => Math.hypot(targetAt[0] - chaserAt[0], targetAt[1] - chaserAt[1]) > HEAD_START)
    .filter(({ targetAt }) => fitsAt(level, targetAt))
    .slice(0, CHASES);
  const times = [true, false].map((predict) => hunts.map((hunt) => ticksToCatch(map, hunt, predict)));
  const caught = times[0]?.filter(Number.isFinite).length;
  const [foreseen = 0, blind = 0] = times.map(
    (each) => each.reduce((sum, ticks) => sum + Math.min(ticks, TWO_MINUTES), 0) / hunts.length,
  );
  const means = `${foreseen.toFixed(0)} ticks on average with prediction, ${blind.toFixed(0)} without`;
  return report(
    caught === hunts.length && foreseen < blind,
    `${map.profile.name}: ${caught} of ${hunts.length} caught; ${means}`,
  );
}

function runLandings(level: Level): boolean {
  const errors = [...Array(12).keys()].flatMap((seed) => landingErrors(new World(level, PLAYER), seed, 1200));
  const share = errors.filter((error) => error <= 0.5).length / errors.length;
  return report(
    share >= 0.99,
    `${(100 * share).toFixed(2)}% of ${errors.length} landings predicted within half a tile`,
  );
}

export async function run(): Promise<boolean> {
  const level = planpathplat();
  const small = new PlanMap(level, planpathplatProfile(1, 2));
  const large = new PlanMap(level, planpathplatProfile(2, 3));
  return [
    ...[small, new PlanMap(level, PLAYER), large].map(runTrips),
    runChases(small),
    runChases(large),
    runLandings(level),
  ].every(Boolean);
}
