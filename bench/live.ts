// Whether bots get past what a game moves by itself: eased and pausing platforms, a hunting enemy, and a ferry with a rider.
import { Bot, PlanMap } from '../src/agents/index.js';
import { NO_INPUT } from '../src/game/input.js';
import type { Level, Path } from '../src/level/level.js';
import { PROFILES } from '../src/sim/profile/built-in.js';
import type { Profile } from '../src/sim/profile/profile.js';
import { World } from '../src/sim/world.js';
import { courseOf, HUNTERS, LiveGame, PLATFORMS, runCourse } from '../tests/agents/live-courses.js';
import { Random } from '../tests/support/random.js';
import { ENGINES, type Engine } from './support/stages.js';
import { atMost, median } from './support/timing.js';

const TRIPS = 20;
/** The bots were tuned on other seeds. */
const FIRST_SEED = 7000;
const BUDGET = 2000;
const RIDE = { ticks: 2400, watched: 300, beside: 4 };

function ferryLevel(habits: Partial<Path>): Level {
  const points = [28, 7].map((x) => [x, 2.5] as const);
  return {
    name: 'ferry',
    grid: { x: 0, y: 0, cols: 38, rows: 10 },
    edges: { left: 'wall', right: 'wall', top: 'open', bottom: 'open' },
    start: [17.5, 3],
    killY: -2,
    things: [
      { kind: 'solid', box: [0, 0, 6, 3] },
      { kind: 'solid', box: [32, 0, 6, 3] },
      { kind: 'oneWay', box: [16, 2.5, 3, 0.5], path: { points, speed: 3, ...habits } },
    ],
  };
}

/** A bot on the shore and its target on the ferry: one that the level has, or one that the game reports. */
function ferryScene(engine: Engine | 'timetable', profile: Profile, level: Level) {
  const shore = { x: 3, y: 3 };
  if (engine !== 'timetable') {
    const game = new LiveGame(engine, { level, headStart: 0 }, profile);
    const [target, rider] = [game.addBot({ x: 17.5, y: 3 }), game.addBot(shore)];
    const apart = () => Math.abs(target.feet().x - rider.feet().x);
    return { bot: rider.bot, target: target.actor, step: () => game.step(), deaths: rider.deaths, apart };
  }
  const world = new World(level, profile);
  const actor = world.addActor(profile, { at: [shore.x, shore.y], interacts: false });
  const bot = new Bot(actor, new PlanMap(level, profile));
  const step = () => world.step([NO_INPUT, bot.update()]);
  const apart = () => Math.abs(world.player.state.x - actor.state.x);
  return { bot, target: world.player, step, deaths: () => actor.state.deaths, apart };
}

/** Whether it boards and then stays by its target, with no fall and never a `no-route`. */
function rides(scene: ReturnType<typeof ferryScene>, order: 'follow' | 'chase'): boolean {
  scene.bot[order](scene.target);
  let isBeside = true;
  for (let tick = 0; tick < RIDE.ticks; tick++) {
    scene.step();
    if (tick >= RIDE.ticks - RIDE.watched) isBeside &&= scene.apart() < RIDE.beside && scene.bot.status !== 'no-route';
  }
  return isBeside && scene.deaths() === 0;
}

export async function run(): Promise<boolean> {
  let [worstShare, worstFrame, failedRides, allRides] = [0, 0, 0, 0];
  console.log('profile     engine  unhurt  fell  hit  late  median seconds');
  for (const [at, profile] of Object.values(PROFILES).entries()) {
    for (const engine of ENGINES) {
      const trips = Array.from({ length: TRIPS }, (_, trip) => {
        const options = { platform: PLATFORMS[trip % 3], hunter: HUNTERS[Math.floor(trip / 3) % 3] };
        const course = courseOf(new Random(FIRST_SEED + TRIPS * at + trip), options);
        return runCourse(new LiveGame(engine, course, profile, trip % 2 === 0), course);
      });
      const counts = ['arrived', 'fell', 'hit', 'late'].map(
        (kind) => trips.filter(({ ending }) => ending === kind).length,
      );
      const seconds = median(trips.map(({ ticks }) => ticks * profile.tick)).toFixed(0);
      console.log(
        profile.name.padEnd(11),
        engine.padEnd(6),
        ...[...counts, seconds].map((each) => `${each}`.padStart(5)),
      );
      worstShare = Math.max(worstShare, 1 - (counts[0] as number) / TRIPS);
      worstFrame = Math.max(worstFrame, ...trips.map((trip) => trip.worstFrame));
    }
    for (const engine of ['timetable', ...ENGINES] as const) {
      for (const order of ['follow', 'chase'] as const) {
        const level = ferryLevel(engine === 'timetable' ? {} : { ease: 'sine', pause: 1 });
        allRides++;
        if (rides(ferryScene(engine, profile, level), order)) continue;
        failedRides++;
        console.log(`A ${profile.name} that was to ${order} did not keep its place on the ferry (${engine})`);
      }
    }
  }
  return [
    atMost('trips that did not end unhurt, for the worst profile and engine', Math.round(100 * worstShare), 5, '%'),
    atMost('bots that fell off the ferry or lost their target on it', failedRides, 0, `of ${allRides}`),
    atMost('the worst frame', worstFrame / BUDGET, 2, 'of the budget'),
  ].every(Boolean);
}
