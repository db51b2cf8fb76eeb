// How bots' trips compare with the planner's routes, for each built-in profile, in our world and in the pixel engine.
import { PROFILES } from '../src/sim/profile/built-in.js';
import { shipped } from '../tests/agents/scene.js';
import { randomLevel } from '../tests/support/random-level.js';
import { bare, errandsOn, makeTrip, type Trip } from './support/fluency.js';
import { ENGINES, mapFor } from './support/stages.js';
import { atMost } from './support/timing.js';

const ERRANDS = 5;
/** The bots were tuned on the random levels 1 to 4, and on other trips through the two shipped ones. */
const SEEDS = [101, 102, 103, 104, 105, 106];
const LONGEST = { world: 1.15, pixels: 1.25 };

export async function run(): Promise<boolean> {
  const levels = [
    ...['first-steps.txt', 'ladders.txt'].map((file) => shipped(file).level),
    ...SEEDS.map((seed) => randomLevel(seed, { cols: 64, rows: 16 })),
  ].map(bare);
  const worst = { world: 0, pixels: 0, turns: 0, lost: 0, accused: 0 };
  console.log('profile     engine  trips  arrive  × route  within  to rest  turns  needless (in 10 s)');
  for (const profile of Object.values(PROFILES)) {
    for (const engine of ENGINES) {
      const trips = levels.flatMap((level) => {
        // Each level's first trip finds its map cold.
        const errands = errandsOn(engine, mapFor(engine, level, profile), ERRANDS, 2);
        const map = mapFor(engine, level, profile);
        return errands.map((errand) => ({ ...makeTrip(engine, map, errand), planned: errand.planned }));
      });
      const arrived = trips.filter(({ hasArrived }) => hasArrived);
      const sum = (key: keyof Trip | 'planned') => arrived.reduce((all, trip) => all + Number(trip[key]), 0);
      const ratio = sum('ticks') / sum('planned');
      const [turns = 0, needless = 0] = [sum('turns'), sum('needlessTurns')].map(
        (count) => (10 * count) / (sum('ticksToRest') * profile.tick),
      );
      const within = arrived.filter(({ ticks, planned }) => ticks <= LONGEST[engine] * planned).length;
      const figures = [
        trips.length,
        arrived.length,
        ratio.toFixed(2),
        within,
        (sum('ticksToRest') / sum('planned')).toFixed(2),
        turns.toFixed(1),
        needless.toFixed(2),
      ];
      console.log(profile.name.padEnd(11), engine.padEnd(5), ...figures.map((each) => `${each}`.padStart(7)));
      worst[engine] = Math.max(worst[engine], ratio);
      worst.turns = Math.max(worst.turns, needless);
      worst.lost += trips.length - arrived.length;
      worst.accused += trips.filter(({ problem }) => problem).length;
    }
  }
  return [
    ...ENGINES.map((engine) =>
      atMost(`the slowest profile's trips in ${engine}`, worst[engine], LONGEST[engine], 'of their routes'),
    ),
    atMost('needless turns, for the worst profile', worst.turns, 1, 'in 10 s'),
    atMost('trips that did not arrive alive', worst.lost, 0, 'trips'),
    atMost('trips on which bot.problem said anything', worst.accused, 0, 'trips'),
  ].every(Boolean);
}
