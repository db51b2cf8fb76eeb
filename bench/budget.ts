// Whether a frame's budget holds: ten chasers on a cold map, with a tile dug twice a second and a ledge that takes a grapple.
import { PROFILES } from '../src/sim/profile/built-in.js';
import { type Frames, hunt, SETTINGS } from '../tests/agents/hunt.js';
import { atMost, percentile } from './support/timing.js';

const [TICKS, MILLISECONDS] = [2000, 2];
const FRAMES = 720;
/** The worst frame is that of the best round, since the machine's other work only ever adds time. */
const ROUNDS = 3;

const worst = (frames: readonly number[]): number => Math.max(...frames);

export async function run(): Promise<boolean> {
  const rows: Record<string, Record<string, number>> = {};
  let [mostTicks, longest] = [0, 0];
  let first: Frames | undefined;
  for (const profile of Object.values(PROFILES))
    for (const setting of SETTINGS) {
      const timed = Array.from({ length: ROUNDS }, () =>
        hunt(setting, profile, { milliseconds: MILLISECONDS }, FRAMES),
      );
      const counted = hunt(setting, profile, { ticks: TICKS }, FRAMES);
      const best = timed.reduce((one, other) => (worst(other.times) < worst(one.times) ? other : one));
      first ??= timed[0];
      rows[`${profile.name}, ${setting}`] = {
        'worst ticks': Math.round(worst(counted.ticks)),
        'worst ms': +worst(best.times).toFixed(2),
        'with no collection': +worst(best.times.filter((_, frame) => !best.collections.has(frame))).toFixed(2),
        '99% ms': +percentile(best.times, 0.99).toFixed(2),
        'of any round': +worst(timed.flatMap(({ times }) => times)).toFixed(2),
        'standing %': Math.round(100 * counted.waiting),
        caught: counted.caught,
        swung: counted.swung,
      };
      mostTicks = Math.max(mostTicks, worst(counted.ticks));
      longest = Math.max(longest, worst(best.times));
    }
  console.table(rows);
  console.log(
    `The worst frame of the first round, with only the warm-up before it: ${worst(first?.times ?? []).toFixed(1)} ms`,
  );
  return [
    atMost(`the worst frame at { ticks: ${TICKS} }`, mostTicks, 2 * TICKS, 'ticks'),
    atMost(`the worst frame at { milliseconds: ${MILLISECONDS} }`, longest, 2 * MILLISECONDS, 'ms'),
  ].every(Boolean);
}
