import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { describe, expect, it, onTestFinished } from 'vitest';
import { AT_REST } from '../../src/game/observation.js';
import { playback, pressing } from '../../src/game/pilot.js';
import { simulate, TrialRun } from '../../src/game/simulate.js';
import { Button, PROFILES, parseTextLevel, World } from '../../src/index.js';
import { PlanningContext } from '../../src/planner/planning-context.js';
import { routeTo } from '../../src/planner/route.js';
import { firstNode } from '../../src/planner/search/node.js';
import { Search } from '../../src/planner/search/search.js';

const ROWS = [
  '.....................',
  '..................G..',
  '.............#######.',
  '.S......##...#######.',
  '#####...##...#######.',
];
const level = parseTextLevel(ROWS.join('\n'));
const goal = level.things.findIndex(({ kind }) => kind === 'goal');

/** Its saved state is the buttons of every tick since the reset. */
function childGame() {
  const script = fileURLToPath(new URL('child-game.mjs', import.meta.url));
  const child = spawn(process.execPath, [script, JSON.stringify(ROWS)], { stdio: ['pipe', 'pipe', 'inherit'] });
  onTestFinished(() => void child.stdin.end());
  const answers = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  let played = [];
  async function ask(lines) {
    child.stdin.write(`${lines.join('\n')}\n`);
    let line = '';
    for (const _ of lines) line = (await answers.next()).value;
    const { x, y, vx, vy, tick, held, grounded, won, dead } = JSON.parse(line);
    const body = { x: (x + 6) / 16, y: ROWS.length - (y + 14) / 16 + 0.45, vx: (60 * vx) / 16, vy: (-60 * vy) / 16 };
    const footing = { grounded, supported: grounded, abilities: 1, ready: Number(grounded) };
    return { ...AT_REST, ...body, ...footing, tick, held, deaths: Number(dead), touched: won ? [goal] : [] };
  }
  return {
    restore(saved) {
      played = [...saved];
      return ask(['reset', ...saved]);
    },
    step({ buttons }) {
      played.push(buttons);
      return ask([buttons]);
    },
    save: () => [...played],
  };
}

async function play(game, trial) {
  let state = await game.restore(trial.from);
  const run = new TrialRun(trial, state);
  while (run.steer(state)) {
    state = await game.step(run.input);
    if (run.note(state)) run.keep(game.save(), state);
  }
  return run.progress === 'done' ? run.outcome(game.save(), state) : run.outcome();
}

it('finds a route through a child process that has no snapshots', async () => {
  const game = childGame();
  const planning = new PlanningContext(level, PROFILES.basic);
  const from = firstNode(planning, [], await game.restore([]));
  const search = new Search(planning, { until: 'any', things: [goal], from, budget: 20_000 });
  const trials = search.trials();
  let turn = trials.next();
  while (!turn.done) {
    const outcomes = [];
    for (const trial of turn.value) outcomes.push(await play(game, trial));
    turn = trials.next(outcomes);
  }
  expect(turn.value).toBe('met');
  const { end } = await play(childGame(), { from: [], pilot: playback(routeTo(planning, search.found).inputs) });
  expect(end.touched).toEqual([goal]);
});

describe('simulate', () => {
  const coins = parseTextLevel('S.o.o..^\n########');
  const run = (trial) =>
    simulate(new World(coins, PROFILES.basic), {
      pilot: pressing((_, tick) => (tick < 80 ? Button.right : undefined)),
      ...trial,
    });

  it('keeps the first touch of what is wanted, even in a run that then dies', () => {
    const { end, touches } = run({ wants: () => true });
    expect(end).toBe('died');
    expect(touches.map(([thing, { state }]) => [coins.things[thing].kind, Math.round(state.x)])).toEqual([
      ['collectible', 2],
      ['collectible', 4],
    ]);
  });

  it('goes on through the deaths that it is allowed, and stops at its limit or when it is told to', () => {
    expect(run({ mayHurt: true, deaths: 1 }).end.state.deaths).toBe(1);
    expect(run({ limit: 5 }).end).toBe('failed');
    expect(run({ watch: ({ tick }) => (tick === 7 ? 'done' : undefined) }).end.inputs).toEqual([
      { buttons: Button.right, aim: 0, ticks: 7 },
    ]);
  });
});
