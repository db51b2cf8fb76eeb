// A generator of side-scrolling levels, of the kind whose authors would rank them: from a stroll to a gauntlet.
import { parseTextLevel } from '../../src/formats/text/text-level.js';
import type { Level, Thing } from '../../src/level/level.js';
import { arcsOf } from '../../src/planner/flight/arcs.js';
import type { Profile } from '../../src/sim/profile/profile.js';
import { Random } from '../../tests/support/random.js';

const ROWS = 16;

export function course(seed: number, profile: Profile): Level {
  const random = new Random(seed);
  const { across, up } = arcsOf(profile).range;
  const hardness = random.real(0.45, 1);
  /** From the bottom up. */
  const columns: string[] = [];
  const enemies: Thing[] = [];
  let height = 3;
  const lay = (count: number, column = '#'.repeat(height)) => columns.push(...Array<string>(count).fill(column));
  const span = (share = 1) => Math.max(1, Math.floor(share * hardness * random.real(0.6, 1) * (across - 0.5)));
  const shift = (most: number) => {
    height = Math.max(2, Math.min(ROWS - 7, height + random.between(-most, most)));
  };
  const pieces = [
    () => lay(span(), ''),
    () => lay(span(), random.pick(['#', '#^'])),
    () => lay(span(0.7), `${'#'.repeat(height)}^`),
    () => shift(Math.floor(up)),
    () => {
      for (let stone = random.between(1, 3); stone > 0; stone--) {
        lay(span(0.8), '');
        shift(1);
        lay(random.between(1, 3), '.'.repeat(height - 1) + random.pick(['#', '=']));
      }
      lay(span(0.7), '');
    },
    () => lay(span(0.5), `${'.'.repeat(height + random.between(3, 4))}#`),
    () => {
      const [x, width] = [columns.length, random.between(4, 8)];
      const points = [[x + width - 1, height] as const, [x, height] as const];
      enemies.push({ kind: 'enemy', box: [x, height, 0.8, 0.8], path: { points, speed: random.real(1, 3) } });
      lay(width);
    },
  ];
  lay(1);
  lay(1, '###S');
  for (let left = random.between(3, 9); left >= 0; left--) {
    lay(random.between(2, 7));
    if (left > 0) random.pick(pieces)();
  }
  lay(1, `${'#'.repeat(height)}G`);
  const rows = Array.from({ length: ROWS }, (_, row) =>
    columns.map((column) => column[ROWS - 1 - row] ?? '.').join(''),
  );
  const level = parseTextLevel(rows.join('\n'));
  return { ...level, name: `course-${seed}`, things: [...level.things, ...enemies] };
}
