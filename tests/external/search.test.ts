import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { checkGame } from '../../src/external/check-game.js';
import { Session } from '../../src/external/link/session.js';
import { runNow } from '../../src/external/link/work.js';
import { heightOf } from '../../src/external/model/handling.js';
import { playtestGame } from '../../src/external/playtest-game.js';
import { startSearch } from '../../src/external/start-search.js';
import { check, checkRoute, PERSONAS, parseTextLevel, playtest } from '../../src/index.js';
import { comet } from '../games/comet.mjs';
import { hunters } from '../games/hunters.mjs';
import { sourceOf } from '../games/link.js';
import { porter } from '../games/porter.mjs';
import { Session as Served } from '../games/session.mjs';

const GAMES = { hunters, porter, comet };
const opened = (...source) => runNow(Session.open(sourceOf(...source)));
const judged = (session, isWhole = false, options = {}) => runNow(checkGame(session, options, isWhole));

/** The last state of some inputs, played by hand in a new copy. */
function played(game, level, inputs) {
  const copy = new Served(game, level);
  return inputs.map((input) => copy.answer({ op: 'step', ...input })).at(-1);
}

/** A test game behind the library's interface. */
const inProcess = (game, level) => () => {
  const copy = new Served(game, level);
  return {
    ...copy.hello,
    reset: () => void copy.answer({ op: 'reset' }),
    step: (buttons) => void copy.answer({ op: 'step', buttons, ticks: 1 }),
    observe: () => copy.answer({ op: 'step', buttons: [], ticks: 0 }),
  };
};

describe('a route in a game', () => {
  const levels = Object.entries(GAMES).flatMap(([name, game]) => game.levels.map((level) => [name, level]));

  it.each(levels)('wins %s: %s, and replays', (name, level) => {
    const [goal] = judged(opened(GAMES[name], level)).result.targets;
    expect(played(GAMES[name], level, goal.inGame.inputs).status).toBe('won');
    expect(goal.inGame.trace).toHaveLength(goal.route.ticks + 1);
  });

  it.each([
    ['hunters', 'arena'],
    ['porter', 'gate'],
    ['comet', 'cliffs'],
  ])('wins %s: %s with no snapshots and no optional field, and counts every tick', (name, level) => {
    const copies = new Set();
    const bare = ({ key, got, actors, velocity, ...rest }, { op }, copy) => {
      expect(['hello', 'reset', 'step']).toContain(op);
      copies.add(copy);
      return rest;
    };
    const { targets, spent } = judged(opened(GAMES[name], level, { snapshots: false }, bare)).result;
    expect(played(GAMES[name], level, targets[0].inGame.inputs).status).toBe('won');
    expect([...copies].map(({ ticks }) => ticks)).toEqual([
      spent.ticks - targets[0].route.ticks,
      targets[0].route.ticks,
    ]);
  });

  it.each([
    ['rows', (tiles) => tiles.slice(0, 1)],
    ['columns', (tiles) => tiles.map((row) => row.slice(0, 4))],
  ])('wins beyond tiles that lack most of their %s', (_, crop) => {
    const cropped = (answer) => (answer.tiles ? { ...answer, tiles: crop(answer.tiles) } : answer);
    const { result, notes } = judged(opened(comet, 'steps', {}, cropped), false, { effort: 'quick' });
    expect(played(comet, 'steps', result.targets[0].inGame.inputs).status).toBe('won');
    expect(notes[0]).toMatch(/outside the game's tiles/);
  });

  it('finds what the buttons do, whatever their names and order', () => {
    const names = fc.shuffledSubarray(['a', 'b', 'c', 'd'], { minLength: 4 });
    const property = fc.property(names, (shuffled) => {
      const step = (level, state, held) =>
        hunters.step(
          level,
          state,
          held.map((name) => hunters.buttons[shuffled.indexOf(name)]),
        );
      const { result, notes } = judged(opened({ ...hunters, buttons: ['a', 'b', 'c', 'd'], step }, 'meadow'));
      const [left, right, jump, run] = shuffled;
      expect(result.verdict).toBe('reachable');
      expect(notes[0]).toContain(`"${left}" goes left, "${right}" goes right, "${jump}" jumps, "${run}" runs faster`);
    });
    fc.assert(property, { seed: 1, numRuns: 4 });
  });

  it('measures the run, the jump, coyote time, a dash and a glide', () => {
    const search = runNow(startSearch(opened(comet, 'gulf'), {}));
    runNow(search.seek({ targets: [], until: 1500, patience: 1500, mayHurt: true }));
    const effects = runNow(search.tryButtons());
    const { ground, jumps, coyote } = search.measured.handling;
    expect(ground.top * 8).toBeCloseTo(1.5, 1);
    expect(heightOf(jumps[0]) * 8).toBeCloseTo(27.75, 1);
    expect(coyote).toBe(5);
    expect(effects.map(({ does }) => does)).toEqual(['idle', 'dashes', 'glides']);
  });

  it('never has more than 300 states saved', () => {
    let most = 0;
    const count = (answer, _, copy) => {
      most = Math.max(most, copy.saved.size);
      return answer;
    };
    const search = runNow(startSearch(opened(porter, 'crates', {}, count), {}));
    while (search.session.spent < 70_000)
      runNow(search.seek({ targets: [], until: 70_000, patience: Infinity, mayHurt: true }));
    expect(most).toBe(300);
  });
});

describe('a verdict in a game', () => {
  it('comes for every target, with inputs that take it', () => {
    const { targets, provedIn } = judged(opened(comet, 'steps'), true).result;
    expect([provedIn, ...targets.map(({ verdict }) => verdict)]).toEqual(['game', 'reachable', 'reachable']);
    expect(played(comet, 'steps', targets[1].inGame.inputs).got).toEqual(['coin1']);
  });

  it('goes by `got` where the game has it, and not by a touch', () => {
    const neverTakes = (answer) => (answer.got ? { ...answer, got: [] } : answer);
    const { targets, findings } = judged(opened(porter, 'crate', {}, neverTakes), true, { effort: 'quick' }).result;
    expect(targets.map(({ verdict }) => verdict)).toEqual(['reachable', 'unknown']);
    expect(findings).toMatchObject([{ kind: 'unknown-collectible', proved: false }]);
  });

  it("is unknown where nothing is found, with the model's opinion as an opinion", () => {
    const session = runNow(Session.open({ ...sourceOf(porter, 'vent'), without: ['bellows'] }));
    const { verdict, findings } = judged(session, true, { effort: 'quick' }).result;
    expect(verdict).toBe('unknown');
    expect(findings[0]).toMatchObject({ kind: 'unknown-goal', severity: 'error' });
    expect(findings[0].message).toMatch(/none is ruled out.*In the opinion of the model.*too high/);
  });

  it('prefers a route that does not hurt', () => {
    const grazes = (level, state, held) => {
      hunters.step(level, state, held);
      state.hurt ||= state.grounded && state.player.x > 48 && state.player.x < 128;
    };
    const game = { ...hunters, step: grazes, describe: ({ hurt = false }) => ({ hurt }) };
    const [goal] = judged(opened(game, 'meadow')).result.targets;
    expect(played(game, 'meadow', goal.inGame.inputs)).toMatchObject({ status: 'won', hurt: false });
  });

  it('makes a goal of a win in a game that names none', () => {
    const unnamed = (answer) => (answer.targets ? { ...answer, targets: [] } : answer);
    expect(judged(opened(porter, 'ladders', {}, unnamed)).result.targets).toMatchObject([
      { kind: 'goal', verdict: 'reachable' },
    ]);
  });

  it('is refused where a new copy differs from the first', () => {
    let copies = 0;
    const later = (answer, { op }, copy) => {
      if (op === 'hello') copy.number = copies++;
      if (op === 'step' && copy.number > 0) copy.state.player.x += 0.5;
      return answer;
    };
    expect(() => judged(opened(hunters, 'meadow', {}, later))).toThrow(/does not repeat itself/);
  });

  it('does without snapshots that leave something out, and says so', () => {
    const forgets = (answer, { op }, copy) => {
      if (op === 'restore') copy.state.enemies = [];
      return answer;
    };
    const { result, notes } = judged(opened(hunters, 'arena', {}, forgets));
    expect(played(hunters, 'arena', result.targets[0].inGame.inputs).status).toBe('won');
    expect(notes.at(-1)).toMatch(/snapshots were not used/);
  });
});

describe('the library', () => {
  it('takes a game in the process, and a level in place of its tiles', () => {
    const newGame = inProcess(porter, 'ladders');
    expect(checkRoute(newGame)).toMatchObject({ verdict: 'reachable', provedIn: 'game' });
    const mapless = () => ({ ...newGame(), tiles: undefined, targets: undefined });
    expect(() => check(mapless)).toThrow(/no "tiles"/);
    const rows = newGame().tiles.with(0, '..o...................G.');
    const { targets } = check(mapless, { level: parseTextLevel(rows.join('\n')) });
    expect(targets.map(({ verdict }) => verdict)).toEqual(['reachable', 'reachable']);
  });

  it('has an expert die less than a novice, and gives the same playtest for the same seed', () => {
    const runsOf = (persona) => playtest(inProcess(comet, 'steps'), { persona, runs: 20 });
    const [expert, novice] = [runsOf('expert'), runsOf('novice')];
    expect(expert.wins).toBeGreaterThanOrEqual(19);
    expect(novice.deaths.mean).toBeGreaterThan(expert.deaths.mean);
    expect(runsOf('novice')).toEqual(novice);
  });
});

it('steers a playtest through a game that does not repeat itself', () => {
  let steps = 0;
  const gusts = (answer, { op }, copy) => {
    if (op === 'step') copy.state.player.vx += 0.3 * Math.sin(++steps);
    return answer;
  };
  const session = opened(hunters, 'meadow', { snapshots: false }, gusts);
  const { result, notes, isProved } = runNow(playtestGame(session, { persona: PERSONAS.expert, runs: 10, seed: 1 }));
  expect(result.wins).toBeGreaterThanOrEqual(8);
  expect([isProved, notes.at(-1)]).toEqual([false, expect.stringMatching(/does not repeat itself/)]);
});
