import { describe, expect, it } from 'vitest';
import { check } from '../../src/analysis/check.js';
import { checkRoute } from '../../src/analysis/check-route.js';
import { bestGoalOf } from '../../src/analysis/result.js';
import { checkLevels } from '../../src/batch/check-levels.js';
import { Button, ticksOf } from '../../src/game/input.js';
import { openLevel } from '../../src/node.js';
import { planRoute } from '../../src/planner/plan-route.js';
import { playInputs } from '../../src/sim/play.js';
import { PROFILES } from '../../src/sim/profile/built-in.js';
import { changeProfile } from '../../src/sim/profile/profile.js';
import { randomLevel } from '../support/random-level.js';
import { checked, levelOf, withThings } from './checking.js';

const gaps = (...widths: number[]) => {
  const floor = `#####${widths.map((width) => `${'.'.repeat(width)}#####`).join('')}`;
  return levelOf(`S${'.'.repeat(floor.length - 2)}G`, floor);
};

describe('a route for a person', () => {
  it.each(['basic', 'runner', 'climber'] as const)('replays with no short input, in random levels with %s', (name) => {
    let [won, found] = [0, 0];
    for (let seed = 300; seed < 316; seed++) {
      const level = randomLevel(seed);
      const result = checkRoute(level, PROFILES[name], { human: true, effort: 'quick' });
      won += Number(result.verdict === 'reachable');
      if (!result.human?.found) continue;
      found++;
      const { inputs, ticks } = bestGoalOf(result).route;
      expect(Math.min(...inputs.map((input) => input.ticks)), `seed ${seed}`).toBeGreaterThanOrEqual(4);
      expect(playInputs(level, PROFILES[name], inputs)).toMatchObject({ reached: true, ticks });
      expect(ticksOf(inputs)).toBe(ticks);
    }
    expect(found).toBeGreaterThanOrEqual(Math.max(3, won / 2));
  });

  it('still wins when its jump is early or late, on as many ticks as it says', () => {
    const level = gaps(5);
    const { human } = checkRoute(level, PROFILES.basic, { human: true });
    if (!human?.found) throw new Error('none found');
    const { inputs } = human.route;
    const at = inputs.findIndex(({ buttons }) => buttons & Button.jump) - 1;
    const wins = (shift: number) => {
      const shifted = inputs.with(at, { ...inputs[at], ticks: inputs[at].ticks + shift });
      return playInputs(level, PROFILES.basic, [...shifted, { buttons: Button.right, aim: 0, ticks: 30 }]).reached;
    };
    expect(Array.from({ length: 13 }, (_, shift) => shift - 6).filter(wins).length).toBeGreaterThanOrEqual(
      human.window,
    );
    expect(human.window).toBeGreaterThanOrEqual(4);
  });

  it.each(['ferries', 'wall-jump', 'swing', 'grand-tour'])('rides, swings and scales walls, in %s', async (name) => {
    const { level, profile } = await openLevel(`levels/${name}.json`, { config: false });
    const { human } = checkRoute(level, profile, { human: true });
    if (!human?.found) throw new Error('none found');
    const { inputs, ticks } = human.route;
    expect(Math.min(human.window, ...inputs.map((input) => input.ticks))).toBeGreaterThanOrEqual(4);
    expect(playInputs(level, profile, inputs)).toMatchObject({ reached: true, hurt: false, ticks });
  });

  it('names the jump by a hair that follows a ride, and not the ride', () => {
    const path = {
      points: [
        [14, 0.5],
        [5, 0.5],
      ],
      speed: 4,
    };
    const pits = levelOf('S...............................G', '#####............#####......#####');
    const level = withThings(pits, { kind: 'solid', box: [5, 0.5, 3, 0.5], path });
    const { human } = checkRoute(level, changeProfile(PROFILES.basic, { run: { speed: 5.85 } }), {
      human: true,
      effort: 'quick',
    });
    expect(human).toMatchObject({ found: false, from: [expect.closeTo(21, -0.5), expect.anything()] });
  });

  it('fetches the key that the door needs', () => {
    const level = levelOf('.......#...', '.......#...', '.......#...', '.......#...', 'k...S..D..G', '###########');
    expect(checkRoute(level, PROFILES.basic, { human: true }).human?.found).toBe(true);
  });

  it('is not found over a jump by a hair, which is named', () => {
    const result = checkRoute(gaps(2, 6), PROFILES.basic, { human: true, effort: 'quick' });
    expect(result.verdict).toBe('reachable');
    expect(result.findings).toMatchObject([{ kind: 'no-human-route', severity: 'error' }]);
    const [from, to] = result.findings[0].cells;
    expect([from[0] >= 7 && from[0] <= 12, to[0] >= 17]).toEqual([true, true]);
  });
});

describe("a goal's route", () => {
  it('takes as long as the fastest that was found, with a third fewer short inputs', () => {
    const short = [0, 0];
    for (let seed = 0; seed < 30; seed++) {
      const level = randomLevel(seed);
      const tidy = bestGoalOf(checkRoute(level, PROFILES.basic, { effort: 'quick' }))?.route;
      const found = tidy && planRoute(level, PROFILES.basic, { effort: 'quick' });
      if (found?.status !== 'found') continue;
      expect(playInputs(level, PROFILES.basic, tidy.inputs)).toMatchObject({ reached: true, ticks: tidy.ticks });
      expect(tidy.ticks).toBeLessThanOrEqual(found.route.ticks);
      for (const [at, { inputs }] of [found.route, tidy].entries())
        short[at] += inputs.filter(({ ticks }) => ticks < 4).length;
    }
    expect(short[1]).toBeLessThan((2 * short[0]) / 3);
  });

  it('is as plain for a collectible, and replays to it', () => {
    const inputs = [];
    for (let seed = 0; seed < 12; seed++) {
      const level = randomLevel(seed, { everyKind: seed % 2 === 1 });
      for (const { kind, route, thing } of check(level, PROFILES.basic, { effort: 'quick', findings: false }).targets) {
        if (!route || kind === 'goal') continue;
        const played = playInputs(level, PROFILES.basic, route.inputs, thing, route.deaths);
        expect(played).toMatchObject({ reached: true, ticks: route.ticks, hurt: route.hurt });
        inputs.push(...route.inputs);
      }
    }
    expect(inputs.filter(({ ticks }) => ticks < 4).length).toBeLessThan(inputs.length / 5);
  });
});

describe('the difficulty score', () => {
  const scoreOf = (level) => checked(level).difficulty.score;

  it('rises with a gap, and with the number of gaps', () => {
    const scores = [gaps(2), gaps(4), gaps(5), gaps(6), gaps(6, 6)].map(scoreOf);
    expect(scores).toEqual([...new Set(scores)].sort((one, other) => one - other));
  });

  it('is higher where a miss kills, and past an enemy', () => {
    const ditch = (bottom: string) =>
      levelOf('S.............G', '#####.....#####', `#####${bottom.repeat(5)}#####`, '#'.repeat(15));
    expect(scoreOf(ditch('^'))).toBeGreaterThan(scoreOf(ditch('.')));
    const patrolled = withThings(gaps(2), { kind: 'enemy', box: [8, 1, 0.8, 0.8] });
    expect(checked(patrolled).difficulty.parts.enemies).toBeGreaterThan(0);
  });

  it('is the sum of its parts, and the end of a curve that never falls', () => {
    for (let seed = 0; seed < 20; seed++) {
      const { difficulty } = checked(randomLevel(seed), { effort: 'quick' });
      if (!difficulty) continue;
      const heights = difficulty.curve.map(({ score }) => score);
      expect(Object.values(difficulty.parts).reduce((sum, part) => sum + part)).toBeCloseTo(difficulty.score, 3);
      expect([heights, heights.at(-1)]).toEqual([heights.toSorted((one, other) => one - other), difficulty.score]);
    }
  });
});

it('checkLevels gives a program the reports of many levels in order, from threads', async () => {
  const results: unknown[] = [];
  function* levels() {
    for (const width of [5, 8, 2]) yield gaps(width);
  }
  await checkLevels(levels(), PROFILES.basic, (result) => void results.push(result), { threads: 2 });
  expect(results).toMatchObject([
    { verdict: 'reachable', difficulty: { score: checked(gaps(5)).difficulty.score } },
    { verdict: 'unreachable' },
    { verdict: 'reachable' },
  ]);
}, 120_000);
