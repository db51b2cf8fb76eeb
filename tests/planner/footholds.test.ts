import { describe, expect, it } from 'vitest';
import { parseTextLevel } from '../../src/formats/text/text-level.js';
import { PlanningContext } from '../../src/planner/planning-context.js';
import { PROFILES } from '../../src/sim/profile/built-in.js';
import { changeProfile } from '../../src/sim/profile/profile.js';
import { World } from '../../src/sim/world.js';
import { randomLevel } from '../support/random-level.js';

const { basic } = PROFILES;
const cellsOf = (rows, profile = basic) =>
  new PlanningContext(parseTextLevel(rows.join('\n')), profile).footholds.lasting.map(({ cell }) => cell.join()).sort();

describe('footholds', () => {
  it('leave out the overhang beside a spike, which is not safe ground', () => {
    expect(cellsOf(['S.^.', '#.#.'])).toEqual(['0,0']);
  });

  it('are only where the body fits', () => {
    const rows = ['.....', '...##', 'S....', '#####'];
    expect(cellsOf(rows)).toContain('4,2');
    expect(cellsOf(rows, changeProfile(basic, { body: { width: 1, height: 2 } }))).not.toContain('4,2');
  });

  it('can all be stood on without harm, on random levels', () => {
    for (let seed = 0; seed < 40; seed++) {
      const level = randomLevel(seed);
      const world = new World(level, basic);
      const grounds = new PlanningContext(level, basic).footholds.lasting.filter(
        ({ platform }) => platform.kind !== 'ladder',
      );
      const actors = grounds.map(({ x, y }) => world.addActor(basic, { at: [x, y], interacts: false }));
      for (let tick = 0; tick < 10; tick++) world.step();
      const unsafe = grounds.filter(({ y }, i) => actors[i].state.deaths > 0 || Math.abs(actors[i].feet - y) > 0.05);
      expect(unsafe.map(({ cell }) => `seed ${seed}: ${cell}`)).toEqual([]);
    }
  });
});
