// How bots' trips compare with the planner's routes, for each built-in profile, in our world and in the pixel engine.
import { PROFILES } from '../src/sim/profile/built-in.js';
import { shipped } from '../tests/agents/scene.js';
import { randomLevel } from '../tests/support/random-level.js';
import { bare, type Errand, errandsOn, makeTrip, type Trip } from './support/fluency.js';
import { ENGINES, type Engine, mapFor } from './support/stages.js';
import { atMost } from './support/timing.js';

const ERRANDS = 5;
/** The bots were tuned on other random levels, and on other trips through the two shipped ones. */
const SEEDS = Array.from({ length: 16 }, (_, at) => 301 + at);
const LONGEST = { world: 1.15, pixels: 1.25 };

type Result = Trip & Errand & { readonly tickLength: number };

/** Prints a row of the table. */
function summarise(name: string, engine: Engine, trips: readonly Result[]) {
  const arrived = trips.filter(({ hasArrived }) => hasArrived);
  const sum = (of: (trip: Result) => number) => arrived.reduce((all, trip) => all + of(trip), 0);
  const [planned, seconds] = [sum((trip) => trip.planned), sum((trip) => trip.ticksToRest * trip.tickLength)];
  const ratio = sum((trip) => trip.ticks) / planned;
  const needless = (10 * sum((trip) => trip.needlessTurns)) / seconds;
  const within = arrived.filter((trip) => trip.ticks <= LONGEST[engine] * trip.planned).length;
  const ratios = [
    ratio,
    sum((trip) => trip.ticksToRest) / planned,
    (10 * sum((trip) => trip.turns)) / seconds,
    needless,
  ];
  const figures = [trips.length, arrived.length, within, ...ratios.map((each) => each.toFixed(2))];
  console.log(name.padEnd(11), engine.padEnd(6), ...figures.map((each) => `${each}`.padStart(8)));
  return { engine, ratio, needless, lost: trips.length - arrived.length };
}

export async function run(): Promise<boolean> {
  const levels = [
    ...['first-steps.txt', 'ladders.txt'].map((file) => shipped(file).level),
    ...SEEDS.map((seed) => randomLevel(seed, { cols: 64, rows: 16 })),
  ].map(bare);
  const all: Result[] = [];
  console.log('profile     engine    trips   arrive   within  × route  to rest    turns needless (in 10 s)');
  const rows = Object.values(PROFILES).flatMap((profile) =>
    ENGINES.map((engine) => {
      const trips = levels.flatMap((level) => {
        const map = mapFor(engine, level, profile);
        return errandsOn(engine, map, ERRANDS, 3).map((errand) => ({
          ...errand,
          ...makeTrip(engine, map, errand),
          tickLength: profile.tick,
        }));
      });
      all.push(...trips);
      return summarise(
        profile.name,
        engine,
        trips.filter(({ isHard }) => !isHard),
      );
    }),
  );
  console.log('With no sure way on the map, for all profiles together, and with the wait for a search:');
  summarise(
    '',
    'world',
    all.filter(({ isHard }) => isHard),
  );
  const worst = (of: (row: (typeof rows)[0]) => number) => Math.max(...rows.map(of));
  return [
    ...ENGINES.map((engine) =>
      atMost(
        `the slowest profile's trips in ${engine}`,
        worst((row) => (row.engine === engine ? row.ratio : 0)),
        LONGEST[engine],
        'of their routes',
      ),
    ),
    atMost(
      'needless turns, for the worst profile',
      worst((row) => row.needless),
      1,
      'in 10 s',
    ),
    atMost(
      'trips by sure ways that did not arrive alive',
      rows.reduce((sum, row) => sum + row.lost, 0),
      0,
      'trips',
    ),
    atMost(
      'rightly wired trips on which bot.problem said anything',
      all.filter(({ problem }) => problem).length,
      0,
      'trips',
    ),
  ].every(Boolean);
}
