import { fileURLToPath } from 'node:url';
import { describe, expect, it } from 'vitest';
import { parseTextLevel } from '../../src/formats/text/text-level.js';
import { openLevel } from '../../src/node.js';
import { PlanMap } from '../../src/planner/map/plan-map.js';
import { PERSONAS, type Persona } from '../../src/playtest/persona.js';
import { PlanCache } from '../../src/playtest/plan-cache.js';
import { playRun } from '../../src/playtest/play-run.js';
import { playtest, runPlayer } from '../../src/playtest/playtest.js';
import { spreadOf, winRateOf } from '../../src/playtest/statistics.js';
import { playInputs } from '../../src/sim/play.js';
import { PROFILES } from '../../src/sim/profile/built-in.js';
import { DEFAULT_PROFILE as basic } from '../../src/sim/profile/profile.js';
import { World } from '../../src/sim/world.js';

const { novice, average, expert, speedrunner, collector, explorer } = PERSONAS;
const flawless = { ...average, timingError: 0, aimError: 0 };

const levelOf = (...rows: string[]) => parseTextLevel(['.', '.', '.', '.', ...rows].join('\n'));
const gap = (width: number) => levelOf(`S${'.'.repeat(width + 8)}G`, `#####${'.'.repeat(width)}#####`);
const ours = (name: string) =>
  openLevel(fileURLToPath(new URL(`../../levels/${name}`, import.meta.url)), { config: false });

function winsOn(width: number, persona: Persona): number {
  return playtest(gap(width), basic, { persona: { ...persona, lives: 1 }, runs: 50, effort: 'quick' }).wins;
}

describe('wins', () => {
  it('fall as a gap widens', () => {
    const wins = [2, 5, 6, 9].map((width) => winsOn(width, novice));
    expect(wins[0]).toBeGreaterThan(46);
    expect(wins).toEqual([...new Set(wins)].sort((a, b) => b - a));
    expect(wins[3]).toBe(0);
  });

  it('rise with skill, up to all of them', () => {
    const wins = [novice, average, expert].map((persona) => winsOn(6, persona));
    expect(wins).toEqual([...new Set(wins)].sort((a, b) => a - b));
    expect(winsOn(6, flawless)).toBe(50);
  });

  it('rise with lives', () => {
    const winsWith = (lives: number) => playtest(gap(6), basic, { persona: { ...novice, lives }, runs: 20 }).wins;
    expect(winsWith(4)).toBeGreaterThan(winsWith(1));
  });

  it('fall with a shaky aim where a rope is needed', () => {
    const level = parseTextLevel(
      ['XXXXXXXXX##XXXXXXXXX', ...'.......', `S${'.'.repeat(18)}G`, `XXX${'.'.repeat(14)}XXX`].join('\n'),
    );
    const winsWith = (aimError: number) =>
      playtest(level, PROFILES.archer, { persona: { ...flawless, aimError, lives: 1, patience: 6 }, runs: 3 }).wins;
    expect(winsWith(0)).toBe(3);
    expect(winsWith(40)).toBeLessThan(3);
  });
});

describe('a way by rope', () => {
  it.each([
    ['swing.json', 'archer'],
    ['hook-points.json', 'archer'],
    ['hook-points.json', 'archer-rod'],
  ] as const)('through %s is flown by a flawless %s without a death', async (name, player) => {
    const { level } = await ours(name);
    const { record, inputs } = runPlayer(level, PROFILES[player], { persona: flawless })(0);
    expect(record).toMatchObject({ outcome: 'won', deaths: 0 });
    expect(playInputs(level, PROFILES[player], inputs)).toMatchObject({ reached: true, ticks: record.ticks });
  });

  it('is tame enough for an average player, who does not hang at the top of a rope for good', async () => {
    const played = async (name: string, runs: number) =>
      playtest((await ours(name)).level, PROFILES.archer, { persona: average, runs });
    expect((await played('hook-points.json', 12)).wins).toBeGreaterThan(7);
    expect((await played('swing.json', 3)).outcomes.stuck).toBe(0);
  });

  it('is mended after slips, and seldom searched for again', async () => {
    const { level, profile } = await ours('swing.json');
    const { graph } = new PlanMap(level, profile);
    const plans = new PlanCache(graph, novice, 1);
    plans.guideFor(0);
    const [world, before] = [new World(level, profile), graph.budget.spent];
    const start = world.snapshot();
    const played = [0, 1, 2].reduce((ticks, run) => ticks + playRun(plans, world, start, run).record.ticks, 0);
    expect(graph.budget.spent - before).toBeLessThan(20 * played);
  });
});

describe('a seed', () => {
  it('gives the same playtest, and another gives another', () => {
    const withSeed = (seed: number) => playtest(gap(6), basic, { persona: novice, runs: 12, seed });
    expect(withSeed(5)).toEqual(withSeed(5));
    expect(withSeed(6).each).not.toEqual(withSeed(5).each);
  });

  it.each(['patrols.json', 'crumble.json', 'keys.txt'])(
    'gives a run of %s whatever was played before',
    async (name) => {
      const { level, profile } = await ours(name);
      const [forward, backward] = [0, 1].map(() => runPlayer(level, profile, { persona: explorer, effort: 'quick' }));
      const runs = [0, 1, 5, 6];
      expect(
        runs
          .toReversed()
          .map((run) => backward?.(run))
          .reverse(),
      ).toEqual(runs.map((run) => forward?.(run)));
    },
  );
});

describe('a run', () => {
  it.each(['dash.json', 'ferries.json', 'keys.txt', 'ladders.txt', 'springs.txt', 'switches.json', 'wall-jump.json'])(
    'of %s is won by an expert, by buttons alone',
    async (name) => {
      const { level, profile } = await ours(name);
      const { record, inputs } = runPlayer(level, profile, { persona: { ...expert, lives: 10 } })(0);
      expect(record.outcome).toBe('won');
      expect(playInputs(level, profile, inputs, undefined, record.deaths)).toMatchObject({
        reached: true,
        ticks: record.ticks,
      });
    },
  );

  it('goes on from its checkpoint, and its deaths are put where they happen', () => {
    const level = levelOf(`S${'.'.repeat(39)}C${'.'.repeat(13)}G`, `${'#'.repeat(45)}......####`);
    const runs = [];
    const result = playtest(level, basic, { persona: novice, runs: 30, onRun: (run) => runs.push(run) });
    const retried = runs.filter(({ record }) => record.outcome === 'won' && record.deaths > 0);
    expect(retried.length).toBeGreaterThan(0);
    // Once at the checkpoint, no run is ever more than a run-up before it.
    for (const { inputs, record } of retried) {
      const xs = playInputs(level, basic, inputs, undefined, record.deaths).trace.map(([x]) => x);
      expect(Math.min(...xs.slice(xs.findIndex((x) => x > 40)))).toBeGreaterThan(35);
    }
    for (const { cell } of result.heat.deaths)
      expect(cell).toEqual([expect.toSatisfy((col) => col > 44 && col < 51), 5]);
    const deaths = result.heat.deaths.reduce((sum, { count }) => sum + count, 0);
    expect(deaths).toBeCloseTo(result.deaths.mean * 30, 1);
    expect(result.failingMoves[0]).toMatchObject({ moves: ['jump'], from: [44, 4] });
    // The rest walk off the edge.
    expect(result.failingMoves[0]?.deaths).toSatisfy((count) => count > 0.9 * deaths && count <= deaths);
    expect(result.heat.visits).toContainEqual({ cell: [0, 4], count: 30 });
  });

  it('gives up in a pit that it cannot leave', () => {
    const pit = Array.from({ length: 5 }, () => '#####......#####');
    const level = levelOf('S..............G', ...pit, '################');
    const { outcomes, stuck } = playtest(level, basic, { persona: novice, runs: 20, effort: 'quick' });
    expect(Math.min(outcomes.won, outcomes.stuck)).toBeGreaterThan(0);
    expect(new Set(stuck.map(({ cell }) => cell[1]))).toEqual(new Set([9]));
  });

  it('goes as near as it can to a goal with no route', () => {
    const result = playtest(gap(9), basic, { persona: expert, runs: 3, effort: 'quick' });
    expect(result).toMatchObject({ hasRoute: false, wins: 0, stuck: [{ cell: [4, 4], count: 3 }] });
  });

  it('needs a goal', () => {
    expect(() => playtest(levelOf('S..', '###'), basic)).toThrow(/needs a goal/);
  });
});

describe('personas', () => {
  const loft = levelOf('.o.................', '===................', 'o.......S.........G', '###################');

  it('take the coins only if they collect', () => {
    const taken = (persona: Persona) => playtest(loft, basic, { persona, runs: 5 }).collected;
    expect([taken(collector).min, taken(average).max]).toEqual([2, 0]);
  });

  it('leave a coin that cannot be survived', () => {
    const level = levelOf('S........G', '####..####', '####..####', '####..####', '####..####', '####o.####');
    expect(playtest(level, basic, { persona: { ...flawless, collects: 1 }, runs: 1 }).deaths.max).toBe(0);
  });

  it('see more if they explore', () => {
    const seen = (persona: Persona) => playtest(loft, basic, { persona, runs: 5 }).heat.visits.length;
    expect(seen(explorer)).toBeGreaterThan(2 * seen(average));
  });

  it('die less with caution than without', () => {
    const level = levelOf(`S${'.'.repeat(45)}G`, `##${'######....'.repeat(4)}#####`);
    const deaths = (persona: Persona) => playtest(level, PROFILES.runner, { persona, runs: 30 }).deaths.mean;
    expect(deaths(average)).toBeLessThan(deaths({ ...average, caution: speedrunner.caution }));
  });
});

describe('the figures', () => {
  it("have Wilson's interval", () => {
    expect(winRateOf(81, 263)).toEqual({ share: 0.308, low: 0.2553, high: 0.3662 });
    expect(winRateOf(0, 20)).toEqual({ share: 0, low: 0, high: 0.1611 });
  });

  it('have percentiles that occurred', () => {
    expect(spreadOf([9, 1, 2, 3, 4, 5, 6, 7, 8, 20])).toEqual({
      min: 1,
      p10: 1,
      median: 5,
      p90: 9,
      max: 20,
      mean: 6.5,
    });
  });
});
